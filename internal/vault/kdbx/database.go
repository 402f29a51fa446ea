// Package kdbx reads and updates a KeePass database in place, as a secrets.Vault. It edits the
// file's own XML, so whatever it does not know is written back as it was.
//
// It imports only vault and the packages below it.
//
// Other programs do not take its lock. It compares the file just before the rename, and cannot notice a save in the
// moment between the two. A save keeps the mode, the owner and symbolic links, but not hard links, access control lists
// or extended attributes.
package kdbx

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/vault"
	"github.com/surefoot/surefoot/internal/vault/kdbx/container"
)

// The reasons why a database cannot be opened. A missing one gives fs.ErrNotExist.
var (
	ErrNotDatabase = container.ErrNotDatabase
	ErrUnsupported = container.ErrUnsupported
	ErrDamaged     = container.ErrDamaged
	ErrLimit       = container.ErrLimit
	ErrWrongKey    = container.ErrWrongKey
	ErrKeyFile     = container.ErrKeyFile
)

// The reasons why it cannot be changed.
var (
	ErrNotWritable = errors.New("it cannot be written")
	ErrWouldLose   = errors.New("rewriting it could lose some of its content")
	ErrChanged     = errors.New("another program has changed it")
	ErrLocked      = errors.New("another surefoot is writing it")
	ErrUnsafeEntry = errors.New("the entry cannot be changed safely")
	ErrAmbiguous   = errors.New("several entries fit")
)

// A Key is the master password, the path of a key file, or both.
type Key struct {
	Password string
	KeyFile  string
}

func (k Key) load() (*container.Key, error) {
	if k.KeyFile == "" {
		return container.NewKey(k.Password, nil)
	}
	data, err := readKeyFile(k.KeyFile)
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %s; check its path", ErrKeyFile, k.KeyFile, causeOf(err).Error())
	}
	return container.NewKey(k.Password, data)
}

// A Database is an open file. It is safe for concurrent use, and holds nothing that must be closed.
type Database struct {
	// name is the path as it was given, for errors.
	name  string
	file  file
	queue queue

	mu  sync.Mutex
	key *container.Key
	// data is the file as it was last read or written, and doc is its content.
	data []byte
	doc  *document
	// planned are the entries that Ensure has promised, by id. Each is written with its first change.
	planned map[string]Item
	// added are the pending passwords from this run.
	added map[pendingPassword]bool
	// backedUp is set once this run's backup has been made.
	backedUp bool
}

type pendingPassword struct{ id, password string }

// Open reads a database. It writes nothing.
func Open(path string, key Key) (*Database, error) {
	d, err := newDatabase(path, key)
	if err == nil {
		d.file.path, err = filepath.EvalSymlinks(d.file.path)
	}
	if err == nil {
		err = d.refresh()
	}
	if err != nil {
		return nil, d.named(err)
	}
	return d, nil
}

// Create makes an empty KDBX 4 database that only its owner can read. If the path is taken, the error is fs.ErrExist.
func Create(path string, key Key) (*Database, error) {
	d, err := newDatabase(path, key)
	if err == nil && key == (Key{}) {
		err = errors.New("a new database needs a password or a key file")
	}
	if err == nil {
		d.doc, d.backedUp = newDocument(), true
		d.data, err = d.encode()
	}
	if err == nil {
		err = d.file.locked(func() error { return d.file.create(d.data) })
	}
	if err != nil {
		return nil, d.named(err)
	}
	return d, nil
}

func newDatabase(path string, key Key) (d *Database, err error) {
	d = &Database{name: path, planned: map[string]Item{}, added: map[pendingPassword]bool{}}
	if d.key, err = key.load(); err == nil {
		d.file.path, err = filepath.Abs(path)
	}
	return d, err
}

// IsDatabase reports whether a file starts as those of KeePass do.
func IsDatabase(path string) bool {
	// Reading from a pipe would take the start away from the next reader.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start := make([]byte, len(container.Signature))
	_, _ = f.ReadAt(start, 0) // a short file fails the comparison
	return string(start) == container.Signature
}

// Path returns the path that the database was opened by.
func (d *Database) Path() string { return d.name }

// named puts the database's name before an error, once.
func (d *Database) named(err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has its own explanation
		return fmt.Errorf("%s cannot be read: %w; check the path", d.name, cause.Err)
	}
	return fmt.Errorf("%s: %w", d.name, err)
}

// refresh reads the file, and decodes it if it has changed.
func (d *Database) refresh() error {
	data, err := d.file.read()
	if err != nil || d.doc != nil && bytes.Equal(data, d.data) {
		return err
	}
	doc, err := decode(data, d.key)
	switch {
	case err == nil:
		d.data, d.doc = data, doc
	case d.doc != nil && errors.Is(err, ErrWrongKey):
		return fmt.Errorf("%w, and its password or key file is now a different one; run again with that", ErrChanged)
	case d.doc != nil:
		return fmt.Errorf("%w, and now %w", ErrChanged, err)
	}
	return err
}

// Entries returns the entries as they were last read or written, in the file's order.
func (d *Database) Entries() []Item {
	d.mu.Lock()
	defer d.mu.Unlock()
	var items []Item
	for _, item := range d.doc.index().items {
		copied := item.Item
		copied.URLs, copied.Pending = slices.Clone(item.URLs), slices.Clone(item.Pending)
		items = append(items, copied)
	}
	return items
}

// Accounts returns what vault.Read does for an export, with each account's IDs. Row n is Entries()[n-1].
func (d *Database) Accounts() *vault.Vault {
	var logins []vault.Login
	for _, item := range d.Entries() {
		logins = append(logins, item.Login)
	}
	return vault.FromLogins(logins)
}
