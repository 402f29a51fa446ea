package runner

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A loop is one guide's turn.
type loop struct {
	*Runner
	guide Guide
	// view is the last look, even if it showed no document.
	view    *driver.View
	ending  Ending
	pause   pause
	checked *Checks
	// visit is the move to a URL that has not been reported yet, and visitStatus its error status.
	visit       *Move
	visitStatus int
}

// pause is what the loop remembers from one action to the next.
type pause struct {
	// stalled is set while the network is what is waited for.
	stalled, announced bool
	// needsFullSnapshot is set once a brief look has not been enough.
	needsFullSnapshot bool
	// mustStand is set once a confirmation could not end the flow at once.
	mustStand bool
	refusals  int
	// held is the move that waits for a challenge, if any.
	held *Move
}

func (l *loop) situation() Situation {
	return Situation{
		View: l.view, History: l.Driver.History(), Camera: l.Driver.Camera(), Purpose: l.Purpose,
		Steps: len(l.Trail.Entries), StepsLeft: len(l.guide.Remaining()), Tried: l.tried, Trouble: l.trouble, Checked: l.checked,
	}
}

func (l *loop) end(verdict *report.Verdict) State {
	// A challenge or a form that wants more shows that the page exists.
	l.reportVisit(verdict != nil && slices.Contains([]report.Outcome{report.Success, report.Ready, report.Captcha, report.NeedsInput}, verdict.Outcome))
	l.ending.Verdict = verdict
	return Ended
}

// lacksStep reports whether the turn has ended on a page that arrived and did not offer the next step.
func (l *loop) lacksStep() bool {
	blank := l.ending.Outcome == report.Unreachable && l.view != nil && l.view.Ready && len(l.view.Page.Elements)+len(l.view.Page.Texts) == 0
	return blank || l.ending.Code.FaultOfScript() || l.ending.Code == report.ElementNotFound
}

// explain also says what the time ran out on.
func (l *loop) explain(ctx context.Context, err error) *report.Verdict {
	verdict := Explain(ctx, err, l.Driver.Mask())
	if verdict.Code == report.Timeout && l.Driver.Held() != nil {
		return driver.Challenged()
	} else if verdict.Code == report.Timeout && l.pause.stalled {
		verdict.Outcome = report.Unreachable
		if l.view != nil && l.view.HasAnswered() {
			verdict.Reason = "the site answered, but the run's time was up before all of its page had come"
		}
	}
	return verdict
}

func (l *loop) look(ctx context.Context) (State, error) {
	move, look := l.guide.Ahead(l.situation())
	if move != nil {
		return l.take(move), nil
	}
	if look.Detail.Abridges() && (l.Debugger != nil || l.pause.needsFullSnapshot) {
		look.Detail = snapshot.Full
	}
	v, err := l.Driver.Look(ctx, look)
	if err != nil {
		return Ended, err
	}
	l.view, l.pause.stalled = v, v.Stalled
	l.noteVisit(v)
	answer := l.Driver.History().Answer
	if answer != nil && answer.ByPerson {
		l.followPerson(l.Driver.History())
	}
	switch {
	case v.Heard.Declined != "":
		verdict := report.Stop(report.Failed, report.DialogDeclined, "the page asked a question that does not fit the flow, and was told no")
		verdict.Evidence = v.Heard.Declined
		return l.end(verdict), nil
	case answer != nil:
		return Judging, nil
	}
	return Guiding, nil
}

func (l *loop) askGuide(ctx context.Context) (State, error) {
	v, document := l.view, driver.Document(l.view.Activity.Requests)
	if firewall := driver.BehindFirewall(v.Page, document); v.Ready && (firewall || classify.Holds(v.Page) == classify.Checking) {
		return l.hold(firewall), nil
	} else if hold := l.Driver.Held(); v.Ready && hold != nil && hold.WholePage {
		return l.resume(), nil
	}
	if failure := l.Driver.LoadFailure(v); failure != nil {
		return l.follow(ctx, l.guide.Failed(l.situation(), failure)), nil
	}
	if !v.Ready {
		return Waiting, nil
	}
	if again := l.Driver.LostClick(v); again != nil {
		return l.take(&Move{Action: *again}), nil
	}
	if v.Patience == match.Spent {
		l.trouble = cmp.Or(l.Driver.Trouble(v), l.trouble)
		if l.trouble == nil && len(l.Trail.Entries) <= 1 {
			l.trouble = driver.StatusFailure(document)
		}
	}
	proposal, err := l.guide.Next(ctx, l.situation())
	if stuck := proposal.Kind == Wait || proposal.Kind == Stop; stuck && err == nil && v.Patience > match.Early && l.Driver.OpenShadowRoots(ctx, v) {
		return Looking, nil
	}
	return l.follow(ctx, proposal), err
}

// judge reads the page after a submit. A refusal comes first, then a confirmation,
// then a further step. What only sounds like a confirmation comes last.
func (l *loop) judge(ctx context.Context) (State, error) {
	s := l.situation()
	if s.Answer.Blocked != nil {
		return l.end(s.Answer.Blocked), nil
	}
	j := l.Judge.Judge(s)
	switch {
	case s.Answer.Reply.Pending || !s.Ready:
		if s.Patience == match.Spent || j.Code == report.NetworkError {
			return l.end(s.Answer.Unconfirmed(j.Verdict)), nil
		}
		return Waiting, nil
	case j.Outcome != "" && !j.Tentative && (!j.Premature || s.Patience > match.Early):
		return l.conclude(s, j), nil
	case j.Outcome == "" && s.Answer.BroughtChallenge(s.Page), l.Driver.Held() != nil && classify.Widget(s.Page, 0):
		return l.hold(false), nil
	case l.Driver.Held() != nil:
		return l.resume(), nil
	}
	if j.Outcome == "" || j.Confirmed() || j.StepsGoOn {
		if proposal, err := l.guide.Next(ctx, s); proposal.Kind != Wait || err != nil {
			return l.follow(ctx, proposal), err
		}
	}
	switch {
	case j.Outcome != "" && s.Patience > match.Early && (s.Answer.Reply.Sent || s.Patience == match.Spent):
		return l.conclude(s, j), nil
	case s.Patience < match.Spent:
		return Waiting, nil
	}
	return l.end(cmp.Or(s.Answer.Suspect, j.Otherwise, s.Answer.Unconfirmed(j.Verdict))), nil
}

// conclude ends with the judge's verdict. A success must first stand until the page is steady,
// unless it is the very answer that was learned, and the page has nothing more to hear from its site.
func (l *loop) conclude(s Situation, j Judgement) State {
	if j.Outcome == report.Success && s.Patience < match.Spent {
		known := l.KnownAnswer == script.AnswerDigest(j.Answer()) && !j.Premature && !s.SiteBusy
		if l.pause.mustStand = l.pause.mustStand || !known; l.pause.mustStand && !s.Steady {
			return Waiting
		}
	}
	l.ending.Premature = j.Premature
	return l.end(cmp.Or(s.Answer.Suspect, &j.Verdict))
}

// follow does what a guide has proposed.
func (l *loop) follow(ctx context.Context, p Proposal) State {
	if p.Skipped != nil {
		l.Trail.Entries = append(l.Trail.Entries, Entry{Step: *p.Skipped, Skipped: true})
	}
	if p.RestartWait {
		l.restartWait()
	}
	if l.ending.Lost = l.ending.Lost || p.DeadEnd; p.DeadEnd && l.DeadEnd == nil && l.ending.State != Acting {
		l.DeadEnd = l.Driver.Camera().Capture(ctx)
	}
	l.pause.needsFullSnapshot = l.pause.needsFullSnapshot || p.FullSnapshot
	switch p.Kind {
	case LookAgain:
		return Looking
	case Act:
		return l.take(p.Move)
	case HandOver, Stop:
		l.ending.HandOver = p.Kind == HandOver
		return l.end(p.Verdict)
	}
	return Waiting
}

func (l *loop) restartWait() {
	l.Driver.RestartWait()
	l.pause = pause{}
}

// A wait this long is worth a line of progress.
const longWait = 1500 * time.Millisecond

func (l *loop) wait(ctx context.Context) (State, error) {
	if l.view.Waited > longWait && !l.pause.announced && (!l.pause.mustStand || l.view.SiteBusy) && l.Driver.Held() == nil {
		l.pause.announced = true
		if l.Driver.History().Answer != nil {
			l.Log.Waiting("waiting for the site's answer")
		} else {
			l.Log.Waiting("waiting for the page")
		}
	}
	return Looking, l.Driver.Wait(ctx)
}
