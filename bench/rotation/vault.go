//go:build linux

package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/tobischo/gokeepasslib/v3"
	"github.com/tobischo/gokeepasslib/v3/wrappers"

	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

const vaultPassword = "master"

// An entry is one of a KeePass database.
type entry struct {
	url, name, password string
	pending             []string
}

// writeVault makes a KDBX 4 database with a cheap key derivation.
func writeVault(path string, entries []entry) error {
	db := gokeepasslib.NewDatabase(gokeepasslib.WithDatabaseKDBXVersion40())
	db.Credentials = gokeepasslib.NewPasswordCredentials(vaultPassword)
	db.Header.FileHeaders.KdfParameters.Memory, db.Header.FileHeaders.KdfParameters.Iterations = 64<<10, 1
	root := &db.Content.Root.Groups[0]
	root.Entries = nil
	for _, e := range entries {
		made := gokeepasslib.NewEntry()
		for _, field := range [][2]string{{"Title", "Hazel"}, {"URL", e.url}, {"UserName", e.name}, {"Password", e.password}, {"Notes", ""}} {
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

// readVault leaves out the entries' history.
func (p plan) readVault(path string) (entries []entry, _ error) {
	if p.keePassXC == "" {
		db, err := kdbx.Open(path, kdbx.Key{Password: vaultPassword})
		if err != nil {
			return nil, err
		}
		for _, item := range db.Entries() {
			entries = append(entries, entry{name: item.UserName, password: item.Password, pending: item.Pending})
		}
		return entries, nil
	}
	var complaint strings.Builder
	cmd := exec.Command(p.keePassXC, "export", "--format", "xml", path)
	cmd.Stdin, cmd.Stderr = strings.NewReader(vaultPassword+"\n"), &complaint
	exported, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("KeePassXC cannot open the vault: %w: %s", err, &complaint)
	}
	var content struct {
		Entries []struct {
			String []struct{ Key, Value string }
		} `xml:"Root>Group>Entry"`
	}
	err = xml.Unmarshal(exported, &content)
	for _, found := range content.Entries {
		var e entry
		for _, field := range found.String {
			switch {
			case field.Key == "UserName":
				e.name = field.Value
			case field.Key == "Password":
				e.password = field.Value
			case strings.HasPrefix(field.Key, "Pending password"):
				e.pending = append(e.pending, field.Value)
			}
		}
		entries = append(entries, e)
	}
	return entries, err
}

// rotateCommand returns the command for a whole vault. None of the user's own settings reach it but the browser's path.
func (p plan) rotateCommand(vault, data string, args ...string) *exec.Cmd {
	cmd := exec.Command(p.program, append([]string{"rotate", "--vault", vault, "--yes"}, args...)...)
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "SUREFOOT_") || strings.HasPrefix(variable, "SUREFOOT_BROWSER=") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, "SUREFOOT_DATA="+data, "SUREFOOT_VAULT_PASSWORD="+vaultPassword, "SUREFOOT_COOLDOWN=0s")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}
