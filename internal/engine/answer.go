package engine

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// hearAnswer reads the page after a submit. A refusal comes first, then a
// confirmation, then a further step. What only sounds like a confirmation comes last.
func (r *run) hearAnswer(ctx context.Context, v *view) (*move, error) {
	verdict, err := r.read(v)
	if err != nil {
		return nil, err
	}
	a := r.answer
	confirmed := verdict.Outcome == report.Success || verdict.Code == report.CodeWanted
	r.progress.Announced, r.progress.Told = verdict.Announced, confirmed && !verdict.Announced
	stepsLeft := !r.job.resets() && len(r.guide.remaining()) > 0
	switch {
	case a.reply.Pending || !v.ready:
		if v.patience == plan.Spent || verdict.Code == report.NetworkError {
			return nil, r.noVerdict(verdict)
		}
		return nil, nil
	case confirmed && stepsLeft:
		verdict = classify.Verdict{}
	case stepsLeft && !a.final && a.reply.Status < 400 && verdict.Outcome == report.Failed && v.patience < plan.Spent:
		// The page after a sign-in may well list failed things. It has refused only if the next step is not on it.
		verdict = classify.Verdict{}
	case confirmed && r.progress.SigningIn() && r.job.resets() && !r.progress.Hints.Magic:
		// Whatever the first page of a sign-in has mailed, it was no reset.
		verdict = classify.Verdict{}
	case verdict.Outcome != "" && !verdict.Tentative && (!confirmed || !a.eager || v.patience > plan.Early):
		return nil, &ending{Verdict: verdict}
	}

	if verdict.Outcome == "" && classify.Widget(v.page, 0) && !classify.Widget(a.page(), 0) || r.held != nil && classify.Widget(v.page, 0) {
		return nil, r.hold(v, false)
	} else if r.held != nil {
		r.takeBack()
		return nil, errAgain
	}
	if verdict.Outcome == "" || confirmed || stepsLeft && verdict.Code == report.NoVerdict {
		if m, err := r.propose(ctx, v); m != nil || err != nil {
			return m, err
		}
	}
	switch {
	case verdict.Outcome != "" && v.patience > plan.Early && (a.reply.Sent || v.patience == plan.Spent):
		return nil, &ending{Verdict: verdict}
	case v.patience < plan.Spent:
		return nil, nil
	case r.progress.AtPassword(v.page) && r.job.resets():
		return nil, stop(report.NoForm, report.FormNotFound, "the sign-in asks for the password, and offers no way to reset it")
	}
	return nil, r.noVerdict(verdict)
}

func (a *answer) page() *snapshot.Snapshot {
	if a.before == nil {
		return &snapshot.Snapshot{}
	}
	return a.before
}

// read adds a view to the answer, and classifies all of it so far.
func (r *run) read(v *view) (classify.Verdict, error) {
	a := r.answer
	caused := r.caused(v.activity.Requests, a.requests)
	for _, request := range v.activity.Requests[a.requests:] {
		if request.Refused != nil && request.Kind == tab.Document && (request.Top || request.Body != "") {
			return classify.Verdict{}, refusal(request.Refused)
		}
	}
	a.reply = replyOf(caused)
	r.progress.Silent = !a.reply.Sent

	// Another party's frame does not speak for the site.
	texts := slices.DeleteFunc(slices.Clone(v.page.Texts), func(text snapshot.Text) bool {
		return text.Frame != 0 && !r.hosts.allows(v.page.Frames[text.Frame].URL) && v.page.Frames[text.Frame].Status != 0
	})
	texts = append(r.mask.Texts(v.heard.Texts), texts...)
	// A button that turns into "Sent!" speaks for the site too.
	if pressed := v.page.ByRef(a.control); pressed != nil {
		for i := range texts {
			texts[i].Control = texts[i].Control && texts[i].Text != pressed.Text
		}
	}
	fresh := r.seen.Fresh(texts)
	a.fresh = append(a.fresh, fresh...)
	question := classify.Answer{Fresh: a.fresh, Reply: a.reply, Reset: r.job.resets(), Patterns: r.patterns()}
	// A prompt answer is in before the first look, so the order in which the two were heard counts too.
	spokeFirst := a.reply.Pending || !v.heard.Since.IsZero() &&
		slices.ContainsFunc(caused, func(request *tab.Request) bool { return v.heard.Since.Before(request.Answered) })
	if len(fresh) > 0 && (spokeFirst || !a.reply.Sent) {
		early := question
		early.Reply = classify.Reply{Sent: true}
		// Between two documents, what is heard is the last word of the old one.
		samePage := v.page.Frames[0].Document == a.control.Document || v.page.Frames[0].Document == 0
		a.eager = a.eager || samePage && (spokeFirst || r.job.resets()) && classify.Read(early).Outcome == report.Success
	}
	question.FormGone = v.ready && v.page.ByRef(a.control) == nil
	for i := range v.page.Elements {
		if el := &v.page.Elements[i]; el.Invalid && el.Value != "" {
			was := a.page().ByRef(el.Ref)
			question.FieldInvalid = question.FieldInvalid || was == nil || !was.Invalid
		}
	}
	if r.job.resets() && len(a.fresh) > 0 {
		question.CodeField = asksForCode(v.page) && !asksForCode(a.page())
	}
	return classify.Read(question), nil
}

// patterns returns the phrases that a person has named as the site's confirmation.
func (r *run) patterns() []string {
	if !r.job.resets() {
		return r.book.SuccessPatterns
	}
	patterns := r.notes.SuccessIndicators
	if r.book != nil {
		patterns = slices.Concat(patterns, r.book.SuccessPatterns)
	}
	if r.script != nil {
		patterns = slices.Concat(patterns, r.script.SuccessPatterns)
	}
	return patterns
}

func asksForCode(page *snapshot.Snapshot) bool {
	return slices.ContainsFunc(forms.All(page, forms.Hints{}), func(form forms.Form) bool { return form.Code != nil })
}

// noVerdict is the ending of a submit that nothing confirmed, or the last doubtful verdict if there was one.
func (r *run) noVerdict(doubtful classify.Verdict) *ending {
	switch {
	case doubtful.Outcome != "" && doubtful.Outcome != report.Success:
		return &ending{Verdict: doubtful}
	case r.answer != nil && r.answer.reply.Pending:
		return stop(report.Unconfirmed, report.NetworkError, "the request got no answer in time")
	case r.answer != nil && !r.answer.reply.Sent:
		return stop(report.Unconfirmed, report.NothingSent, "the page showed no answer, and no request was seen to leave it")
	}
	end := stop(report.Unconfirmed, report.NoVerdict, "the site did not say that it worked")
	if r.answer != nil {
		if i := slices.IndexFunc(r.answer.fresh, func(text snapshot.Text) bool { return !text.Control }); i >= 0 {
			end.Evidence = r.answer.fresh[i].Text
		}
	}
	return end
}
