package rotation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
)

var oneAccount = map[string]string{"m.a.example": "a.example", "shop.a.example": "a.example"}

// Each vault is rotated with a crash before each of its writes in turn, and at last with none.
func TestEachAccountIsChangedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		Choice
		rows []string
	}{
		"one entry":                  {rows: []string{"a.example ada old"}},
		"duplicates":                 {rows: []string{"a.example ada old", "a.example ada old", "a.example ada old"}},
		"several hosts":              {rows: []string{"a.example ada old", "m.a.example ada old", "shop.a.example ada old"}},
		"duplicates on a later host": {rows: []string{"a.example ada old", "m.a.example ada old", "m.a.example ada old"}},
		"tenants by host":            {rows: []string{"red.b.example ada old", "blue.b.example ada old", "green.b.example ada old"}},
		"tenants by path":            {rows: []string{"b.example/red ada old", "b.example/blue ada old"}},
		"two people":                 {rows: []string{"a.example ada old", "a.example bob old"}},
		"a reused password":          {Choice{Reused: true}, []string{"a.example ada old", "b.example ada old"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for writes, crashed := 0, true; crashed; writes++ {
				f := newFixture(t, oneAccount, c.rows...)
				b := f.batch()
				f.writesLeft, b.Parallel = writes, 1
				f.run(b, c.Choice)
				crashed, f.writesLeft = f.writesLeft == 0, -1
				if got := f.changes(); slices.ContainsFunc(got, func(row string) bool { return strings.Contains(row, "lost") }) {
					t.Errorf("after a crash at write %d: %q", writes, got)
				}
				f.run(f.batch(), c.Choice)
				same(t, fmt.Sprint("changes after a crash at write ", writes), f.changes(), slices.Repeat([]string{"1"}, len(c.rows))...)
				for _, login := range f.logins {
					if entry, _ := f.vault.Load(t.Context(), login.ID); len(entry.Pending) > 0 {
						t.Errorf("after a crash at write %d, row %s keeps %q pending", writes, login.ID, entry.Pending)
					}
				}
			}
		})
	}
}

func TestADuplicateWithNoPasswordOrAnOldOneGetsTheNewOne(t *testing.T) {
	f := newFixture(t, nil, "a.example ada -", "a.example ada old", "a.example ada older")
	f.passwords["a.example ada"] = []string{"old"}
	f.run(f.batch(), Choice{})
	same(t, "changes", f.changes(), "1", "1", "1")
}

func TestAHostThatHadStoppedIsNotCalledUnchanged(t *testing.T) {
	for _, c := range []struct {
		stop             *report.Result
		outcome, changes string
	}{
		{stopped(report.NoForm, report.FormNotFound), "success changed", "1"},
		{stopped(report.RateLimited, report.TooManyRequests), string(report.TooManyRequests) + " unknown", "1 pending"},
	} {
		f := newFixture(t, oneAccount, "m.a.example ada old", "a.example ada old")
		f.stop = stopAt(map[string]*report.Result{"m.a.example": c.stop})
		same(t, "outcomes", outcomes(f.run(f.batch(), Choice{})), c.outcome, "success changed")
		same(t, "changes", f.changes(), c.changes, "1")
	}
}

func stopAt(results map[string]*report.Result) func(*rotate.Account) *report.Result {
	return func(a *rotate.Account) *report.Result { return results[a.Site.Key] }
}

func TestAgain(t *testing.T) {
	f := newFixture(t, nil, "a.example ada one", "b.example ada two")
	f.run(f.batch(), Choice{})
	for _, item := range f.run(f.batch(), Choice{}) {
		if item.Earlier.IsZero() || item.Result.Outcome != report.Success {
			t.Errorf("%s is not shown as done earlier", item.Site.Key)
		}
	}
	same(t, "after a second run", f.changes(), "1", "1")

	b := f.batch()
	b.Again, b.Rotator.Job.DryRun = true, true
	f.stop = func(*rotate.Account) *report.Result { return stopped(report.Ready, "") }
	f.run(b, Choice{})
	f.stop = nil
	f.run(f.batch(), Choice{})
	same(t, "after a dry run", f.changes(), "1", "1")

	b = f.batch()
	b.Again, f.stop = true, stopAt(map[string]*report.Result{"b.example": stopped(report.Unreachable, "")})
	f.run(b, Choice{})
	same(t, "after a run with Again", f.changes(), "2", "1")
	f.stop = nil
	f.run(f.batch(), Choice{})
	same(t, "after its rest", f.changes(), "2", "2")
}
