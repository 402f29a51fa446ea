package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// watched reports whether nothing could hold the step's locator back.
func (s *Step) watched() bool {
	return s.Locator && (s.mode == Report || s.mode == Heal && !s.learned.Known() && len(s.variants) == 0)
}

// Observe rules on a look that was taken beside the action. It returns a note for the test's report, or "".
func (s *Step) Observe(frameViews []FrameView, whole bool) (note string) {
	v := s.view(frameViews, whole)
	if found := s.accept(v); found != nil {
		return ""
	}
	s.await(s.checkLocator(v), "")
	if el := v.target(); el != nil {
		s.noteUse(el, false)
	}
	return onlyIf(s.learned.Known(), s.doubt)
}

// tryLocator is try for a locator.
func (s *Step) tryLocator(ctx context.Context, reader PageReader, pause time.Duration) (*Found, error) {
	if s.watched() {
		return &Found{Watch: true}, nil
	}
	q := s.query()
	if s.learned.Known() {
		v, err := s.look(ctx, reader, pause, s.narrow(q))
		if err != nil {
			return nil, err
		}
		if found := s.accept(v); found != nil {
			return found, nil
		}
		if v.matched == 0 && !s.detours() && (s.mode != Heal || !s.broken()) {
			s.await(s.checkLocator(v), "")
			return nil, nil
		}
		pause = 0
	}
	q.Whole = true
	v, err := s.look(ctx, reader, pause, q)
	if err != nil {
		return nil, err
	}
	if found := s.accept(v); found != nil {
		return found, nil
	}
	return s.mendLocator(v, s.checkLocator(v))
}

// accept returns the ruling for a locator that needs no heal, or nil.
func (s *Step) accept(v *view) *Found {
	target := v.target()
	if v.several {
		s.naming = namingOf(s.Selector, true)
	}
	if !s.learned.Known() && (v.lacks != "" || !s.checkVariants(v)) {
		if target == nil || v.lacks != "" || s.mode == Frozen {
			return nil
		}
		return s.own(v, s.take(v, gate.Verdict{Miss: report.Cold}, s.learn(v, target, cachefile.ByLocator), target, "learned from the locator"))
	}
	verdict := s.checkLocator(v)
	passed := verdict.Miss == "" && (v.whole || s.exact(verdict) || s.mode == Report)
	switch {
	case passed && verdict.Element == target:
		return s.own(v, s.hit(v, verdict))
	case verdict.Miss == "" && verdict.Element == target:
		return nil // only a whole look can settle it
	case s.forgives(v):
		d := s.decision(report.Hit, "", target)
		d.Detail = fmt.Sprintf("the locator names it, though it was %s", intent.Describe(s.learned.Element))
		s.decisions = []report.Decision{d}
		s.noteUse(target, false)
		return s.own(v, &Found{Element: v.unmasked(target)})
	case passed && s.objectToHeal(v, verdict.Element) == "":
		return s.hit(v, verdict)
	}
	return nil
}

// own marks a ruling for the element that the locator itself finds.
func (s *Step) own(v *view, found *Found) *Found {
	found.Own = true
	// An author who names an element vouches for it, but a row can still be recycled under the pointer.
	found.Trusted = s.naming.positional() || s.vouches(v) && v.target().Row == ""
	return found
}

// vouches reports whether the locator's own words or position, and not the page's structure, chose the element.
func (s *Step) vouches(v *view) bool {
	if s.naming == byWordsInStructure {
		return !hasNamesake(v.target(), v.page.Elements) && (!s.learned.Known() || !hasNamesake(s.learned.Element, s.learned.Rivals))
	}
	return s.naming != byStructure
}

func hasNamesake(el *snapshot.Element, among []snapshot.Element) bool {
	for i := range among {
		if other := &among[i]; other != el && other.Role == el.Role && other.Label() == el.Label() {
			return true
		}
	}
	return false
}

// forgives reports whether the locator's one element is right although the gate has missed it.
func (s *Step) forgives(v *view) bool {
	el, was := v.target(), s.learned.Element
	switch {
	case el == nil:
		return false
	case s.naming == byPosition, el.Tag == was.Tag && (el.Tag == "body" || el.Tag == "html"):
		return true
	case !s.vouches(v) || el.Role != was.Role:
		return false
	}
	_, said := takeApart(s.entry.Intent)
	quoted := slices.ContainsFunc(said, func(text string) bool { return compare.Fold(text) == compare.Fold(el.Label()) })
	return quoted || !otherMeaning(was.Label(), el.Label())
}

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
		if stored := s.gate.Check(step, v.page); stored.Miss == "" && s.objectToHeal(v, stored.Element) == "" {
			return stored
		}
	}
	return verdict
}

// objectToHeal returns why the step must not go to an element that was found for it, or "".
func (s *Step) objectToHeal(v *view, el *snapshot.Element) string {
	located := slices.ContainsFunc(v.targets, func(i int) bool { return v.page.Elements[i].Ref == el.Ref })
	was := s.learned.Element
	listed := was.Row != "" || el.Row != "" || hasNamesake(was, s.learned.Rivals) || hasNamesake(el, v.page.Elements)
	switch {
	case v.matched > 1 && !located:
		return "none of those that the locator finds is the learned element"
	case located && v.lacks != "":
		return "element is not " + v.lacks
	case located:
		return ""
	case s.naming.positional() && listed:
		return "the locator names a position, which another element may hold by now"
	}
	return s.usedEarlier(el)
}

// mendLocator goes on after a miss. A locator is never believed a second time: it heals against its fingerprint, or fails.
func (s *Step) mendLocator(v *view, verdict gate.Verdict) (*Found, error) {
	target, cold := v.target(), verdict.Miss == report.Cold
	unready := onlyIf(v.lacks != "", "element is not "+v.lacks)
	switch {
	case s.mode == Frozen && v.matched > 1:
		return nil, s.refuseStrictly(verdict, "")
	case s.mode == Frozen && cold && target != nil && unready == "":
		return nil, s.refuse(verdict, "")
	case cold && s.mode != Frozen:
		s.await(verdict, "")
		return &Found{Watch: true}, nil
	case s.mode == Frozen || !s.broken() || s.variantOf != (cachefile.Key{}):
		s.await(verdict, unready)
		return nil, nil
	case v.working || v.loading:
		s.await(verdict, cmp.Or(unready, stillWorking))
		return nil, nil
	}

	found := s.search(v, func(el *snapshot.Element, _ match.Source) string { return s.objectToHeal(v, el) }).Recover(match.Spent)
	el, why := found.Element, cmp.Or(unready, found.Objection, found.Why)
	if el != nil {
		by := cachefile.ByHealer
		if el == target {
			by = cachefile.ByLocator
		}
		if learned := s.learn(v, el, by); !s.entry.Rejects(&learned) {
			return s.take(v, verdict, learned, el, found.Why), nil
		}
		why = rejected(el)
	}
	if v.matched > 1 {
		return nil, s.refuseStrictly(verdict, why)
	}
	s.await(verdict, why)
	return nil, nil
}

const stillWorking = "the page is still working, so nothing is healed"

func (s *Step) refuseStrictly(verdict gate.Verdict, why string) *Refusal {
	refusal := s.refuse(verdict, why)
	refusal.Strict = true
	return refusal
}

func rejected(el *snapshot.Element) string {
	return fmt.Sprintf("the heal to %s was rejected in `surefoot cache review`", intent.Describe(el))
}
