package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/cachefile"
	"github.com/surefoot/surefoot/internal/gate"
	"github.com/surefoot/surefoot/internal/intent"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// calm is how long a page gets to finish drawing before anything is learned that is not a sure match.
const calm = 300 * time.Millisecond

func (s *Step) checkIntent(v *view) gate.Verdict {
	step := s.step()
	v.markSelectors(step.Selectors)
	verdict := s.gate.Check(step, v.page)
	if el := verdict.Element; verdict.Miss == "" && el.IsRead() {
		holds := intent.Admits
		if s.learned.By == cachefile.ByRules && s.learned.Fingerprint.FirstName == "" && !verdict.Reworded {
			holds = intent.Holds
		}
		if !holds(s.Intent, v.unmasked(el)) {
			verdict.Miss = report.ContentDrift
		}
	}
	return verdict
}

// resolve goes on after a miss or an expiry: with the rules, then the healer, then the model.
func (s *Step) resolve(ctx context.Context, v *view, verdict gate.Verdict) (*Found, error) {
	var proven *snapshot.Element
	if verdict.Miss == "" {
		proven, verdict.Miss = verdict.Element, report.TTLExpired
	}
	cold := verdict.Miss == report.Cold
	if s.mode == Frozen && cold {
		return nil, s.refuse(verdict, frozen)
	} else if s.mode == Frozen {
		return s.await(verdict, frozen), nil
	}

	pick := intent.Resolve(s.Intent, s.suited(v.raw), v.modal)
	el, by, why := pick.Element, cachefile.ByRules, cmp.Or(s.text(pick.Why), "found by its words")
	if el != nil {
		el = v.page.ByRef(el.Ref)
		if objection := s.objection(el); objection != "" && el != proven {
			el, why = nil, objection
		}
	}
	// The weaker the reason for a pick, the longer the page has to show a better one.
	settled := s.waited >= calm && !v.loading
	sure := el != nil && (el == proven || cold && pick.Exact && s.Method != "" || (cold || pick.Exact) && settled)
	switch {
	case sure, el != nil && s.broken():
	case pick.Miss == report.Ambiguous && s.broken():
		verdict.Miss = cmp.Or(onlyIf(!cold, verdict.Miss), report.Ambiguous)
		return nil, s.refuse(verdict, why)
	case proven != nil && el == nil && pick.Miss != report.Ambiguous && (s.learned.By != cachefile.ByModel || s.adviser == nil):
		el, by, why = proven, s.learned.By, "its words find nothing, and it passed the gate"
	case proven == nil && !s.broken(), el != nil, pick.Miss == report.Ambiguous:
		return s.await(verdict, onlyIf(el == nil, why)), nil
	default:
		var err error
		if el, by, why, err = s.fallBack(ctx, v, why, proven == nil); err != nil {
			return nil, s.refuse(verdict, why+"; "+s.text(err.Error()))
		}
		if el == nil {
			return s.await(verdict, why), nil
		}
	}

	learned := s.learn(v, el, by)
	if el == proven {
		learned.Fingerprint.FirstName = gate.Refresh(*s.step(), v.page, el).Fingerprint.FirstName
	} else if s.entry.Rejects(&learned) {
		return s.await(verdict, rejected(el)), nil
	}
	return s.take(v, verdict, learned, el, why), nil
}

func onlyIf[T any](holds bool, value T) (result T) {
	if holds {
		return value
	}
	return result
}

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
	candidates := slices.DeleteFunc(s.suited(v.page), intent.IsPlain)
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

func (s *Step) suited(page *snapshot.Snapshot) (suited []*snapshot.Element) {
	step := &script.Step{Method: s.Method}
	for i := range page.Elements {
		if el := &page.Elements[i]; gate.Suits(step, el) {
			suited = append(suited, el)
		}
	}
	return suited
}

// objection keeps an intent from settling for what stood beside its element, once that is gone.
func (s *Step) objection(el *snapshot.Element) string {
	was := s.learned.Element
	if was == nil {
		return ""
	}
	same := func(other snapshot.Element) bool {
		return other.Role == el.Role && other.Label() == el.Label() && other.Text == el.Text && other.Row == el.Row && other.Heading == el.Heading
	}
	if !same(*was) && slices.ContainsFunc(s.learned.Rivals, same) {
		return fmt.Sprintf("%s was there as another element when the intent was learned", intent.Describe(el))
	}
	if intent.Weaker(s.entry.Intent, el, was) {
		return fmt.Sprintf("%s only mentions it", intent.Describe(el))
	}
	return ""
}
