package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An Error is a mistake at a place in a document. The caller adds the file's name.
type Error struct {
	Line, Column int
	// Field is a path such as steps[2].action, or "".
	Field string
	Cause string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
	}
	return fmt.Sprintf("line %d, %s: %s", e.Line, e.Field, e.Cause)
}

// Errorf returns an Error for the value at a JSON pointer. A missing value is
// placed at the object that lacks it.
func (d *Doc) Errorf(pointer, format string, args ...any) error {
	dec := jsontext.NewDecoder(bytes.NewBuffer(d.text))
	want := jsontext.Pointer(fold(pointer))
	var best jsontext.Pointer
	var offset int64
	for best != want {
		if _, err := dec.ReadToken(); err != nil {
			break
		}
		if at := jsontext.Pointer(fold(string(dec.StackPointer()))); len(at) > len(best) && at.Contains(want) {
			best, offset = at, dec.InputOffset()
		}
	}
	return d.errorAt(offset, jsontext.Pointer(pointer), fmt.Sprintf(format, args...))
}

func (d *Doc) errorAt(offset int64, pointer jsontext.Pointer, cause string) error {
	before := d.text[:min(offset, int64(len(d.text)))]
	return &Error{
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
		Field:  fieldPath(pointer),
		Cause:  strings.Map(harmless, cause),
	}
}

// harmless keeps a quoted value from steering a terminal: JSON lets some control characters through.
func harmless(r rune) rune {
	if unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}

func fieldPath(pointer jsontext.Pointer) string {
	var path strings.Builder
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			fmt.Fprintf(&path, "[%s]", token)
		} else if strings.Trim(fold(token), "abcdefghijklmnopqrstuvwxyz") == "" {
			fmt.Fprintf(&path, ".%.60s", token)
		} else {
			fmt.Fprintf(&path, "[%.60q]", token)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// explain turns the decoder's error into words for someone who typed the file.
func (d *Doc) explain(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return d.errorAt(syntax.ByteOffset, syntax.JSONPointer, "the field is given twice; keep one")
		}
		return d.errorAt(syntax.ByteOffset, "", d.syntaxCause(syntax))
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		cause := "expected " + typeName(wrong.GoType)
		if wrong.JSONValue != nil {
			cause += fmt.Sprintf(", found %.40s", wrong.JSONValue)
		} else if wrong.JSONKind != 0 {
			cause += ", found " + kindName(wrong.JSONKind)
		}
		return d.errorAt(wrong.ByteOffset, wrong.JSONPointer, cause)
	}
	return err
}

func (d *Doc) syntaxCause(syntax *jsontext.SyntacticError) string {
	rest := d.text[min(syntax.ByteOffset, int64(len(d.text))):]
	r, size := utf8.DecodeRune(rest)
	switch {
	case errors.Is(syntax, io.ErrUnexpectedEOF):
		return "the file ends too early; a closing quote or bracket is missing"
	case r == 0 || r == utf8.RuneError && size == 1:
		return "the text is not UTF-8; save the file as UTF-8"
	case r == ',' && bytes.IndexAny(bytes.TrimSpace(rest[1:]), "]}") == 0:
		return "JSON allows no comma before a closing bracket; remove it"
	case r == '`':
		return "the JSON is inside a Markdown code fence; remove the lines with ```"
	case r == '/' || r == '#':
		return "JSON allows no comments; remove it"
	case strings.ContainsRune("'‘’“”„", r):
		return fmt.Sprintf(`JSON needs straight double quotes; write " for %c`, r)
	}
	return "not valid JSON: " + syntax.Err.Error()
}

func kindName(kind jsontext.Kind) string {
	return map[jsontext.Kind]string{
		'n': "null", 'f': "false", 't': "true", '"': "text in quotes", '0': "a number", '{': "an object", '[': "a list",
	}[kind]
}

func typeName(t reflect.Type) string {
	switch {
	case t == nil:
		return "another kind of value"
	case t == reflect.TypeFor[time.Time]():
		return `a time such as "2030-01-31T09:00:00Z"`
	}
	switch t.Kind() {
	case reflect.Pointer:
		return typeName(t.Elem())
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list in [ ]"
	case reflect.Struct, reflect.Map:
		return "an object in { }"
	}
	return "a whole number"
}
