package server_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// learned returns a script of the size that a build stores.
func learned(key, name string) *script.Script {
	s := script.New(name, "https://"+key+"/forgot", time.Now())
	act := func(method script.Method, el snapshot.Element, arguments ...string) script.Step {
		el.Heading, el.XPath, el.CSS = "Forgot your password?", "/html[1]/body[1]/main[1]/form[1]/"+el.Tag+"[1]", el.Tag
		return script.Step{
			ActionType: script.ActElement, Method: method, Arguments: arguments, XPath: el.XPath, Selectors: el.Selectors(), Element: &el,
			Fingerprint: &snapshot.Fingerprint{Role: el.Role, Name: el.Name, ContentHash: strings.Repeat("5e", 20), Content: el.Heading},
			Rivals:      []snapshot.Element{{Tag: "a", Role: "link", Name: "Sign in", XPath: "/html[1]/body[1]/nav[1]/a[1]"}},
		}
	}
	steps := []script.Step{
		{ActionType: script.GoToURL, Arguments: []string{s.EntryURL}},
		act(script.Click, snapshot.Element{Tag: "button", Role: "button", Name: "Reject all", Text: "Reject all"}),
		act(script.Fill, snapshot.Element{Tag: "input", Role: "textbox", Name: "Email", NameAttr: "email"}, script.Identity),
		act(script.Click, snapshot.Element{Tag: "button", Role: "button", Name: "Send reset link", Text: "Send reset link"}),
		{ActionType: script.Complete},
	}
	steps[1].Optional, steps[3].Commit, s.Locale = true, true, "en-US"
	s.SetSteps(steps)
	return s
}

// keep stores scripts, and returns the id of the first.
func (s *stand) keep(key string, scripts ...*script.Script) string {
	s.must(s.files.Update(s.Context(), key, func(f *script.File) error {
		for _, one := range scripts {
			f.Save(one)
		}
		return nil
	}))
	return scripts[0].ID
}

func (s *stand) note(key string, change func(*annotation.Annotation)) {
	s.must(s.files.Annotate(s.Context(), key, change))
}

// markup must stay text wherever it is shown.
const markup = `<img src=x onerror="document.title='taken'"> <b>bold</b>`

// furnish fills the store as a month of use would. The data is made up.
func (s *stand) furnish() {
	random, now := rand.New(rand.NewPCG(7, 7)), time.Now()
	names := strings.Fields("mail.harbor northwind-bank shop.juniper forum.kestrel login.tidewater papermill git.foundry wiki.foundry orchard lumen-energy transit.metro quill")
	issues := []string{`at step 4, button "Send reset link" is now button "Delete account"`, `at step 3, the page answers with status 404, and has no textbox "Email"`}
	for i, name := range names {
		key, golden := name+".example", learned(name+".example", "")
		golden.ConsecutiveFailures = max(0, 2-i)
		golden.TotalRuns = 12 + random.IntN(60)
		golden.SuccessCount = golden.TotalRuns - golden.ConsecutiveFailures - max(0, 9-2*i)
		golden.LastSuccessAt = now.Add(-time.Duration(1+random.IntN(40)+90*golden.ConsecutiveFailures) * time.Hour)
		s.keep(key, golden)
		for ago := 9; ago >= 0; ago-- {
			run := history.Run{
				Time: golden.LastSuccessAt.Add(time.Duration(golden.ConsecutiveFailures-ago) * time.Hour), RunID: fmt.Sprint(ago), ScriptID: golden.ID, Outcome: report.Success,
			}
			if ago < golden.ConsecutiveFailures {
				run.Outcome, run.ReasonCode, run.Reason = report.Failed, report.ElementChanged, issues[i]
			} else if ago == 2*i {
				run.Outcome, run.ReasonCode, run.Reason = report.Unconfirmed, report.NoVerdict, "the site did not say that it worked"
			}
			s.must(s.files.AddHistory(s.Context(), key, run))
		}
	}
	spare, old := learned("mail.harbor.example", "Through the help page"), learned("mail.harbor.example", "Before the redesign")
	spare.Notes, spare.Pinned = markup, true
	s.keep("mail.harbor.example", spare, old)
	s.must(s.files.Update(s.Context(), "mail.harbor.example", func(f *script.File) error { f.Delete(old.ID); return nil }))

	diagnose := func(key, issue string, flag annotation.Flag) {
		action, recommendation := "rebuild", "Look at the evidence. If the change is harmless, delete the script so that it is learned again."
		if flag == annotation.CaptchaFound {
			action, recommendation = "use_window", "Run with --headed, and pass the challenge in the window."
		}
		s.note(key, func(a *annotation.Annotation) {
			a.Set(flag)
			a.Diagnose(annotation.Diagnosis{
				Issue: issue, PageState: `"Your account", status 200, fields: 1, other controls: 6`, Confidence: 0.8, Source: annotation.LocalRules,
				Recommendation: recommendation, SuggestedAction: action,
			}, now.Add(-3*time.Hour))
		})
	}
	diagnose("mail.harbor.example", issues[0], annotation.WorksPerfect)
	diagnose("northwind-bank.example", issues[1], annotation.StepsBroken)
	diagnose("tickets.velodrome.example", "the site wants a challenge passed by a person", annotation.CaptchaFound)
	s.note("mail.harbor.example", func(a *annotation.Annotation) { a.AddNote(markup, now) })
	s.note("intranet.foundry.example", func(a *annotation.Annotation) { a.LoginType = annotation.SSOOnly })

	var log []report.Decision
	for hours := 30 * 24; hours > 0; hours-- {
		old := learned("", "").ActionCache.Steps[3]
		d := report.Decision{
			Time: now.Add(-time.Duration(hours) * time.Hour), Site: names[random.IntN(5)] + ".example", Intent: old.String(), Decision: report.Hit,
			OldFingerprint: old.Fingerprint, OldSelector: old.XPath,
		}
		for range random.IntN(3 + (hours/24%7)%5) {
			log = append(log, d)
		}
		if random.IntN(12) == 0 || hours < 3 {
			d.Decision, d.Reason, d.NewSelector = report.Missed, report.NameDrift, "/html[1]/body[1]/main[1]/section[1]/form[1]/button[1]"
			log = append(log, d)
			d.Decision, d.NewFingerprint = report.Resolved, &snapshot.Fingerprint{Role: "button", Name: "Email me a reset link", Content: "Reset your password"}
			if random.IntN(6) == 0 || hours == 1 {
				d.Site, d.Decision, d.NewFingerprint.Name, d.Detail = "mail.harbor.example", report.Refused, "Delete account", "its name means something else"
			}
			log = append(log, d)
		}
	}
	s.must(s.files.Log(s.Context(), log...))
}

func (s *stand) demo() (*demo.Site, string) {
	d, err := demo.Start()
	s.must(err)
	s.Cleanup(d.Close)
	return d, site.KeyOf(d.URL)
}

// A plainSite has one form, with its field at (100, 30) and its button at (100, 90).
type plainSite struct {
	url, key string
	mails    atomic.Int64
	// drawn gets a value each time that the form has been drawn.
	drawn chan struct{}
}

// challenge is a widget that a click at (100, 160) passes.
const challenge = `<div class="cf-turnstile" data-sitekey="k" style="position:absolute;top:130px;width:300px;height:65px;background:#ddd"
	onclick="token.value='ok';this.textContent='Passed'">Verify that you are human<iframe src="/challenges.cloudflare.com" style="pointer-events:none;height:20px"></iframe></div>
	<input type="hidden" id="token" name="cf-turnstile-response">`

// plain starts such a site. onSend may hold its answer back.
func (s *stand) plain(extra string, onSend func()) *plainSite {
	p := &plainSite{drawn: make(chan struct{}, 100)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta charset="utf-8"><body style="font-family:sans-serif">`)
		switch {
		case r.Method == http.MethodPost:
			p.mails.Add(1)
			onSend()
			fmt.Fprintf(w, "<p>We sent a reset link to %s. Check your inbox.", r.PostFormValue("email"))
		case r.URL.Path == "/drawn":
			p.drawn <- struct{}{}
		case r.URL.Path == "/":
			fmt.Fprint(w, `<h1 style="margin-left:340px">Forgot your password?</h1><form method="post">
				<input name="email" type="email" aria-label="Email" style="position:absolute;top:10px;width:200px;height:40px">
				<button style="position:absolute;top:70px;width:200px;height:40px">Send reset link</button>`, extra, `</form>
				<script>onload = () => requestAnimationFrame(() => requestAnimationFrame(() => fetch('/drawn')))</script>`)
		}
	}))
	s.Cleanup(server.Close)
	p.url, p.key = server.URL, site.KeyOf(server.URL)
	return p
}
