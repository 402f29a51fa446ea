package reset

import (
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func texts(all ...string) (blocks []snapshot.Text) {
	for _, text := range all {
		blocks = append(blocks, snapshot.Text{Text: text})
	}
	return blocks
}

func TestRead(t *testing.T) {
	const sent = "We have sent a reset link to your email."
	type answer struct {
		Fresh                             []snapshot.Text
		Reply                             classify.Reply
		FormGone, FieldInvalid, CodeField bool
	}
	ok := classify.Reply{Sent: true, Status: 200}
	styled := func(hints, text string) []snapshot.Text { return []snapshot.Text{{Text: text, Hints: hints}} }
	for name, c := range map[string]struct {
		answer    answer
		outcome   report.Outcome
		tentative bool
	}{
		"sent":                     {answer{Fresh: texts(sent), Reply: ok}, report.Success, false},
		"only promised":            {answer{Fresh: texts("You will receive an email shortly."), Reply: ok}, report.Success, true},
		"still pending":            {answer{Fresh: texts(sent), Reply: classify.Reply{Sent: true, Pending: true}}, "", false},
		"no request":               {answer{Fresh: texts(sent)}, "", false},
		"on a link":                {answer{Fresh: []snapshot.Text{{Text: sent, Control: true}}, Reply: ok}, "", false},
		"a refusal beside it":      {answer{Fresh: texts(sent, "No account exists for this email."), Reply: ok}, report.NoAccount, false},
		"a bad status":             {answer{Fresh: texts(sent), Reply: classify.Reply{Sent: true, Status: 422}}, report.Failed, true},
		"a gateway's status":       {answer{Fresh: texts("Error"), Reply: classify.Reply{Sent: true, Status: 504}}, report.Unconfirmed, false},
		"too many":                 {answer{Reply: classify.Reply{Sent: true, Status: 429, RetryAfter: time.Minute}}, report.RateLimited, false},
		"a firewall":               {answer{Reply: classify.Reply{Sent: true, Status: 403, Challenged: true}}, report.Captcha, false},
		"an invalid field":         {answer{Fresh: texts(sent), Reply: ok, FieldInvalid: true}, report.Unconfirmed, true},
		"an error style beside it": {answer{Fresh: append(texts(sent), styled("formError", "Zxq")...), Reply: ok}, report.Unconfirmed, true},
		"an error style on it":     {answer{Fresh: styled("flash error", sent), Reply: ok}, report.Success, false},
		"a word that holds error":  {answer{Fresh: append(texts(sent), styled("terrorism-news", "Zxq")...), Reply: ok}, report.Success, false},
		"a success style":          {answer{Fresh: styled("is-success", "Zxq __IDENTITY__"), Reply: ok, FormGone: true}, report.Success, true},
		"with the form still up":   {answer{Fresh: styled("is-success", "Zxq __IDENTITY__"), Reply: ok}, "", false},
		"with no address":          {answer{Fresh: styled("is-success", "Zxq vrr"), Reply: ok, FormGone: true}, "", false},
		"the form only went":       {answer{Fresh: texts("Zxq __IDENTITY__"), Reply: ok, FormGone: true}, "", false},
		"a code to type":           {answer{Fresh: texts("We sent you a code."), Reply: ok, CodeField: true}, report.NeedsInput, false},
		"a link or a code":         {answer{Fresh: texts(sent), Reply: ok, CodeField: true}, report.Success, false},
	} {
		a := classify.Answer{Fresh: c.answer.Fresh, Reply: c.answer.Reply, FormGone: c.answer.FormGone, FieldInvalid: c.answer.FieldInvalid}
		if v := Read(a, c.answer.CodeField); v.Outcome != c.outcome || v.Tentative != c.tentative {
			t.Errorf("%s: %+v", name, v)
		}
	}
}

func TestNext(t *testing.T) {
	const mailed, linked = "We have emailed you a new password.", "We have emailed you a link to create a new password."
	for _, c := range []struct {
		text, pattern string
		status        int
		outcome       report.Outcome
		next          report.Next
	}{
		{mailed, "", 200, report.Success, report.UseNewPassword},
		{mailed, "", 401, report.Success, report.UseNewPassword},
		{mailed, mailed, 401, report.Success, report.UseNewPassword},
		{mailed, "", 429, report.RateLimited, ""},
		{mailed, "", 500, report.Unconfirmed, ""},
		{"A new password will be sent to you.", "", 403, report.Failed, ""},
		{"The new password could not be sent.", "", 401, report.Failed, ""},
		{linked, "", 200, report.Success, report.OpenLink},
		{linked, "", 401, report.Failed, ""},
	} {
		a := classify.Answer{Fresh: texts(c.text), Reply: classify.Reply{Sent: true, Status: c.status}}
		if c.pattern != "" {
			a.Patterns = []string{c.pattern}
		}
		if v := Read(a, false); v.Outcome != c.outcome || v.Next != c.next {
			t.Errorf("%+v: %+v", c, v)
		}
	}
}

func TestATenselessSentAboveAFormIsAPrompt(t *testing.T) {
	a := classify.Answer{Fresh: texts("נשלח לך קישור לאיפוס הסיסמה"), Reply: classify.Reply{Sent: true, Status: 200}}
	if v := Read(a, false); v.Outcome != report.Success {
		t.Errorf("alone: %+v", v)
	}
	a.Fresh = append(a.Fresh, snapshot.Text{Text: "שלח", Control: true, Form: 1})
	if v := Read(a, false); v.Outcome != "" {
		t.Errorf("above a button: %+v", v)
	}
}

func TestFits(t *testing.T) {
	for _, c := range []struct {
		question, intent string
		reset, want      bool
	}{
		{"Send the reset link now?", "Click Go", true, true},
		{"Are you sure?", "Click Go", true, true},
		{"Reset the password and delete all data?", "Click Reset", true, false},
		{"Subscribe to our newsletter?", "Click Send", true, false},
		{"Send a text message to your phone?", "Click Send", true, false},
		{"Delete order 12?", "Click Delete for order 12", false, true},
		{"Delete order 13?", "Click Delete for order 12", false, false},
		{"Delete order 12?", "Click Archive for order 12", false, false},
		{"Archive all orders?", "Click Archive", false, false},
		{"Are you sure? This cannot be undone.", "Click Archive", false, true},
		{"Try our new app?", "Click Save", false, false},
	} {
		var topic *classify.Topic
		if c.reset {
			topic = Topic
		}
		if got := classify.Fits(c.question, c.intent, topic); got != c.want {
			t.Errorf("%q for %q: %v", c.question, c.intent, got)
		}
	}
}
