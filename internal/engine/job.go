package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/spaces"
)

// A Job is one run to be made.
type Job struct {
	Flow     Flow
	Site     site.Site
	Identity string
	// Values fill the other placeholders, by name.
	Values map[string]string
	// Secrets are values too, and each goes to its own site only.
	Secrets map[string]Secret
	// Playbook is the one to follow, for a flow that does not look up its own.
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
	// MaskStrangers also hides other people's addresses and phone numbers.
	MaskStrangers bool

	// AddressAtHand is set when the identity is a user name, and the caller could try again with an
	// address. The run then stops at a field that asks for one, and does not leave that to the site.
	AddressAtHand bool
	// Unrecorded keeps the run's submits out of the journal, and free of the cooldown.
	Unrecorded bool
	// Receipts, if set, gets a receipt with the commit, and an account that has one is refused.
	Receipts *ledger.Receipts
	// OnCommit, if set, is called before each step that may be a commit, and if it fails the step is not taken.
	// It is called after a commit that a person has made.
	OnCommit func(ctx context.Context, runID string) error

	// Reach, if set, may refuse any request of the browser.
	Reach func(url string) error
	// SignIn, if set, is what each browser context begins with.
	SignIn *tab.SignIn
	// Uploads, if set, returns a file that a step may upload, and refuses any other.
	Uploads func(path string) (tab.File, error)
	// OnEnd, if set, is called with a run that has ended and still has its page.
	OnEnd func(context.Context, *Run)
	// Keep, if set, is handed a tab that a person must go on with. It stays open until the browser closes.
	Keep    func(closed <-chan struct{})
	OnEvent func(report.Event)
	// Attended is set when a person can see and use the page, and so pass a challenge.
	Attended bool
	// HandBack, if set, is called when that person is to type a code from a picture. They close the channel when they are done.
	HandBack func() <-chan struct{}
	// Unattended keeps a client with a window from setting Attended.
	Unattended bool
	// OnTab, if set, is handed the tab before the first step, to show it to a person.
	OnTab func(*tab.Tab)
	// Paced makes a replay keep the pauses that were recorded.
	Paced bool
	// Pause, if set, is called between steps, and holds the run until it returns. An error stops the run.
	Pause func(context.Context, report.Pause) error
}

// A Secret is a value that is for one site.
type Secret struct{ Text, Site string }

const (
	// An address has 254 characters at most. The rest is room for odd user names.
	longestIdentity = 320
	longestValue    = 4096
)

// Limit returns the longest that the job's run may take.
func (j Job) Limit() time.Duration {
	if j.Attended {
		return cmp.Or(j.Timeout, 5*DefaultTimeout)
	}
	return cmp.Or(j.Timeout, DefaultTimeout)
}

// ReadUpload returns the file that a step names, if the job allows it.
func (j Job) ReadUpload(path string) (tab.File, error) {
	if j.Uploads == nil {
		return tab.File{}, fmt.Errorf("the file %.200q may not be uploaded; "+advice.AllowUpload, path)
	}
	return j.Uploads(path)
}

// Offer gives the job a secret for its own site, unless the text is empty or the job has a value of that name.
func (j *Job) Offer(name, text string) {
	for given := range j.Values {
		if strings.EqualFold(given, name) {
			return
		}
	}
	if given := j.Secrets; text != "" {
		j.Secrets = map[string]Secret{name: {Text: text, Site: j.Site.Entry}}
		maps.Copy(j.Secrets, given)
	}
}

// Check returns the error that a run of the job would be refused with.
func (j Job) Check() error { return j.normalize(&Engine{}) }

// normalize refuses bad input, and brings the rest into its one form. No message repeats the identity.
func (j *Job) normalize(e *Engine) error {
	j.Identity = spaces.Trim(j.Identity)
	// A recording has no flow, as a person takes its steps.
	if j.Flow != nil {
		if err := j.Flow.Prepare(e, j); err != nil {
			return err
		}
	}
	switch {
	case utf8.RuneCountInString(j.Identity) > longestIdentity:
		return fmt.Errorf("the identity is longer than %d characters; give one address or user name", longestIdentity)
	// U+FFFD stands for bytes that are not UTF-8, also where another program has already decoded them.
	case strings.ContainsRune(j.Identity, utf8.RuneError) || strings.ContainsFunc(j.Identity, unicode.IsControl):
		return errors.New("the identity holds a line break, a control character or broken text; give one address or user name")
	case strings.Contains(j.Identity, script.Identity):
		return errors.New("the identity is the placeholder itself; give the account's address or user name")
	case j.Budget.Calls < 0 || j.Budget.Tokens < 0:
		return errors.New("a limit on the model is negative; give a number of calls or tokens, or leave the model out")
	case j.Timeout < 0:
		return errors.New("the timeout is negative; give one such as 90s")
	}

	values, secrets := map[string]string{}, map[string]Secret{}
	for name, value := range j.Values {
		values[strings.ToUpper(name)] = value
	}
	for name, secret := range j.Secrets {
		at, err := site.Parse(secret.Site)
		if err != nil {
			// What was given for a site may be the secret itself.
			return fmt.Errorf("the secret %.40q names no site; give the one that it is for, such as example.com", name)
		}
		name = strings.ToUpper(name)
		values[name], secrets[name] = secret.Text, Secret{secret.Text, at.Key}
	}
	for name, value := range values {
		if placeholder := mask.Placeholder(name); script.Placeholder.FindString(placeholder) != placeholder || placeholder == script.Identity {
			return fmt.Errorf("%.40q cannot name a value; use letters, digits and _, such as BIRTH_DATE, and not IDENTITY", name)
		}
		if len(value) > longestValue || strings.ContainsRune(value, utf8.RuneError) {
			return fmt.Errorf("the value %s is not UTF-8 text of at most %d bytes", name, longestValue)
		}
	}
	j.Values, j.Secrets = values, secrets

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

// HowToGive says how a job gets the value for a placeholder.
func HowToGive(placeholder string) string {
	if placeholder == script.Identity {
		return advice.Identity
	}
	return fmt.Sprintf(advice.Value, placeholder[2:len(placeholder)-2])
}
