package engine_test

import (
	"net/http"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// hangUp breaks off its answer. With no answer at all, the browser would itself ask again on a new connection.
var hangUp = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
	conn, _, _ := http.NewResponseController(w).Hijack()
	_, _ = conn.Write([]byte("garbled\r\n\r\n"))
	conn.Close()
})

func answering(answer any) pages { return with(resetPage, pages{"POST /mail": answer}) }

const widget = `<iframe src="OTHER/recaptcha/api2/anchor?size=normal" width="300" height="80"></iframe><textarea name="g-recaptcha-response" id="token" hidden></textarea>`

func withWidget(script string) string {
	return title + `<form method="post" action="/mail" onsubmit="token.remove()"><label>Email <input name="email"></label>` + widget + `<button>Request link</button></form>` + script
}

func TestOutcomes(t *testing.T) {
	formWith := func(controls, buttonAttributes string) string {
		return title + `<form method="post" action="/mail"><label>Email <input name="email"></label>` + controls + `<button ` + buttonAttributes + `>Send link</button></form>`
	}
	for _, c := range []struct {
		name    string
		site    pages
		outcome report.Outcome
		code    report.ReasonCode
		posts   []string
	}{
		{"unknown account", answering(`<p>No user was found with this address.</p>`), report.NoAccount, report.UnknownAccount, []string{mail}},
		{"rate limit by status", answering(status(429, "", "Retry-After", "90")), report.RateLimited, report.TooManyRequests, []string{mail}},
		{"rate limit before the form", pages{"/r": status(429, "<h1>Slow down</h1>")}, report.RateLimited, report.TooManyRequests, nil},
		{"mail server down", answering(`<p>The email could not be sent.</p>`), report.Failed, report.SiteError, []string{mail}},
		{"server error", answering(status(500, sent)), report.Unconfirmed, report.ServerError, []string{mail}},
		{"refused with kind words", answering(status(403, sent)), report.Failed, report.SiteError, []string{mail}},
		{"a new password with status 401", answering(status(401, `<p>A new password has been emailed to you.</p>`)), report.Success, "", []string{mail}},
		{"a ticked box", with(formWith(`<label><input type="checkbox" name="n" checked> Email me recipes</label>`, "")), report.Success, "", []string{mail}},
		{"a switch that is pressed for SMS", with(formWith(`<button type="button">Email</button><button type="button" aria-pressed="true">SMS</button>`, "")),
			report.NeedsInput, report.UnwantedChoice, nil},
		{"a button that wakes up", with(formWith("", `disabled tabindex="-1"`) + `<script>oninput = () => document.querySelector('button').disabled = false</script>`),
			report.Success, "", []string{mail}},
		{"error in no known language", answering(`<p class="alert-danger">Zxq vrr tlk.</p>` + sent), report.Unconfirmed, report.NoVerdict, []string{mail}},
		{"success in no known language", answering(`<p class="alert-success">Zxq ` + identity + ` vrr.</p>`), report.Success, "", []string{mail}},
		{"silence", answering(redirect(303, "/")), report.Unconfirmed, report.NoVerdict, []string{mail}},
		{"a code", answering(`<p>We emailed you a code.</p><form method="post"><label>Code <input autocomplete="one-time-code"></label><button>Verify</button></form>`),
			report.NeedsInput, report.CodeWanted, []string{mail}},
		{"only by phone", answering(`<h1>Choose a way</h1><form method="post" action="/sms"><label><input type="radio" name="v" checked> Text message</label><button>Continue</button></form>`),
			report.Unconfirmed, report.NoVerdict, []string{mail}},
		{"a question first", answering(`<p>We will then send you a link.</p><form method="post"><label>Security question <input name="answer"></label><button>Continue</button></form>`),
			report.NeedsInput, report.ValueWanted, []string{mail}},
		{"another mail", answering(`<p>We sent you an activation link.</p>`), report.Unconfirmed, report.NoVerdict, []string{mail}},
		{"a text message", answering(`<p>We sent a link to your phone.</p>`), report.Unconfirmed, report.NoVerdict, []string{mail}},
		{"a warning in small print", answering(sent + `<p>Too many attempts will block you.</p>`), report.Success, "", []string{mail}},
		{"another secret's reset", pages{"/r": `<h1>Reset your authenticator</h1>` + form("/mfa", "Continue")}, report.NoForm, report.FormNotFound, nil},
		{"a widget", with(withWidget("")), report.Captcha, report.Challenge, nil},
		{"a widget that clears", with(withWidget(`<script>setTimeout(() => token.value = 'ok', 400)</script>`)), report.Success, "", []string{mail}},
		{"a widget of another form", with(resetPage + `<footer><h2>Newsletter</h2><form action="/news"><input name="e">` + widget + `<button>Subscribe</button></form></footer>`),
			report.Success, "", []string{mail}},
		{"a puzzle after the press", with(title + loose + `<script>go.onclick = () => document.body.insertAdjacentHTML('beforeend',
			'<iframe src="OTHER/recaptcha/api2/bframe"></iframe>')</script>`), report.Captcha, report.Challenge, nil},
		{"a picture to read", with(title + `<form method="post" action="/mail"><label>Email <input name="email"></label><label>Captcha <input name="captcha"></label><button>Request link</button></form>`),
			report.Captcha, report.Challenge, nil},
		{"a firewall", pages{"/r": status(403, "<h1>One more step</h1>", "cf-mitigated", "challenge")}, report.Captcha, report.Challenge, nil},
		{"a browser check that stays", pages{"/r": "<h1>Just a moment...</h1><p>Checking your browser before you continue.</p>"}, report.Captcha, report.Challenge, nil},
		{"turned away", pages{"/r": status(403, "<h1>Forbidden</h1>")}, report.Failed, report.AccessDenied, nil},
		{"down", pages{"/r": status(502, "<h1>Bad gateway</h1>")}, report.Unreachable, report.ServerError, nil},
		{"down without a word", pages{"/r": status(500, "")}, report.Unreachable, report.ServerError, nil},
		{"a redirect loop", pages{"/r": redirect(302, "/r")}, report.Unreachable, report.NetworkError, nil},
		{"the line drops after the post", answering(hangUp), report.Unconfirmed, report.NetworkError, []string{mail}},
		{"no answer", pages{"/r": hangUp}, report.Unreachable, report.NetworkError, nil},
		{"only other forms", pages{"/r": `<h2>Our newsletter</h2>` + form("/news", "Sign me up") + `<h2>Create an account</h2>` + form("/join", "Continue")},
			report.NoForm, report.FormNotFound, nil},
		{"a sign-in that mails a link", pages{"/r": `<h1>Log in</h1>` + form("/magic", "Email me a login link")}, report.NoForm, report.FormNotFound, nil},
		{"a sign-in that mails a link unasked", pages{"/r": firstPage, "POST /who": `<p>We sent you an email with a link.</p>`},
			report.Unconfirmed, report.NoVerdict, []string{"/who email=" + identity}},
		{"terms are not agreed to", with(resetPage + `<div style="position:fixed;inset:0"><p>We have new terms.</p><button onclick="fetch('/agree', {method: 'POST'})">I agree</button></div>`),
			report.Failed, report.ElementCovered, nil},
		{"a box that must be ticked", with(title + `<form method="post" action="/mail"><label>Email <input name="email"></label>
			<label><input type="checkbox" name="terms" required> I accept the terms</label><button>Request link</button></form>`), report.NeedsInput, report.ValueWanted, nil},
		{"a field that cuts the text", with(title + `<form method="post" action="/mail"><label>Email <input name="email" maxlength="9"></label><button>Request link</button></form>`),
			report.Failed, report.ValueNotKept, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, c.site)
			result := s.run(engine.Job{}, c.outcome, c.posts...)
			if result.ReasonCode != c.code || len(c.posts) > 0 && !result.Committed {
				t.Errorf("%+v", result)
			}
			if stopped := c.outcome != report.Success; (result.EvidenceDir != "") != stopped {
				t.Errorf("evidence in %q", result.EvidenceDir)
			}
			if c.name == "rate limit by status" && result.RetryAfter != 90 {
				t.Errorf("retry after %d", result.RetryAfter)
			}
		})
	}
}

func TestAFlowKnownToEndInACodeNeedsAWindow(t *testing.T) {
	s := newStage(t, answering(`<p>We emailed you a code.</p><form method="post"><label>Code <input name="code"></label><button>Verify</button></form>`))
	s.run(engine.Job{}, report.NeedsInput, mail)
	if result := s.run(engine.Job{}, report.NeedsInput); result.ReasonCode != report.EndsInCode || result.Committed {
		t.Errorf("%+v", result)
	}
	kept := false
	result := s.run(engine.Job{Keep: func(<-chan struct{}) { kept = true }}, report.NeedsInput, mail)
	if !kept || result.Next != report.EnterCode {
		t.Errorf("kept %v, %+v", kept, result)
	}
}
