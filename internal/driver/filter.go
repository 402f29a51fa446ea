package driver

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/site"
)

// ErrDryRun is the reason for which a dry run's request was kept from being sent.
var ErrDryRun = errors.New("a dry run sends nothing")

// A filter sees each request of the browser before it leaves. It keeps secrets on the site's
// hosts and a dry run from writing, and tells the ledger what was sent. The tab calls it from many goroutines.
type filter struct {
	hosts *Hosts

	// skips is set while pictures, fonts and clips are left out, and skipped once one was.
	skips, skipped atomic.Bool

	mu     sync.Mutex
	ledger *ledger.Ledger
	// acted is set once an element was acted on. samePage is set from a step of the flow's own until the next document.
	acted, samePage bool
	// unprompted holds the shapes of the writes that came before any action, such as a heartbeat.
	unprompted map[string]bool
	// withheld is set if a dry run has refused a write since the last action, which the page may have needed.
	withheld bool
	// blocked are the hosts that were kept from getting a secret.
	blocked []string
	// beginnings holds, by its placeholder, the first half of each secret that is typed key by key.
	beginnings map[string]string
	// redirector is the URL of the last action, if that is only to lead on to the site.
	redirector atomic.Pointer[string]
}

func (f *filter) begin(l *ledger.Ledger) {
	f.hosts.service.begin(false)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ledger, f.acted, f.samePage, f.withheld, f.unprompted = l, false, false, false, map[string]bool{}
}

// expect is called just before an action.
func (f *filter) expect(a *Action, submits bool) {
	f.hosts.service.begin(submits)
	if f.redirector.Store(nil); a.Redirects {
		address, _, _ := strings.Cut(a.URL, "#")
		f.redirector.Store(&address)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.acted, f.samePage, f.withheld = f.acted || a.Element != nil, a.Element != nil && !a.Step.Optional, false
}

// expectPerson is called when a person gets the page. They may type the identity and send it.
func (f *filter) expectPerson() {
	f.hosts.given.Store(true)
	if _, _, submitting := f.hosts.service.state(); !submitting {
		f.hosts.service.begin(true)
	}
}

func (f *filter) check(r tab.Outgoing) error {
	// Only now is it known which token a click tracker stood for.
	if f.redirector.Load() != nil && r.Top && f.hosts.knows(r.URL) {
		for _, token := range site.Tokens(r.URL) {
			f.hosts.mask.Guard(script.Token, token)
		}
	}
	secrets := f.hosts.secretsIn(r)
	allowed := f.admits(r, secrets) && (len(secrets) > 0 || !f.carriesBeginning(r))
	f.mu.Lock()
	defer f.mu.Unlock()
	if !allowed {
		if host := site.KeyOf(r.URL); !slices.Contains(f.blocked, host) {
			f.blocked = append(f.blocked, host)
		}
		return ForeignError(r.URL)
	}
	// A submit may be a picture's request.
	_, _, submitting := f.hosts.service.state()
	if maySubmit := submitting && f.samePage; f.skips.Load() && len(secrets) == 0 && !maySubmit && f.isDecoration(r) {
		f.skipped.Store(true)
		r.Skip()
	}
	// The page's own address may hold a secret, which is no reason to do without another party's script.
	if f.hosts.given.Load() && !f.hosts.allowsAll(f.hosts.mask.SecretsIn(r.Referrer), r.URL) {
		r.DropReferrer()
	}
	return f.checkWrite(r, secrets)
}

// admits reports whether a request may go where it is bound with the secrets that it carries.
func (f *filter) admits(r tab.Outgoing, secrets []string) bool {
	hosts := f.hosts
	if redirector := f.redirector.Load(); redirector != nil && r.Top && r.URL == *redirector && r.Body == "" {
		return true
	}
	if !hosts.allowsAll(secrets, r.URL) {
		// The site's own sign-in link may hand the identity on in its URL.
		vouched := r.Top && r.Body == "" && hosts.MayStay(r.URL)
		if !slices.Equal(secrets, []string{script.Identity}) || !vouched && (!hosts.MayLearnService || !hosts.service.admit(r)) {
			return false
		}
	}
	if hosts.Allows(r.URL) {
		hosts.service.note(r, slices.Contains(secrets, script.Identity))
	}
	return true
}

// checkWrite notes or refuses a request that may change something. The lock is held.
func (f *filter) checkWrite(r tab.Outgoing, secrets []string) error {
	samePage, own := f.samePage, f.hosts.Allows(r.URL)
	f.samePage = samePage && !r.Top
	// A submit may be a GET, which the server acts on all the same.
	if _, _, submitting := f.hosts.service.state(); submitting && !r.Redirected && (r.Kind == tab.Document && samePage || len(secrets) > 0 && !isTracking(r)) {
		r.SendOnce()
	}
	if !tab.Writes(r.Method) || f.ledger == nil {
		return nil
	}
	// A tracker may post a form into a hidden frame.
	shape, sendsForm := withoutDigits(r.Method+r.URL+r.Body), len(secrets) > 0 || r.Kind == tab.Document && (r.Top || samePage || own)
	switch {
	case sendsForm:
	case classify.IsChallengeURL(r.URL, own), f.ledger.DryRun() && onlyReads(r):
		return nil
	case !f.acted:
		f.unprompted[shape] = true
		return nil
	}
	if f.ledger.DryRun() {
		f.withheld = f.withheld || sendsForm || !f.unprompted[shape] && !isTracking(r)
		return ErrDryRun
	}
	// What a later page sends to other parties as it loads is not the action's doing.
	if sendsForm || !f.unprompted[shape] && (own || samePage && !isTracking(r)) {
		r.SendOnce()
		f.ledger.NoteWrite(slices.Contains(secrets, script.Identity))
	}
	return nil
}

// Withheld reports whether this dry run has refused a request since its last action. The page may then lack what the next step needs.
func (d *Driver) Withheld() bool {
	d.filter.mu.Lock()
	defer d.filter.mu.Unlock()
	return d.filter.withheld
}

// BlockedHosts returns those that the page tried to send a secret to.
func (d *Driver) BlockedHosts() []string {
	d.filter.mu.Lock()
	defer d.filter.mu.Unlock()
	return slices.Clone(d.filter.blocked)
}
