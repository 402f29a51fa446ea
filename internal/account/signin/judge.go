package signin

import (
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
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
	offered, newForm := progress.OffersSignIn(page), change.Find(page) != nil && change.Find(before) == nil
	accepted := func(answer Answer, sign string) (Answer, report.Verdict) {
		return answer, report.Verdict{Outcome: report.Success, Evidence: sign}
	}
	shown, hidden := signsOut(page)
	wasShown, wasHidden := signsOut(before)
	atForm := form != nil && !newForm && len(plan.PasswordFields(page, form.Number)) > 0
	asksCode := !atForm && change.CodeForm(page) != nil && change.CodeForm(before) == nil
	switch {
	case !reply.Sent || atForm:
	case refusal == "" && newForm && (!shown && !hidden || slices.ContainsFunc(fresh, wording.MustChange)):
		return accepted(MustChange, changeAsked)
	case refusal == "" && asksCode && !s.Answer.BroughtChallenge(page):
		return accepted(SecondFactor, codeAsked)
	case shown && !wasShown, hidden && !wasHidden && !offered && refusal == "":
		return accepted(SignedIn, signOutShown)
	case refusal == "" && trouble.Outcome == "" && slices.ContainsFunc(fresh, wording.SecondFactor) && len(page.Elements) < fewControls:
		return accepted(SecondFactor, codeAsked)
	}
	refused := report.Verdict{Outcome: report.Failed, Code: report.SignInRefused, Reason: "the site refused the sign-in", Evidence: refusal, Tentative: !reply.Sent}
	switch blocked := account.FirstThat(fresh, wording.SignInBlocked); {
	case slices.Contains([]report.ReasonCode{report.Challenge, report.ServerError, report.NetworkError}, trouble.Code) && refusal == "":
		return Unknown, trouble
	case refusal != "" && (offered || reply.Status >= 400 || len(page.Elements) < fewestControls):
		return Refused, refused
	case trouble.Code == report.TooManyRequests && (offered || reply.Status == 429):
		return Unknown, trouble
	case blocked != "" && (offered || len(page.Elements) < fewestControls):
		return Unknown, report.Verdict{Outcome: report.RateLimited, Code: report.TooManyRequests, Reason: "the site takes no sign-in for this account just now", Evidence: blocked}
	case !s.Steady && s.Patience < match.Spent || !reply.Sent:
	case atForm && trouble.Outcome != "":
		refused.Evidence = trouble.Evidence
		return Refused, refused
	case !offered && (len(page.Elements) >= fewestControls || progress.Tried(page.URL()) || account.PathOf(page.URL()) == "/") &&
		classify.Holds(page) == classify.NotHolding && !classify.OutOfOrder(page) && !isErrorPage(s):
		return accepted(SignedIn, formLeft)
	}
	return Unknown, report.Verdict{}
}

const (
	// A page that only says no has a link back, and perhaps one for help.
	fewestControls = 3
	// A prompt for a second factor has few controls. A signed-in page that advertises one has more.
	fewControls = 12
)

func isErrorPage(s runner.Situation) bool { return s.Page.Frames[0].Status >= 400 }

// signsOut reports whether the page has a control that signs out, on show and in a closed menu.
func signsOut(page *snapshot.Snapshot) (shown, hidden bool) {
	shown = slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.IsPressable() && account.SignsOut(el.Label(), el.Href) })
	return shown, slices.ContainsFunc(page.HiddenLinks, func(link snapshot.Link) bool { return account.SignsOut(link.Text, link.Href) })
}
