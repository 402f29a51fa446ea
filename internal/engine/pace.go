package engine

import (
	"context"
	"hash/maphash"
	"strings"
	"time"
	"unicode"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Limits bound the waits of a run. None is slept through: each wait ends as
// soon as what it is for has come.
type Limits struct {
	// Calm is how long a page must be still before it counts as at rest.
	Calm time.Duration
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
	Calm: 200 * time.Millisecond, Settle: 4 * time.Second, Quiet: 2 * time.Second, Verdict: 5 * time.Second,
	Load: 15 * time.Second, Answer: 30 * time.Second, Challenge: 8 * time.Second,
}

func (l Limits) longer() Limits {
	l.Calm, l.Quiet, l.Load, l.Challenge = 3*l.Calm, 2*l.Quiet, 2*l.Load, 2*l.Challenge
	return l
}

// pace is the wait since the last action.
type pace struct {
	began, changed time.Time
	// requests counts those from before the action.
	requests int
	// floor is a wait that a step has asked for.
	floor    time.Duration
	refusals int
	digest   uint64
	// stalled is set while the network is what is waited for.
	stalled   bool
	announced bool
	// puzzled is set once a glance has not been enough.
	puzzled bool
}

func (p *pace) restart(requests int) {
	*p = pace{began: time.Now(), changed: time.Now(), requests: requests}
}

// time says how far the wait has come, by a look that began then.
func (r *run) time(v *view, began time.Time, shown bool) {
	p, now, limits := &r.pace, time.Now(), r.limits
	waited := now.Sub(p.began)
	loading := v.page.Frames[0].Loading
	awaited := r.awaited(v)
	v.busy = !shown || loading || len(awaited) > 0
	// A script that hangs at the foot of a page does not keep a person from the form above it.
	v.ready = shown && (!loading || waited > limits.Settle && len(v.page.Elements) > 0)

	if digest := digestOf(v.page); digest != p.digest || v.busy {
		p.digest, p.changed = digest, now
	}
	v.still = max(0, began.Sub(p.changed))
	quiet, longest := limits.Quiet, limits.Load
	if r.answer != nil {
		quiet, longest = limits.Verdict, limits.Answer
	}
	holding := v.ready && v.still > limits.Calm && classify.Holds(v.page) == classify.Loading &&
		(r.answer == nil || len(v.page.Texts) > 0) // a blank answer is an answer
	p.stalled = !v.ready || len(awaited) > 0 && (awaited[0].Kind != tab.Data || r.answer != nil || len(v.page.Elements) == 0)
	switch {
	case v.isErrorPage() && r.answer == nil && !p.stalled:
		quiet = limits.Calm
	case holding, p.stalled, r.answer != nil && classify.AsksToWait(r.answer.fresh) && classify.AsksToWait(v.page.Texts):
		quiet = longest
	default:
		// A page that only ticks or polls is given no longer than one that took its time to settle.
		longest = min(longest, limits.Settle+2*quiet)
	}
	switch {
	case waited >= p.floor && (v.still >= quiet || waited >= longest):
		v.patience = plan.Spent
	case v.ready && (v.still >= limits.Calm || waited >= limits.Settle):
		v.patience = plan.Calm
	}
}

var seed = maphash.MakeSeed()

// digestOf changes with what a page shows, but not with its clocks and counters.
func digestOf(page *snapshot.Snapshot) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	write := func(text string) {
		h.WriteString(strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return -1
			}
			return r
		}, text))
	}
	for i := range page.Elements {
		el := &page.Elements[i]
		write(el.Name)
		h.WriteString(el.Value)
		maphash.WriteComparable(&h, [2]bool{el.Disabled, el.Checked})
	}
	for _, text := range page.Texts {
		write(text.Text)
	}
	maphash.WriteComparable(&h, page.Frames[0].Document)
	return h.Sum64()
}

const (
	// Styles and timers change a page without a word to the probe.
	poll = 50 * time.Millisecond
	// A page that changes all the time is not looked at all the time.
	breather = 10 * time.Millisecond
	// A wait this long is worth a line of progress.
	longWait = 1500 * time.Millisecond
)

// pause waits until another look may show something new.
func (r *run) pause(ctx context.Context) error {
	waited := time.Since(r.pace.began)
	if waited > longWait && !r.pace.announced && r.held == nil {
		r.pace.announced = true
		what := "the page"
		if r.answer != nil {
			what = "the site's answer"
		}
		r.emit(report.Event{Kind: report.Waiting, Text: "waiting for " + what})
	}
	if waited > r.limits.Calm {
		time.Sleep(breather)
	}
	select {
	case <-r.tab.Changed():
	case <-time.After(poll):
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}
