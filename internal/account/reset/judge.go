package reset

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A judge reads whether the site has sent its mail.
type judge struct {
	run      *engine.Run
	progress *plan.Progress
}

func (j judge) Judge(s runner.Situation) runner.Judgement {
	a, progress := s.Answer, j.progress
	codeField := len(a.Fresh) > 0 && HasNewCodeField(a.Page(), s.Page)
	judgement := runner.Read(a.Facts(s.View, patterns(j.run)), max(a.BeforeReply, a.BeforeRequest), confirmation(codeField))
	// A link counts as the way on only while the page that asks for the code still speaks of it.
	shown := func(text snapshot.Text) bool { return strings.Contains(text.Text, judgement.Evidence) }
	if codeField && judgement.Outcome == report.Success && !slices.ContainsFunc(s.Page.Texts, shown) {
		judgement.Verdict = confirmation(true)(classify.Answer{}, classify.Said{})
	}
	progress.Silent, progress.Announced, progress.Told = !a.Reply.Sent, judgement.Announced, judgement.Confirmed() && !judgement.Announced
	if judgement.Confirmed() && progress.SigningIn() && !progress.Hints.Magic {
		// Whatever the first page of a sign-in has mailed, it was no reset.
		judgement = runner.Judgement{}
	}
	judgement.Tentative = judgement.Tentative && !j.endsAsLearned(s, judgement.Verdict)
	if progress.AtPassword(s.Page) {
		judgement.Otherwise = report.Stop(report.NoForm, report.FormNotFound, "the sign-in asks for the password, and offers no way to reset it")
	}
	return judgement
}

// endsAsLearned reports whether words such as "you will receive a mail", which could also stand above a further step,
// are those that have ended the flow before, and have come with a new page that has no such step.
func (j judge) endsAsLearned(s runner.Situation, verdict report.Verdict) bool {
	if verdict.Outcome != report.Success || verdict.Announced || verdict.Next == report.EnterCode || s.StepsLeft > 0 || j.run.Page == nil {
		return false
	}
	newPage := s.Ready && !s.Busy && !s.Page.Abridged() && s.Page.Frames[0].Document != s.Answer.Control.Document
	return newPage && j.run.Page.KnownAnswer == script.AnswerDigest(verdict.Answer()) && j.progress.Next(s.Page, match.Calm) == nil
}

// patterns returns the phrases that a person has named as the site's confirmation.
func patterns(r *engine.Run) []string {
	patterns := r.Notes.SuccessIndicators
	if r.Playbook != nil {
		patterns = slices.Concat(patterns, r.Playbook.SuccessPatterns)
	}
	if r.Script != nil {
		patterns = slices.Concat(patterns, r.Script.SuccessPatterns)
	}
	return patterns
}

// HasNewCodeField reports whether a field for a one-time code has appeared between two snapshots.
func HasNewCodeField(before, after *snapshot.Snapshot) bool {
	has := func(page *snapshot.Snapshot) bool {
		return slices.ContainsFunc(forms.All(page, forms.Hints{}), func(form forms.Form) bool { return form.Code != nil })
	}
	return has(after) && !has(before)
}

// Read returns the verdict on the answer to a request for a reset.
func Read(a classify.Answer, newCodeField bool) report.Verdict {
	return classify.Read(a, confirmation(newCodeField))
}

func confirmation(codeField bool) func(classify.Answer, classify.Said) report.Verdict {
	return func(a classify.Answer, said classify.Said) report.Verdict {
		v := mailSent(a, said, codeField)
		if codeField && v.Next != report.UseNewPassword && !lexicon.Concepts(v.Evidence).Has(lexicon.Link) {
			return report.Verdict{
				Outcome: report.NeedsInput, Code: report.CodeWanted, Evidence: v.Evidence, Next: report.EnterCode,
				Reason: "the site wants a code typed into the open page",
			}
		}
		return v
	}
}

func mailSent(a classify.Answer, said classify.Said, codeField bool) report.Verdict {
	v := report.Verdict{Outcome: report.Success, Next: said.Next(), Conditional: said.Conditional}
	// The field for the code may be about to appear.
	v.Tentative = v.Next == report.EnterCode
	switch {
	case !a.Reply.Sent:
		// A page can claim what it likes, but no mail is sent without a request.
	case said.Pattern != "":
		v.Evidence = said.Pattern
	case said.ByPhone && !codeField && !said.NewPassword:
		return report.Verdict{
			Outcome: report.Unconfirmed, Code: report.NoVerdict, Evidence: said.Sentence, Tentative: true,
			Reason: "the site speaks of a text message, and of no mail",
		}
	case said.Kind == lexicon.Sent:
		v.Evidence, v.Tentative, v.Announced = said.Sentence, v.Tentative || said.Promised, said.Announced
		return v
	case a.FormGone:
		v.Evidence, v.Tentative = classify.MarkedAsSuccess(said.Texts), true
	}
	if v.Evidence == "" {
		return report.Verdict{}
	}
	return v
}
