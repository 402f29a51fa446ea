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
	"strings"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Version is the format version that this package reads and writes.
const Version = 1

// A Playbook is one flow on one site.
type Playbook struct {
	Version int `json:"version"`
	// Name makes it a named flow, which keeps its fingerprints when it is edited. FlowName says which names can be saved.
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// SignIn names the saved sign-in that the flow starts from, and the flow that renews it.
	SignIn string `json:"signIn,omitempty"`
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
	for _, actions := range [][]Action{{Click, Type, Select, Check, Uncheck, Press, Upload}, {Goto}} {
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
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return strings.Contains(s.Input(), script.Identity) })
}

// Values returns the names of those that a run needs, in the order of their first use.
func (p *Playbook) Values() (names []string) {
	placeholders := script.Placeholder.FindAllString(strings.Join(p.SuccessPatterns, " "), -1)
	for i := len(p.Steps) - 1; i >= 0; i-- {
		placeholders = append(p.Steps[i].Placeholders(), placeholders...)
	}
	if p.Steps[0].Action != Goto {
		placeholders = append(script.Placeholder.FindAllString(p.EntryURL, -1), placeholders...)
	}
	for _, placeholder := range placeholders {
		if name := strings.Trim(placeholder, "_"); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Outputs returns the names under which a run returns what it has read.
func (p *Playbook) Outputs() (names []string) {
	for _, step := range p.Steps {
		if step.Action == Read {
			names = append(names, step.As)
		}
	}
	return names
}

// EndsInCheck reports whether an expect or a read comes after all that acts. The flow is confirmed if that holds.
func (p *Playbook) EndsInCheck() bool {
	for _, step := range slices.Backward(p.Steps) {
		if step.Action != Wait {
			return step.Action.OnlyLooks()
		}
	}
	return false
}

// Runnable returns why a playbook that reads well must not be followed, or nil.
func (p *Playbook) Runnable() error {
	for i, step := range p.Steps {
		if step.Action == Type && step.Value != "" {
			return fmt.Errorf(`step %d would type its target and not its value; put the text in "target", and name the field in "instruction"`, i+1)
		}
	}
	return nil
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
		if s.Action.TakesValue() || s.Action == Read {
			fmt.Fprintf(h, "%+q %+q\n", s.Value, s.As)
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// Marshal returns the playbook as it is stored.
func (p *Playbook) Marshal() ([]byte, error) {
	return jsondoc.Marshal(p)
}
