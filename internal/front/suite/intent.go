package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// calm is how long a page gets to finish drawing before anything is learned that is not a sure match.
const calm = 300 * time.Millisecond

func (s *Step) checkIntent(v *view) gate.Verdict {
	// The fingerprint of a span of text is only its text, so the intent's words must still hold for it.
	search := s.search(v, func(el *snapshot.Element, _ match.Source) string {
		holds, learned := intent.Admits, s.learned.Fingerprint
		if s.learned.By == cachefile.ByRules && learned.FirstName == "" && el.Label() == learned.Name {
			holds = intent.Holds
		}
		return onlyIf(el.IsRead() && !holds(s.Intent, v.unmasked(el)), "the intent's words do not hold for it")
	})
	v.markSelectors(search.Step.Selectors)
	verdict, _ := search.Check()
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
		return nil, s.refuse(verdict, "")
	} else if s.mode == Frozen {
		s.await(verdict, "")
		return nil, nil
	}

	pick := intent.Resolve(s.Intent, onlyThose(v.raw, s.suits), v.modal)
	el, by, why := pick.Element, cachefile.ByRules, s.explain(v, pick)
	if el != nil {
		el = v.page.ByRef(el.Ref)
		if objection := s.objection(el); objection != "" && el != proven {
			el, why = nil, objection
		}
	}
	// The weaker the reason for a pick, the longer the page has to show a better one.
	settled := s.waited >= calm && !v.loading
	if el != nil && !cold && el != proven && (v.working && !pick.Exact || s.usedEarlier(el) != "") {
		s.await(verdict, cmp.Or(s.usedEarlier(el), stillWorking))
		return nil, nil
	}
	sure := el != nil && (el == proven || cold && pick.Exact && s.Method != "" || (cold || pick.Exact) && settled)
	switch {
	case sure, el != nil && s.broken():
	case pick.Miss == report.Ambiguous && s.broken():
		verdict.Miss = cmp.Or(onlyIf(!cold, verdict.Miss), report.Ambiguous)
		return nil, s.refuse(verdict, why)
	case proven != nil && el == nil && pick.Miss != report.Ambiguous && (s.learned.By != cachefile.ByModel || s.adviser == nil):
		el, by, why = proven, s.learned.By, "its words find nothing, and it passed the gate"
	case proven == nil && !s.broken(), el != nil, pick.Miss == report.Ambiguous:
		s.await(verdict, onlyIf(el == nil, why))
		return nil, nil
	case proven == nil && !cold && v.working:
		s.await(verdict, why+"; "+stillWorking)
		return nil, nil
	default:
		var err error
		if el, by, why, err = s.fallBack(ctx, v, why, proven == nil); err != nil {
			return nil, s.refuse(verdict, why+"; "+s.text(err.Error()))
		}
		if el == nil {
			s.await(verdict, why+s.offer(v))
			return nil, nil
		}
	}

	learned := s.learn(v, el, by)
	if el == proven {
		learned.Fingerprint.FirstName = gate.Refresh(*s.step(), v.page, el).Fingerprint.FirstName
	} else if s.entry.Rejects(&learned) {
		s.await(verdict, rejected(el))
		return nil, nil
	}
	return s.take(v, verdict, learned, el, why), nil
}

// explain words what the rules made of the intent.
func (s *Step) explain(v *view, pick intent.Pick) string {
	if pick.Element != nil {
		return "found by its words"
	}
	if pick.Miss == report.NotFound && s.Method != "" {
		others := onlyThose(v.raw, func(el *snapshot.Element) bool { return !s.suits(el) && !intent.IsPlain(el) })
		if unsuited := intent.Resolve(s.Intent, others, v.modal); unsuited.Exact {
			return intent.Describe(v.page.ByRef(unsuited.Element.Ref)) + " goes by those words, but cannot take this action"
		}
	}
	return s.maskQuotes(v.raw, pick.Why)
}

// offer lists what could take a new action, so that a test's author learns what the page calls it.
func (s *Step) offer(v *view) (list string) {
	const most = 4
	if s.learned.Known() || s.Method == "" {
		return ""
	}
	candidates := slices.DeleteFunc(onlyThose(v.page, s.suits), intent.IsPlain)
	intent.Sort(s.entry.Intent, candidates)
	for _, el := range candidates[:min(len(candidates), most)] {
		list += "\n  - " + intent.Describe(el)
	}
	return onlyIf(list != "", "; the closest that can take this action are") + list
}

func onlyIf[T any](holds bool, value T) (result T) {
	if holds {
		return value
	}
	return result
}

func (s *Step) suits(el *snapshot.Element) bool {
	return gate.Suits(&script.Step{Method: s.Method}, el)
}

func onlyThose(page *snapshot.Snapshot, wanted func(*snapshot.Element) bool) (those []*snapshot.Element) {
	for i := range page.Elements {
		if el := &page.Elements[i]; wanted(el) {
			those = append(those, el)
		}
	}
	return those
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
