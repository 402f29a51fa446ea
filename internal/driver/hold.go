package driver

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Hold is the wait for a challenge to clear, by itself or by a person's hand.
type Hold struct {
	// WholePage is set when the challenge stands in for the site's page.
	WholePage bool
	// Attended is set when a person has been given the page.
	Attended bool

	since        time.Time
	page         *snapshot.Snapshot
	firstRequest int
}

// Held returns the hold, or nil.
func (d *Driver) Held() *Hold { return d.hold }

// Hold starts or goes on with the wait for a challenge, and gives the page to the person
// if there is one. It reports whether the challenge may still clear.
func (d *Driver) Hold(v *View, wholePage bool) bool {
	if d.hold == nil {
		d.hold = &Hold{WholePage: wholePage, Attended: d.config.Attended, since: d.timer.clock.Now(), page: v.Page, firstRequest: len(v.Activity.Requests)}
		if d.hold.Attended {
			d.filter.expectPerson()
			d.page.Release(true)
		}
	}
	return d.hold.Attended || d.timer.since(d.hold.since) <= d.config.Limits.Challenge
}

// Resume ends the hold, and takes the page back.
func (d *Driver) Resume() {
	d.hold = nil
	d.page.Release(false)
	d.RestartWait()
}

// noticePerson finds out whether the person who has the page has sent the form too, and then waits for its answer.
func (d *Driver) noticePerson(ctx context.Context, v *View) {
	hold := d.hold
	if hold == nil || !hold.Attended || d.flow.Answer != nil || d.flow.Ledger.DryRun() {
		return
	}
	sends := func(request tab.Request) bool {
		// A challenge may reload a page whose URL had the identity from the start.
		byURL := request.Top && d.config.Mask.Carries(request.URL) && d.config.Mask.URL(request.URL) != hold.page.URL()
		return request.Refused == nil && (byURL || d.config.Mask.Carries(request.Body)) && d.config.Hosts.Allows(request.URL)
	}
	if slices.ContainsFunc(v.Activity.Requests[hold.firstRequest:], sends) {
		d.flow.Ledger.Observe(ctx, "")
		d.Resume()
		d.flow.Answer = &Answer{FirstRequest: hold.firstRequest, Before: hold.page, ByPerson: true}
	}
}
