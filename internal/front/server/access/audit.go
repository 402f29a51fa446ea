package access

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// maxAudit is the size at which the log becomes audit.log.1: about 40,000 entries.
const maxAudit = 8 << 20

// An Entry is one line of the audit log. It holds no identity and no text that a person typed.
type Entry struct {
	Time     time.Time `json:"time"`
	Client   string    `json:"client"`
	Action   string    `json:"action"`
	Site     string    `json:"site,omitempty"`
	ScriptID string    `json:"scriptId,omitempty"`
	// SteppedUp is set if the caller held a fresh grant.
	SteppedUp bool `json:"steppedUp,omitempty"`
	// Status is the HTTP status of a change that was refused.
	Status int `json:"status,omitempty"`
}

// Audit is the log of the admin's changes. It is safe for concurrent use.
type Audit struct {
	path string
	mu   sync.Mutex
}

// NewAudit keeps its log in dir.
func NewAudit(dir string) *Audit { return &Audit{path: filepath.Join(dir, "audit.log")} }

// Writable returns an error if a change could not be logged.
func (a *Audit) Writable() error {
	f, err := openPrivate(a.path)
	if err != nil {
		return err
	}
	return f.Close()
}

// Add appends an entry.
func (a *Audit) Add(entry Entry) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if info, err := os.Stat(a.path); err == nil && info.Size() > maxAudit {
		if err := os.Rename(a.path, a.path+".1"); err != nil {
			return err
		}
	}
	f, err := openPrivate(a.path)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(f).Encode(entry), f.Close())
}

// Last returns up to n entries, the latest first.
func (a *Audit) Last(n int) ([]Entry, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	entries := []Entry{}
	for _, path := range []string{a.path, a.path + ".1"} {
		data, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, line := range slices.Backward(bytes.Split(data, []byte("\n"))) {
			var entry Entry
			if len(entries) == n {
				return entries, nil
			} else if json.Unmarshal(line, &entry) == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}
