package kdbx

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/tobischo/gokeepasslib/v3"

	"github.com/surefoot/surefoot/internal/vault/kdbx/container"
)

func explained(t *testing.T, err error) {
	if !slices.ContainsFunc([]error{nil, ErrNotDatabase, ErrUnsupported, ErrDamaged, ErrLimit, ErrWrongKey}, func(known error) bool { return errors.Is(err, known) }) {
		t.Errorf("an error without a kind: %v", err)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(byLibrary(f, nil))
	f.Add(byLibrary(f, nil, gokeepasslib.WithDatabaseKDBXVersion3()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, rounds, _ := bytes.Cut(data, []byte("\x06\x08\x00")); len(rounds) > 3 && rounds[3] != 0 {
			t.Skip("so many rounds of AES-KDF are allowed, and would be taken for a hang")
		}
		key, _ := master.load()
		_, err := decode(data, key)
		explained(t, err)
	})
}

// The hashes keep FuzzFile from the XML, so this starts behind them. Whatever opens must survive a change.
func FuzzXML(f *testing.F) {
	data := byLibrary(f, nil)
	key, _ := master.load()
	f.Add([]byte("<KeePassFile><Meta/><Root><Group>" + two + login(3, "c.example", "{REF:U@A:a.example}", "{REF:P@I:"+id(1)+"}", "otp", "key=A") +
		`<A Protected="True">AAAA</A></Group></Root></KeePassFile>`))
	f.Fuzz(func(t *testing.T, xml []byte) {
		file, err := container.Decrypt(data, key)
		check(t, err)
		file.XML = xml
		doc, err := parse(file)
		if explained(t, err); err != nil {
			return
		}
		d := &Database{doc: doc, key: key}
		d.Accounts()
		if before := doc.index(); len(before.items) > 0 {
			doc.revise(before.items[0].entry)
			before.items[0].entry.set(passwordField, "new", true)
			doc.detachFollowers(before, before.items[0])
		}
		if _, err := d.encode(); err != nil && !errors.Is(err, ErrWouldLose) {
			t.Error(err)
		}
	})
}
