package drift

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	sites "github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// TestRuns learns a click from a playbook, and runs it again on changed pages.
// What the server received decides, not what the run says.
func TestRuns(t *testing.T) {
	const trialsPerSite = 4
	wanted := 8
	if *full {
		wanted = 200
	}
	stage := newStage(t)
	var count tally
	for n := 0; count.trials < wanted; n++ {
		r := random(n)
		original := newSite(r)
		at := pick(r, slices.DeleteFunc(original.spots(), func(at spot) bool { return at.kind == field }))
		learned := t.TempDir()
		result, used := stage.run(t, learned, original, at)
		if len(used) == 0 && result.ReasonCode == report.ElementNotFound && n < wanted {
			t.Logf("site %d: the playbook's words do not single out %s: %s", n, at, result.Reason)
			continue
		}
		if !slices.Equal(used, []int{at.key}) || result.Outcome != report.Success {
			t.Fatalf("site %d: learning %s used %v, not %d: %+v", n, at, used, at.key, result)
		}
		for range trialsPerSite {
			// A heal is stored, so each trial starts from a copy of what was learned.
			data := t.TempDir()
			if err := os.CopyFS(data, os.DirFS(learned)); err != nil {
				t.Fatal(err)
			}
			tr := drift(r, original, at.key)
			result, used := stage.run(t, data, tr.site, at)
			right, succeeded := slices.Equal(used, []int{at.key}), result.Outcome == report.Success
			story := fmt.Sprintf("site %d, %s: used %v, %s %s", n, at, used, result.Outcome, result.Reason)
			count.healed += result.Cache.Healed
			count.add(t, tr, right && succeeded, !right && (len(used) > 0 || succeeded), story)
		}
	}
	count.judge(t)
}

// run clicks the control at the spot by a playbook, and returns the keys that reached the server.
func (s *stage) run(t *testing.T, data string, shown *site, at spot) (report.Result, []int) {
	t.Helper()
	files, err := store.Open(data)
	if err != nil {
		t.Fatal(err)
	}
	where, err := sites.Parse(s.url)
	if err != nil {
		t.Fatal(err)
	}
	instruction := "Click " + at.label
	if at.item.text != "" {
		instruction += " for " + at.item.text
	}
	if at.section.heading != "" {
		instruction += " under " + at.section.heading
	}
	flow := &playbook.Playbook{
		Version: 1, DomainKey: where.Key, EntryURL: s.url, SuccessPatterns: []string{"all done"},
		Steps: []playbook.Step{
			{Instruction: "Open the page", Action: "goto", Target: s.url},
			{Instruction: instruction, Action: "click", Target: at.label},
		},
	}
	// These pages never change once loaded, so a refusal need not wait for more.
	limits := driver.DefaultLimits
	limits.Quiet, limits.Settle = 400*time.Millisecond, time.Second

	html, _ := shown.render()
	s.show(html)
	runner := engine.Engine{Connect: browsertest.Connect, Store: files, Limits: limits}
	result, err := runner.Run(t.Context(), engine.Job{Flow: playbookflow.Flow{}, Site: where, Playbook: flow})
	if err != nil {
		t.Fatal(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return result, s.used
}
