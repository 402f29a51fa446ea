package signin

import (
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/runner"
)

// The signs of an accepted password. They stand in for the page's own words, which are private by then.
const (
	signOutShown = "the page offers to sign out"
	codeAsked    = "the site asks for a second factor"
	changeAsked  = "the site asks for a new password"
	// formLeft proves nothing until needsSession has held.
	formLeft = "the page that followed needs a session"
)

type judge struct {
	rules *rules
	flow  *Flow
}

func (j judge) Judge(s runner.Situation) runner.Judgement {
	trouble := account.Trouble(s)
	switch {
	case s.Answer.Reply.Pending || !s.Ready:
		return runner.Judgement{Verdict: trouble}
	case j.rules.sent || s.Answer.ByPerson && j.rules.typed:
		answer, verdict := read(s, j.rules.Progress, trouble)
		j.flow.Answer = answer
		return runner.Judgement{Verdict: verdict}
	case j.rules.plan(s) != nil:
		return runner.Judgement{}
	}
	trouble.Tentative = true
	return runner.Judgement{Verdict: trouble, StepsGoOn: true, Otherwise: notFound()}
}

// read returns what the page after a password says of it. The verdict is empty while that is not clear.
func read(s runner.Situation, progress *plan.Progress, trouble report.Verdict) (Answer, report.Verdict) {
	page, before, reply := s.Page, s.Answer.Page(), s.Answer.Reply
	fresh, form := account.Statements(s.Answer.Fresh), progress.SignInForm(page)
	refusal := account.FirstThat(fresh, wording.SignInRefused)
	blocked, offered, newForm := account.FirstThat(fresh, wording.SignInBlocked), progress.OffersSignIn(page), change.Find(page)
	accepted := func(answer Answer, sign string) (Answer, report.Verdict) {
		return answer, report.Verdict{Outcome: report.Success, Evidence: sign}
	}
	shown, hidden := account.OffersSignOut(page)
	wasShown, wasHidden := account.OffersSignOut(before)
	atForm := form != nil && (newForm == nil || newForm.Number != form.Number) && len(plan.PasswordFields(page, form.Number)) > 0
	saysNo, demandsChange := refusal != "" || blocked != "", slices.ContainsFunc(fresh, wording.MustChange)
	asksCode := change.CodeForm(page) != nil && change.CodeForm(before) == nil && !s.Answer.BroughtChallenge(page)
	switch {
	case !reply.Sent || atForm:
	// After a refusal, a site may offer its form for new accounts.
	case !saysNo && newForm != nil && change.Find(before) == nil && (demandsChange || !shown && !hidden && newForm.Purpose != forms.SignUp && reply.Status < 400):
		return accepted(MustChange, changeAsked)
	case !saysNo && (asksCode || trouble.Outcome == "" && change.AsksForFactor(page)):
		return accepted(SecondFactor, codeAsked)
	case shown && !wasShown, hidden && !wasHidden && !offered && !saysNo:
		return accepted(SignedIn, signOutShown)
	}
	refused := report.Verdict{Outcome: report.Failed, Code: report.SignInRefused, Reason: "the site refused the sign-in", Evidence: refusal, Tentative: !reply.Sent}
	switch stopped := offered || reply.Status >= 400 || len(page.Elements) < fewestControls || asksCode; {
	case blocked != "" && stopped:
		return Unknown, report.Verdict{Outcome: report.RateLimited, Code: report.TooManyRequests, Reason: "the site takes no sign-in for this account just now", Evidence: blocked}
	case slices.Contains([]report.ReasonCode{report.Challenge, report.ServerError, report.NetworkError}, trouble.Code) && refusal == "":
		return Unknown, trouble
	case refusal != "" && stopped:
		return Refused, refused
	case trouble.Code == report.TooManyRequests && stopped:
		return Unknown, trouble
	case !s.Steady && s.Patience < match.Spent || !reply.Sent:
	case atForm && trouble.Outcome != "":
		refused.Evidence = trouble.Evidence
		return Refused, refused
	case offered || reply.Status >= 400 || trouble.Outcome != "" || classify.Holds(page) != classify.NotHolding || classify.OutOfOrder(page):
	case len(page.Elements) >= fewestControls || progress.Tried(page.URL()) || account.PathOf(page.URL()) == "/":
		return accepted(SignedIn, formLeft)
	}
	return Unknown, report.Verdict{}
}

// A page that only says no has a link back, and perhaps one for help.
const fewestControls = 3
