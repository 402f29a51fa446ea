package change

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A judge reads the answer to the new password, and to the pages before it. Its success is only the site's word.
type judge struct {
	rules *rules
	// refusals are the sentences with which the site has turned passwords down.
	refusals []string
}

func (j *judge) Judge(s runner.Situation) runner.Judgement {
	fresh, trouble := account.Statements(s.Answer.Fresh), account.Trouble(s)
	switch trouble.Code {
	case report.Challenge, report.TooManyRequests, report.ServerError, report.NetworkError:
		return runner.Judgement{Verdict: trouble}
	}
	if s.Answer.Reply.Pending || !s.Ready {
		return runner.Judgement{}
	}
	if j.rules.sent || s.Answer.ByPerson && j.rules.typed {
		return runner.Judgement{Verdict: j.afterPassword(s, fresh, trouble)}
	}
	if j.rules.seeker != nil || Find(s.Page) != nil {
		return runner.Judgement{}
	}
	if refusal := account.FirstThat(fresh, wording.LinkRefused); refusal != "" {
		return runner.Judgement{Verdict: *linkRefused(refusal)}
	}
	if said := saysMailSent(s.Answer.Fresh); said.Kind == lexicon.Sent && !said.Announced && s.Answer.Reply.Sent {
		return runner.Judgement{Verdict: report.Verdict{Outcome: report.Success, Evidence: said.Sentence, Next: report.OpenLink, Tentative: true}}
	}
	return runner.Judgement{}
}

func (j *judge) afterPassword(s runner.Situation, fresh []string, trouble report.Verdict) report.Verdict {
	reply, hasForm := s.Answer.Reply, j.rules.change.find(s.Page) != nil
	if words := account.FirstThat(fresh, wording.PasswordChanged); words != "" && reply.Sent {
		return report.Verdict{Outcome: report.Success, Evidence: words}
	}
	if words := account.FirstThat(fresh, wording.LinkRefused); words != "" && !j.rules.change.SignedIn {
		return *linkRefused(words)
	}
	refusal := slices.DeleteFunc(slices.Clone(fresh), func(text string) bool { return !wording.PasswordRefused(text) })
	// The same words as last time are not fresh. In the same document they may only be left over.
	if again := account.FirstThat(account.Statements(s.Page.Texts), func(text string) bool { return slices.Contains(j.refusals, text) }); again != "" && s.Steady && hasForm &&
		(reply.Status >= 400 || s.Answer.Control.Document != s.Page.Frames[0].Document && s.Page.ByRef(s.Answer.Control) == nil) {
		refusal = append(refusal, again)
	}
	alerted := slices.ContainsFunc(s.Answer.Fresh, func(text snapshot.Text) bool { return text.Live == "alert" && slices.Contains(refusal, text.Text) })
	// A page that lists rules after it has moved on has not refused anything.
	if len(refusal) > 0 && (hasForm || reply.Status >= 400 || trouble.Outcome != "" || alerted) {
		j.refusals = append(j.refusals, refusal...)
		return report.Verdict{
			Outcome: report.Failed, Code: report.PasswordRefused, Reason: "the site did not take the new password",
			Evidence: strings.Join(slices.Compact(refusal), " "), Tentative: !reply.Sent,
		}
	}
	if j.rules.dialog(s) != nil {
		return report.Verdict{}
	}
	// A page of settings keeps its form, and may speak only of the profile.
	if (!hasForm || j.rules.seeker != nil) && reply.Sent && s.Page.Frames[0].Status < 400 && (s.Steady || s.Patience == match.Spent) {
		return report.Verdict{Outcome: report.Success}
	}
	return report.Verdict{}
}
