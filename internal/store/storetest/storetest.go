// Package storetest is the contract that every kind of store must keep, as a
// suite of tests.
package storetest

import (
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Store is what the suite tests.
type Store = storetype.Store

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
		{"Playbooks", testPlaybooks},
		{"Named", testNamed},
		{"Annotations", testAnnotations},
		{"LockSite", testLockSite},
		{"Admit", testAdmit},
		{"Journal", testJournal},
		{"Withdraw", testWithdraw},
		{"Receipts", testReceipts},
		{"Log", testLog},
		{"History", testHistory},
		{"Audit", testAudit},
		{"Evidence", testEvidence},
		{"TrashIsBounded", testTrashIsBounded},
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
