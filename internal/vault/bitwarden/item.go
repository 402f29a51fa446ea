package bitwarden

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/totp"
)

// Bitwarden's numbers.
const (
	loginType, noteType = 1, 2
	hiddenField         = 1
)

// A pending field has the same name as in a KeePass database.
const pendingName = "Pending password %d (surefoot)"

var isPendingName = regexp.MustCompile(`^Pending password \d+ \(surefoot\)$`).MatchString

// An item is what surefoot reads of bw's JSON.
type item struct {
	ID, Name, OrganizationID                string
	RevisionDate, DeletedDate, ArchivedDate string
	Type                                    int
	Login                                   struct {
		Username, Password, TOTP string
		URIs                     []struct{ URI string }
		Fido2Credentials         []struct{ KeyValue string }
	}
	PasswordHistory []struct{ Password string }

	// whole is all of the JSON, which an edit sends back.
	whole map[string]any
}

func (it *item) UnmarshalJSON(data []byte) error {
	type known item
	if err := json.Unmarshal(data, (*known)(it)); err != nil {
		return err
	}
	return json.Unmarshal(data, &it.whole)
}

func (it *item) login() vault.Login {
	l := vault.Login{ID: it.ID, Title: it.Name, UserName: it.Login.Username}
	for _, uri := range it.Login.URIs {
		l.URLs = append(l.URLs, uri.URI)
	}
	return l
}

func (it *item) secrets() secrets.Entry {
	return secrets.Entry{Password: it.Login.Password, Pending: it.pending(), TOTP: totp.URL(it.Login.TOTP)}
}

// problem says why the item must be left alone, or is "".
func (it *item) problem() string {
	switch passkeys := it.Login.Fido2Credentials; {
	case it.DeletedDate != "":
		return "it is in the trash"
	case it.ArchivedDate != "":
		return "it is archived"
	case it.Type == noteType:
		return "it is a note"
	case it.Type != loginType:
		return "it is not a login"
	// bw gives null for both, and an edit would erase the hidden password and TOTP secret.
	case it.OrganizationID != "" && it.Login.Password == "":
		return "its organisation hides its password, or it has none"
	// bw decrypts only the first passkey's private key, and gives it to all.
	case len(passkeys) > 1:
		return "it has several passkeys, and an edit by bw would keep only one; change its password yourself"
	// A key is base64url, and only one that is still encrypted has a bar. An edit would encrypt it twice.
	case len(passkeys) == 1 && (passkeys[0].KeyValue == "" || strings.Contains(passkeys[0].KeyValue, "|")):
		return "it has a passkey, which an edit by this bw would damage; update bw, or change its password yourself"
	}
	return ""
}

// holds reports whether a password is the item's, or in its history. There, bw writes a removed field as "name: value".
func (it *item) holds(password string) bool {
	for _, old := range it.PasswordHistory {
		if name, value, _ := strings.Cut(old.Password, ": "); old.Password == password || isPendingName(name) && value == password {
			return true
		}
	}
	return it.Login.Password == password
}

func (it *item) setPassword(password string) {
	it.Login.Password = password
	it.whole["login"] = with(it.whole["login"], "password", password)
}

func with(object any, key string, value any) map[string]any {
	members, _ := object.(map[string]any)
	if members == nil {
		members = map[string]any{}
	}
	members[key] = value
	return members
}

func (it *item) fields() []any {
	fields, _ := it.whole["fields"].([]any)
	return fields
}

// pendingIn returns empty strings for any other field.
func pendingIn(field any) (name, password string) {
	members, _ := field.(map[string]any)
	if name, _ = members["name"].(string); !isPendingName(name) {
		return "", ""
	}
	password, _ = members["value"].(string)
	return name, password
}

func (it *item) pending() (passwords []string) {
	for _, field := range it.fields() {
		if _, password := pendingIn(field); password != "" {
			passwords = append(passwords, password)
		}
	}
	return passwords
}

func (it *item) addPending(password string) {
	last := 0
	for _, field := range it.fields() {
		name, _ := pendingIn(field)
		number := 0
		_, _ = fmt.Sscanf(name, pendingName, &number) // any other field counts as 0
		last = max(last, number)
	}
	it.whole["fields"] = append(it.fields(), map[string]any{"name": fmt.Sprintf(pendingName, last+1), "value": password, "type": hiddenField})
}

func (it *item) removePending(unwanted func(password string) bool) {
	// It must stay a list when it is empty: bw takes null for no change.
	it.whole["fields"] = slices.DeleteFunc(append([]any{}, it.fields()...), func(field any) bool {
		name, password := pendingIn(field)
		return name != "" && unwanted(password)
	})
}
