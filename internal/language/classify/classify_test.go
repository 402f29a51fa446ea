package classify

import (
	"slices"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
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
	ok := Reply{Sent: true, Status: 200}
	styled := func(hints, text string) []snapshot.Text { return []snapshot.Text{{Text: text, Hints: hints}} }
	for name, c := range map[string]struct {
		answer    Answer
		outcome   report.Outcome
		tentative bool
	}{
		"sent":                     {Answer{Fresh: texts(sent), Reply: ok}, report.Success, false},
		"only promised":            {Answer{Fresh: texts("You will receive an email shortly."), Reply: ok}, report.Success, true},
		"still pending":            {Answer{Fresh: texts(sent), Reply: Reply{Sent: true, Pending: true}}, "", false},
		"no request":               {Answer{Fresh: texts(sent)}, "", false},
		"on a link":                {Answer{Fresh: []snapshot.Text{{Text: sent, Control: true}}, Reply: ok}, "", false},
		"a refusal beside it":      {Answer{Fresh: texts(sent, "No account exists for this email."), Reply: ok}, report.NoAccount, false},
		"a bad status":             {Answer{Fresh: texts(sent), Reply: Reply{Sent: true, Status: 422}}, report.Failed, true},
		"a gateway's status":       {Answer{Fresh: texts("Error"), Reply: Reply{Sent: true, Status: 504}}, report.Unconfirmed, false},
		"too many":                 {Answer{Reply: Reply{Sent: true, Status: 429, RetryAfter: time.Minute}}, report.RateLimited, false},
		"a firewall":               {Answer{Reply: Reply{Sent: true, Status: 403, Challenged: true}}, report.Captcha, false},
		"an invalid field":         {Answer{Fresh: texts(sent), Reply: ok, FieldInvalid: true}, report.Unconfirmed, true},
		"an error style beside it": {Answer{Fresh: append(texts(sent), styled("formError", "Zxq")...), Reply: ok}, report.Unconfirmed, true},
		"an error style on it":     {Answer{Fresh: styled("flash error", sent), Reply: ok}, report.Success, false},
		"a word that holds error":  {Answer{Fresh: append(texts(sent), styled("terrorism-news", "Zxq")...), Reply: ok}, report.Success, false},
		"a success style":          {Answer{Fresh: styled("is-success", "Zxq __IDENTITY__"), Reply: ok, FormGone: true}, report.Success, true},
		"with the form still up":   {Answer{Fresh: styled("is-success", "Zxq __IDENTITY__"), Reply: ok}, "", false},
		"with no address":          {Answer{Fresh: styled("is-success", "Zxq vrr"), Reply: ok, FormGone: true}, "", false},
		"the form only went":       {Answer{Fresh: texts("Zxq __IDENTITY__"), Reply: ok, FormGone: true}, "", false},
		"a code to type":           {Answer{Fresh: texts("We sent you a code."), Reply: ok, CodeField: true}, report.NeedsInput, false},
		"a link or a code":         {Answer{Fresh: texts(sent), Reply: ok, CodeField: true}, report.Success, false},
	} {
		c.answer.Reset = true
		if v := Read(c.answer); v.Outcome != c.outcome || v.Tentative != c.tentative {
			t.Errorf("%s: %+v", name, v)
		}
	}
}

func TestFreshGoesBySentence(t *testing.T) {
	for _, c := range []struct {
		numbers   bool
		now, want []string
	}{
		{false, []string{"Check your mail! Wait 29 s.", "New."}, []string{"New."}},
		{false, []string{"Oh no. CHECK YOUR MAIL."}, []string{"Oh no."}},
		{true, []string{"Wait 29 s."}, []string{"Wait 29 s."}},
	} {
		seen := Seen{Numbers: c.numbers}
		seen.Add(texts("Check your mail. Wait 30 s."))
		if got := wordsOf(seen.Fresh(texts(c.now...))); !slices.Equal(got, c.want) || len(seen.Fresh(texts(c.now...))) > 0 {
			t.Errorf("%q gives %q", c.now, got)
		}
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
		if got := Fits(c.question, c.intent, c.reset); got != c.want {
			t.Errorf("%q for %q: %v", c.question, c.intent, got)
		}
	}
}

func TestWidget(t *testing.T) {
	for _, c := range []struct {
		src          string
		form         int
		filled, want bool
	}{
		{"https://a.test/recaptcha/api2/anchor?size=normal", 1, false, true},
		{"https://a.test/recaptcha/api2/anchor?size=normal", 1, true, false},
		{"https://a.test/recaptcha/api2/anchor?size=normal", 2, false, false},
		{"https://a.test/recaptcha/api2/anchor?size=invisible", 0, false, false},
		{"https://a.test/recaptcha/api2/bframe", 2, true, true},
		{"https://a.test/hcaptcha.html#frame=checkbox", 0, false, true},
		{"https://a.test/hcaptcha.html#frame=checkbox-invisible", 0, false, false},
		{"https://a.test/video", 1, false, false},
	} {
		page := &snapshot.Snapshot{
			Frames:   []snapshot.Frame{{Hidden: []snapshot.HiddenField{{Name: "g-recaptcha-response", Filled: c.filled}}}},
			Elements: []snapshot.Element{{Role: "iframe", Href: c.src, Live: snapshot.Live{Form: c.form}}},
		}
		if Widget(page, 1) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestHolds(t *testing.T) {
	for text, want := range map[string]Holding{
		"Loading…": Loading, "Verifying you are human.": Checking, "Checking your browser": Checking,
		"Human resources": NotHolding, "Welcome": NotHolding,
	} {
		if got := Holds(&snapshot.Snapshot{Frames: make([]snapshot.Frame, 1), Texts: texts(text)}); got != want {
			t.Errorf("%q: %v", text, got)
		}
	}
}
