package change

import (
	"cmp"
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/settings"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// The placeholders of a change. Current is the password that has just signed in.
const (
	New     = "__NEW_PASSWORD__"
	Current = "__PASSWORD__"
	Code    = "__CODE__"
)

// rules are the guide of a change, the rules for its script's steps, and its policy.
type rules struct {
	runner.Idle
	account.Policy
	change *Change
	entry  string
	// seeker is nil unless the change begins signed in.
	seeker *seeker
	progress
}

// progress is how far one offer has come.
type progress struct {
	// codeUsed is set once the code was sent. It is never typed twice, as sites count wrong codes.
	codeUsed, typedCode bool
	// typed is set once the new password is in its form, sent once that is submitted, and assured once a dialog after that is answered.
	typed, sent, assured bool
}

// A landing page has one button, and a code or the address may each have a page. More is another flow.
const mostSubmits = 4

// plan returns the next move, or why there can be none. Both are nil while the page offers nothing.
func (g *rules) plan(s runner.Situation) (*plan.Move, *report.Verdict) {
	page, filled := s.Page, s.Fills.Fields(s.Page)
	switch {
	case g.sent:
		return g.dialog(s), nil
	case s.Submits >= mostSubmits && g.seeker == nil:
		return nil, nil
	// A page that sends the code by itself, and clears it, has refused it.
	case g.typedCode && !g.codeUsed && s.Fills.Lost(s.View):
		return nil, linkRefused("")
	}
	if form := g.change.find(page); form != nil {
		return g.fill(s, form)
	}
	if g.seeker != nil {
		if form := g.seeker.confirmation(page); form != nil && g.change.KnowsCurrent {
			return plan.Send(form, []plan.Entry{{Field: plan.PasswordFields(page, form.Number)[0], Placeholder: Current}}, filled), nil
		}
		return nil, nil
	}
	form := CodeForm(page)
	if form == nil || g.codeUsed || g.typedCode && len(filled) == 0 {
		form = g.addressForm(s)
	}
	if form == nil {
		return g.landing(s), nil
	}
	entries, stop := g.entries(s, form)
	if stop != nil {
		return nil, stop
	}
	return g.Progress.Fill(page, form, entries, filled), nil
}

// fill is plan in the form for the new password. A code comes last, as its last box may send the form.
func (g *rules) fill(s runner.Situation, form *Form) (*plan.Move, *report.Verdict) {
	var passwords []plan.Entry
	if form.Current != nil && !g.change.KnowsCurrent {
		return nil, report.Stop(report.NeedsInput, report.ValueWanted, "the form for the new password also wants %s", form.Current)
	} else if form.Current != nil {
		passwords = []plan.Entry{{Field: form.Current, Placeholder: Current}}
	}
	for _, field := range form.New {
		passwords = append(passwords, plan.Entry{Field: field, Placeholder: New})
	}
	filled := s.Fills.Fields(s.Page)
	if g.seeker == nil {
		entries, stop := g.entries(s, &form.Form, passwords...)
		if stop != nil {
			return nil, stop
		}
		return g.Progress.Fill(s.Page, &form.Form, entries, filled), nil
	}
	if code := form.Code; code != nil && (code.Required || form.Current != nil && wording.SecondFactor(code.Label())) {
		fields := CodeFields(s.Page, &form.Form)
		passwords = append(passwords, CodeEntries(fields, len(fields))...)
	}
	// The other fields and boxes of a signed-in form are the user's settings, and stay as they are.
	for _, el := range s.Page.Members(form.Number) {
		if el.Required && el.TakesText() && el.Value == "" && !slices.ContainsFunc(passwords, func(entry plan.Entry) bool { return entry.Field == el }) {
			return nil, report.Stop(report.NoForm, report.FormNotFound, "the form that changes the password cannot be sent while %s is empty", el)
		}
	}
	return plan.Send(&form.Form, passwords, filled), nil
}

// entries returns what a form wants: the identity, these passwords, and the code.
func (g *rules) entries(s runner.Situation, form *forms.Form, passwords ...plan.Entry) (entries []plan.Entry, stop *report.Verdict) {
	for _, el := range s.Page.Members(form.Number) {
		if el.TakesText() && el.Value == mask.Address && g.Progress.Hints.Address {
			return nil, report.Stop(report.Failed, report.LinkRefused, "the form is for another address")
		}
	}
	for _, field := range form.Identity {
		if field.Value == "" && !field.ReadOnly && !field.Disabled || slices.Contains(s.Fills.Fields(s.Page), field) {
			entries = append(entries, plan.Entry{Field: field, Placeholder: g.NameFor(field)})
		}
	}
	entries, fields := append(entries, passwords...), CodeFields(s.Page, form)
	// A link may have put its code there.
	if len(fields) == 0 || fields[0].Value != "" && !g.typedCode {
		return entries, nil
	}
	code := CodeEntries(fields, g.change.CodeLength)
	switch {
	case code != nil:
		return append(entries, code...), nil
	case g.change.CodeLength > 0:
		return nil, report.Stop(report.Failed, report.LinkRefused, "the mail's code does not fit the form's %d boxes", len(fields))
	case slices.ContainsFunc(account.Statements(s.Page.Texts), wording.SecondFactor) && !saysMailSent(s.Page.Texts).Code:
		return append(entries, CodeEntries(fields, len(fields))...), nil
	}
	return nil, &report.Verdict{Outcome: report.Success, Next: report.EnterCode}
}

func saysMailSent(texts []snapshot.Text) lexicon.Reading {
	return lexicon.Read(account.Statements(texts)...)
}

// Next implements runner.Guide.
func (g *rules) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	if s.Patience == match.Early || g.sent && g.dialog(s) == nil {
		return runner.Proposal{}, nil
	}
	if g.typed && !g.sent && g.change.find(s.Page) == nil {
		return g.onceSpent(s, &report.Verdict{Outcome: report.Success}), nil // the page has sent the form by itself
	}
	planned, stop := g.plan(s)
	if g.seeker != nil && (planned == nil && stop == nil || !s.OnSite) {
		return g.seeker.next(s), nil
	}
	if !s.OnSite {
		return g.onceSpent(s, driver.Foreign(s.Page.URL())), nil
	}
	statements := account.Statements(s.Page.Texts)
	if refusal := account.FirstThat(statements, wording.LinkRefused); refusal != "" && g.seeker == nil && Find(s.Page) == nil && (g.typedCode || CodeForm(s.Page) == nil) {
		return runner.End(linkRefused(refusal)), nil
	}
	switch {
	case stop != nil:
		return runner.End(stop), nil
	case planned != nil:
		return account.Follow(s, planned), nil
	}
	if shown, hidden := account.OffersSignOut(s.Page); (shown || hidden && !g.Progress.OffersSignIn(s.Page)) && s.Steady {
		g.change.LedToSession = true
		return runner.End(&report.Verdict{Outcome: report.Success}), nil
	}
	if said := saysMailSent(s.Page.Texts); s.Answer == nil && !g.typedCode && said.Kind == lexicon.Sent && s.Steady {
		return runner.End(&report.Verdict{Outcome: report.Success, Evidence: said.Sentence, Next: report.OpenLink}), nil
	}
	if way := s.Tried.Consent(s.Page); way != nil && s.Patience == match.Spent {
		return runner.Take(s.Found(way.Step, way.Element)), nil
	}
	return g.onceSpent(s, cmp.Or(s.Trouble, report.Stop(report.NoForm, report.FormNotFound, "no form for a new password was found"))), nil
}

// Failed implements runner.Guide. A page of settings that does not load is one dead end among others.
func (g *rules) Failed(s runner.Situation, why *report.Verdict) runner.Proposal {
	if g.seeker == nil || g.typed || why.Outcome == report.RateLimited {
		return runner.End(why)
	}
	g.seeker.done()
	return g.seeker.take(s, &snapshot.Snapshot{})
}

func (g *rules) onceSpent(s runner.Situation, verdict *report.Verdict) runner.Proposal {
	if s.Patience < match.Spent {
		return runner.Proposal{}
	}
	return runner.End(verdict)
}

func linkRefused(words string) *report.Verdict {
	verdict := report.Stop(report.Failed, report.LinkRefused, "the site did not take the link or code of its mail")
	verdict.Evidence = words
	return verdict
}

// Objection implements guide.Rules.
func (g *rules) Objection(s runner.Situation, step *script.Step, el *snapshot.Element, _ match.Source) string {
	if step.Optional || g.seeker != nil && !step.Commit && settings.RankOf(el) != settings.None {
		return ""
	}
	planned, _ := g.plan(s)
	return account.Objection(step, el, planned)
}

// SeesWay implements guide.Rules.
func (g *rules) SeesWay(s runner.Situation) bool { return g.change.find(s.Page) != nil }

// TakesOver implements guide.Rules.
func (g *rules) TakesOver(context.Context, runner.Situation) bool { return true }

// Unfinished implements guide.Rules.
func (g *rules) Unfinished(s runner.Situation) bool {
	planned, stop := g.plan(s)
	return planned != nil || stop != nil
}

// Vouches implements driver.Policy. No link on these pages leads to a host that may have a password.
func (*rules) Vouches(*snapshot.Snapshot, *snapshot.Element) bool { return false }

// Topic implements driver.Policy.
func (*rules) Topic() *classify.Topic {
	return &classify.Topic{Asked: func(question string) bool {
		_, warns := wording.DataLoss(question)
		return lexicon.Concepts(question).Has(lexicon.Password) && !warns
	}}
}

// Check implements driver.Policy.
func (g *rules) Check(v *driver.View, _ driver.History, a *driver.Action, _ bool) *report.Verdict {
	if a.Element == nil {
		return nil
	}
	return account.Unencrypted(g.entry, v.Page, a.Element)
}

// Did implements driver.Policy.
func (g *rules) Did(page *snapshot.Snapshot, a *driver.Action, submitted bool) {
	g.Policy.Did(page, a, submitted)
	g.typedCode = g.typedCode || isCode(a.Step.Argument())
	g.typed = g.typed || a.Step.Argument() == New
	if k := g.seeker; k != nil {
		k.moved, k.confirmed = true, k.confirmed || a.Step.Commit
	}
	if submitted {
		g.codeUsed, g.sent, g.assured = g.typedCode, g.typed, g.sent
	}
}
