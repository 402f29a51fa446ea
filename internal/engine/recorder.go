package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A recorder is a run in which a person makes the moves.
type recorder struct {
	*run
	// takes are kept unmasked until the end, as a later one may show what the identity is.
	takes []*take
	// typing is the last take, while it is a fill that has not been announced.
	typing *take
	// last is when the person last did something.
	last time.Time
	// masks hide what was typed in the identity's place, and other text that the script holds by name.
	masks map[string]*mask.Mask
	// passwords are the fields that have been one, whatever they show now.
	passwords map[snapshot.Ref]bool
	// tucked are the targets of the links that were out of sight while the page rested after the last action.
	tucked map[string]bool
	// paused is set from a action in a challenge until one outside it.
	paused     bool
	endsInCode bool
	remarks    []string
}

// A person needs no quicker eye than this, and each look costs the page some time.
const (
	glance     = 100 * time.Millisecond
	idleGlance = time.Second
)

// Record lets a person do a site's flow, and returns it for review. Reach may
// refuse any request of the browser, or be nil. Only the journal is written.
func (e *Engine) Record(ctx context.Context, job record.Job, reach func(url string) error) (*record.Draft, error) {
	own := Job{
		Mode: Build, Site: job.Site, Identity: cmp.Or(job.Identity, "-"), Values: job.Values,
		Locale: job.Locale, Timeout: job.Timeout, OnEvent: job.OnEvent,
	}
	if err := own.check(); err != nil {
		return nil, err
	}
	if job.Identity == "" {
		own.Identity = "" // which is no fault here
	}
	r := &recorder{run: newRun(e, own), masks: map[string]*mask.Mask{}, passwords: map[snapshot.Ref]bool{}, tucked: map[string]bool{}}
	live, stop := context.WithTimeoutCause(ctx, cmp.Or(job.Timeout, record.DefaultTimeout), errTimeout)
	defer stop()
	go func() {
		select {
		case <-job.Stop:
			stop()
		case <-live.Done():
		}
	}()

	if err := e.Store.Writable(ctx); err != nil {
		return nil, err
	}
	unlock, err := e.Store.LockSite(live, job.Site.Key)
	if err != nil {
		return nil, fmt.Errorf("the recording did not get its turn at the site: %w", err)
	}
	defer unlock()
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	conn, err := e.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	fits := func(question string) bool { return classify.Fits(r.mask.Text(question), "", true) }
	if r.tab, err = tab.Open(ctx, conn, tab.Options{Locale: r.locale, Reach: reach, Record: true, Confirm: fits}); err != nil {
		return nil, err
	}
	if job.OnTab != nil {
		job.OnTab(r.tab)
	}
	if err := r.enter(live); err != nil {
		return nil, err
	}
	r.watch(live)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if errors.Is(context.Cause(live), errTimeout) {
		r.remark("The recording ended because its time was up.")
	}
	return r.draft(), nil
}

// prepare reads what is known of the site, and refuses an identity that is cooling down.
func (r *recorder) prepare(ctx context.Context) error {
	emit := r.job.OnEvent
	r.job.OnEvent = nil // the phase that load chooses is not begun
	err := r.load(ctx)
	r.job.OnEvent, r.result.Phase = emit, ""
	if left := r.engine.Cooldown - time.Since(r.lastCommit); err == nil && left > 0 {
		return fmt.Errorf("a request for this account was made %s ago, and recording would make another; try again in %s",
			time.Since(r.lastCommit).Round(time.Second), left.Round(time.Second))
	}
	return err
}

// enter opens the site.
func (r *recorder) enter(ctx context.Context) error {
	r.emit(report.Event{Kind: report.Began, Text: "recording"})
	r.last = time.Now()
	r.add(&take{step: visit(r.job.Site.Entry)})
	loading, cancel := context.WithTimeout(ctx, r.limits.Load)
	defer cancel()
	failure, failed := errors.AsType[tab.LoadError](r.tab.Go(loading, r.job.Site.Entry))
	document := (&view{activity: r.tab.Activity()}).document()
	switch {
	case document != nil && document.Refused != nil:
		return refusal(document.Refused)
	case failed:
		return unreachable(string(failure))
	}
	return nil // a slow site is for the person to give up on
}

// watch takes in the person's actions until the recording ends.
func (r *recorder) watch(ctx context.Context) {
	for over := false; !over; {
		select {
		case <-r.tab.Changed():
		case <-time.After(idleGlance):
		case <-ctx.Done():
		}
		r.collect(ctx)
		over = errors.Is(r.observe(ctx), tab.ErrLost) || ctx.Err() != nil
		if !over {
			time.Sleep(glance)
		}
	}
	// The last action and its answer may have come together with the end.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), pictureLimit)
	defer cancel()
	_ = r.observe(ctx)
	r.collect(ctx)
	r.announce()
}

func (r *recorder) collect(ctx context.Context) {
	for _, action := range r.tab.UserActions(ctx) {
		r.takeIn(ctx, action)
	}
}

// observe looks at the page, for its frames, its closed shadow roots and its answer to the last action.
func (r *recorder) observe(ctx context.Context) error {
	began := time.Now()
	page, err := r.tab.Look(ctx, snapshot.Selectors{})
	if err != nil {
		return err
	}
	// What the look shows may be the answer to a action that came during it.
	r.collect(ctx)
	r.tab.Unseal(ctx, page)
	if began.Sub(r.last) > unfolding {
		r.noteTucked(page)
	}
	heard := r.tab.Listen()
	if heard.Declined != "" {
		r.remark("The page asked %q, which does not fit a reset, and was told no.", r.hide(heard.Declined))
	}
	r.hear(page, heard.Texts)
	return nil
}

// remark adds a note to the draft, and tells the person at once.
func (r *recorder) remark(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.remarks, text) {
		r.remarks = append(r.remarks, text)
		r.emit(report.Event{Kind: report.Waiting, Text: text})
	}
}
