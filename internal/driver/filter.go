package driver

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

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

	mu     sync.Mutex
	ledger *ledger.Ledger
	// acted is set once an element was acted on, and samePage from then until the next document.
	acted, samePage bool
	// unprompted holds the shapes of the writes that came before any action, such as a heartbeat.
	unprompted map[string]bool
	// submit is the last action, if that was a submit.
	submit *submitTraffic
	// withheld is set once a dry run has refused a write that an action caused.
	withheld bool
	// blocked are the hosts that were kept from getting a secret.
	blocked []string
}

// submitTraffic is where a submit's requests have tried to take the identity.
type submitTraffic struct {
	// toSite is closed once one has taken it to the site's own hosts.
	toSite chan struct{}
	others map[string]bool
}

func (f *filter) begin(l *ledger.Ledger) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ledger, f.acted, f.samePage, f.submit, f.withheld, f.unprompted = l, false, false, nil, false, map[string]bool{}
}

// expect is called just before an action.
func (f *filter) expect(onElement, submits bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.acted, f.samePage, f.submit = f.acted || onElement, onElement, nil; submits {
		f.submit = newSubmitTraffic()
	}
}

// expectPerson is called when a person gets the page. They may type the identity and send it.
func (f *filter) expectPerson() {
	f.hosts.given.Store(true)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.submit = cmp.Or(f.submit, newSubmitTraffic())
}

func newSubmitTraffic() *submitTraffic {
	return &submitTraffic{toSite: make(chan struct{}), others: map[string]bool{}}
}

func (f *filter) check(r tab.Outgoing) error {
	secrets := f.hosts.secretsIn(r)
	err := f.checkSecrets(r, secrets)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err != nil {
		if host := site.KeyOf(r.URL); !slices.Contains(f.blocked, host) {
			f.blocked = append(f.blocked, host)
		}
		return err
	}
	return f.checkWrite(r, secrets)
}

func (f *filter) checkSecrets(r tab.Outgoing, secrets []string) error {
	if len(secrets) == 0 {
		return nil
	}
	f.mu.Lock()
	submit := f.submit
	f.mu.Unlock()
	onlyIdentity := slices.Equal(secrets, []string{script.Identity})
	switch {
	case !slices.ContainsFunc(secrets, func(secret string) bool { return !f.hosts.AllowsSecret(secret, r.URL) }):
		f.noteToSite(submit)
	// The site's own sign-in link may hand the identity on in its URL.
	case onlyIdentity && r.Kind == tab.Document && r.Body == "" && f.hosts.MayStay(r.URL):
	case onlyIdentity && submit != nil && f.hosts.MayLearnService && couldBeCommit(r) && f.isOnlyRequest(submit, r):
		f.hosts.learn(site.KeyOf(r.URL))
	default:
		return ForeignError(r.URL)
	}
	return nil
}

func (f *filter) noteToSite(submit *submitTraffic) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if submit != nil && !isClosed(submit.toSite) {
		close(submit.toSite)
	}
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// A page's own request follows its tracker's within this time, even if it fetches a token first.
const serviceWait = time.Second

// isOnlyRequest holds a request back, and reports whether the submit has taken the identity
// nowhere else meanwhile. Its host is then the site's identity service, and no tracker.
func (f *filter) isOnlyRequest(submit *submitTraffic, r tab.Outgoing) bool {
	f.mu.Lock()
	submit.others[site.KeyOf(r.URL)] = true
	f.mu.Unlock()
	select {
	case <-submit.toSite:
		return false
	case <-time.After(serviceWait):
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(submit.others) == 1
}

// couldBeCommit reports whether a request is one whose answer a script waits for.
func couldBeCommit(r tab.Outgoing) bool {
	return r.Kind == tab.Data && tab.Writes(r.Method) && !r.Redirected && !r.Unread && !isTracking(r)
}

var trackingWords = regexp.MustCompile(`(?i)(^|[^a-z])(collect(or)?|track(er|ing)?|events?|analytics|metrics|stats|telemetry|beacon|pixel|ingest|capture|identify|envelope|rum|logs?)($|[^a-z])`)

func isTracking(r tab.Outgoing) bool {
	address, _, _ := strings.Cut(r.URL, "?")
	return r.Kind != tab.Data && r.Kind != tab.Document || trackingWords.MatchString(address)
}

// checkWrite notes or refuses a request that may change something. The lock is held.
func (f *filter) checkWrite(r tab.Outgoing, secrets []string) error {
	samePage := f.samePage
	f.samePage = samePage && !r.Top
	// A submit may be a GET, which the server acts on all the same.
	if f.submit != nil && !r.Redirected && (r.Kind == tab.Document && samePage || len(secrets) > 0 && !isTracking(r)) {
		r.SendOnce()
	}
	if !tab.Writes(r.Method) || f.ledger == nil {
		return nil
	}
	// A tracker may post a form into a hidden frame.
	shape, form := withoutDigits(r.Method+r.URL+r.Body), r.Kind == tab.Document && (r.Top || samePage || f.hosts.Allows(r.URL))
	if !form && len(secrets) == 0 && classify.IsChallengeURL(r.URL) {
		return nil
	}
	if !f.acted && !form && len(secrets) == 0 {
		f.unprompted[shape] = true
		return nil
	}
	// What a later page sends to other parties as it loads is not the action's doing.
	caused := form || len(secrets) > 0 || !f.unprompted[shape] && (f.hosts.Allows(r.URL) || samePage && !isTracking(r))
	if f.ledger.DryRun() {
		f.withheld = f.withheld || caused
		return ErrDryRun
	}
	if caused {
		r.SendOnce()
		f.ledger.NoteWrite(slices.Contains(secrets, script.Identity))
	}
	return nil
}

// Withheld reports whether this dry run has refused a request that one of its actions caused. The page may then lack what the next step needs.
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
