package drift

import (
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// TestSnapshots asks the gate, and after a miss the healer, about snapshots
// that the probe took of changed pages.
func TestSnapshots(t *testing.T) {
	const trialsPerSite = 10
	sites := 15
	if *full {
		sites = 1000
	}
	stage := newStage(t)
	in := browsertest.Open(t, stage.url)
	var count tally
	for n := range sites {
		r := random(n)
		original := newSite(r)
		before, keys := stage.look(t, in, original, snapshot.Selectors{})
		for range trialsPerSite {
			i := r.IntN(len(keys))
			step := learn(before, &before.Elements[i], r.IntN(2) == 0)
			tr := drift(r, original, keys[i])
			after, keysAfter := stage.look(t, in, tr.site, step.AllSelectors())

			verdict := gate.Gate{}.Check(step, after)
			found, why := verdict.Element, "a hit"
			if verdict.Miss != "" {
				healed := heal.Find(step, after, forms.ResetPurpose{})
				found, why = healed.Element, healed.Why
				if found != nil {
					count.healed++
				}
			}
			right := false
			for j := range after.Elements {
				right = right || found == &after.Elements[j] && keysAfter[j] == keys[i]
			}
			count.add(t, tr, right, found != nil && !right, fmt.Sprintf("site %d, %s: %s", n, original.find(keys[i]), why))
		}
	}
	count.judge(t)
}

func learn(page *snapshot.Snapshot, el *snapshot.Element, commit bool) *script.Step {
	step := script.Step{Method: script.Click, Commit: commit}
	if el.TakesText() {
		step = script.Step{Method: script.Fill}
	}
	step = gate.Learn(step, page, el)
	step.Rivals = heal.Rivals(page, el, forms.ResetPurpose{})
	return &step
}

// look loads the site, and returns its snapshot with the key of each element.
func (s *stage) look(t testing.TB, in *tab.Tab, shown *site, selectors snapshot.Selectors) (*snapshot.Snapshot, []int) {
	t.Helper()
	html, keys := shown.render()
	title := s.show(html)
	if err := in.Go(t.Context(), s.url); err != nil {
		t.Fatal(err)
	}
	page := browsertest.Look(t, in, selectors, func(page *snapshot.Snapshot) bool { return page.Frames[0].Title == title })
	if len(page.Elements) != len(keys) {
		t.Fatalf("the probe saw %d elements, not %d, in\n%s", len(page.Elements), len(keys), html)
	}
	return page, keys
}
