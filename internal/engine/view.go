package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A view is one look, with how long the run has waited for it.
type view struct {
	// page is masked, and is all that decisions see. raw has the same positions.
	page, raw *snapshot.Snapshot
	// ready is false between two documents, and until one is parsed.
	ready    bool
	patience plan.Patience
	// busy is set while requests are out that may change the page.
	busy bool
	// still is how long nothing had changed when the look began. A look stops the page's own timers, so its time does not count.
	still    time.Duration
	activity tab.Activity
	heard    tab.Heard
}

func (r *run) look(ctx context.Context, selectors snapshot.Selectors) (*view, error) {
	return r.lookWith(ctx, r.tab.Look, selectors)
}

// lookNext is the look of a turn. A replay makes do with glances for as long as they show what it expects.
func (r *run) lookNext(ctx context.Context, selectors snapshot.Selectors) (*view, error) {
	if r.result.Phase == report.Replay && r.job.Pause == nil && !r.pace.puzzled {
		return r.lookWith(ctx, r.tab.Glance, selectors)
	}
	return r.look(ctx, selectors)
}

func (r *run) lookWith(ctx context.Context, eyes func(context.Context, snapshot.Selectors) (*snapshot.Snapshot, error), selectors snapshot.Selectors) (*view, error) {
	for _, selector := range []*string{&selectors.CSS, &selectors.Text, &selectors.AriaLabel, &selectors.Name, &selectors.Placeholder, &selectors.TestID} {
		*selector = r.mask.Expand(*selector)
	}
	// What the network had done before the look is all that the page can show of it.
	before, began := r.tab.Activity(), time.Now()
	raw, err := eyes(ctx, selectors)
	if errors.Is(err, tab.ErrUnready) {
		raw = &snapshot.Snapshot{Frames: []snapshot.Frame{{Loading: true}}}
	} else if err != nil {
		return nil, err
	}
	v := &view{raw: raw, page: r.mask.Page(raw), activity: r.tab.Activity(), heard: r.tab.Listen()}
	rewind(v.activity.Requests, before.Requests, v.spoke())
	r.progress.Alerted = r.progress.Alerted || len(v.heard.Texts) > 0
	r.time(v, began, err == nil && !v.activity.Navigating)
	if err == nil {
		r.view = v
	}
	return v, nil
}

// spoke returns when the page first said something new that the look shows too, or the zero time.
func (v *view) spoke() time.Time {
	if len(v.heard.Texts) == 0 || !slices.ContainsFunc(v.raw.Texts, func(text snapshot.Text) bool { return text.Text == v.heard.Texts[0].Text }) {
		return time.Time{}
	}
	return v.heard.Since
}

// rewind counts a script's request as unanswered if its answer came during the look.
// The page needs a moment to show an answer, and the next look will see it. That moment
// is over if the page's first new words came after the answer.
func rewind(now, before []tab.Request, spoke time.Time) {
	for i := range now {
		shown := now[i].Status != 0 && now[i].Answered.Before(spoke)
		if !shown && now[i].Kind == tab.Data && now[i].Refused == nil && (i >= len(before) || before[i].Status == 0 && !before[i].Done) {
			now[i].Status, now[i].Done, now[i].Failure = 0, false, ""
		}
	}
}
