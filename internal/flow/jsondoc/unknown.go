package jsondoc

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Unknown holds the fields that a struct had no place for, and those of the
// structs inside it that have no Unknown of their own. A struct opts in with
//
//	Unknown jsondoc.Unknown `json:"-"`
//
// It travels with every copy of that struct.
type Unknown struct {
	members []member
}

type member struct {
	// path leads from the struct that owns the Unknown to the member's object.
	path  string
	name  string
	value jsontext.Value
}

// Named returns the name of the first field that pattern matches, or "".
func (u Unknown) Named(pattern *regexp.Regexp) string {
	if i := slices.IndexFunc(u.members, func(m member) bool { return pattern.MatchString(fold(m.name)) }); i >= 0 {
		return u.members[i].name
	}
	return ""
}

// Without returns u without the fields that hold an unwanted text at any depth.
func (u Unknown) Without(unwanted func(text string) bool) Unknown {
	return Unknown{slices.DeleteFunc(slices.Clone(u.members), func(m member) bool {
		for dec := jsontext.NewDecoder(bytes.NewReader(m.value)); ; {
			if token, err := dec.ReadToken(); err != nil || unwanted(token.String()) {
				return err == nil
			}
		}
	})}
}

// collect walks a document beside the value that it was decoded into.
func collect(raw jsontext.Value, v reflect.Value, kept *Unknown, path string) {
	v = reflect.Indirect(v)
	if raw.Kind() != '{' || v.Kind() != reflect.Struct {
		for _, m := range split(raw) {
			collect(m.value, item(v, m.name), kept, path+"/"+m.name)
		}
		return
	}
	if own := unknownOf(v); own.IsValid() {
		kept, path = own.Addr().Interface().(*Unknown), ""
	}
	known := fieldsOf(v.Type())
	for _, m := range split(raw) {
		name := fold(m.name)
		if i := slices.IndexFunc(known, func(f field) bool { return f.folded == name }); i >= 0 {
			collect(m.value, v.FieldByIndex(known[i].index), kept, path+"/"+known[i].name)
		} else {
			kept.members = append(kept.members, member{path, m.name, m.value})
		}
	}
}

// restore adds the unknown fields of v to raw, which is v as it was encoded.
func restore(raw jsontext.Value, v reflect.Value, kept Unknown, path string) jsontext.Value {
	v = reflect.Indirect(v)
	if !v.IsValid() || raw.Kind() != '{' && raw.Kind() != '[' || len(kept.members) == 0 && !keepsUnknown(v) {
		return raw
	}
	members := split(raw)
	if v.Kind() != reflect.Struct {
		for i, m := range members {
			members[i].value = restore(m.value, item(v, m.name), kept, path+"/"+m.name)
		}
		return join(raw.Kind(), members)
	}
	if own := unknownOf(v); own.IsValid() {
		kept, path = own.Interface().(Unknown), ""
	}
	var all []member
	for _, f := range fieldsOf(v.Type()) {
		value, below := v.FieldByIndex(f.index), path+"/"+f.name
		if i := slices.IndexFunc(members, func(m member) bool { return m.name == f.name }); i >= 0 {
			all = append(all, member{name: f.name, value: restore(members[i].value, value, kept, below)})
		} else if value.Kind() == reflect.Struct {
			// It was left out as zero, but may have had unknown fields alone.
			if object := restore(jsontext.Value("{}"), value, kept, below); string(object) != "{}" {
				all = append(all, member{name: f.name, value: object})
			}
		}
	}
	for _, m := range kept.members {
		if m.path == path {
			all = append(all, m)
		}
	}
	return join('{', all)
}

// keepsUnknown reports whether anything in v has unknown fields. Most documents have none.
func keepsUnknown(v reflect.Value) bool {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Struct:
		if own := unknownOf(v); own.IsValid() && len(own.Interface().(Unknown).members) > 0 {
			return true
		}
		return slices.ContainsFunc(fieldsOf(v.Type()), func(f field) bool { return keepsUnknown(v.FieldByIndex(f.index)) })
	case reflect.Slice, reflect.Map:
		for _, each := range v.Seq2() {
			if keepsUnknown(each) {
				return true
			}
		}
	}
	return false
}

// split returns the members of an object, or the items of a list named by index.
func split(raw jsontext.Value) []member {
	if raw.Kind() != '{' && raw.Kind() != '[' {
		return nil
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(raw))
	_, err := dec.ReadToken()
	var members []member
	for err == nil && dec.PeekKind() != '}' && dec.PeekKind() != ']' {
		m := member{name: strconv.Itoa(len(members))}
		if raw.Kind() == '{' {
			name, _ := dec.ReadToken()
			m.name = name.String()
		}
		m.value, err = dec.ReadValue()
		m.value = m.value.Clone()
		members = append(members, m)
	}
	return members
}

func join(kind jsontext.Kind, members []member) jsontext.Value {
	out := []byte{byte(kind)}
	for i, m := range members {
		if i > 0 {
			out = append(out, ',')
		}
		if kind == '{' {
			out, _ = jsontext.AppendQuote(out, m.name)
			out = append(out, ':')
		}
		out = append(out, m.value...)
	}
	if kind == '{' {
		return append(out, '}')
	}
	return append(out, ']')
}

// item returns an element of a slice or of a map of pointers, or the zero Value.
func item(v reflect.Value, name string) reflect.Value {
	switch v.Kind() {
	case reflect.Map:
		return v.MapIndex(reflect.ValueOf(name))
	case reflect.Slice:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < v.Len() {
			return v.Index(i)
		}
	}
	return reflect.Value{}
}

func unknownOf(v reflect.Value) reflect.Value {
	if own := v.FieldByName("Unknown"); own.IsValid() && own.Type() == reflect.TypeFor[Unknown]() {
		return own
	}
	return reflect.Value{}
}

type field struct {
	name, folded string
	index        []int
}

var knownFields sync.Map

func fieldsOf(t reflect.Type) []field {
	if known, ok := knownFields.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{name, fold(name), f.Index})
		}
	}
	knownFields.Store(t, fields)
	return fields
}

var delimiters = strings.NewReplacer("_", "", "-", "")

// fold makes names equal that the decoder takes to be the same.
func fold(name string) string {
	return delimiters.Replace(strings.ToLower(strings.ToUpper(name)))
}
