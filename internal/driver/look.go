package driver

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A View is one look at the page, with how long it has been waited for.
type View struct {
	// Page is masked, and is all that decisions see. Raw has the same positions.
	Page, Raw *snapshot.Snapshot
	Activity  tab.Activity
	// Heard is masked too.
	Heard tab.Heard
	// Ready is false between two documents, and until one is parsed.
	Ready bool
	// Busy is set while requests are out that may change the page, and Stalled while they are what is waited for.
	Busy, Stalled bool
	// OnSite is false on a host where the flow may not stay.
	OnSite   bool
	Patience match.Patience
	// Waited is the time since the last action, and Still how long nothing had changed when the look began.
	// A look stops the page's own timers, so its time does not count as stillness.
	Waited, Still time.Duration
	// SiteBusy is set while a request to the site's own hosts is out. Steady is set once none is, and the page has had time to take back what it said.
	SiteBusy, Steady bool

	began time.Time
}

// Look takes a snapshot, and brings the last effect and the open answer up to date.
func (d *Driver) Look(ctx context.Context, q snapshot.Query) (*View, error) {
	m, selectors := d.config.Mask, &q.Selectors
	for _, selector := range []*string{&selectors.CSS, &selectors.Text, &selectors.AriaLabel, &selectors.Name, &selectors.Placeholder, &selectors.TestID} {
		*selector = m.Expand(*selector)
	}
	// What the network had done before the look is all that the page can show of it.
	before, began := d.page.Activity(), d.timer.clock.Now()
	raw, unread, err := d.flow.focus.look(ctx, d.page, q, d.flow.Patterns)
	// No answer is among them, but a later full look must not take them for news.
	d.flow.seen.Add(m.Texts(unread))
	if errors.Is(err, tab.ErrUnready) {
		raw = &snapshot.Snapshot{Frames: []snapshot.Frame{{Loading: true}}}
	} else if err != nil {
		return nil, err
	}
	v := &View{Raw: raw, Page: m.Page(raw), Activity: d.page.Activity(), Heard: d.page.Listen(), began: began}
	deferAnswers(v.Activity.Requests, before.Requests, v.firstNewText())
	v.Heard.Texts, v.Heard.Declined, v.OnSite = m.Texts(v.Heard.Texts), m.Text(v.Heard.Declined), d.config.Hosts.MayStay(v.Page.URL())
	d.noticePerson(ctx, v)
	d.timer.measure(v, err == nil && !v.Activity.Navigating, d.config.Hosts, d.flow.Answer)
	if err == nil {
		d.view = v
		d.filter.skipped.CompareAndSwap(false, raw.Partial && d.config.SkipsPictures)
	}

	if effect := d.flow.Effect; effect != nil {
		effect.After, effect.Heard = v, append(effect.Heard, v.Heard.Texts...)
		d.noteMessages(effect)
		effect.Wrote = d.flow.Ledger.Writes() > effect.writesBefore
	}
	if d.flow.Answer != nil {
		d.flow.Answer.Update(v, &d.flow.seen, d.config.Hosts)
	} else {
		d.flow.seen.Add(v.Page.Texts)
	}
	return v, nil
}

// noteMessages tells the ledger of a WebSocket message that an action has caused, as the filter sees none.
func (d *Driver) noteMessages(effect *Effect) {
	requests := effect.After.Activity.Requests
	for i := effect.firstRequest; i < len(requests) && effect == d.flow.pressed && !d.flow.Ledger.DryRun(); i++ {
		if requests[i].Kind == tab.Message && requests[i].URL == "" && !isPolling(requests, i) {
			d.flow.Ledger.NoteWrite(d.config.Mask.Carries(requests[i].Body))
		}
	}
}

// OpenShadowRoots makes closed shadow roots visible to later looks, and reports whether it found any.
func (d *Driver) OpenShadowRoots(ctx context.Context, v *View) bool {
	return d.page.OpenShadowRoots(ctx, v.Raw)
}

// firstNewText returns when the page first showed new text that is still in the snapshot, or the zero time.
func (v *View) firstNewText() time.Time {
	if len(v.Heard.Texts) == 0 || !slices.ContainsFunc(v.Raw.Texts, func(text snapshot.Text) bool { return text.Text == v.Heard.Texts[0].Text }) {
		return time.Time{}
	}
	return v.Heard.Since
}

// deferAnswers counts a script's request as unanswered if its answer came during the look, since the page needs
// a moment to show it. That moment is over if the page's first new text came after the answer.
func deferAnswers(now, before []tab.Request, firstNewText time.Time) {
	for i := range now {
		shown := now[i].Status != 0 && now[i].Answered.Before(firstNewText)
		if !shown && now[i].Kind == tab.Data && now[i].Refused == nil && (i >= len(before) || before[i].Status == 0 && !before[i].Done) {
			now[i].Status, now[i].Done, now[i].Failure = 0, false, ""
		}
	}
}

const (
	// Styles and timers change a page without a signal from the probe.
	poll = 50 * time.Millisecond
	// A page that changes all the time is not looked at all the time.
	leastPause = 10 * time.Millisecond
)

// Wait returns when another look may show something new.
func (d *Driver) Wait(ctx context.Context) error {
	if d.timer.waited() > d.timer.limits.Calm {
		<-d.timer.clock.After(leastPause)
	}
	select {
	case <-d.page.Changed():
	case <-d.timer.clock.After(poll):
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

// Settle looks until done accepts a page that is ready, or nothing more is expected of it. It returns the last view.
func (d *Driver) Settle(ctx context.Context, selectors snapshot.Selectors, done func(*View) bool) (*View, error) {
	for {
		v, err := d.Look(ctx, snapshot.Query{Selectors: selectors})
		if err != nil || v.Patience == match.Spent || v.Ready && done(v) {
			return v, err
		}
		if err := d.Wait(ctx); err != nil {
			return nil, err
		}
	}
}

// RestartWait gives the page its full time again, after a pause that was not its own.
func (d *Driver) RestartWait() { d.timer.restart(d.timer.firstRequest) }
