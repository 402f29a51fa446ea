package drift

import (
	"fmt"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ledger returns a list with a link and a button in each row, so that half of
// its elements have the name of any one. That is the healer's worst case.
func ledger(elements int, prefix string) *site {
	s := &site{naming: ownIDs, prefix: prefix}
	rows := section{layout: list, heading: "Invoices"}
	for n := range elements / 2 {
		row := s.item(fmt.Sprintf("Invoice %d", 10001+n), link, []string{"Open"})
		row.controls = append(row.controls, s.another(control{kind: button, label: "Archive"}))
		rows.items = append(rows.items, row)
	}
	s.sections = []section{rows}
	return s
}

// BenchmarkGrowth reports the time for each element, and that as a multiple of
// the smallest page's. Work that grows with the page keeps the multiple at 1;
// work that grows with its square would bring it to 10.
func BenchmarkGrowth(b *testing.B) {
	stage := newStage(b)
	smallest := map[string]time.Duration{}
	for _, elements := range []int{2000, 5000, 10000, 20000} {
		in := browsertest.Open(b, stage.url)
		before, keys := stage.look(b, in, ledger(elements, "a"), snapshot.Selectors{})
		last := len(keys) - 1
		step := learn(before, &before.Elements[last], true)
		changed := ledger(elements, "b")
		changed.find(keys[last]).kind = scriptLink
		after, _ := stage.look(b, in, changed, step.AllSelectors())

		measure := func(name string, work func() bool) {
			b.Run(fmt.Sprintf("%s/%d", name, elements), func(b *testing.B) {
				for b.Loop() {
					if !work() {
						b.Fatal("the result is not the expected one")
					}
				}
				each := b.Elapsed() / time.Duration(b.N*elements)
				if smallest[name] == 0 {
					smallest[name] = each
				}
				b.ReportMetric(float64(each), "ns/element")
				b.ReportMetric(float64(each)/float64(smallest[name]), "multiple")
			})
		}
		measure("snapshot", func() bool {
			page, err := in.Look(b.Context(), step.AllSelectors())
			return err == nil && len(page.Elements) == elements
		})
		measure("gate", func() bool { return gate.Gate{}.Check(step, after).Miss != "" })
		measure("heal", func() bool { return heal.Find(step, after, forms.ResetPurpose{}).Element == &after.Elements[last] })
		measure("rivals", func() bool { return len(heal.Rivals(after, &after.Elements[last], forms.ResetPurpose{})) > 0 })
	}
}
