package flows

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// Playwright returns a flow as a test for @playwright/test. The script is the flow's. Phrases, if any, confirm it.
func Playwright(book *playbook.Playbook, s *script.Script, phrases []string) ([]byte, error) {
	learned, err := guide.Runnable(s, nil)
	if err != nil {
		return nil, err
	}
	words := guide.Words{Book: book, Mask: mask.New("", nil, false)}
	steps := guide.Merge(learned, guide.StepsOf(book, words.Mask))
	if slices.ContainsFunc(steps, func(step script.Step) bool { return step.ActionType == script.ActElement && step.Element == nil }) {
		return nil, fmt.Errorf("the flow %s has steps whose elements are not learned yet; run it once", book.Name)
	}
	for i := range book.Steps {
		// Without values, only a position makes a step choose.
		if words.Chooses(i) {
			return nil, fmt.Errorf("step %d cannot be exported: it counts its element among others, as a test cannot; name it by its words or by a value", i+1)
		}
	}
	return interchange.PlaywrightFlow(interchange.Flow{Book: book, Steps: steps, Locale: s.Locale}, phrases)
}
