package jsondoc

import (
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

var writeOptions = json.JoinOptions(
	json.Deterministic(true),
	// The structs are tagged for encoding/json, where omitempty drops false and 0.
	jsonv1.OmitEmptyWithLegacySemantics(true),
	// One bad byte of a page's text must not cost the script.
	jsontext.AllowInvalidUTF8(true),
)

// Marshal returns v as an indented document: known fields in the order of
// their struct, then unknown ones as they were read. It refuses to make a
// document that Read would refuse.
func Marshal(v any) ([]byte, error) {
	data, err := json.Marshal(v, writeOptions)
	if err != nil {
		return nil, err
	}
	text := restore(data, reflect.ValueOf(v), Unknown{}, "")
	if err := text.Indent(jsontext.WithIndent("  ")); err != nil {
		return nil, err
	}
	text = append(text, '\n')
	if _, err := Read(text); err != nil {
		return nil, err
	}
	return text, nil
}
