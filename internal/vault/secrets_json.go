package vault

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// A secretItem has the secret fields of an item in any of the JSON formats.
type secretItem struct {
	// Login is an object in Bitwarden, and the user name in Keeper.
	Login jsontext.Value

	// Keeper
	Password     string
	CustomFields map[string]any `json:"custom_fields"`

	// Enpass
	Fields []struct{ Type, Value, Deleted any }

	// 1Password
	Details struct {
		Password    string
		LoginFields []struct {
			Designation string
			Value       any
		}
		Sections []struct {
			Fields []struct{ Value jsontext.Value }
		}
	}

	// Proton
	Data struct {
		Content struct{ Password, TOTPURI string }
	}
}

func (found rowSecrets) readJSON(text []byte) error {
	row := 0
	return eachItem(text, func(_ string, value jsontext.Value) {
		var it secretItem
		if row++; len(value) <= maxRecord && json.Unmarshal(value, &it, lenient) == nil {
			found.set(row, it.secrets())
		}
	})
}

func (it *secretItem) secrets() secrets.Entry {
	login := secretsIn(it.Login)
	s := secrets.Entry{Password: cmp.Or(login.Password, it.Password, it.Data.Content.Password), TOTP: cmp.Or(login.TOTP, it.Data.Content.TOTPURI)}
	take := func(label, value any) {
		name, _ := label.(string)
		text, _ := value.(string)
		takeField(&s, name, text)
	}
	for _, key := range slices.Sorted(maps.Keys(it.CustomFields)) {
		take(key, it.CustomFields[key])
	}
	for _, field := range it.Fields {
		if !isOn(field.Deleted) {
			take(field.Type, field.Value)
		}
	}
	for _, field := range it.Details.LoginFields {
		if strings.EqualFold(field.Designation, "password") {
			take(field.Designation, field.Value)
		}
	}
	s.Password = cmp.Or(s.Password, it.Details.Password)
	for _, section := range it.Details.Sections {
		for _, field := range section.Fields {
			s.TOTP = cmp.Or(s.TOTP, secretsIn(field.Value).TOTP)
		}
	}
	return s
}

// secretsIn returns nothing for a value that is not an object.
func secretsIn(value jsontext.Value) (s struct{ Password, TOTP string }) {
	_ = json.Unmarshal(value, &s, lenient)
	return s
}
