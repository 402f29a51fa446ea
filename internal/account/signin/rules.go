package signin

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// rules are the guide of a sign-in, the rules for its script's steps, and its policy.
type rules struct {
	runner.Idle
	account.Policy
	run *engine.Run
	// starts are the pages to begin from, and lost is set when the next move is to the first of them.
	starts         []string
	lost, guessing bool
	// typed is set once the password is in its field, and sent once that is submitted.
	typed, sent bool
	// host is that of the page which got the password.
	host string
}

func newRules(r *engine.Run) *rules {
	g := &rules{Policy: account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes), run: r, starts: []string{r.Job.Site.Entry}, lost: true}
	g.Progress.Named, g.Progress.Hints.Magic = "", false
	// A path that is guessed may be another tenant's, for which the password was not saved.
	if len(site.Names(r.Job.Site.Entry)) == 0 {
		entry, _ := url.Parse(r.Job.Site.Entry)
		for _, path := range plan.CommonPaths() {
			if path == "/" || lexicon.Concepts(path).Has(lexicon.SignIn) {
				g.starts = append(g.starts, entry.Scheme+"://"+entry.Host+path)
			}
		}
	}
	return g
}

// A way to a sign-in that is longer than this is going round in circles.
const mostActions = 25

// plan returns the next move in a sign-in form, or nil.
func (g *rules) plan(s runner.Situation) *plan.Move {
	form := g.Progress.SignInForm(s.Page)
	if form == nil || g.sent {
		return nil
	}
	var entries []plan.Entry
	filled, passwords := s.Fills.Fields(s.Page), plan.PasswordFields(s.Page, form.Number)
	for _, field := range form.Identity {
		// A second page may show the name that the first was given.
		if kept := s.Submits > 0 && field.Value != "" && !slices.Contains(filled, field); !kept && !field.Disabled && (!field.ReadOnly || field.Value == "") {
			entries = append(entries, plan.Entry{Field: field, Placeholder: g.NameFor(field)})
		}
	}
	switch {
	case len(passwords) == 0 && s.Submits > 0:
		return nil
	case len(passwords) == 0:
	case len(entries) == 0 && s.Submits == 0:
		return nil // a password alone is not known to be this account's
	default:
		entries = append(entries, plan.Entry{Field: passwords[0], Placeholder: change.Current})
	}
	return g.Progress.Fill(s.Page, form, entries, filled)
}

// Ahead implements runner.Guide.
func (g *rules) Ahead(runner.Situation) (*runner.Move, runner.Look) {
	for g.lost && len(g.starts) > 0 {
		start := g.run.Mask.URL(g.starts[0])
		g.guessing = g.starts[0] != g.run.Job.Site.Entry
		if g.starts = g.starts[1:]; !g.Progress.Tried(start) {
			return &runner.Move{Action: driver.Action{Step: script.Visit(start)}, StartsOver: true, Guess: g.guessing}, runner.Look{}
		}
	}
	return nil, runner.Look{}
}

// Next implements runner.Guide.
func (g *rules) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	switch {
	case g.lost:
		return runner.End(notFound()), nil
	case g.sent || s.Patience == match.Early:
		return runner.Proposal{}, nil
	case !s.OnSite:
		return runner.End(driver.Foreign(s.Page.URL())), nil
	}
	planned := g.plan(s)
	if planned == nil && s.Actions < mostActions {
		planned = g.Progress.TowardsSignIn(s.Page, s.Patience)
		// After the first page, only a choice of the password leads on.
		if planned != nil && s.Submits > 0 && (planned.Element == nil || !lexicon.Concepts(planned.Element.Label()).Has(lexicon.Password)) {
			planned = nil
		}
	}
	switch {
	case planned != nil:
		return account.Follow(s, planned), nil
	case s.Patience < match.Spent || s.Answer != nil:
		return runner.Proposal{}, nil
	case s.Submits > 0 || s.Trouble != nil && s.Steps <= 1 && !g.guessing:
		return runner.End(cmp.Or(s.Trouble, notFound())), nil
	}
	g.lost = true
	return runner.Proposal{Kind: runner.LookAgain, DeadEnd: true}, nil
}

func notFound() *report.Verdict {
	return report.Stop(report.NoForm, report.FormNotFound, "no sign-in form that takes a password was found")
}

// Objection implements guide.Rules.
func (g *rules) Objection(s runner.Situation, step *script.Step, el *snapshot.Element, by match.Source) string {
	switch lead := g.Progress.LeadOf(s.Page, el); {
	case step.Optional:
	case step.Commit || el.IsField():
		return account.Objection(step, el, g.plan(s))
	case lead == plan.Forgot, lead == plan.NoLead && by != match.ByFingerprint:
		return fmt.Sprintf("%s does not lead to the sign-in", el)
	}
	return ""
}

// SeesWay implements guide.Rules.
func (g *rules) SeesWay(s runner.Situation) bool { return g.plan(s) != nil }

// TakesOver implements guide.Rules.
func (g *rules) TakesOver(context.Context, runner.Situation) bool { return !g.sent }

// Unfinished implements guide.Rules.
func (g *rules) Unfinished(s runner.Situation) bool { return g.plan(s) != nil }

// Purpose implements driver.Policy. It keeps the second page of a sign-in apart from the first.
func (g *rules) Purpose(*snapshot.Snapshot, *snapshot.Element) string { return fmt.Sprint(g.typed) }

// Check implements driver.Policy.
func (g *rules) Check(v *driver.View, _ driver.History, a *driver.Action, submits bool) *report.Verdict {
	switch {
	case a.Element == nil:
		return nil
	case submits && g.sent:
		return report.Stop(report.Unconfirmed, report.NoVerdict, "the sign-in is not sent twice")
	case g.typed || a.Step.Argument() == change.Current:
		return account.Unencrypted(g.run.Job.Site.Entry, v.Page, a.Element)
	}
	return nil
}

// Did implements driver.Policy.
func (g *rules) Did(page *snapshot.Snapshot, a *driver.Action, submitted bool) {
	g.Policy.Did(page, a, submitted)
	if g.lost = false; a.Step.Argument() == change.Current {
		g.typed, g.host = true, site.KeyOf(page.Frames[a.Element.Frame].URL)
	}
	g.sent = g.sent || submitted && g.typed
}
