package bitwarden_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/vault/bitwarden"
	"github.com/surefoot/surefoot/internal/vault/bitwarden/bitwardentest"
)

type object = map[string]any

// startReal gives the real bw a stand-in server. A call to bw takes seconds, so these tests make few.
func startReal(t *testing.T, features ...string) (*bitwardentest.Server, bitwarden.Config) {
	program, server := bitwardentest.Program(t), bitwardentest.Start()
	t.Cleanup(server.Close)
	for _, feature := range features {
		server.Enable(feature)
	}
	env, err := server.Unlock(program, t.TempDir())
	must(t, err)
	for name, value := range env {
		t.Setenv(name, value)
	}
	return server, bitwarden.Config{Program: program, Journal: newJournal(t)}
}

// loginWith adds members to an item and to its login.
func loginWith(host string, members, login object) object {
	item := bitwardentest.Login("https://"+host, "ada", "old")
	maps.Copy(item, members)
	maps.Copy(item["login"].(object), login)
	return item
}

func passkey(key string) object {
	return object{
		"credentialId": "c-" + key, "keyType": "public-key", "keyAlgorithm": "ECDSA", "keyCurve": "P-256", "keyValue": key, "rpId": "a.example", "rpName": "A",
		"userHandle": "aGFuZGxl", "userName": "ada", "userDisplayName": "Ada", "counter": "7", "discoverable": "true", "creationDate": "2020-02-02T00:00:00.000Z",
	}
}

// compact drops what differs only in form: nulls, and the spelling of a date.
func compact(value any) any {
	switch value := value.(type) {
	case string:
		return strings.NewReplacer(".000Z", "Z", "+00:00", "Z").Replace(value)
	case []any:
		for i := range value {
			value[i] = compact(value[i])
		}
	case object:
		for name := range value {
			if value[name] = compact(value[name]); value[name] == nil {
				delete(value, name)
			}
		}
	}
	return value
}

func TestRealEditKeepsTheRestOfAnItem(t *testing.T) {
	// The server chooses which of its two implementations bw edits with.
	for name, features := range map[string][]string{"client": nil, "SDK": {"pm-27632-cipher-crud-operations-to-sdk"}} {
		t.Run(name, func(t *testing.T) {
			server, config := startReal(t, features...)
			id := server.Put(loginWith("a.example", object{
				"key": true, "notes": "two\nlines ☃", "favorite": true, "reprompt": 1, "folderId": "00000000-0000-4000-8000-00000000000f",
				"organizationId": bitwardentest.Organization, "collectionIds": []string{"00000000-0000-4000-8000-00000000000c"},
				"fields":          []object{{"name": "PIN", "value": "1234", "type": 1}, {"name": "User", "type": 3, "linkedId": 100}},
				"attachments":     []object{{"id": "file1", "fileName": "codes.txt", "size": "10", "sizeName": "10 Bytes"}},
				"passwordHistory": []object{{"password": "older", "lastUsedDate": "2019-01-01T00:00:00.000Z"}},
			}, object{
				"totp": "JBSWY3DP", "fido2Credentials": []object{passkey("a2V5MQ")},
				"uris": []object{{"uri": "https://a.example", "match": 3}, {"uri": "androidapp://a"}},
			}))
			before, v := server.Item(id), open(t, config)
			const password = " n\"e\\w<é>\n"
			must(t, v.AddPending(t.Context(), id, password))
			must(t, v.Promote(t.Context(), id, password))

			after := server.Item(id)
			var history []string
			for _, old := range after["passwordHistory"].([]any) {
				history = append(history, old.(object)["password"].(string))
			}
			if slices.Sort(history); server.Password(id) != password || !slices.Equal(history, []string{"Pending password 1 (surefoot): " + password, "old", "older"}) {
				t.Errorf("the password is %q, with the history %q", server.Password(id), history)
			}
			for _, item := range []object{before, after} {
				delete(item, "revisionDate")
				delete(item, "passwordHistory")
				delete(item["login"].(object), "password")
				delete(item["login"].(object), "passwordRevisionDate")
				// Keys are encrypted anew. The texts that they protect are compared.
				delete(item, "key")
				delete(item["attachments"].([]any)[0].(object), "key")
			}
			if !reflect.DeepEqual(compact(before), compact(after)) {
				was, _ := json.Marshal(before)
				is, _ := json.Marshal(after)
				t.Errorf("the item was\n%s\nand is\n%s", was, is)
			}
		})
	}
}

func TestRealListingAndFailures(t *testing.T) {
	server, config := startReal(t)
	id := server.Put(loginWith("a.example", nil, nil))
	for _, item := range []object{
		loginWith("readonly.example", object{"organizationId": bitwardentest.Organization, "edit": false}, nil),
		loginWith("hidden.example", object{"organizationId": bitwardentest.Organization, "viewPassword": false}, nil),
		loginWith("passkeys.example", nil, object{"fido2Credentials": []object{passkey("a2V5MQ"), passkey("a2V5Mg")}}),
		loginWith("autofill.example", nil, object{"autofillOnPageLoad": false}),
		loginWith("trash.example", object{"deletedDate": "2020-02-02T00:00:00.000Z"}, nil),
		loginWith("archive.example", object{"archivedDate": "2020-02-02T00:00:00.000Z"}, nil),
		{"type": 2, "name": "note", "secureNote": object{"type": 0}},
	} {
		server.Put(item)
	}
	v := open(t, config)
	expectAccounts(t, v, id, map[string]string{
		"https://readonly.example": "not let you edit", "https://hidden.example": "hides its password",
		"https://passkeys.example": "several passkeys", "https://autofill.example": "autofill", "note": "it is a note",
	})

	server.BeforeWrite(func(string) bool { return true })
	if err := v.AddPending(t.Context(), id, "new"); !strings.Contains(fmt.Sprint(err), "fails this edit") || !slices.Equal(v.Secret(id).Pending, []string{"new"}) {
		t.Errorf("a failed write gives %v, with %q pending", err, v.Secret(id).Pending)
	}

	var written atomic.Bool
	server.BeforeWrite(func(string) bool {
		if !written.Swap(true) {
			server.Put(loginWith("a.example", object{"id": id, "notes": "from the phone"}, nil))
		}
		return false
	})
	must(t, v.Promote(t.Context(), id, "new"))
	if notes := server.Item(id)["notes"]; notes != "from the phone" || server.Password(id) != "new" {
		t.Errorf("after another client's write, the notes are %v and the password is %q", notes, server.Password(id))
	}

	t.Setenv("BW_SESSION", "")
	if _, err := bitwarden.Open(t.Context(), config); !errors.Is(err, bitwarden.ErrLocked) {
		t.Errorf("without a session: %v", err)
	}
}
