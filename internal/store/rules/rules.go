// Package rules holds what every kind of store must do alike, whatever it keeps its data in.
//
// It imports only flow/.
package rules

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

const (
	// MaxTrash is how many deleted scripts a site keeps.
	MaxTrash = 20
	// CommitLife is how long a commit is remembered, and so the longest cooldown.
	CommitLife = 90 * 24 * time.Hour
	// MaxLine is far above any real decision.
	MaxLine = 64 << 10
)

// CheckKey refuses what cannot be a site's key, and with it any way out of a folder.
func CheckKey(key string) error {
	if key == "" || key[0] == '.' || len(key) > 300 || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != "" {
		return fmt.Errorf("%.80q is not a site; give a domain in lower case, such as example.com", key)
	}
	return nil
}

// CommitName names an account's latest commit in the journal, and tells neither its site nor its identity.
func CommitName(secret []byte, key, identity string) string {
	mac := hmac.New(sha256.New, secret)
	fmt.Fprintf(mac, "%s\x00%s", key, norm.NFC.String(cases.Fold().String(strings.TrimSpace(identity))))
	return fmt.Sprintf("%x", mac.Sum(nil)[:16])
}

// ReceiptName names an account's receipt. No key has a space, so it is no commit's name.
func ReceiptName(secret []byte, key, identity string) string {
	return CommitName(secret, "receipt "+key, identity)
}

// Signature names a text under the journal's key. It is no commit's name and no receipt's.
func Signature(secret []byte, text string) string { return CommitName(secret, "signature of", text) }

// Change calls change with a site's file. It returns the file as it is to be
// stored, or nil if it is the same, and the scripts that must go to the trash.
func Change(f *script.File, change func(*script.File) error) (data []byte, gone []*script.Script, _ error) {
	key, had := f.Domain, slices.Clone(f.Scripts)
	before, err := f.Marshal()
	if err != nil {
		return nil, nil, fmt.Errorf("the scripts of %s were not changed: %w", key, err)
	}
	if err := change(f); err != nil {
		return nil, nil, err
	}
	f.Domain = key
	if data, err = f.Marshal(); err != nil {
		return nil, nil, fmt.Errorf("the scripts of %s were not changed: %w", key, err)
	}
	if bytes.Equal(before, data) {
		return nil, nil, nil
	}
	return data, slices.DeleteFunc(had, func(old *script.Script) bool {
		return slices.ContainsFunc(f.Scripts, func(kept *script.Script) bool { return kept.ID == old.ID })
	}), nil
}

// TrashEntry returns a deleted script as the trash keeps it: an action cache of its own.
func TrashEntry(from *script.File, gone *script.Script) ([]byte, error) {
	return (&script.File{Domain: from.Domain, ServiceName: from.ServiceName, Scripts: []*script.Script{gone}}).Marshal()
}

// Restore moves the latest script with that id from a site's trash into its file,
// resets its count of failures, and returns its entry.
func Restore(f *script.File, trash []script.Trashed, id string) (script.Trashed, error) {
	i := slices.IndexFunc(trash, func(t script.Trashed) bool { return t.Script.ID == id })
	switch {
	case i < 0:
		return script.Trashed{}, fmt.Errorf("the trash of %s has no script %.40q", f.Domain, id)
	case slices.ContainsFunc(f.Scripts, func(live *script.Script) bool { return live.ID == id }):
		return script.Trashed{}, fmt.Errorf("%s has a script %.40q again; delete it first to get the older one back", f.Domain, id)
	}
	trash[i].Script.ConsecutiveFailures = 0
	f.Save(trash[i].Script)
	return trash[i], nil
}

// LogLine returns a decision as one line of the log.
func LogLine(d report.Decision) ([]byte, error) {
	var line bytes.Buffer
	enc := json.NewEncoder(&line)
	enc.SetEscapeHTML(false) // Selectors are full of ">".
	err := enc.Encode(d)
	if line.Len() > MaxLine {
		// A decision whose details are too long is logged without them.
		line.Reset()
		err = enc.Encode(report.Decision{
			Time: d.Time, RunID: d.RunID, Site: d.Site, ScriptID: d.ScriptID, Intent: d.Intent[:min(len(d.Intent), 200)],
			Decision: d.Decision, Reason: d.Reason, Detail: "the details were too long to keep",
		})
	}
	return line.Bytes(), err
}
