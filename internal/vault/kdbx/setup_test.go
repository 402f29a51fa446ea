package kdbx

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/beevik/etree"
	"github.com/tobischo/gokeepasslib/v3"
	"github.com/tobischo/gokeepasslib/v3/wrappers"
)

var master = Key{Password: "master"}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func write(t testing.TB, data []byte) (path string) {
	path = filepath.Join(t.TempDir(), "my.kdbx")
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

func open(t testing.TB, path string, key Key) *Database {
	t.Helper()
	d, err := Open(path, key)
	check(t, err)
	return d
}

func namesBeside(t testing.TB, path string) (names []string) {
	files, err := os.ReadDir(filepath.Dir(path))
	check(t, err)
	for _, f := range files {
		names = append(names, f.Name())
	}
	return names
}

func id(number int) string { return fmt.Sprintf("%032x", number) }

// byLibrary has gokeepasslib write a KDBX 4 database with a cheap key derivation. Its entry 1 has the password "old".
func byLibrary(t testing.TB, adjust func(*gokeepasslib.Database), options ...gokeepasslib.DatabaseOption) []byte {
	db := gokeepasslib.NewDatabase(append([]gokeepasslib.DatabaseOption{gokeepasslib.WithDatabaseKDBXVersion40()}, options...)...)
	db.Credentials = gokeepasslib.NewPasswordCredentials(master.Password)
	if kdf := db.Header.FileHeaders.KdfParameters; kdf != nil {
		kdf.Memory, kdf.Iterations = 16<<10, 1
	}
	e := gokeepasslib.NewEntry()
	e.UUID = gokeepasslib.UUID{15: 1}
	e.Values = []gokeepasslib.ValueData{{Key: "Password", Value: gokeepasslib.V{Content: "old", Protected: wrappers.NewBoolWrapper(true)}}}
	db.Content.Root.Groups[0].Entries = []gokeepasslib.Entry{e}
	if adjust != nil {
		adjust(db)
	}
	check(t, db.LockProtectedEntries())
	var data bytes.Buffer
	check(t, gokeepasslib.NewEncoder(&data).Encode(db))
	return data.Bytes()
}

// login returns an entry's XML. Further fields are pairs of key and value.
func login(number int, url, user, password string, more ...string) string {
	uuid, _ := hex.DecodeString(id(number))
	xml := "<Entry><UUID>" + base64.StdEncoding.EncodeToString(uuid) + "</UUID>"
	fields := append([]string{"URL", url, "UserName", user, "Password", password}, more...)
	for i := 0; i < len(fields); i += 2 {
		xml += "<String><Key>" + fields[i] + "</Key><Value>" + fields[i+1] + "</Value></String>"
	}
	return xml + "</Entry>"
}

// holding writes a database whose root group has this XML and nothing else.
func holding(t testing.TB, xml string) (path string) {
	path = write(t, byLibrary(t, nil))
	edit(t, path, func(doc *document) {
		doc.xml = newXML()
		check(t, doc.xml.ReadFromString("<KeePassFile><Meta/><Root><Group><Name>Root</Name>"+xml+"</Group></Root></KeePassFile>"))
	})
	return path
}

// edit changes a file as another program would: in place, and without the lock.
func edit(t testing.TB, path string, change func(*document)) {
	d := open(t, path, master)
	change(d.doc)
	data, err := d.doc.encode(d.key)
	check(t, err)
	check(t, os.WriteFile(path, data, 0o600))
}

func rotate(t testing.TB, d *Database, id, password string) {
	t.Helper()
	check(t, d.AddPending(t.Context(), id, password))
	check(t, d.Promote(t.Context(), id, password))
}

// stored returns each entry's password and pending ones, as a fresh reader finds them.
func stored(t testing.TB, path string) string {
	t.Helper()
	var all []string
	for _, item := range open(t, path, master).Entries() {
		all = append(all, fmt.Sprint(item.Password, item.Pending))
	}
	return fmt.Sprint(all)
}

func xmlOf(e *etree.Element) string {
	var text bytes.Buffer
	e.WriteTo(&text, &newXML().WriteSettings)
	return text.String()
}
