package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// fallBack is for words that find nothing on a page that has had its time. What a test only
// reads is never healed by likeness, as an assertion would then pass on a stand-in.
func (s *Step) fallBack(ctx context.Context, v *view, why string, missed bool) (_ *snapshot.Element, _ cachefile.Source, _ string, err error) {
	search := s.search(v, func(el *snapshot.Element, by match.Source) string {
		if objection := s.usedEarlier(el); objection != "" {
			return objection
		}
		doubtful := by == match.ByModel && (s.objection(el) != "" || gate.Learn(script.Step{}, v.page, el).Fingerprint.Twins > 0)
		return onlyIf(doubtful || !intent.Admits(s.Intent, v.unmasked(el)), fmt.Sprintf("%s's pick, %s, could be another element", pickers[by], intent.Describe(el)))
	})
	known, reading, declined := s.learned.Known(), s.Method == "", false
	if !known || !missed || reading {
		search.Heal = nil
	}
	if s.adviser != nil && (!known || !reading || s.learned.By == cachefile.ByModel) {
		search.Ask = func() (el *snapshot.Element) {
			el, err = s.advise(ctx, v)
			declined = el == nil && err == nil
			return el
		}
	}
	switch found := search.Recover(match.Spent); {
	case found.Element == nil:
		reasons := []string{why, found.Why, found.Objection, onlyIf(declined, "the model has no pick")}
		return nil, "", strings.Join(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }), "; "), err
	case found.By == match.ByHealer:
		return found.Element, cachefile.ByHealer, found.Why, nil
	default:
		return found.Element, cachefile.ByModel, "picked by " + s.test.modelName(), nil
	}
}

var pickers = map[match.Source]string{match.ByHealer: "the healer", match.ByModel: "the model"}

// advise asks the model, which sees only the masked page. It is asked again only for a page that has changed.
func (s *Step) advise(ctx context.Context, v *view) (*snapshot.Element, error) {
	const mostCalls = 2
	candidates := slices.DeleteFunc(onlyThose(v.page, s.suits), intent.IsPlain)
	var shown strings.Builder
	for _, el := range candidates {
		shown.WriteString(el.String())
	}
	if shown.String() == s.advised || s.adviser.Spent().Calls >= mostCalls {
		return nil, nil
	}
	s.advised = shown.String()
	intent.Sort(s.entry.Intent, candidates)
	// The model is told an element's name, which for a span of text says little.
	for i, el := range candidates {
		if told := *el; el.IsRead() {
			told.Name = strings.TrimPrefix(el.Name+": "+el.Text, ": ")
			candidates[i] = &told
		}
	}
	pick, err := s.adviser.Pick(ctx, fmt.Sprintf("%s: %s", cmp.Or(s.Method, "read"), s.entry.Intent), candidates)
	if pick == nil {
		return nil, err
	}
	return v.page.ByRef(pick.Ref), nil
}
