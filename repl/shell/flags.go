package shell

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"heist/domain"
	"heist/domain/text"
	"heist/repl/shell/lexer"
)

// A FlagType registers a Go type for use in flags. Flags, prompts and files share its parser.
type FlagType struct {
	valueType    reflect.Type
	parse        func(string) (any, error)
	complete     Completer // may be nil
	allowsSpaces bool
	placeholder  string
	defaultValue string
}

// NewFlagType returns the FlagType of T.
func NewFlagType[T any](parse func(string) (T, error)) FlagType {
	return FlagType{valueType: reflect.TypeFor[T](), parse: func(input string) (any, error) { return parse(input) }}
}

// NewEnumFlagType returns the FlagType whose values are options. field names the value in errors.
func NewEnumFlagType[S ~string](field string, options []S) FlagType {
	flagType := NewFlagType(func(input string) (S, error) { return domain.ParseChoice(field, input, options) })
	flagType.placeholder = strings.Join(text.ToStrings(options), "|")
	return flagType.WithCompleter(NewListCompleter(options))
}

// WithCompleter returns a copy of t whose completion candidates are supplied by complete.
func (t FlagType) WithCompleter(complete Completer) FlagType {
	t.complete = complete
	return t
}

// AllowSpaces returns a copy of t whose values may span multiple unquoted tokens.
func (t FlagType) AllowSpaces() FlagType {
	t.allowsSpaces = true
	return t
}

// WithDefault returns a copy of t in which value is the default of flags tagged default:"${TypeName}".
func (t FlagType) WithDefault(value any) FlagType {
	t.defaultValue = fmt.Sprint(value)
	return t
}

// A flagValueError wraps an error of FlagType.parse, to distinguish it from kong's errors, which are usage errors.
type flagValueError struct{ error }

// Decode implements kong.Mapper.
func (t FlagType) Decode(ctx *kong.DecodeContext, target reflect.Value) error {
	value, err := t.parse(fmt.Sprint(ctx.Scan.Pop().Value))
	if err != nil {
		return flagValueError{err}
	}
	target.Set(reflect.ValueOf(value))
	return nil
}

// A flagDefinition is kong's model of a flag, and the FlagType of its value, which is zero for a boolean flag.
type flagDefinition struct {
	*kong.Flag
	FlagType
}

func (f *flagDefinition) formatSynopsis() string {
	return strings.TrimSpace("--" + f.Name + " " + cmp.Or(f.PlaceHolder, f.placeholder))
}

// bindFlags returns the definitions of the flags in the struct that target points to.
func (c *Command) bindFlags(target any) (flags []*flagDefinition) {
	defaults := kong.Vars{}
	options := []kong.Option{kong.NoDefaultHelp(), defaults}
	for _, flagType := range c.flagTypes {
		options = append(options, kong.TypeMapper(flagType.valueType, flagType))
		if flagType.defaultValue != "" {
			defaults[flagType.valueType.Name()] = flagType.defaultValue
		}
	}
	for _, flag := range kong.Must(target, options...).Model.Flags {
		definition, valueType := &flagDefinition{Flag: flag}, flag.Target.Type()
		if valueType.Kind() == reflect.Pointer || valueType.Kind() == reflect.Slice {
			valueType = valueType.Elem()
		}
		if i := slices.IndexFunc(c.flagTypes, func(t FlagType) bool { return t.valueType == valueType }); i >= 0 {
			definition.FlagType = c.flagTypes[i]
		} else if !flag.IsBool() { // kong's built-in mappers neither accept 1,000 nor check ranges
			panic("the type of --" + flag.Name + " has no FlagType")
		}
		flags = append(flags, definition)
	}
	return flags
}

// getFlags returns the flag definitions of c, which are bound to c.flagValues. It is safe for concurrent use.
func (c *Command) getFlags() []*flagDefinition {
	c.flagsOnce.Do(func() {
		if c.Action.newFlags != nil {
			c.flagValues = c.Action.newFlags()
			c.flags = c.bindFlags(c.flagValues)
		}
	})
	return c.flags
}

func (c *Command) listFlagNames() (names []string) {
	for _, flag := range c.getFlags() {
		names = append(names, "--"+flag.Name)
	}
	return append(names, universalFlags...)
}

// findFlag returns the flag that token names, in any letter case and with or without =value, or else nil.
func (c *Command) findFlag(token lexer.Token) *flagDefinition {
	if !token.IsFlag() {
		return nil
	}
	name, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(token.Text, "--")), "=")
	for _, flag := range c.getFlags() {
		if flag.Name == name || slices.Contains(flag.Aliases, name) {
			return flag
		}
	}
	return nil
}

// A flagSetting is one occurrence of a flag on a line.
type flagSetting struct {
	flag  *flagDefinition
	value string
}

// decodeFlags returns a pointer to c's struct of flags, or nil if c has no flags. The struct holds the defaults and
// then settings, until the next call. Each setting is decoded directly, because kong.Parse takes memory quadratic in
// the number of flags.
func (c *Command) decodeFlags(settings []flagSetting) (any, error) {
	if c.Action.newFlags == nil {
		return nil, nil
	}
	// Skip getFlags if possible, because its first call is slower than most commands.
	if target := c.Action.newFlags(); settings == nil && !hasDefaults(reflect.TypeOf(target).Elem()) {
		return target, nil
	}
	for _, flag := range c.getFlags() {
		if err := flag.Reset(); err != nil {
			return nil, err
		}
	}
	for _, setting := range settings {
		err := setting.flag.Parse(kong.ScanAsType(kong.FlagValueToken, setting.value), setting.flag.Target)
		if valueErr, ok := errors.AsType[flagValueError](err); ok {
			return nil, valueErr.error
		}
		if err != nil {
			return nil, usageError{err}
		}
	}
	return c.flagValues, nil
}

func hasDefaults(structType reflect.Type) bool {
	for field := range structType.Fields() {
		_, hasTag := field.Tag.Lookup("default")
		if hasTag || field.Type.Kind() == reflect.Struct && hasDefaults(field.Type) {
			return true
		}
	}
	return false
}
