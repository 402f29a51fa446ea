// Package jsondoc reads and writes the JSON files that people keep and edit.
// It bounds their size, says where a mistake is, and carries the fields that
// it does not know through a rewrite.
//
// It imports nothing of ours.
package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of any document. Real ones are a thousand times smaller.
const (
	// MaxSize is the most bytes that a document may have.
	MaxSize  = 32 << 20
	maxDepth = 32
	// A {} or null in a list decodes to hundreds of bytes, so size alone does not bound memory.
	maxObjects = 200_000
	maxValues  = 2_000_000
)

// A Doc is a well-formed JSON object within the limits.
type Doc struct {
	text    []byte
	members map[string]jsontext.Kind
	version string
}

// Read checks that data is one JSON object, in UTF-8 or in the encoding that
// its byte order mark names.
func Read(data []byte) (*Doc, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the file is empty")
	}
	d := &Doc{text: text, members: map[string]jsontext.Kind{}}
	// The decoder of UTF-16 puts U+FFFD in the place of half a surrogate pair.
	if at := bytes.IndexRune(text, '\uFFFD'); at >= 0 && data[0] >= 0xFE {
		return nil, d.errorAt(int64(at), "", "a character is broken; type it again, and save the file as UTF-8")
	}
	if err := d.scan(); err != nil {
		return nil, err
	}
	return d, nil
}

// ReadAll is io.ReadAll for a document: it gives up as soon as r is too long.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	return data, err
}

// ErrTooLarge reports a document of more than MaxSize bytes.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxSize>>20)

func (d *Doc) scan() error {
	dec := jsontext.NewDecoder(bytes.NewBuffer(d.text))
	var name string
	for objects, values := 0, 0; values == 0 || dec.StackDepth() > 0; values++ {
		top := dec.StackDepth() == 1
		in, seen := dec.StackIndex(dec.StackDepth())
		token, err := dec.ReadToken()
		if err != nil {
			return d.explain(err)
		}
		kind := token.Kind()
		if kind == '{' || kind == 'n' && in == '[' {
			objects++
		}
		switch {
		case values == 0 && kind != '{':
			return d.errorAt(dec.InputOffset(), "", "expected an object in { }, found "+kindName(kind))
		case dec.StackDepth() > maxDepth:
			return d.errorAt(dec.InputOffset(), "", fmt.Sprintf("nested deeper than the limit of %d levels", maxDepth))
		case objects > maxObjects || values > maxValues:
			return fmt.Errorf("the file holds more than the limit of %d objects or %d values", maxObjects, maxValues)
		case top && seen%2 == 0:
			name = fold(token.String())
		case top:
			d.members[name] = kind
			if name == "version" && kind != 'n' {
				d.version = token.String()
			}
		}
	}
	if rest := bytes.TrimLeft(d.text[dec.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return d.errorAt(int64(len(d.text)-len(rest)), "", "there is more text after the closing }")
	}
	return nil
}

// Has reports whether the document has a top-level field of that name.
func (d *Doc) Has(name string) bool {
	kind, ok := d.members[fold(name)]
	return ok && kind != 'n'
}

// Version returns the "version" field, or 0 if there is none. It refuses one
// above newest, before any other field can be misread.
func (d *Doc) Version(format string, newest int) (int, error) {
	if d.version == "" {
		return 0, nil
	}
	version, err := strconv.ParseFloat(d.version, 64)
	switch {
	case err == nil && version > float64(newest):
		return 0, d.Errorf("/version", "this is %s version %.20s, and this surefoot reads up to version %d; upgrade surefoot", format, d.version, newest)
	case err != nil || version < 1 || version != float64(int(version)):
		return 0, d.Errorf("/version", "%.20q is not a version; write %d", d.version, newest)
	}
	return int(version), nil
}

// Decode fills v, which is a pointer. Field names match without regard to
// case, and those that match nothing go to the nearest Unknown.
func (d *Doc) Decode(v any) error {
	// Our own files have no unknown fields, and are spared the second walk.
	err := json.Unmarshal(d.text, v, readOptions, json.RejectUnknownMembers(true))
	if errors.Is(err, json.ErrUnknownName) {
		reflect.ValueOf(v).Elem().SetZero()
		if err = json.Unmarshal(d.text, v, readOptions); err == nil {
			collect(bytes.TrimSpace(d.text), reflect.ValueOf(v), new(Unknown), "")
		}
	}
	return d.explain(err)
}
