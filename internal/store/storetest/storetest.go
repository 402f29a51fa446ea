// Package storetest is the contract that every kind of store must keep, as a
// suite of tests.
//
// It imports only formats.
package storetest

import (
	"context"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/annotation"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
)

// A Store is what the suite tests.
type Store interface {
	Get(ctx context.Context, key string) (*script.File, error)
	Lookup(ctx context.Context, key string) (*script.File, error)
	Domains(ctx context.Context) ([]string, error)
	Update(ctx context.Context, key string, change func(*script.File) error) error
	Trash(ctx context.Context, key string) ([]script.Trashed, error)
	Restore(ctx context.Context, key, id string) (*script.Script, error)

	Annotation(ctx context.Context, key string) (annotation.Annotation, error)
	Annotations(ctx context.Context) (map[string]annotation.Annotation, error)
	Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error

	LockSite(ctx context.Context, key string) (unlock func(), err error)
	LastCommit(ctx context.Context, key, identity string) (time.Time, error)
	RecordCommit(ctx context.Context, key, identity, runID string, at time.Time) (withdraw func() error, err error)

	Log(ctx context.Context, decisions ...report.Decision) error
	ReadLog(ctx context.Context, each func(report.Decision)) (skipped int, err error)
}

// Run runs the suite. Each test calls open for an empty store.
func Run(t *testing.T, open func(*testing.T) Store) {
	for _, c := range []struct {
		name string
		test func(*testing.T, Store)
	}{
		{"Empty", testEmpty},
		{"Keys", testKeys},
		{"Lookup", testLookup},
		{"FailedUpdate", testFailedUpdate},
		{"ConcurrentUpdates", testConcurrentUpdates},
		{"TrashAndRestore", testTrashAndRestore},
		{"Annotations", testAnnotations},
		{"LockSite", testLockSite},
		{"Journal", testJournal},
		{"Withdraw", testWithdraw},
		{"Log", testLog},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(t, open(t)) })
	}
}

var now = time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)

// Save stores a script that opens the given URLs, and returns its id.
func Save(t testing.TB, s Store, key string, urls ...string) string {
	t.Helper()
	flow := script.New("", urls[0], now)
	var steps []script.Step
	for _, address := range urls {
		steps = append(steps, script.Step{ActionType: script.GoToURL, Arguments: []string{address}})
	}
	flow.SetSteps(steps)
	update(t, s, key, func(f *script.File) { f.Save(flow) })
	return flow.ID
}

func update(t testing.TB, s Store, key string, change func(*script.File)) {
	t.Helper()
	check(t, s.Update(t.Context(), key, func(f *script.File) error {
		change(f)
		return nil
	}))
}

func get(t testing.TB, s Store, key string) *script.File {
	t.Helper()
	f, err := s.Get(t.Context(), key)
	check(t, err)
	return f
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
