package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An importRule lists the module's packages that the packages matching pattern may import.
// A pattern that ends in * matches every path with that prefix.
type importRule struct {
	pattern         string
	allowedPatterns []string
}

var (
	sharedDomain = []string{"heist/domain", "heist/domain/text"}
	engine       = slices.Concat(sharedDomain, []string{"heist/repl/shell*", "heist/repl/output*", "heist/repl/files*"})
	application  = slices.Concat(engine, []string{"heist/db", "heist/repl/app"})
	gameCommands = slices.Concat(application, []string{"heist/repl/commands/roster", "heist/domain/*"})
)

// The first rule that matches a package applies.
var importRules = []importRule{
	{"heist", []string{"heist/repl", "heist/docs"}},
	{"heist/repl", []string{"heist/*"}},
	{"heist/repl/app", application},
	{"heist/repl/commands/records", application},
	{"heist/repl/commands/roster", application},
	// The spree renders Part II's heists.
	{"heist/repl/commands/spreecmd*", slices.Concat(gameCommands, []string{
		"heist/repl/commands/crewcmd", "heist/repl/commands/spreecmd/spreeview",
	})},
	{"heist/repl/commands/*", gameCommands},
	{"heist/repl/files/coursefile", slices.Concat(engine, []string{"heist/domain/hunt"})},
	{"heist/repl/*", engine},
	{"heist/db", []string{"heist/db/sqlite", "heist/migrations", "heist/domain*"}},
	{"heist/domain/spree", slices.Concat(sharedDomain, []string{"heist/domain/crew"})},
	{"heist/domain*", sharedDomain},
	{"heist/*", nil},
}

// libraryAdapters maps a library to the pattern of the only packages that may import it.
var libraryAdapters = map[string]string{
	"github.com/chzyer/readline": "heist/repl/shell/console",
	"github.com/alecthomas/kong": "heist/repl/shell",
	"modernc.org/sqlite":         "heist/db*",
	"github.com/jmoiron/sqlx":    "heist/db*",
	"database/sql":               "heist/db*",
}

var forbiddenInDomain = []string{"os", "io", "math/rand", "crypto/rand"}

func matchesPattern(pattern, path string) bool {
	prefix, isWildcard := strings.CutSuffix(pattern, "*")
	return pattern == path || isWildcard && strings.HasPrefix(path, prefix)
}

func isImportAllowed(importerPath, importPath string) bool {
	if adapterPattern, ok := libraryAdapters[importPath]; ok {
		return matchesPattern(adapterPattern, importerPath)
	}
	if !strings.HasPrefix(importPath, "heist/") {
		return !matchesPattern("heist/domain*", importerPath) || !slices.Contains(forbiddenInDomain, importPath)
	}
	ruleIndex := slices.IndexFunc(importRules, func(rule importRule) bool {
		return matchesPattern(rule.pattern, importerPath)
	})
	return slices.ContainsFunc(importRules[ruleIndex].allowedPatterns, func(pattern string) bool {
		return matchesPattern(pattern, importPath)
	})
}

func TestImportsFollowLayering(t *testing.T) {
	output, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		importerPath, imports, _ := strings.Cut(line, " ")
		for importPath := range strings.FieldsSeq(imports) {
			if !isImportAllowed(importerPath, importPath) {
				t.Errorf("%s must not import %s", importerPath, importPath)
			}
		}
	}
}

// The domain may use package time for dates, but its callers pass in the current time and the time zone.
func TestDomainDoesNotReadClock(t *testing.T) {
	clockCallPattern := regexp.MustCompile(`\btime\.(Now|Since|Until|Local|Sleep|After|Tick|NewTimer)\b`)
	err := filepath.WalkDir("domain", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		if match := clockCallPattern.Find(source); match != nil {
			t.Errorf("%s must not use %s", path, match)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSourceBuildHasChangelogVersion(t *testing.T) {
	if actual := getVersion(); !regexp.MustCompile(`^\d+\.\d+\.\d+\+source$`).MatchString(actual) {
		t.Errorf("version is %q, expected MAJOR.MINOR.PATCH+source", actual)
	}
}
