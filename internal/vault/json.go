package vault

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// Bitwarden has its items at the top. 1Password and Proton have them in vaults, five levels down at most.
	itemsWithin = 5
	maxDepth    = 32
	keeperList  = "records"
)

// An item has the fields of Bitwarden's, 1Password's, Proton's and Enpass's, and none for a password.
type item struct {
	State                                        any
	ArchivedDate, Archived, DeletedDate, Trashed any

	Title, Category string
	Fields          []struct {
		Type, Sensitive, Deleted any
		Value                    jsontext.Value
	}

	Type  any
	Name  string
	Login *struct {
		Username string
		URIs     []struct{ URI string }
	}

	CategoryUUID string
	Overview     struct {
		Title, URL string
		URLs       []struct{ URL string }
	}
	Details struct {
		LoginFields []struct {
			Designation string
			Value       jsontext.Value
		}
	}

	Data struct {
		Type     string
		Metadata struct{ Name string }
		Content  struct {
			ItemEmail, ItemUsername, Username string
			URLs                              []string
		}
	}
}

// The numbers of the three formats.
const (
	bitwardenLogin, bitwardenNote = 1.0, 2.0
	onePassLogin, onePassNote     = "001", "003"
	protonTrashed                 = 2.0
)

func (it *item) entry() entry {
	content := it.Data.Content
	e := entry{
		title: cmp.Or(it.Name, it.Title, it.Overview.Title, it.Data.Metadata.Name),
		urls:  append(content.URLs, it.Overview.URL),
		names: []string{content.ItemEmail, content.ItemUsername, content.Username},
	}
	if it.Login != nil {
		e.names = append(e.names, it.Login.Username)
		for _, uri := range it.Login.URIs {
			e.urls = append(e.urls, uri.URI)
		}
	}
	for _, u := range it.Overview.URLs {
		e.urls = append(e.urls, u.URL)
	}
	for _, field := range it.Details.LoginFields {
		if strings.EqualFold(field.Designation, "username") {
			e.names = append(e.names, textOf(field.Value))
		}
		clear(field.Value)
	}
	for _, field := range it.Fields {
		kind, _ := field.Type.(string)
		switch kind = bare(kind); {
		case isOn(field.Sensitive), isOn(field.Deleted):
		case kind == "username", kind == "email":
			e.names = append(e.names, textOf(field.Value))
		case kind == "url":
			e.urls = append(e.urls, textOf(field.Value))
		}
		clear(field.Value)
	}
	kind, numbered := it.Type.(float64)
	switch {
	case it.State == "archived", isOn(it.ArchivedDate), isOn(it.Archived):
		e.skipReason = isArchived
	case it.State == protonTrashed, it.State == "trashed", it.State == "deleted", isOn(it.DeletedDate), isOn(it.Trashed):
		e.skipReason = isTrashed
	case kind == bitwardenNote, it.CategoryUUID == onePassNote:
		e.skipReason = isNote
	case numbered && kind != bitwardenLogin, it.CategoryUUID != "" && it.CategoryUUID != onePassLogin:
		e.skipReason = isNoLogin
	default:
		e.skipByKind(bare(cmp.Or(it.Data.Type, it.Category)))
	}
	return e
}

// isOn is isSet for JSON, where a flag may be a boolean, a number or a date.
func isOn(value any) bool { return value != nil && isSet(fmt.Sprint(value)) }

var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true))

// textOf returns a JSON string, or "" for any other value. Only the values that are no secret go through it.
func textOf(value jsontext.Value) (text string) {
	_ = json.Unmarshal(value, &text, lenient)
	return text
}

// readJSON decodes one item at a time.
func (v *Vault) readJSON(text []byte) error {
	if err := eachItem(text, func(string, jsontext.Value) {}); err != nil {
		return err
	}
	return eachItem(text, func(list string, value jsontext.Value) {
		var it interface{ entry() entry } = new(item)
		if list == keeperList {
			it = new(keeperRecord)
		}
		e := entry{skipReason: "it is not an item of a known form"}
		if len(value) <= maxRecord && json.Unmarshal(value, it, lenient) == nil {
			e = it.entry()
		}
		e.row = v.Rows + 1
		v.add(e)
	})
}

// eachItem visits the items, up to the limit, with the name of the list that each is in.
func eachItem(text []byte, visit func(list string, value jsontext.Value)) error {
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), lenient)
	// The decoder's own messages quote the text.
	malformed := func(err error) error {
		at := dec.InputOffset()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			at = min(syntax.ByteOffset, int64(len(text)))
		}
		return fmt.Errorf("its JSON is broken or cut short at line %d; export it again", 1+bytes.Count(text[:at], []byte("\n")))
	}
	name, found, rows := "", false, 0
	for first := true; first || dec.StackDepth() > 0; first = false {
		depth := dec.StackDepth()
		in, seen := dec.StackIndex(depth)
		token, err := dec.ReadToken()
		switch {
		case err != nil:
			return malformed(err)
		case depth > maxDepth:
			return fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
		case in == '{' && seen%2 == 0:
			name = strings.ToLower(token.String())
		case depth == 1 && name == "encrypted" && token.Kind() == 't':
			return encrypted(inBitwarden + "; " + inProton)
		case in == '{' && token.Kind() == '[' && (name == "items" && depth <= itemsWithin || name == keeperList && depth == 1):
			for found = true; dec.PeekKind() != ']'; {
				value, err := dec.ReadValue()
				if err != nil {
					return malformed(err)
				}
				if rows++; rows > maxRows {
					return errTooManyRows
				}
				visit(name, value)
			}
		}
	}
	if len(bytes.TrimSpace(text[dec.InputOffset():])) > 0 {
		return malformed(nil)
	}
	if !found {
		return errors.New("it is JSON, but no export of Bitwarden, 1Password, Proton Pass, Enpass or Keeper; export it again as CSV, without encryption")
	}
	return nil
}
