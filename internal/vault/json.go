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
)

// An item has the fields of Bitwarden's, 1Password's and Proton's, and none for a password.
type item struct {
	State       any
	DeletedDate string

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
		title: cmp.Or(it.Name, it.Overview.Title, it.Data.Metadata.Name),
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
		var name string
		if strings.EqualFold(field.Designation, "username") && json.Unmarshal(field.Value, &name) == nil {
			e.names = append(e.names, name)
		}
		clear(field.Value)
	}
	kind, numbered := it.Type.(float64)
	switch {
	case it.State == "archived":
		e.skipReason = isArchived
	case it.State == protonTrashed, it.DeletedDate != "":
		e.skipReason = isTrashed
	case kind == bitwardenNote, it.CategoryUUID == onePassNote:
		e.skipReason = isNote
	case numbered && kind != bitwardenLogin, it.CategoryUUID != "" && it.CategoryUUID != onePassLogin:
		e.skipReason = isNoLogin
	default:
		e.skipByKind(bare(it.Data.Type))
	}
	return e
}

// readJSON walks the document and decodes one item at a time.
func (v *Vault) readJSON(text []byte) error {
	lenient := json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true))
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), lenient)
	// The decoder's own messages quote the text.
	malformed := func(err error) error {
		at := dec.InputOffset()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			at = min(syntax.ByteOffset, int64(len(text)))
		}
		return fmt.Errorf("its JSON is broken or cut short at line %d; export it again", 1+bytes.Count(text[:at], []byte("\n")))
	}
	name, found, it := "", false, new(item)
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
		case in == '{' && name == "items" && token.Kind() == '[' && depth <= itemsWithin:
			for found = true; dec.PeekKind() != ']'; {
				value, err := dec.ReadValue()
				if err != nil {
					return malformed(err)
				}
				e := entry{skipReason: "it is not an item of a known form"}
				if *it = (item{}); len(value) <= maxRecord && json.Unmarshal(value, it, lenient) == nil {
					e = it.entry()
				}
				e.row = v.Rows + 1
				if err := v.add(e); err != nil {
					return err
				}
			}
		}
	}
	if len(bytes.TrimSpace(text[dec.InputOffset():])) > 0 {
		return malformed(nil)
	}
	if !found {
		return errors.New("it is JSON, but no export of Bitwarden, 1Password or Proton Pass; export it again as CSV, without encryption")
	}
	return nil
}
