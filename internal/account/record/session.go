package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A person needs no quicker look than this, and each look costs the page some time.
const (
	leastPause = 100 * time.Millisecond
	idlePause  = time.Second
	// lastLook bounds the look after the recording has ended.
	lastLook = 2 * time.Second
)

// Record lets a person do a site's flow, and returns it for review. Reach may
// refuse any request of the browser, or be nil. Only the journal is written.
func Record(ctx context.Context, e *engine.Engine, job Job, reach func(url string) error) (*Draft, error) {
	run, err := e.NewRun(engine.Job{
		Site: job.Site, Identity: job.Identity, Values: job.Values, MaskStrangers: true,
		Locale: job.Locale, Timeout: job.Timeout, OnEvent: job.OnEvent, OnCommit: job.OnCommit,
	})
	if err != nil {
		return nil, err
	}
	r := newRecording(run)
	r.purpose = forReset{r}
	if err := r.record(ctx, job, reach); err != nil {
		return nil, err
	}
	return drafter{r}.draft(), nil
}

// record opens the site, and takes in what the person does until the recording ends.
func (r *recording) record(ctx context.Context, job Job, reach func(url string) error) error {
	run := r.run
	live, stop := context.WithTimeoutCause(ctx, cmp.Or(job.Timeout, DefaultTimeout), runner.ErrTimeout)
	defer stop()
	go func() {
		select {
		case <-job.Stop:
			stop()
		case <-live.Done():
		}
	}()

	if err := run.Open(live); err != nil && live.Err() != nil {
		return fmt.Errorf("the recording did not get its turn at the site: %w", err)
	} else if err != nil {
		return err
	}
	defer run.Close(ctx)
	if refusal := run.Ledger.Admit(ctx); refusal != nil {
		return fmt.Errorf("%s, and recording would make another; try again in %s", refusal.Reason, refusal.RetryAfter.Round(time.Second))
	}
	conn, err := run.Engine.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	t, err := tab.Open(ctx, conn, tab.Options{Locale: run.Locale(), Reach: reach, Record: true, Confirm: r.purpose.accepts, SignIn: job.SignIn})
	if err != nil {
		return err
	}
	if job.OnTab != nil {
		job.OnTab(t)
	}
	r.tab, r.hosts, r.last = t, run.Hosts(), time.Now()
	r.progress = account.NewPolicy(run.Job.Identity, run.Job.Values, run.Notes).Progress
	s := session{t, r}
	if err := s.enter(live, job.Site.Entry, run.Limits().Load); err != nil {
		return err
	}
	s.watch(live)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if errors.Is(context.Cause(live), runner.ErrTimeout) {
		r.remark("The recording ended because its time was up.")
	}
	return nil
}

// A session watches the tab that a person uses, and passes what happens on to the recording.
type session struct {
	tab       *tab.Tab
	recording *recording
}

// enter opens the site.
func (s session) enter(ctx context.Context, url string, limit time.Duration) error {
	s.recording.run.Log.Emit(report.Event{Kind: report.Began, Text: "recording"})
	s.recording.add(&entry{step: script.Visit(url)})
	loading, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return driver.OpenForPerson(loading, s.tab, url)
}

// watch takes in the person's actions until the recording ends.
func (s session) watch(ctx context.Context) {
	for over := false; !over; {
		select {
		case <-s.tab.Changed():
		case <-time.After(idlePause):
		case <-ctx.Done():
		}
		s.collect(ctx)
		over = errors.Is(s.look(ctx), tab.ErrLost) || ctx.Err() != nil
		if !over {
			time.Sleep(leastPause)
		}
	}
	// The last action and its answer may have come together with the end.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLook)
	defer cancel()
	_ = s.look(ctx)
	s.collect(ctx)
	s.recording.announce()
}

func (s session) collect(ctx context.Context) {
	for _, action := range s.tab.UserActions(ctx) {
		s.recording.takeIn(ctx, action)
	}
}

// look finds the page's frames, its closed shadow roots and its answer to the last action.
func (s session) look(ctx context.Context) error {
	r, began := s.recording, time.Now()
	page, err := s.tab.Look(ctx, snapshot.Selectors{})
	if err != nil {
		return err
	}
	// What the look shows may be the answer to an action that came during it.
	s.collect(ctx)
	s.tab.OpenShadowRoots(ctx, page)
	if began.Sub(r.last) > menuDelay {
		r.noteHiddenLinks(page)
	}
	heard := s.tab.Listen()
	if heard.Declined != "" {
		r.remark("The page asked %q, which does not fit a reset, and was told no.", r.masks.text(heard.Declined))
	}
	r.purpose.answered(page, heard.Texts)
	return nil
}
