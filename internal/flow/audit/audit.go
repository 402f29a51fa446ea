// Package audit is the format of the audit log: who changed what in a store, from what to what.
//
// It imports only page/ and flow/.
package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// A Source is the part of surefoot that made a change.
type Source string

// The sources. An entry that names none is the server's.
const (
	Server Source = "server"
	// Command is the command line, or a program that uses the Go API.
	Command Source = "command"
	// Run is a change that nobody asked for, such as the deletion of a script on its third strike.
	Run Source = "run"
)

// Sources lists them all.
var Sources = []Source{Server, Command, Run}

// An Entry is one line of the audit log. It holds no identity, and no text that a flow types.
type Entry struct {
	Time   time.Time `json:"time"`
	Source Source    `json:"source,omitempty" enum:"server,command,run"`
	// Client is the address of the server's client, the user and host of a command, or the id of a run.
	Client   string   `json:"client"`
	Action   string   `json:"action"`
	Site     string   `json:"site,omitempty"`
	ScriptID string   `json:"scriptId,omitempty"`
	Changes  []Change `json:"changes,omitempty"`
	// SteppedUp is set if the caller held a fresh grant.
	SteppedUp bool `json:"steppedUp,omitempty"`
	// Status is the HTTP status of a change that was refused.
	Status int `json:"status,omitempty"`
}

// A Change is one value before and after. An empty one was not set.
type Change struct {
	What string `json:"what"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

const (
	mostChanges = 50
	// longestValue holds any name, and most notes.
	longestValue = 1000
)

// Line returns the entry as it is stored, with its changes cut to their limits.
func (e Entry) Line() []byte {
	all := e.Changes
	e.Changes = nil
	for _, c := range all[:min(len(all), mostChanges+1)] {
		if len(e.Changes) == mostChanges && len(all) > mostChanges+1 {
			c = Change{What: "further changes", To: fmt.Sprint(len(all) - mostChanges)}
		}
		e.Changes = append(e.Changes, Change{clip(c.What), clip(c.From), clip(c.To)})
	}
	line, _ := json.Marshal(e) // it is plain data
	return append(line, '\n')
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > longestValue {
		return string(runes[:longestValue-1]) + "…"
	}
	return text
}

// ParseLine reads a stored entry, and reports whether the line is one.
func ParseLine(line []byte) (e Entry, ok bool) {
	return e, json.Unmarshal(line, &e) == nil && e.Action != ""
}

// A Query picks entries. Its zero value picks all.
type Query struct {
	Site   string
	Source Source
	// Search holds words that must all be in the entry, in any case.
	Search string
	// Until, if set, is the time of the latest entry that may be picked.
	Until time.Time
	// Limit, if set, is how many are picked at most.
	Limit int
}

// Picks reports whether the entry is one that is asked for.
func (q *Query) Picks(e *Entry) bool {
	if q.Site != "" && e.Site != q.Site || q.Source != "" && cmp.Or(e.Source, Server) != q.Source || !q.Until.IsZero() && e.Time.After(q.Until) {
		return false
	}
	if q.Search == "" {
		return true
	}
	text := fmt.Sprintln(e.Client, e.Action, strings.ReplaceAll(e.Action, "-", " "), e.Site, e.ScriptID, e.Changes)
	if e.Status != 0 {
		text += fmt.Sprint("refused ", e.Status)
	}
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(q.Search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// Full reports whether that many entries are all that was asked for.
func (q *Query) Full(entries int) bool { return q.Limit > 0 && entries >= q.Limit }
