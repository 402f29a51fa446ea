package suite

import (
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// heal asks the healer. Plain text stands in for a control only if it kept a mark of it, as a button turned span does.
func (s *Step) heal(v *view) heal.Verdict {
	step, was := s.step(), s.learned.Element
	kept := func(a, b string) bool { return a != "" && a == b }
	page := v.page.Filter(func(el *snapshot.Element) bool {
		marked := kept(was.ID, el.ID) || kept(was.TestID, el.TestID) || kept(was.Class, el.Class)
		return !intent.IsPlain(el) || intent.IsPlain(was) || marked
	})
	note := ""
	if retitled := retitledSignIn(was.Heading, page); retitled != "" {
		note = "; the sign-in form has a new heading"
		for i := range page.Elements {
			if el := &page.Elements[i]; el.Heading == retitled {
				el.Heading = was.Heading
			}
		}
	}
	healed := heal.Find(step, page, forms.ResetPurpose{})
	if healed.Element == nil && gate.LeadsSomewhere(was) && was.Label() != "" && inMenu(was) {
		// A link that alone has the learned name and target is the same, whatever became of the menu around it.
		same := slices.DeleteFunc(slices.Clone(page.Elements), func(el snapshot.Element) bool { return el.Label() != was.Label() })
		hadNamesakes := slices.ContainsFunc(step.Rivals, func(el snapshot.Element) bool { return el.Label() == was.Label() })
		if len(same) == 1 && same[0].Href == was.Href && same[0].Heading == was.Heading && same[0].Landmark == was.Landmark && !hadNamesakes {
			healed = heal.Verdict{Element: &same[0], Why: same[0].String() + ": same name and target, in a menu that has changed"}
		}
	}
	if healed.Element != nil {
		healed.Element, healed.Why = v.page.ByRef(healed.Element.Ref), healed.Why+note
	}
	return healed
}

// retitledSignIn returns the new heading of a sign-in form, or "". The healer
// knows a reset form under any title, and most suites begin with this one.
// It must be the page's only one, ask for a password, and name no one else.
func retitledSignIn(learned string, page *snapshot.Snapshot) (heading string) {
	const foreign = lexicon.Harmful&^lexicon.Newsletter | lexicon.Reset | lexicon.Forgot | lexicon.Not
	signsIn := func(text string) bool {
		concepts := lexicon.Concepts(text)
		return concepts.Has(lexicon.SignIn) && !concepts.Any(foreign)
	}
	for i := range page.Elements {
		switch el := &page.Elements[i]; {
		case el.Heading == learned, el.Type == "password" && heading != "":
			return ""
		case el.Type == "password":
			heading = el.Heading
		}
	}
	// "Sign in to Staging" and "Sign in as Ann" say whose form it is.
	names := func(text string) bool { return slices.ContainsFunc(compare.Words(text), intent.Points) }
	if heading == "" || !signsIn(learned) || !signsIn(heading) || names(learned) && names(heading) || compare.Compare(learned, heading).Clash != "" {
		return ""
	}
	return heading
}

func inMenu(el *snapshot.Element) bool {
	return slices.Contains([]string{"nav", "aside", "header", "footer"}, el.Landmark)
}
