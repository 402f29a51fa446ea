// Package driver owns one browser context. It looks at the page, waits for it, and acts on it
// under the guards. The caller opens and closes it, and may run several flows in it.
//
// It knows no kind of flow, and imports only the tab, the ledger and pure packages.
package driver

import (
	"context"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Config is what holds for a driver's whole life.
type Config struct {
	Mask   *mask.Mask
	Hosts  *Hosts
	Limits Limits
	// Clock is the system's if nil.
	Clock Clock
	// Attended is set when a person can see and use the page, and so pass a challenge.
	Attended bool
	// SkipsPictures leaves out pictures, fonts and clips, until a challenge comes up. It also has long lists drawn lazily.
	SkipsPictures bool
	// HandBack, if set, is called when the person is to type a code from a picture. They close
	// the channel when they are done. Without it they send the form themselves.
	HandBack func() <-chan struct{}
}

// A Driver serves one goroutine. Call Begin before the first action.
type Driver struct {
	page   Page
	config Config
	timer  timer
	filter *filter
	// view is the last look that showed a document.
	view *View
	hold *Hold
	flow flow
}

// flow is what a driver remembers from one Begin to the next.
type flow struct {
	Rules
	History
	seen classify.Seen
	// pressed is the effect of the last press that did more than clear an overlay.
	pressed *Effect
	sent    []submission
	// clickedOpen is the last read-only field that was clicked to open it.
	clickedOpen snapshot.Ref
	readiness   readiness
	focus       focus
	turn        turn
}

// History is what has been done since Begin.
type History struct {
	// Actions counts those on elements, and Submits those that needed a permit and have an answer to wait for.
	Actions, Submits int
	// IdentityGiven is set once a page has had the identity. Every press after that is a submit.
	IdentityGiven bool
	// Fills are the fields that were filled since the last press.
	Fills Fills
	// Effect is that of the last action, and Answer that of a submit which has not yet led on. Either may be nil.
	Effect *Effect
	Answer *Answer
}

// Open returns a driver for a browser context, and its tab, which a person may be shown. It sets the options' filter. If it fails, it closes the context.
func Open(ctx context.Context, conn tab.Conn, options tab.Options, config Config) (*Driver, *tab.Tab, error) {
	d := New(nil, config)
	options.Filter, options.Socket = d.filter.check, config.Hosts.checkSocket
	options.DrawsLazily = config.SkipsPictures
	t, err := tab.Open(ctx, conn, options)
	if err != nil {
		conn.Close()
		return nil, nil, err
	}
	d.page = tabPage{t, conn}
	return d, t, nil
}

// New returns a driver for a page that has no network, such as a test's.
func New(page Page, config Config) *Driver {
	if config.Clock == nil {
		config.Clock = systemClock{}
	}
	d := &Driver{page: page, config: config, timer: timer{clock: config.Clock, limits: config.Limits}, filter: &filter{hosts: config.Hosts}}
	d.filter.skips.Store(config.SkipsPictures)
	return d
}

// Begin starts a flow on the page as it stands, with its cookies.
func (d *Driver) Begin(rules Rules) {
	if rules.Policy == nil {
		rules.Policy = DefaultPolicy{}
	}
	d.flow = flow{Rules: rules, seen: classify.Seen{Numbers: rules.NumbersAreNews}}
	d.filter.begin(rules.Ledger)
	d.timer.restart(len(d.page.Activity().Requests))
}

// Continue goes on with the flow under new rules, after a pause. The last submit's answer is no longer waited for.
func (d *Driver) Continue(rules Rules) {
	earlier := d.flow
	d.Begin(rules)
	d.flow.History, d.flow.seen = earlier.History, earlier.seen
	for _, f := range d.flow.Fills {
		f.times = 1
	}
	if d.flow.Answer = nil; earlier.Effect != nil {
		// What the last action has sent was counted by the ledger of its time.
		d.flow.Effect = &Effect{Before: earlier.Effect.Before, firstRequest: d.timer.firstRequest}
	}
}

// Close ends the browser context.
func (d *Driver) Close() { d.page.Close() }

// History returns what the flow has done so far.
func (d *Driver) History() History { return d.flow.History }

// Ledger returns that of the flow.
func (d *Driver) Ledger() *ledger.Ledger { return d.flow.Ledger }

// Mask returns the one that is applied to all that is read.
func (d *Driver) Mask() *mask.Mask { return d.config.Mask }

// View returns the last look that showed a document, or nil.
func (d *Driver) View() *View { return d.view }

// Camera returns the way to pictures of the page.
func (d *Driver) Camera() Camera { return Camera{d} }
