package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// fallBack is for words that find nothing. What a test only reads is never
// healed by likeness, as an assertion would then pass on a stand-in.
func (s *Step) fallBack(ctx context.Context, v *view, why string, missed bool) (*snapshot.Element, cachefile.Source, string, error) {
	known, reading := s.learned.Known(), s.Method == ""
	if known && missed && !reading {
		el, healed := s.heal(v)
		if el != nil && intent.Admits(s.Intent, v.unmasked(el)) {
			return el, cachefile.ByHealer, healed, nil
		} else if el == nil {
			why += "; " + healed
		}
	}
	if s.adviser == nil || known && reading && s.learned.By != cachefile.ByModel {
		return nil, "", why, nil
	}
	el, err := s.advise(ctx, v)
	switch {
	case err != nil:
		return nil, "", why, err
	case el == nil:
		return nil, "", why + "; the model has no pick", nil
	case !intent.Admits(s.Intent, v.unmasked(el)) || s.objection(el) != "" || gate.Learn(script.Step{}, v.page, el).Fingerprint.Twins > 0:
		return nil, "", fmt.Sprintf("%s; the model's pick, %s, could be another element", why, intent.Describe(el)), nil
	}
	return el, cachefile.ByModel, "picked by " + s.test.modelName(), nil
}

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
