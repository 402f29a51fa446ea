package engine

import (
	"context"
	"errors"
	"hash/maphash"
	"strings"
	"time"
	"unicode"

	"github.com/surefoot/surefoot/internal/classify"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/snapshot"
	"github.com/surefoot/surefoot/internal/tab"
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

// A view is one look, with how long the run has waited for it.
type view struct {
	// page is masked, and is all that decisions see. raw has the same positions.
	page, raw *snapshot.Snapshot
	// ready is false between two documents, and until one is parsed.
	ready    bool
	patience plan.Patience
	// busy is set while requests are out that may change the page.
	busy bool
	// still is how long nothing has changed.
	still    time.Duration
	activity tab.Activity
	heard    tab.Heard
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
}

func (p *pace) restart(requests int) {
	*p = pace{began: time.Now(), changed: time.Now(), requests: requests}
}

func (r *run) look(ctx context.Context, selectors snapshot.Selectors) (*view, error) {
	for _, selector := range []*string{&selectors.CSS, &selectors.Text, &selectors.AriaLabel, &selectors.Name, &selectors.Placeholder, &selectors.TestID} {
		*selector = r.mask.Expand(*selector)
	}
	// What the network had done before the look is all that the page can show of it.
	before := r.tab.Activity()
	raw, err := r.tab.Look(ctx, selectors)
	if errors.Is(err, tab.ErrUnready) {
		raw = &snapshot.Snapshot{Frames: []snapshot.Frame{{Loading: true}}}
	} else if err != nil {
		return nil, err
	}
	v := &view{raw: raw, page: r.mask.Page(raw), activity: r.tab.Activity(), heard: r.tab.Listen()}
	rewind(v.activity.Requests, before.Requests)
	r.progress.Alerted = r.progress.Alerted || len(v.heard.Texts) > 0
	r.time(v, err == nil && !v.activity.Navigating)
	if err == nil {
		r.view = v
	}
	return v, nil
}

// rewind counts a script's request as unanswered if its answer came during the look.
// The page needs a moment to show an answer, and the next look will see it.
func rewind(now, before []tab.Request) {
	for i := range now {
		if now[i].Kind == tab.Data && now[i].Refused == nil && (i >= len(before) || before[i].Status == 0 && !before[i].Done) {
			now[i].Status, now[i].Done, now[i].Failure = 0, false, ""
		}
	}
}

// time says how far the wait has come.
func (r *run) time(v *view, shown bool) {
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
	v.still = now.Sub(p.changed)
	quiet, longest := limits.Quiet, limits.Load
	if r.answer != nil {
		quiet, longest = limits.Verdict, limits.Answer
	}
	holding := v.ready && v.still > limits.Calm && classify.Holds(v.page) == classify.Loading
	p.stalled = !v.ready || len(awaited) > 0 && (awaited[0].Kind != tab.Data || r.answer != nil || len(v.page.Elements) == 0)
	switch {
	case holding, p.stalled, r.answer != nil && classify.AsksToWait(v.page.Texts):
		quiet = longest
	case v.page.Frames[0].Status >= 400 && r.answer == nil:
		quiet = limits.Calm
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
