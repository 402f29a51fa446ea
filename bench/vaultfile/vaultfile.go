// Package vaultfile makes the KeePass databases that benchmarks rotate.
package vaultfile

import (
	"bytes"
	"os"

	"github.com/tobischo/gokeepasslib/v3"
	"github.com/tobischo/gokeepasslib/v3/wrappers"
)

// Password opens each of them.
const Password = "master"

// A Login is an account at a site. In JSON it is what a script without KeePass keeps.
type Login struct {
	URL      string `json:"url"`
	Name     string `json:"name"`
	Password string `json:"password"`
}

// Write makes a KDBX 4 database with a cheap key derivation.
func Write(path string, logins []Login) error {
	db := gokeepasslib.NewDatabase(gokeepasslib.WithDatabaseKDBXVersion40())
	db.Credentials = gokeepasslib.NewPasswordCredentials(Password)
	db.Header.FileHeaders.KdfParameters.Memory, db.Header.FileHeaders.KdfParameters.Iterations = 64<<10, 1
	root := &db.Content.Root.Groups[0]
	root.Entries = nil
	for _, e := range logins {
		made := gokeepasslib.NewEntry()
		for _, field := range [][2]string{{"Title", "Hazel"}, {"URL", e.URL}, {"UserName", e.Name}, {"Password", e.Password}, {"Notes", ""}} {
			value := gokeepasslib.V{Content: field[1], Protected: wrappers.NewBoolWrapper(field[0] == "Password")}
			made.Values = append(made.Values, gokeepasslib.ValueData{Key: field[0], Value: value})
		}
		root.Entries = append(root.Entries, made)
	}
	if err := db.LockProtectedEntries(); err != nil {
		return err
	}
	var data bytes.Buffer
	if err := gokeepasslib.NewEncoder(&data).Encode(db); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o600)
}
