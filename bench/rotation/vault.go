//go:build linux

package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/surefoot/surefoot/bench/vaultfile"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

// An entry is one of a KeePass database.
type entry struct {
	url, name, password string
	pending             []string
}

func writeVault(path string, entries []entry) error {
	var logins []vaultfile.Login
	for _, e := range entries {
		logins = append(logins, vaultfile.Login{URL: e.url, Name: e.name, Password: e.password})
	}
	return vaultfile.Write(path, logins)
}

// readVault leaves out the entries' history.
func (p plan) readVault(path string) (entries []entry, _ error) {
	if p.keePassXC == "" {
		db, err := kdbx.Open(path, kdbx.Key{Password: vaultfile.Password})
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
	cmd.Stdin, cmd.Stderr = strings.NewReader(vaultfile.Password+"\n"), &complaint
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
	cmd.Env = append(cmd.Env, "SUREFOOT_DATA="+data, "SUREFOOT_VAULT_PASSWORD="+vaultfile.Password, "SUREFOOT_COOLDOWN=0s")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}
