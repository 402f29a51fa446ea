package driver

import (
	"hash/maphash"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Limits bound the waits of a flow. None is slept through: each wait ends as
// soon as what it is for has come.
type Limits struct {
	// Calm is how long a page must be still before it counts as at rest.
	Calm time.Duration
	// Stand is how long a page must be still before a confirmation that is not the learned one counts.
	Stand time.Duration
	// Settle is how long a page that is never still is given to come to rest.
	Settle time.Duration
	// Quiet is how long a still page is given to show what is looked for, and Verdict the same after a submit.
	Quiet, Verdict time.Duration
	// Load is how long a page may load or ask for patience, and Answer how long a submit may go unanswered.
	Load, Answer time.Duration
	// Challenge is how long one is given to clear by itself.
	Challenge time.Duration
}

// DefaultLimits outlast a fade or a debounce (Calm), a timer that shows a form
// (Quiet) or a message (Verdict), and a server that sends its mail before it answers (Answer).
var DefaultLimits = Limits{
	Calm: 200 * time.Millisecond, Stand: time.Second, Settle: 4 * time.Second, Quiet: 2 * time.Second, Verdict: 5 * time.Second,
	Load: 15 * time.Second, Answer: 30 * time.Second, Challenge: 8 * time.Second,
}

// Longer returns the limits for a site that has been too slow for these.
func (l Limits) Longer() Limits {
	l.Calm, l.Quiet, l.Load, l.Challenge = 3*l.Calm, 2*l.Quiet, 2*l.Load, 2*l.Challenge
	return l
}

// A page whose server has answered gets this many times as long to arrive whole.
const slowPage = 3

// A timer measures the wait since the last action.
type timer struct {
	clock  Clock
	limits Limits

	// changed is when the page last changed or was busy. drawn is when it last changed, and siteBusy when a request to its site was last out.
	began, changed, drawn, siteBusy time.Time
	// firstRequest counts the requests from before the action.
	firstRequest int
	// least is a wait that a step has asked for.
	least time.Duration
	// uncounted is what slow looks have taken beyond longestLook.
	uncounted time.Duration
	digest    uint64
}

func (t *timer) restart(firstRequest int) {
	now := t.clock.Now()
	*t = timer{clock: t.clock, limits: t.limits, began: now, changed: now, drawn: now, siteBusy: now, firstRequest: firstRequest}
}

func (t *timer) since(then time.Time) time.Duration { return t.clock.Now().Sub(then) }

func (t *timer) waited() time.Duration { return t.since(t.began) - t.uncounted }

// A look at a very large page takes seconds, in which the page stands still. No more than this of one counts as waiting.
const longestLook = 500 * time.Millisecond

// measure says in a view how far the wait has come. The answer may be nil.
func (t *timer) measure(v *View, shown bool, hosts *Hosts, answer *Answer) {
	limits, loading, awaited := t.limits, v.Page.Frames[0].Loading, t.awaited(v.Activity.Requests, hosts, answer != nil)
	if shown {
		t.uncounted += max(0, t.since(v.began)-longestLook)
	}
	v.Waited, v.Busy = t.waited(), !shown || loading || len(awaited) > 0
	v.SiteBusy = !shown || slices.ContainsFunc(awaited, func(request *tab.Request) bool { return request.AwaitsReply || hosts.Allows(request.URL) })
	// A script that hangs at the foot of a page does not keep a person from the form or the message above it.
	v.Ready = shown && (!loading || v.Waited > limits.Settle && (len(v.Page.Elements) > 0 || answer != nil && !v.SiteBusy && len(v.Page.Texts) > 0))
	now := t.clock.Now()
	if digest := digestOf(v.Page); digest != t.digest {
		t.digest, t.changed, t.drawn = digest, now, now
	}
	if v.Busy {
		t.changed = now
	}
	if v.SiteBusy {
		t.siteBusy = now
	}
	v.Still = max(0, v.began.Sub(t.changed))
	// A page with a slide show is never still.
	idle := v.began.Sub(t.siteBusy)
	v.Steady = idle >= limits.Stand && v.began.Sub(t.drawn) >= limits.Stand || idle >= limits.Settle

	quiet, longest := limits.Quiet, limits.Load
	if answer != nil {
		quiet, longest = limits.Verdict, limits.Answer
	}
	if !v.Ready && v.HasAnswered() {
		longest *= slowPage
	}
	holding := v.Ready && v.Still > limits.Calm && classify.Holds(v.Page) == classify.Loading &&
		(answer == nil || len(v.Page.Texts) > 0) // a blank answer is an answer
	v.Stalled = !v.Ready || len(awaited) > 0 && (awaited[0].Kind != tab.Data || answer != nil || len(v.Page.Elements) == 0)
	switch {
	case v.isErrorPage() && answer == nil && !v.Stalled:
		quiet = limits.Calm
	case holding, v.Stalled, answer != nil && classify.AsksToWait(answer.Fresh) && classify.AsksToWait(v.Page.Texts):
		quiet = longest
	case answer == nil && v.Page.Frames[0].Busy:
		// A page may keep such a mark for good, so it is given less than the time for a load.
		longest = min(longest, limits.Settle+2*quiet)
		quiet = longest
	default:
		// A page that only ticks or polls is given no longer than one that took its time to settle.
		longest = min(longest, limits.Settle+2*quiet)
	}
	switch {
	case v.Waited >= t.least && (v.Still >= quiet || v.Waited >= longest):
		v.Patience = match.Spent
	case v.Ready && (v.Still >= limits.Calm || v.Waited >= limits.Settle):
		v.Patience = match.Calm
	}
}

// awaited returns the requests since the last action whose answers may change the page.
func (t *timer) awaited(requests []tab.Request, hosts *Hosts, submitted bool) (out []*tab.Request) {
	for i := t.firstRequest; i < len(requests); i++ {
		request := &requests[i]
		// Another party's slow tracker is not what a page is made of.
		late := t.since(request.Started) > t.limits.Settle && !request.Top && !hosts.Allows(request.URL) && !hosts.mask.Carries(request.Body)
		if (unanswered(request) || submitted && request.AwaitsReply) && request.Kind != tab.Style && !late && !isPolling(requests, i) {
			out = append(out, request)
		}
	}
	return out
}

var seed = maphash.MakeSeed()

// digestOf changes with what a page shows, but not with its clocks and counters.
func digestOf(page *snapshot.Snapshot) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for i := range page.Elements {
		el := &page.Elements[i]
		h.WriteString(withoutDigits(el.Name))
		h.WriteString(el.Value)
		maphash.WriteComparable(&h, [2]bool{el.Disabled, el.Checked})
	}
	for _, text := range page.Texts {
		h.WriteString(withoutDigits(text.Text))
	}
	maphash.WriteComparable(&h, page.Frames[0].Document)
	return h.Sum64()
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}
