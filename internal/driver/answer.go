package driver

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An Answer is all that has come since a submit. A judge turns it into a verdict.
type Answer struct {
	// FirstRequest counts the requests from before the submit.
	FirstRequest int
	// Before is the page that it was made on, and Control what was pressed. Neither is set for a URL.
	Before  *snapshot.Snapshot
	Control snapshot.Ref
	// Final is set if later steps do not end the wait for it, and ByPerson if a person made the submit.
	Final, ByPerson bool

	// Fresh is the text that was nowhere in the flow before.
	Fresh []snapshot.Text
	// BeforeReply counts the texts of Fresh that the page showed before its server had answered,
	// and BeforeRequest those before any request had left. The page may yet take them back.
	BeforeReply, BeforeRequest int
	Reply                      classify.Reply
	// Wrote is set if one of the submit's own requests may have changed something.
	Wrote bool
	// Blocked is set once a guard has kept the submit's request from being sent.
	Blocked *report.Verdict
	// Suspect is set while a script's or a frame's request was blocked and none that could be the submit's own has left. It then outranks any verdict.
	Suspect *report.Verdict
}

// Page returns Before, or an empty page.
func (a *Answer) Page() *snapshot.Snapshot { return cmp.Or(a.Before, &snapshot.Snapshot{}) }

// Update adds a view to the answer, and its texts to those seen.
func (a *Answer) Update(v *View, seen *classify.Seen, hosts *Hosts) {
	// needed is set if a blocked request may well have been the commit.
	a.Suspect = nil
	needed := false
	for _, request := range v.Activity.Requests[a.FirstRequest:] {
		switch {
		case request.Refused == nil:
		case request.Top:
			a.Blocked = Blocked(request.Refused)
			return
		case request.Kind == tab.Data, request.Kind == tab.Document && request.Body != "":
			a.Suspect = cmp.Or(a.Suspect, Blocked(request.Refused))
			needed = needed || request.Kind == tab.Data && tab.Writes(request.Method) && !isTracking(tab.Outgoing{Kind: request.Kind, Method: request.Method, URL: request.URL})
		}
	}
	requests := caused(v.Activity.Requests, a.FirstRequest, hosts)
	a.Reply = replyOf(requests, hosts)
	a.Wrote = slices.ContainsFunc(requests, func(r *tab.Request) bool { return r.Kind == tab.Message || tab.Writes(r.Method) })
	if slices.ContainsFunc(requests, func(r *tab.Request) bool {
		return len(hosts.mask.SecretsIn(r.URL, r.Body)) > 0 || !needed && (r.Top || r.URL == "" && !isHeartbeat(r) || tab.Writes(r.Method) && hosts.Allows(r.URL))
	}) {
		a.Suspect = nil
	}

	// Another party's frame does not speak for the site.
	texts := slices.Concat(v.Heard.Texts, slices.DeleteFunc(slices.Clone(v.Page.Texts), func(text snapshot.Text) bool {
		return text.Frame != 0 && !hosts.Allows(v.Page.Frames[text.Frame].URL) && v.Page.Frames[text.Frame].Status != 0
	}))
	// A button that turns into "Sent!" does.
	if pressed := v.Page.ByRef(a.Control); pressed != nil {
		for i := range texts {
			texts[i].Control = texts[i].Control && texts[i].Text != pressed.Text
		}
	}
	fresh := seen.Fresh(texts)
	a.Fresh = append(a.Fresh, fresh...)

	// Between two documents, the text that is heard is the old one's.
	if document := v.Page.Frames[0].Document; len(fresh) == 0 || document != a.Control.Document && document != 0 {
		return
	}
	// A prompt reply is in before the first look, so the order in which the two were heard counts too.
	if a.Reply.Pending || !v.Heard.Since.IsZero() && slices.ContainsFunc(requests, func(r *tab.Request) bool { return v.Heard.Since.Before(r.Answered) }) {
		a.BeforeReply = len(a.Fresh)
	} else if !a.Reply.Sent {
		a.BeforeRequest = len(a.Fresh)
	}
}

// Facts returns the answer as classify reads it, with the page as it is in the view.
func (a *Answer) Facts(v *View, patterns []string) classify.Answer {
	facts := classify.Answer{Fresh: a.Fresh, Reply: a.Reply, Patterns: patterns, FormGone: v.Ready && v.Page.ByRef(a.Control) == nil}
	for i := range v.Page.Elements {
		if el := &v.Page.Elements[i]; el.Invalid && el.Value != "" {
			was := a.Page().ByRef(el.Ref)
			facts.FieldInvalid = facts.FieldInvalid || was == nil || !was.Invalid
		}
	}
	return facts
}

// Unconfirmed returns the verdict on a submit that nothing confirmed, or the doubtful one if that is a failure. The answer may be nil.
func (a *Answer) Unconfirmed(doubtful report.Verdict) *report.Verdict {
	verdict := report.Stop(report.Unconfirmed, report.NoVerdict, "the site did not say that it worked")
	switch {
	case doubtful.Outcome != "" && doubtful.Outcome != report.Success:
		return &doubtful
	case a == nil:
		return verdict
	case a.Reply.Pending:
		return report.Stop(report.Unconfirmed, report.NetworkError, "the request got no answer in time")
	case !a.Reply.Sent:
		return report.Stop(report.Unconfirmed, report.NothingSent, "the page showed no answer, and no request was seen to leave it")
	}
	if i := slices.IndexFunc(a.Fresh, func(text snapshot.Text) bool { return !text.Control }); i >= 0 {
		verdict.Evidence = a.Fresh[i].Text
	}
	return verdict
}

// LedOn reports whether the page no longer has a control like the one that was pressed.
func (a *Answer) LedOn(page *snapshot.Snapshot) bool {
	pressed := a.Page().ByRef(a.Control)
	return pressed == nil || !slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool {
		return el.Role == pressed.Role && el.Label() == pressed.Label() && (el.Row == pressed.Row || el.Ref == pressed.Ref)
	})
}

// BroughtChallenge reports whether the page has a challenge that it did not have at the submit.
func (a *Answer) BroughtChallenge(page *snapshot.Snapshot) bool {
	return classify.Widget(page, 0) && !classify.Widget(a.Page(), 0)
}
