package storetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func testAnnotations(t *testing.T, s Store) {
	ctx := t.Context()
	check(t, s.Annotate(ctx, "a.example:443", func(a *annotation.Annotation) { a.LoginType = annotation.OTP }))
	check(t, s.Annotate(ctx, "a.example:443", func(a *annotation.Annotation) { a.Diagnose(annotation.Diagnosis{Issue: "i"}, now) }))
	check(t, s.Annotate(ctx, "b.example", func(a *annotation.Annotation) { a.Set(annotation.StepsBroken) }))
	check(t, s.Annotate(ctx, "b.example", func(a *annotation.Annotation) { a.Clear(annotation.StepsBroken) }))
	if s.Annotate(ctx, "c.example", func(a *annotation.Annotation) { a.LoginType = "typo" }) == nil {
		t.Error("an unknown login type was stored")
	}
	a, err := s.Annotation(ctx, "a.example:443")
	check(t, err)
	all, err := s.Annotations(ctx)
	check(t, err)
	if a.LoginType != annotation.OTP || a.LastDiagnosis() == nil || len(all) != 1 {
		t.Errorf("got %+v among %+v", a, all)
	}
}

func testLockSite(t *testing.T, s Store) {
	unlock, err := s.LockSite(t.Context(), "a.example")
	check(t, err)
	held := func() {
		t.Helper()
		brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if _, err := s.LockSite(brief, "a.example"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a second run got %v", err)
		}
	}
	held()

	// The lock keeps out neither other sites nor the run's own updates.
	other, err := s.LockSite(t.Context(), "b.example")
	check(t, err)
	other()
	Save(t, s, "a.example", "https://a.example/")

	go unlock()
	next, err := s.LockSite(t.Context(), "a.example")
	check(t, err)
	defer next()
	unlock()
	held()
}

// A database keeps times by its own clock, and a query's round trip blurs them.
func about(got, want time.Time) bool {
	return got.IsZero() == want.IsZero() && got.Sub(want).Abs() < time.Minute
}

func expectCommit(t *testing.T, s Store, key, identity string, want time.Time) {
	t.Helper()
	if got, err := s.LastCommit(t.Context(), key, identity); err != nil || !about(got, want) {
		t.Errorf("%s at %s: got %v, %v, want %v", identity, key, got, err, want)
	}
}

func testJournal(t *testing.T, s Store) {
	expectCommit(t, s, "a.example", "zoë@example.test", time.Time{})
	_, err := s.RecordCommit(t.Context(), storetype.Commit{Site: "a.example", Identity: "zoë@example.test", RunID: "run", Time: now})
	check(t, err)
	expectCommit(t, s, "a.example", "zoë@example.test", now)
	expectCommit(t, s, "a.example", "ZOE\u0308@Example.test", now)
	expectCommit(t, s, "a.example", "zoe@example.test", time.Time{})
	expectCommit(t, s, "b.example", "zoë@example.test", time.Time{})
}

func testWithdraw(t *testing.T, s Store) {
	record := func(runID string, at time.Time) func() error {
		// A run that is interrupted withdraws with its context already over.
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		withdraw, err := s.RecordCommit(ctx, storetype.Commit{Site: "a.example", Identity: "me", RunID: runID, Time: at})
		check(t, err)
		return withdraw
	}
	check(t, record("first", now)())
	expectCommit(t, s, "a.example", "me", time.Time{})

	overtaken := record("second", now)
	check(t, record("second", now.Add(10*time.Minute))())
	expectCommit(t, s, "a.example", "me", now)

	record("third", now.Add(time.Hour))
	check(t, overtaken())
	expectCommit(t, s, "a.example", "me", now.Add(time.Hour))
}

// Of many commits at once, each sees what the one before has written, and one that is refused writes nothing.
func testAdmit(t *testing.T, s Store) {
	var written atomic.Int32
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			_, err := s.RecordCommit(t.Context(), storetype.Commit{
				Site: "a.example", Identity: "me", RunID: fmt.Sprint(i), Time: now, ReceiptSites: []string{fmt.Sprintf("%d.a.example", i), "a.example"},
				Admit: func(last time.Time, receipts []*storetype.Record) error {
					if taken := slices.ContainsFunc(receipts, func(r *storetype.Record) bool { return r != nil }); taken == last.IsZero() {
						t.Errorf("the commit is of %v, and the receipts are %v", last, receipts)
					} else if taken {
						return errors.New("too late")
					}
					return nil
				},
			})
			if receipt, _ := s.Receipt(t.Context(), fmt.Sprintf("%d.a.example", i), "me"); (receipt == nil) == (err == nil) {
				t.Errorf("the error is %v, and the receipt %v", err, receipt)
			} else if err == nil {
				written.Add(1)
			}
		})
	}
	if all.Wait(); written.Load() != 1 {
		t.Errorf("%d commits were written", written.Load())
	}
}

func testLog(t *testing.T, s Store) {
	want := []report.Decision{
		{Time: now, Site: "a.example", Intent: "line\nbreak", Decision: report.Hit},
		{Time: now, Site: "a.example", Intent: "click", Decision: report.Missed, Reason: report.NameDrift},
		{Time: now, Site: "b.example", Intent: "click", Decision: report.Resolved, OldSelector: "a > b"},
	}
	check(t, s.Log(t.Context()))
	check(t, s.Log(t.Context(), want[:2]...))
	check(t, s.Log(t.Context(), want[2]))
	var got []report.Decision
	skipped, err := s.ReadLog(t.Context(), func(d report.Decision) { got = append(got, d) })
	if err != nil || skipped > 0 || !slices.Equal(got, want) {
		t.Errorf("got %+v, %d skipped, %v", got, skipped, err)
	}
}
