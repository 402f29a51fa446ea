// Package record lets a person do a reset by hand, and makes a draft of it that they review and save as a script.
// It also records any other task, which jobs/teach makes a flow of.
//
// It imports the engine, the tab and the rest of account, and is handed a store.
package record

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A Job is one recording to be made.
type Job struct {
	Site site.Site
	// Identity may be empty. What the person types in its place is masked in any case.
	Identity string
	// Values give names to texts that will be typed. Any other text is named after its field.
	Values map[string]string
	Locale string
	// SignIn, if set, is what the window begins with.
	SignIn *tab.SignIn
	// Timeout ends the recording as Stop does. It is DefaultTimeout if 0.
	Timeout time.Duration
	// Stop ends the recording, as closing the window does.
	Stop <-chan struct{}
	// OnTab, if set, is handed the tab before the first page is opened.
	OnTab   func(*tab.Tab)
	OnEvent func(report.Event)
	// OnCommit, if set, is called after each press that may have sent the mail.
	OnCommit func(ctx context.Context, runID string) error
}

// DefaultTimeout leaves time to fetch a mail, and frees the site from a recording that was forgotten.
const DefaultTimeout = 30 * time.Minute

// A Draft is a recording that is not yet a script. Nothing in it holds the identity.
type Draft struct {
	// Site is the storage key.
	Site   string `json:"site"`
	Locale string `json:"locale"`
	// Steps are numbered from 0. The first opens a page.
	Steps []script.Step `json:"steps"`
	// Hosts are those outside the site's domain that saving lets see the identity.
	Hosts []string `json:"hosts,omitempty"`
	// Committed is set if the person may have made the site send a mail.
	Committed  bool `json:"committed"`
	EndsInCode bool `json:"endsInCode,omitempty"`
	// Notes say what was left out, and what a replay will need.
	Notes []string `json:"notes,omitempty"`
}

// A Store is where a draft is saved. internal/store says what the method promises.
type Store interface {
	Update(ctx context.Context, key string, change func(*script.File) error) error
}

// DefaultName is that of a recording that was given none.
const DefaultName = "Recorded Flow"

// Check returns why the draft would be no script for a reset, or nil.
func (d *Draft) Check() error {
	gives := slices.IndexFunc(d.Steps, script.HasIdentity)
	switch commit := d.commit(); {
	case gives < 0:
		return errors.New("no step types the identity; record the flow as far as the request for the mail")
	case commit < 0:
		return errors.New("no step sends the request; mark one as the commit, or record the flow to its end")
	case commit < gives:
		return errors.New("the commit comes before the identity is typed; mark a later step")
	}
	return d.script("").Runnable()
}

func (d *Draft) script(name string) *script.Script {
	s := script.New(cmp.Or(name, DefaultName), d.Steps[0].Argument(), time.Now())
	s.Locale, s.EndsInCode = d.Locale, d.EndsInCode
	s.SetSteps(append(slices.Clone(d.Steps), script.Step{ActionType: script.Complete, Success: new(true)}))
	return s
}

// Save adds the draft to the site's scripts. It is golden only if it is the first.
// The name is the caller's to check; without one it is DefaultName.
func (d *Draft) Save(ctx context.Context, store Store, name string) (*script.Script, error) {
	if err := d.Check(); err != nil {
		return nil, err
	}
	s := d.script(name)
	err := store.Update(ctx, d.Site, func(file *script.File) error {
		// A build may have come first while the draft was in review.
		if !file.Built && file.Golden() == nil {
			file.Hosts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(file.Hosts, d.Hosts))))
		}
		file.Built, file.ServiceName = true, cmp.Or(file.ServiceName, d.Site)
		file.Assign(s)
		file.Save(s)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}
