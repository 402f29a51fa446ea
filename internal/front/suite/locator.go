package suite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// detours reports whether the locator was healed in an earlier run, so that the stored selectors stand in for it.
func (s *Step) detours() bool {
	return s.learned.By == cachefile.ByHealer && s.mode != Report
}

func (s *Step) checkLocator(v *view) gate.Verdict {
	step := s.step()
	v.markTargets()
	verdict := s.gate.Check(step, v.page)
	if verdict.Miss == report.NotFound && v.matched > 1 {
		verdict.Miss = report.Ambiguous
	}
	if verdict.Miss != "" && s.detours() {
		v.markSelectors(step.Selectors)
		if stored := s.gate.Check(step, v.page); stored.Miss == "" {
			return stored
		}
	}
	return verdict
}

// mendLocator goes on after a miss. A locator is never believed a second time: it heals against its fingerprint, or fails.
func (s *Step) mendLocator(v *view, verdict gate.Verdict) (*Found, error) {
	target, cold := v.target(), verdict.Miss == report.Cold
	switch {
	case s.mode == Frozen && v.matched > 1:
		return nil, s.refuseStrictly(verdict, "")
	case s.mode == Frozen && cold && target != nil:
		return nil, s.refuse(verdict, "")
	case s.mode == Frozen:
		s.await(verdict, "")
		return nil, nil
	case cold && target != nil:
		found := s.take(v, verdict, s.learn(v, target, cachefile.ByLocator), target, "learned from the locator")
		if s.mode == Report {
			found.Element = nil
		}
		return found, nil
	case cold && v.matched > 1:
		s.await(verdict, "the locator finds more than one element")
		return &Found{}, nil
	case s.mode == Report && !cold && (target != nil || v.matched > 1):
		s.await(verdict, "")
		return &Found{Kind: "miss", Note: s.doubt}, nil
	case cold || s.mode == Report || !s.broken():
		s.await(verdict, "")
		return nil, nil
	}

	found := s.search(v, func(el *snapshot.Element, _ match.Source) string {
		located := slices.ContainsFunc(v.targets, func(i int) bool { return v.page.Elements[i].Ref == el.Ref })
		return onlyIf(v.matched > 1 && !located, "none of those that the locator finds is the learned element")
	}).Recover(match.Spent)
	el, why := found.Element, cmp.Or(found.Objection, found.Why)
	if el != nil {
		by := cachefile.ByHealer
		if el == target {
			by = cachefile.ByLocator
		}
		if learned := s.learn(v, el, by); !s.entry.Rejects(&learned) {
			return s.take(v, verdict, learned, el, why), nil
		}
		why = rejected(el)
	}
	if v.matched > 1 {
		return nil, s.refuseStrictly(verdict, why)
	}
	s.await(verdict, why)
	return nil, nil
}

func (s *Step) refuseStrictly(verdict gate.Verdict, why string) *Refusal {
	refusal := s.refuse(verdict, why)
	refusal.Strict = true
	return refusal
}

func rejected(el *snapshot.Element) string {
	return fmt.Sprintf("the heal to %s was rejected in `surefoot cache review`", intent.Describe(el))
}
