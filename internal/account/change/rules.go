package change

import (
	"cmp"
	"context"
	"fmt"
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
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// The placeholders of a change. Current is the password that has just signed in.
const (
	New     = "__NEW_PASSWORD__"
	Current = "__PASSWORD__"
	Code    = "__CODE__"
)

// GiveCode tells a mask the code, whole and character by character.
func GiveCode(m *mask.Mask, code string) {
	m.Give(Code, code)
	for i, r := range []rune(code) {
		m.Give(boxPlaceholder(i), string(r))
	}
}

func boxPlaceholder(i int) string { return fmt.Sprintf("__CODE_%d__", i+1) }

// CodeEntries returns what goes into the fields for a code of this length, or nil if it does not fit them.
func CodeEntries(fields []*snapshot.Element, length int) (entries []plan.Entry) {
	if len(fields) == 1 && length > 0 {
		return []plan.Entry{{Field: fields[0], Placeholder: Code}}
	}
	for i := 0; i < length && length == len(fields); i++ {
		entries = append(entries, plan.Entry{Field: fields[i], Placeholder: boxPlaceholder(i)})
	}
	return entries
}

// rules are the guide of a change, the rules for its script's steps, and its policy.
type rules struct {
	runner.Idle
	account.Policy
	change *Change
	entry  string
	// seeker is nil unless the change begins signed in.
	seeker *seeker
	// codeUsed is set once the code was sent. It is never typed twice, as sites count wrong codes.
	codeUsed, typedCode bool
	// typed is set while the new password is in its form, and sent once that is submitted.
	typed, sent bool
}

// A landing page has one button, and a code or the address may each have a page. More is another flow.
const mostSubmits = 4

// plan returns the next move, or why there can be none. Both are nil while the page offers nothing.
func (g *rules) plan(s runner.Situation) (*plan.Move, *report.Verdict) {
	page, filled := s.Page, s.Fills.Fields(s.Page)
	if g.sent || s.Submits >= mostSubmits && g.seeker == nil {
		return nil, nil
	}
	if form := g.change.find(page); form != nil {
		return g.fill(s, form)
	}
	if g.seeker != nil {
		if form := g.seeker.confirmation(page); form != nil {
			return plan.Send(form, []plan.Entry{{Field: plan.PasswordFields(page, form.Number)[0], Placeholder: Current}}, filled), nil
		}
		return nil, nil
	}
	form := CodeForm(page)
	if form == nil || g.codeUsed {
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

// fill is plan in the form for the new password.
func (g *rules) fill(s runner.Situation, form *Form) (*plan.Move, *report.Verdict) {
	var entries []plan.Entry
	var stop *report.Verdict
	switch {
	case g.seeker == nil && form.Current != nil:
		stop = report.Stop(report.NeedsInput, report.ValueWanted, "the form for the new password also wants %s", form.Current)
	case g.seeker == nil:
		entries, stop = g.entries(s, &form.Form)
	case form.Code != nil && form.Code.Required:
		stop = secondFactor()
	case form.Current != nil:
		entries = []plan.Entry{{Field: form.Current, Placeholder: Current}}
	}
	if stop != nil {
		return nil, stop
	}
	for _, field := range form.New {
		entries = append(entries, plan.Entry{Field: field, Placeholder: New})
	}
	// The other fields and boxes of a signed-in form are the user's settings, and stay as they are.
	if g.seeker != nil {
		return plan.Send(&form.Form, entries, s.Fills.Fields(s.Page)), nil
	}
	return g.Progress.Fill(s.Page, &form.Form, entries, s.Fills.Fields(s.Page)), nil
}

func secondFactor() *report.Verdict {
	return report.Stop(report.NeedsInput, report.SecondFactor, "the site wants a second factor before it changes the password")
}

// entries returns what a form wants of the identity and the code.
func (g *rules) entries(s runner.Situation, form *forms.Form) (entries []plan.Entry, stop *report.Verdict) {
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
	fields := CodeFields(s.Page, form)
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
		return nil, secondFactor()
	}
	return nil, &report.Verdict{Outcome: report.Success, Next: report.EnterCode}
}

// addressForm returns a form that asks for the address once more, or nil. One that would send another mail is none.
func (g *rules) addressForm(s runner.Situation) *forms.Form {
	for _, form := range forms.All(s.Page, g.Progress.Hints) {
		if len(form.Identity) == 0 || form.Submit == nil || form.Code != nil || len(plan.PasswordFields(s.Page, form.Number)) > 0 ||
			form.Purpose != forms.Recovery && form.Purpose != forms.Unknown || gate.FormFingerprint(s.Page, form.Number) == g.change.RequestForm {
			continue
		}
		asks := lexicon.Concepts(form.Submit.Label()) | lexicon.Concepts(s.Page.Forms[form.Number-1].Intro)&(lexicon.Send|lexicon.Link)
		if wording.Continues(form.Submit.Label()) && !asks.Any(lexicon.Send|lexicon.Link|lexicon.Again) && !lexicon.Concepts(form.Identity[0].Heading).Has(lexicon.Forgot) {
			return &form
		}
	}
	return nil
}

// landing returns the press of the one button that goes on, on a page that has nothing to fill in. It may return nil.
func (g *rules) landing(s runner.Situation) (move *plan.Move) {
	if s.Submits > 0 && g.change.CodeLength == 0 || saysMailSent(s.Page.Texts).Kind == lexicon.Sent && g.change.CodeLength == 0 && s.Patience < match.Spent {
		return nil
	}
	for i := range s.Page.Elements {
		el := &s.Page.Elements[i]
		outside := el.Layer != 0 && !s.Page.Layers[el.Layer-1].Dialog || slices.Contains([]string{"header", "nav", "footer", "aside"}, el.Landmark)
		// A link that leads to the form for a request would start it all again.
		startsOver := el.Role == "link" && (lexicon.Concepts(el.Label()).Has(lexicon.Forgot) || site.Place(el.Href) == g.change.RequestPlace)
		if !el.IsPressable() || el.Disabled || outside || startsOver || s.Page.HasOpenField(el.Form) || !wording.Continues(el.Label()) || s.Tried[overlay.Key(s.Page, el)] {
			continue
		}
		if move != nil {
			return nil
		}
		move = &plan.Move{Method: script.Click, Element: el, Commit: true, Instruction: fmt.Sprintf("Click %q", el.Label())}
	}
	return move
}

func saysMailSent(texts []snapshot.Text) lexicon.Reading {
	return lexicon.Read(account.Statements(texts)...)
}

// Next implements runner.Guide.
func (g *rules) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	if g.sent || s.Patience == match.Early {
		return runner.Proposal{}, nil
	}
	if planned, stop := g.plan(s); g.seeker != nil && (planned == nil && stop == nil || !s.OnSite) {
		return g.seeker.next(s), nil
	}
	if !s.OnSite {
		return g.onceSpent(s, driver.Foreign(s.Page.URL())), nil
	}
	statements := account.Statements(s.Page.Texts)
	if refusal := account.FirstThat(statements, wording.LinkRefused); refusal != "" && g.seeker == nil && Find(s.Page) == nil && (g.typedCode || CodeForm(s.Page) == nil) {
		return runner.End(linkRefused(refusal)), nil
	}
	switch planned, stop := g.plan(s); {
	case stop != nil:
		return runner.End(stop), nil
	case planned != nil:
		return account.Follow(s, planned), nil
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
	g.typedCode = g.typedCode || strings.HasPrefix(a.Step.Argument(), "__CODE_")
	g.typed = g.typed || a.Step.Argument() == New
	if k := g.seeker; k != nil {
		k.moved, k.confirmed = true, k.confirmed || a.Step.Commit
	}
	if submitted {
		g.codeUsed, g.sent = g.typedCode, g.typed
	}
}
