// Package playbook is the playbook, version 1: a flow in plain words, which a
// person can write and audit.
//
// It imports only page/ and flow/.
package playbook

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Version is the format version that this package reads and writes.
const Version = 1

// A Playbook is one flow on one site.
type Playbook struct {
	Version int `json:"version"`
	// DomainKey is a site's key. Parse takes it from EntryURL if it is missing.
	DomainKey   string `json:"domainKey"`
	ServiceName string `json:"serviceName,omitempty"`
	EntryURL    string `json:"entryUrl"`
	Steps       []Step `json:"steps"`
	// SuccessPatterns are phrases that confirm the flow when they newly appear.
	SuccessPatterns []string `json:"successPatterns,omitempty"`
	LearnedFromAI   bool     `json:"learnedFromAI"`
	// Unverified marks a playbook that nobody has tried on its site.
	Unverified bool `json:"unverified,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// An Action is the kind of a step.
type Action string

// The actions. Their targets are a URL, the text to type, the words on the
// element, and milliseconds.
const (
	Goto  Action = "goto"
	Type  Action = "type"
	Click Action = "click"
	Wait  Action = "wait"
)

// A Step is one intent.
type Step struct {
	Instruction string `json:"instruction"`
	Action      Action `json:"action"`
	Target      string `json:"target"`
	// Commit is what the file says. Ask IsCommit for what holds.
	Commit bool `json:"commit,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Duration returns the target of a Wait step.
func (s *Step) Duration() time.Duration {
	ms, _ := strconv.Atoi(s.Target)
	return time.Duration(ms) * time.Millisecond
}

// IsCommit reports whether step i makes the site act: it is marked so, or no
// step is and it is the last that acts.
func (p *Playbook) IsCommit(i int) bool {
	if i < 0 || i >= len(p.Steps) {
		return false
	}
	if slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Commit }) {
		return p.Steps[i].Commit
	}
	// A goto after the last click only looks at the result. It is the commit
	// when nothing is clicked, as in /reset?email=__IDENTITY__.
	for _, actions := range [][]Action{{Click, Type}, {Goto}} {
		for last, step := range slices.Backward(p.Steps) {
			if slices.Contains(actions, step.Action) {
				return last == i
			}
		}
	}
	return false
}

// GivesIdentity reports whether a step types the identity or puts it into a URL, as one of a reset must.
func (p *Playbook) GivesIdentity() bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Action != Click && strings.Contains(s.Target, "__IDENTITY__") })
}

// Digest identifies what the playbook does. Layout, the service's name, unknown
// fields, and the tracking parameters and tokens of its URLs do not change it.
func (p *Playbook) Digest() string {
	h := sha256.New()
	fmt.Fprintf(h, "%+q %+q\n", site.Stored(p.EntryURL), p.SuccessPatterns)
	for i, s := range p.Steps {
		if s.Action == Goto {
			s.Target = site.Stored(s.Target)
		}
		fmt.Fprintf(h, "%+q %+q %+q %t\n", s.Action, s.Target, s.Instruction, p.IsCommit(i))
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// Marshal returns the playbook as it is stored.
func (p *Playbook) Marshal() ([]byte, error) {
	return jsondoc.Marshal(p)
}
