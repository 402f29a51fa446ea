package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/settings"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A seeker takes a signed-in page to the form for a new password.
type seeker struct {
	settings.Search
	hosts *driver.Hosts
	// confirmed is set once the current password was given on the way.
	confirmed bool
	// searching is set once the rules have chosen a way. Until then a script leads, which was learned on the way to the password.
	searching bool
	// moved is set once the page that the sign-in led to was left.
	moved bool
	// proposed is the move that is under way, if any.
	proposed *plan.Move
	// setback is what stood in a way: a host that is not known to be the site's, or a second factor.
	setback *report.Verdict
}

// next proposes a move on a page that does not have the form.
func (k *seeker) next(s runner.Situation) runner.Proposal {
	page := s.Page
	switch {
	case !s.OnSite:
		k.setback, page = driver.Foreign(page.URL()), &snapshot.Snapshot{}
	case k.moved && AsksForFactor(page) && CodeForm(page) != nil:
		k.setback = report.Stop(report.NeedsInput, report.SecondFactor, "the site wants a second factor before it shows its settings")
	case page.Frames[0].Status < 400:
		k.Note(page, k.hosts.Allows)
	}
	// A page that is still being drawn may yet show the form, or a better way to it.
	if k.Best() != settings.Password && !s.Steady && s.Patience < match.Spent || k.Best() == settings.None && s.Patience < match.Spent {
		return runner.Proposal{}
	}
	return k.take(s, page)
}

func (k *seeker) take(s runner.Situation, page *snapshot.Snapshot) runner.Proposal {
	planned := k.Next(page)
	if planned == nil {
		return runner.End(cmp.Or(k.setback, report.Stop(report.NoForm, report.FormNotFound, "no form that changes the password was found in the account's settings")))
	}
	move := account.MoveFor(s, planned)
	// A number in the URL may be the account's, and the script serves all accounts.
	move.Unstored = planned.Element == nil && !settings.IsStable(planned.URL)
	move.Guess, move.OnDone, k.proposed = planned.Element == nil, k.done, planned
	return runner.Take(move)
}

// done is called once the proposed move is made, or has failed.
func (k *seeker) done() {
	if k.proposed != nil {
		k.Taken(k.proposed)
		k.proposed, k.searching = nil, true
	}
}

// confirmation returns the form with which a site asks for the current password before it shows the settings for it, or nil.
// The forms that close the account or change its address ask the same, so it must be alone on a page that the way to the password has led to.
func (k *seeker) confirmation(page *snapshot.Snapshot) (found *forms.Form) {
	if k.confirmed || !k.moved || k.searching && k.Last > settings.Security {
		return nil
	}
	for _, form := range forms.All(page, forms.Hints{}) {
		if fields := plan.PasswordFields(page, form.Number); len(fields) > 1 || len(fields) == 1 && found != nil {
			return nil
		} else if len(fields) == 1 {
			found = &form
		}
	}
	if found == nil || found.Submit == nil || len(found.Wanted) > 0 || slices.ContainsFunc(found.Identity, func(el *snapshot.Element) bool { return el.Value != script.Identity }) {
		return nil
	}
	field, button := plan.PasswordFields(page, found.Number)[0], lexicon.Concepts(found.Submit.Label())
	about := lexicon.Concepts(field.Heading) | lexicon.Concepts(page.Forms[found.Number-1].Intro)
	target := account.PathOf(found.Submit.Action)
	if settings.NamesAction(field.Heading, page.Forms[found.Number-1].Intro, found.Submit.Label(), target) || !button.Any(lexicon.Continue|lexicon.Confirm|lexicon.SignIn) || !about.Any(lexicon.Confirm|lexicon.SignIn|lexicon.Continue) ||
		(button | about | lexicon.Concepts(target)).Any(lexicon.Harmful|lexicon.Email|lexicon.Phone|lexicon.Close|lexicon.Cancel|lexicon.Code) {
		return nil
	}
	return found
}

// isOwn reports whether a form on a signed-in page is for the user's own password. An administrator's pages have forms for other people's, and for a mail server's.
func (f *Form) isOwn(page *snapshot.Snapshot) bool {
	if settings.IsForOther(f.New[0].Label(), f.New[0].Heading) {
		return false
	}
	named, own := false, false
	for _, el := range page.Members(f.Number) {
		if about := lexicon.Concepts(el.Label()); el.TakesText() && el.Value != "" && el.Type != "password" && about.Any(lexicon.Email|lexicon.Username) && !about.Has(lexicon.Password) {
			named, own = true, own || script.Placeholder.FindString(el.Value) == el.Value
		}
	}
	return f.Current != nil || !named || own
}

// find is Find, for a page that is signed in or not. On the first, a profile may have one field that only says "Password".
func (c *Change) find(page *snapshot.Snapshot) *Form {
	if !c.SignedIn {
		return Find(page)
	}
	return only(page, func(f *Form) bool { return (f.setsPassword() || f.isProfile(page)) && f.isOwn(page) })
}

// isProfile reports whether the form saves the user's own details, among which is a password.
// Where that field confirms the other changes, its words say so, and the site refuses a new one.
func (f *Form) isProfile(page *snapshot.Snapshot) bool {
	field := f.New[0]
	repeated := len(f.New) > 1
	if f.Submit == nil || !repeated && (field.Required || roleOf(field) != wording.Unknown) || !lexicon.Concepts(f.Submit.Label()).Any(lexicon.Save|lexicon.Change) {
		return false
	}
	members, about := page.Members(f.Number), lexicon.Concepts(field.Heading+" "+page.Frames[0].Title)
	return (repeated || about.Has(lexicon.Account)) && !(about | lexicon.Concepts(f.Submit.Label())).Any(lexicon.Harmful|lexicon.Email) &&
		slices.ContainsFunc(members, func(el *snapshot.Element) bool { return script.Placeholder.MatchString(el.Value) }) &&
		!slices.ContainsFunc(members, func(el *snapshot.Element) bool { return el.TakesText() && settings.IsForOther(el.Label()) })
}

// shorten starts a trail at the last page before its first typing that any account can open by its URL, or that is the one at which it began.
func shorten(trail []runner.Entry, start string) []runner.Entry {
	for i := slices.IndexFunc(trail, func(entry runner.Entry) bool { return entry.Step.Method == script.Fill }); i > 0; i-- {
		page, before := trail[i].URL(), trail[i-1]
		from, _, _ := strings.Cut(before.URL(), "#")
		to, fragment, _ := strings.Cut(page, "#")
		if page == start && before.URL() != start {
			return trail[i:]
		}
		// A fragment that is no route may not open its tab.
		if settings.IsStable(page) && page != before.URL() && (from != to || strings.HasPrefix(fragment, "/")) {
			return slices.Concat([]runner.Entry{{Step: script.Visit(page)}}, trail[i:])
		}
	}
	return trail
}
