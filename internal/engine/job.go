package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A Mode says which phases a job may use.
type Mode int

// The modes.
const (
	// Reset has all four phases: replay, playbook, build and vision.
	Reset Mode = iota
	// Build learns the reset afresh.
	Build
	// Replay follows a script and heals it, and does not look for another way to the form.
	Replay
	// Flow follows a playbook, or the script that was learned from it.
	Flow
	// trial follows a reset playbook, and nothing else.
	trial
	// scouting is a build that only shows the way.
	scouting
)

// A Job is one run to be made.
type Job struct {
	Mode     Mode
	Site     site.Site
	Identity string
	// Values fill the other placeholders, by name.
	Values map[string]string
	// Playbook is the flow of mode Flow. A reset looks its own up.
	Playbook *playbook.Playbook
	// ScriptID names a script other than the golden one, or the one that a build replaces.
	ScriptID   string
	AllowHosts []string
	DryRun     bool
	// Locale is the browser's language. Without it a script runs in the one it was learned in.
	Locale  string
	Timeout time.Duration
	// Budget caps what is asked of the engine's model.
	Budget prompt.Budget
	// AddressAtHand is set when the identity is a user name, and the caller could try again with an
	// address. The run then stops at a field that asks for one, and does not leave that to the site.
	AddressAtHand bool
	// OnCommit, if set, is called before each step that may be a commit. If it fails, the step is not taken.
	OnCommit func(ctx context.Context, runID string) error
	// Reach, if set, may refuse any request of the browser.
	Reach func(url string) error
	// Keep, if set, is handed a tab that a person must go on with. It stays open until the browser closes.
	Keep    func(closed <-chan struct{})
	OnEvent func(report.Event)
	// Attended is set when a person can see and use the page, and so pass a challenge.
	Attended bool
	// OnTab, if set, is handed the tab before the first step, to show it to a person.
	OnTab func(*tab.Tab)
	// Paced makes a replay keep the pauses that were recorded.
	Paced bool
	// Pause, if set, is called between steps, and holds the run until it returns. An error stops the run.
	Pause func(context.Context, report.Pause) error
}

const (
	// An address has 254 characters at most. The rest is room for odd user names.
	longestIdentity = 320
	longestValue    = 4096
	defaultLocale   = "en-US"
)

// resets reports whether the job asks for a reset, as against any other flow.
func (j *Job) resets() bool { return j.Mode != Flow }

// Check returns the error that a run of the job would be refused with.
func (j Job) Check() error { return j.check() }

// check refuses bad input, and brings the rest into its one form. No message repeats the identity.
func (j *Job) check() error {
	// Copying from a mail or a vault brings spaces along, also invisible ones.
	j.Identity = strings.TrimFunc(j.Identity, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	switch {
	case j.Identity == "" && j.resets():
		return errors.New("the identity is empty; give the account's address or user name")
	case utf8.RuneCountInString(j.Identity) > longestIdentity:
		return fmt.Errorf("the identity is longer than %d characters; give one address or user name", longestIdentity)
	case !utf8.ValidString(j.Identity) || strings.ContainsFunc(j.Identity, unicode.IsControl):
		return errors.New("the identity holds a line break, a control character or broken text; give one address or user name")
	case strings.Contains(j.Identity, script.Identity):
		return errors.New("the identity is the placeholder itself; give the account's address or user name")
	case j.Budget.Calls < 0 || j.Budget.Tokens < 0:
		return errors.New("a limit on the model is negative; give a number of calls or tokens, or leave the model out")
	case j.Timeout < 0:
		return errors.New("the timeout is negative; give one such as 90s")
	}
	values := map[string]string{}
	for name, value := range j.Values {
		name = strings.ToUpper(name)
		if placeholder := mask.Placeholder(name); script.Placeholder.FindString(placeholder) != placeholder || placeholder == script.Identity {
			return fmt.Errorf("%.40q cannot name a value; use letters, digits and _, such as BIRTH_DATE, and not IDENTITY", name)
		}
		if len(value) > longestValue || !utf8.ValidString(value) {
			return fmt.Errorf("the value %s is not text of at most %d bytes", name, longestValue)
		}
		values[name] = value
	}
	j.Values = values

	var hosts []string
	for _, host := range j.AllowHosts {
		allowed, err := site.Parse(host)
		if err != nil {
			return fmt.Errorf("allowed host: %w", err)
		}
		hosts = append(hosts, allowed.Key)
	}
	j.AllowHosts = hosts
	if j.Locale != "" {
		tag, err := language.Parse(strings.SplitN(j.Locale, ".", 2)[0])
		if err != nil {
			return fmt.Errorf("%.40q is not a locale; give one such as de or pt-BR", j.Locale)
		}
		j.Locale = tag.String()
	}
	return nil
}

// pick returns the script that the job is about, or nil if there is none to follow.
func (j *Job) pick(file *script.File) (*script.Script, error) {
	if j.ScriptID != "" {
		named := file.Script(j.ScriptID)
		switch {
		case named == nil:
			return nil, fmt.Errorf("no single script of %s has the id %.40q; `surefoot script list %[1]s` shows them", j.Site.Key, j.ScriptID)
		case named.Playbook != "":
			return nil, errors.New("that script belongs to a playbook; replay it with `surefoot run`")
		}
		return named, nil
	}
	if j.Mode == Flow {
		return file.ForPlaybook(j.Playbook.Digest()), nil
	}
	golden := file.Golden()
	switch {
	case j.Mode != Reset && j.Mode != Replay:
		return nil, nil
	case golden == nil && j.Mode == Replay:
		return nil, fmt.Errorf("%s has no script yet; `surefoot reset %[1]s` learns one", j.Site.Key)
	case golden == nil || j.speaks(golden):
		return golden, nil
	}
	// A script's fingerprints hold in one language, so each language has its own.
	for _, other := range file.Scripts {
		if other.Playbook == "" && j.speaks(other) {
			return other, nil
		}
	}
	if j.Mode == Replay {
		return nil, fmt.Errorf("%s has no script for the locale %s; `surefoot reset` learns one", j.Site.Key, j.Locale)
	}
	return nil, nil
}

func (j *Job) speaks(s *script.Script) bool {
	return j.Locale == "" || s.Locale == "" || s.Locale == j.Locale
}
