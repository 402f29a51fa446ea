package signin

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// WantsAppCode reports whether the page asks for the code of an authenticator app, and not for one that the site has sent.
func WantsAppCode(page *snapshot.Snapshot) bool {
	form := change.CodeForm(page)
	if form == nil {
		return false
	}
	about := lexicon.Concepts(form.Code.Label() + " " + form.Code.Heading)
	sent := lexicon.Read(account.Statements(page.Texts)...).Kind == lexicon.Sent
	return !sent && !about.Any(lexicon.Email|lexicon.Reset)
}

// GiveFactor types the code of a second factor into the run's page, and sends it once.
func GiveFactor(ctx context.Context, r *engine.Run, code string) *report.Verdict {
	change.GiveCode(r.Mask, code)
	g := &factor{Policy: account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes), length: utf8.RuneCountInString(code), entry: r.Job.Site.Entry}
	stage := engine.Stage{Key: "second-factor", Name: "Give the second factor", Learn: g, Rules: engine.Rules{
		Driver: driver.Rules{Policy: g}, Judge: g, Guide: guide.Flow{Rules: g},
	}}
	// Only a fresh context can fail to begin.
	verdict, _ := stage.Run(ctx, r)
	stage.Keep(ctx, r, verdict, nil)
	return verdict
}

// factor is the guide, the judge and the policy of a second factor.
type factor struct {
	runner.Idle
	account.Policy
	length      int
	entry       string
	typed, sent bool
}

func (g *factor) plan(s runner.Situation) *plan.Move {
	form := change.CodeForm(s.Page)
	filled := s.Fills.Fields(s.Page)
	// A page that sends the code by itself, and clears it, has refused it.
	if form == nil || g.sent || g.typed && (len(filled) == 0 || s.Fills.Lost(s.View)) {
		return nil
	}
	entries := change.CodeEntries(change.CodeFields(s.Page, form), g.length)
	if entries == nil {
		return nil
	}
	return g.Progress.Fill(s.Page, form, entries, filled)
}

// verdict is empty until the page has come to rest after the code.
func (g *factor) verdict(s runner.Situation) report.Verdict {
	switch asks := change.CodeForm(s.Page) != nil; {
	case !s.Ready || s.Patience == match.Early:
	case g.typed && !asks && !g.Progress.OffersSignIn(s.Page) && s.Page.Frames[0].Status < 400 && !slices.ContainsFunc(account.Statements(s.Page.Texts), wording.LinkRefused):
		return report.Verdict{Outcome: report.Success}
	case s.Patience == match.Spent:
		return *report.Stop(report.NeedsInput, report.SecondFactor, "the site did not take the code of the second factor")
	}
	return report.Verdict{}
}

// Judge implements runner.Judge.
func (g *factor) Judge(s runner.Situation) runner.Judgement {
	return runner.Judgement{Verdict: g.verdict(s)}
}

// Next implements runner.Guide.
func (g *factor) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	if planned := g.plan(s); planned != nil && s.Patience > match.Early {
		return account.Follow(s, planned), nil
	}
	if verdict := g.verdict(s); verdict.Outcome != "" && s.Answer == nil {
		return runner.End(&verdict), nil
	}
	return runner.Proposal{}, nil
}

// Objection implements guide.Rules.
func (g *factor) Objection(s runner.Situation, step *script.Step, el *snapshot.Element, _ match.Source) string {
	return account.Objection(step, el, g.plan(s))
}

// SeesWay implements guide.Rules.
func (g *factor) SeesWay(s runner.Situation) bool { return g.typed || g.plan(s) != nil }

// TakesOver implements guide.Rules.
func (g *factor) TakesOver(context.Context, runner.Situation) bool { return true }

// Unfinished implements guide.Rules.
func (g *factor) Unfinished(runner.Situation) bool { return !g.sent }

// Check implements driver.Policy.
func (g *factor) Check(v *driver.View, _ driver.History, a *driver.Action, _ bool) *report.Verdict {
	return account.Unencrypted(g.entry, v.Page, a.Element)
}

// Did implements driver.Policy.
func (g *factor) Did(page *snapshot.Snapshot, a *driver.Action, submitted bool) {
	g.Policy.Did(page, a, submitted)
	g.typed, g.sent = g.typed || a.Step.Method == script.Fill, g.sent || submitted
}
