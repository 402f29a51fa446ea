package script_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/surefoot/surefoot/internal/flow/script"
)

var now = time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)

func flow(id string) *script.Script {
	s := script.New("", "https://example.com/forgot", now)
	s.ID = id
	s.SetSteps([]script.Step{{ActionType: script.GoToURL, Arguments: []string{s.EntryURL}}})
	return s
}

func fileOf(ids ...string) *script.File {
	f := new(script.File)
	for _, id := range ids {
		f.Save(flow(id))
	}
	return f
}

func TestGettersOnNoFile(t *testing.T) {
	var f *script.File
	if f.Golden() != nil || f.Script("a") != nil || f.ForPlaybook("d") != nil || f.Golden().Opens("example.com") {
		t.Error("found a script in no file")
	}
}

func TestScriptByPrefix(t *testing.T) {
	f := fileOf("abc", "abcd", "xyz")
	for ref, want := range map[string]*script.Script{"abc": f.Scripts[0], "x": f.Scripts[2], "ab": nil, "": nil, "q": nil} {
		if got := f.Script(ref); got != want {
			t.Errorf("%q: got %+v", ref, got)
		}
	}
}

func TestGoldenPassesOn(t *testing.T) {
	f := fileOf("a", "b", "c")
	expect := func(id string) {
		t.Helper()
		if g := f.Golden(); g.ID != id || !g.IsGolden || g.Type != "golden" {
			t.Errorf("golden is %+v, want %s", g, id)
		}
	}
	expect("a")
	f.SetGolden("c")
	expect("c")
	f.Save(flow("c"))
	expect("c")
	f.Delete("c")
	expect("a")
}

func TestAlwaysExactlyOneGoldenReset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := new(script.File)
		id := rapid.SampledFrom([]string{"r1", "r2", "r3", "p1"})
		t.Repeat(map[string]func(*rapid.T){
			"save": func(t *rapid.T) {
				s := flow(id.Draw(t, "id"))
				if s.IsGolden = rapid.Bool().Draw(t, "golden"); s.ID == "p1" {
					s.Playbook = "digest"
				}
				f.Save(s)
			},
			"delete": func(t *rapid.T) { f.Delete(id.Draw(t, "id")) },
			"golden": func(t *rapid.T) { f.SetGolden(id.Draw(t, "id")) },
			"clone":  func(t *rapid.T) { f.Clone(id.Draw(t, "id"), now) },
			"fail":   func(t *rapid.T) { f.RecordFailure(id.Draw(t, "id")) },
			"": func(t *rapid.T) {
				for _, s := range f.Scripts {
					if s.IsGolden != (s == f.Golden()) || s.IsGolden != (s.Type == "golden") || s.IsGolden && s.Playbook != "" {
						t.Fatalf("%+v beside golden %+v", s, f.Golden())
					}
				}
			},
		})
	})
}

func TestCloneSharesNothing(t *testing.T) {
	f := fileOf("a")
	f.RecordSuccess("a", now)
	c := f.Clone("a", now)
	c.ActionCache.Steps[0].Arguments[0] = "changed"
	if c.ID == "a" || c.IsGolden || c.TotalRuns != 0 || len(f.Scripts) != 2 || slices.Contains(f.Golden().URLs(), "changed") {
		t.Errorf("clone %+v of %+v", c, f.Golden())
	}
}

func TestThreeStrikes(t *testing.T) {
	for _, c := range []struct {
		runs, playbook string
		pinned, gone   bool
	}{
		{runs: "ff"},
		{runs: "fff", gone: true},
		{runs: "ffsff"},
		{runs: "ffff", pinned: true},
		{runs: "ffff", playbook: "digest"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			f := fileOf("a", "b")
			f.Scripts[0].Pinned, f.Scripts[0].Playbook = c.pinned, c.playbook
			var deleted bool
			for _, run := range c.runs {
				if run == 's' {
					f.RecordSuccess("a", now)
				} else {
					deleted = f.RecordFailure("a")
				}
			}
			if deleted != c.gone || (f.Script("a") == nil) != c.gone || c.gone && !f.Script("b").IsGolden {
				t.Errorf("deleted %t, left %d scripts", deleted, len(f.Scripts))
			}
		})
	}
}

func TestHealth(t *testing.T) {
	for _, c := range []struct{ successes, runs, strikes, days, want int }{
		{0, 0, 0, 0, 50},
		{5, 5, 0, 30, 100},
		{3, 4, 0, 0, 75},
		{3, 4, 1, 0, 50},
		{5, 5, 0, 365, 60},
		{5, 5, 0, 4000, 60},
		{0, 9, 9, 0, 0},
		{9, 1, -3, -50, 100},
	} {
		s := flow("a")
		s.SuccessCount, s.TotalRuns, s.ConsecutiveFailures, s.LastSuccessAt = c.successes, c.runs, c.strikes, now.AddDate(0, 0, -c.days)
		if got := s.Health(now); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
