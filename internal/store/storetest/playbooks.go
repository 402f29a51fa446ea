package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

func testPlaybooks(t *testing.T, s Store) {
	ctx := t.Context()
	put := func(key, entry string) {
		t.Helper()
		book, err := playbook.Parse(fmt.Appendf(nil, `{"version": 1, "domainKey": %q, "entryUrl": %q, "mine": 7, "steps": [{"action": "click", "target": "Go"}]}`, key, entry))
		check(t, err)
		check(t, s.UpdatePlaybook(ctx, key, func(*playbook.Playbook) (*playbook.Playbook, error) { return book, nil }))
	}
	finds := func(key, want string) {
		t.Helper()
		book, err := playbook.Find(ctx, s, key)
		check(t, err)
		if book == nil && want != "" || book != nil && book.EntryURL != want {
			t.Errorf("%s is served by %+v, want %q", key, book, want)
		}
	}
	finds("google.com", "https://accounts.google.com/signin/recovery")
	finds("accounts.google.com", "https://accounts.google.com/signin/recovery")
	finds("mail.google.com", "")

	put("google.com", "https://google.com/mine")
	put("example.com", "https://id.example.com/")
	put("example.com:8443", "https://example.com:8443/")
	finds("google.com", "https://google.com/mine")
	finds("accounts.google.com", "")
	finds("id.example.com", "https://id.example.com/")
	finds("wiki.example.com", "")
	for domain, want := range map[string]string{"": "[example.com example.com:8443 google.com]", "example.com": "[example.com example.com:8443]"} {
		if keys, err := s.Playbooks(ctx, domain); err != nil || fmt.Sprint(keys) != want {
			t.Errorf("%q has %v, %v", domain, keys, err)
		}
	}

	refused := errors.New("no")
	if err := s.UpdatePlaybook(ctx, "google.com", func(*playbook.Playbook) (*playbook.Playbook, error) { return nil, refused }); !errors.Is(err, refused) {
		t.Errorf("a failed update gave %v", err)
	}
	check(t, s.UpdatePlaybook(ctx, "google.com", func(old *playbook.Playbook) (*playbook.Playbook, error) {
		if old == nil {
			return nil, errors.New("a failed update deleted the playbook")
		}
		if data, _ := old.Marshal(); !bytes.Contains(data, []byte(`"mine": 7`)) {
			t.Errorf("an unknown field was lost: %s", data)
		}
		return nil, nil
	}))
	finds("google.com", "https://accounts.google.com/signin/recovery")

	// A damaged playbook can be read and replaced as text, and in no other way.
	for _, texts := range [][2][]byte{{nil, []byte("{")}, {[]byte("{"), {}}, {{}, nil}} {
		check(t, s.UpdatePlaybookText(ctx, "a.example", func(old []byte) ([]byte, error) {
			if !reflect.DeepEqual(old, texts[0]) {
				t.Errorf("the text was %#v, want %#v", old, texts[0])
			}
			return texts[1], nil
		}))
		text, err := s.PlaybookText(ctx, "a.example")
		if _, damage := s.Playbook(ctx, "a.example"); err != nil || !reflect.DeepEqual(text, texts[1]) || (damage == nil) != (text == nil) {
			t.Errorf("the text is %#v, with %v and %v", text, err, damage)
		}
	}
}
