package output

import (
	"bytes"
	"cmp"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"

	"heist/domain"
	"heist/repl/output/render"
)

// jsonOptions preserves the released encoding, such as null for a nil slice and sorted map keys.
var jsonOptions = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false))

// writeJSON writes value as one line.
func writeJSON(w *render.Writer, value any) error {
	if text, isStreamed := value.(StreamedText); isStreamed {
		return text.writeJSON(w)
	}
	return encodeValue(jsontext.NewEncoder(w, jsonOptions), value)
}

// encodeValue calls a MarshalerTo directly, so that the json package does not wrap a database error.
func encodeValue(encoder *jsontext.Encoder, value any) error {
	if marshaler, ok := value.(json.MarshalerTo); ok {
		return marshaler.MarshalJSONTo(encoder)
	}
	return json.MarshalEncode(encoder, value)
}

// An Object is a JSON object whose fields are encoded in order. A pointer value is dereferenced
// only when its field is reached, so an earlier streamed field may set it.
type Object []Field

// A Field is a member of an Object. If Key is empty, Value must encode as an object, whose members are inlined.
type Field struct {
	Key   string
	Value any
}

// MarshalJSONTo implements json.MarshalerTo.
func (o Object) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	if err := o.encodeFields(encoder); err != nil {
		return err
	}
	return encoder.WriteToken(jsontext.EndObject)
}

func (o Object) encodeFields(encoder *jsontext.Encoder) (err error) {
	for _, field := range o {
		if field.Key == "" {
			err = inlineMembers(encoder, field.Value)
		} else if err = encoder.WriteToken(jsontext.String(field.Key)); err == nil {
			err = encodeValue(encoder, field.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inlineMembers adds the members of value to the object that encoder is writing.
func inlineMembers(encoder *jsontext.Encoder, value any) error {
	if object, ok := value.(Object); ok {
		return object.encodeFields(encoder)
	}
	encodedJSON, err := json.Marshal(value, jsonOptions)
	if err != nil {
		return err
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(encodedJSON), jsonOptions)
	if token, _ := decoder.ReadToken(); token.Kind() != '{' {
		return fmt.Errorf("cannot inline a value of type %T: it is not a JSON object", value)
	}
	for decoder.PeekKind() != '}' {
		nameOrValue, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		if err := encoder.WriteValue(nameOrValue); err != nil {
			return err
		}
	}
	return nil
}

// NewArray returns a value that encodes rows as a JSON array, in constant memory.
func NewArray[T any](rows domain.Rows[T]) any { return streamedArray[T]{rows} }

type streamedArray[T any] struct{ rows domain.Rows[T] }

func (a streamedArray[T]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	encodeErr := encoder.WriteToken(jsontext.BeginArray)
	var currentRow T // reused, because taking the address of row would allocate once per row
	err := a.rows(func(row T) bool {
		if currentRow = row; encodeErr == nil {
			encodeErr = json.MarshalEncode(encoder, &currentRow)
		}
		return encodeErr == nil
	})
	if err = cmp.Or(err, encodeErr); err != nil {
		return err
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// StreamedText is a Result.Data for text that may not fit in memory. It encodes as an object with the
// text under Key and the row count under "rows".
type StreamedText struct {
	Key string
	// WriteText must write whole characters in each call to w.
	WriteText func(w io.Writer) (rowCount int64, err error)
}

// writeJSON streams t to w. It does not use an Encoder, which requires each string to be in memory.
func (t StreamedText) writeJSON(w *render.Writer) error {
	fmt.Fprintf(w, `{%q:"`, t.Key)
	rowCount, err := t.WriteText(&jsonStringWriter{destination: w})
	fmt.Fprintf(w, `","rows":%d}`+"\n", rowCount)
	return err
}

// A jsonStringWriter escapes text as the content of a JSON string.
type jsonStringWriter struct {
	destination io.Writer
	quotedText  []byte
}

func (w *jsonStringWriter) Write(text []byte) (int, error) {
	w.quotedText, _ = jsontext.AppendQuote(w.quotedText[:0], text) // invalid UTF-8 becomes U+FFFD
	_, err := w.destination.Write(w.quotedText[1 : len(w.quotedText)-1])
	return len(text), err
}
