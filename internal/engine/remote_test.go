package engine_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/bql/bqltest"
	"github.com/surefoot/surefoot/internal/bql/browserless"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

const bqlToken = "t0ken/of+the=service"

// useService makes the stage a machine with no browser, whose playbooks go to the handler.
func (s *stage) useService(handler http.Handler) {
	server := httptest.NewServer(handler)
	s.t.Cleanup(server.Close)
	service, err := browserless.New(server.URL+"/chromium/bql", bqlToken, false)
	if err != nil {
		s.t.Fatal(err)
	}
	s.engine.Connect, s.engine.Remote, s.engine.Cooldown = nil, service, time.Hour
	s.engine.Limits.Settle = 2 * time.Second
}

// useBQL does so with the stand-in. Which world its scripts run in differs from test to test.
func (s *stage) useBQL() *bqltest.Server {
	server := &bqltest.Server{Connect: browsertest.Connect, Token: bqlToken, Isolated: len(s.t.Name())%2 == 0}
	s.useService(server)
	return server
}

// remoteBook returns a playbook from /r, of steps written as "action target" or "action target|instruction".
func (s *stage) remoteBook(steps ...string) *playbook.Playbook {
	book := &playbook.Playbook{Version: 1, DomainKey: site.KeyOf(s.url), EntryURL: s.url + "/r", SuccessPatterns: []string{"all set"}}
	for _, text := range append([]string{"goto /r"}, steps...) {
		text, instruction, _ := strings.Cut(text, "|")
		action, target, _ := strings.Cut(text, " ")
		if action == "goto" {
			target = s.url + target
		}
		book.Steps = append(book.Steps, playbook.Step{Action: playbook.Action(action), Target: target, Instruction: instruction})
	}
	return book
}

// shelveRemote stores such a playbook as the site's reset.
func (s *stage) shelveRemote(steps ...string) {
	if len(steps) == 0 {
		steps = []string{"type __IDENTITY__", "click Request link", "wait 300"}
	}
	put := func(*playbook.Playbook) (*playbook.Playbook, error) { return s.remoteBook(steps...), nil }
	if err := s.store.UpdatePlaybook(s.t.Context(), site.KeyOf(s.url), put); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) journalled() bool {
	last, err := s.store.LastCommit(s.t.Context(), site.KeyOf(s.url), identity)
	if err != nil {
		s.t.Fatal(err)
	}
	return !last.IsZero()
}

func TestRemoteReset(t *testing.T) {
	t.Parallel()
	const (
		app  = title + loose + `<p id="say"></p><script>`
		tell = `say.textContent = 'An email with a reset link has been sent.'`
		// As React does, it ignores an event if the value went through the field's own setter, and shows only its state.
		controlled = `let state = 'old', tracked; const native = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')
			Object.defineProperty(field, 'value', {get() { return native.get.call(this) }, set(v) { tracked = v; native.set.call(this, v) }})
			field.value = state; field.oninput = () => { if (field.value !== tracked) state = field.value; field.value = state }
			go.onclick = () => fetch('/mail', {method: 'POST', body: new URLSearchParams({email: state})}).then(() => ` + tell + `)`
		signIn = `<h1>Sign in</h1><form method="post" action="/who"><label>Email <input name="email"></label><button>Continue</button></form>`
		second = `<h1>Sign in</h1><form method="post" action="/session"><input type="password" name="p"><button>Continue</button></form>` +
			`<form method="post" action="/mail"><button>Forgot password?</button></form>`
		beside = `<form method="post" action="/session"><input type="email" name="user"><input type="password" name="p"><button>Log in</button></form>` +
			`<form role="search" action="/find"><input name="q"></form>`
		news      = `<form method="post" action="/news"><h2>Our newsletter</h2><input type="email" name="email"><button>Request link</button></form>`
		lateSheet = `<script>onload = () => setTimeout(() => document.head.insertAdjacentHTML('beforeend', '<link rel="stylesheet" href="/s.css">'))</script>`
		who       = "/who email=" + identity
	)
	ticked := strings.Replace(resetPage, "<button>", `<label><input type="checkbox" name="a" checked> Angebote</label><button>`, 1)
	twoPages := []string{"type __IDENTITY__", "click Continue", "click Forgot password?"}
	answer := func(page any) pages { return with(resetPage, pages{"POST /mail": page}) }
	for name, c := range map[string]struct {
		site    pages
		steps   []string
		outcome report.Outcome
		code    report.ReasonCode
		posts   []string
		// pressed is set where a submit is made that posts nothing.
		pressed bool
	}{
		"plain form":       {site: with(resetPage), outcome: report.Success, posts: []string{mail}},
		"strict policy":    {site: with("", pages{"/r": status(200, resetPage, "Content-Security-Policy", "default-src 'none'", "Cross-Origin-Opener-Policy", "same-origin")}), outcome: report.Success, posts: []string{mail}},
		"controlled field": {site: with(app + controlled + `</script>`), outcome: report.Success, posts: []string{mail}},
		"late form":        {site: with(`<script>setTimeout(() => document.body.innerHTML = '` + resetPage + `', 900)</script><body>`), outcome: report.Success, posts: []string{mail}},
		"late redirect":    {site: with(`<script>setTimeout(() => location = '/f', 700)</script>`, pages{"/f": resetPage}), outcome: report.Success, posts: []string{mail}},
		"brief toast":      {site: with(app + `go.onclick = () => ` + post + `.then(() => { ` + tell + `; setTimeout(() => say.remove(), 150) })</script>`), outcome: report.Success, posts: []string{mail}},
		"brief word on the button": {site: with(app + `go.onclick = () => ` + post + `.then(() => { go.textContent = 'Email sent!'; setTimeout(() => go.remove(), 150) })</script>`),
			outcome: report.Success, posts: []string{mail}},
		"slow answer": {site: answer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { time.Sleep(2500 * time.Millisecond); fmt.Fprint(w, sent) })),
			outcome: report.Success, posts: []string{mail}},
		"by a link":        {site: with(`<a href="/f" target="_blank">Lost it?</a>`, pages{"/f": resetPage}), steps: []string{"click lost it", "type __IDENTITY__", "click Request"}, outcome: report.Success, posts: []string{mail}},
		"two-page sign-in": {site: with(signIn, pages{"POST /who": second}), steps: twoPages, outcome: report.Success, posts: []string{who, "/mail"}},
		"own form only": {site: with(beside + title + strings.Replace(form("/mail", "Request link"), "<label>", `<input type="email" name="trap" tabindex="-1"><label>`, 1)),
			outcome: report.Success, posts: []string{"/mail trap=&email=" + identity}},
		"twins by instruction": {site: with(news + `<section>` + resetPage + `</section>`), steps: []string{"type __IDENTITY__", `click Request link|Click it under "Lost your password"`}, outcome: report.Success, posts: []string{mail}},
		"best field":           {site: with(strings.Replace(resetPage, "<label>", `<input name="ref"><input name="login"><label>`, 1)), outcome: report.Success, posts: []string{"/mail ref=&login=&email=" + identity}},
		"one form for the page": {site: with(`<form method="post" action="/mail"><input type="email" name="user"><input type="password" name="p"><input type="submit" value="Log in">` + title + `<input name="who"><input type="submit" value="Request link"></form>`),
			outcome: report.Success, posts: []string{"/mail user=&p=&who=" + identity}},
		"by a pattern":              {site: answer(`<p>All set, friend.</p>`), outcome: report.Success, posts: []string{mail}},
		"a URL that may have asked": {site: with("<p>Hello</p>", pages{"/go": sent}), steps: []string{"goto /go?to=__IDENTITY__", "click Continue"}, outcome: report.Unconfirmed, code: report.ElementNotFound, pressed: true},
		"by a URL":                  {site: with("<p>Hello</p>", pages{"/go": sent}), steps: []string{"goto /go?to=__IDENTITY__"}, outcome: report.Success, pressed: true},

		"twins":                 {site: with(resetPage + form("/other", "Request link")), outcome: report.Failed, code: report.ElementNotFound},
		"newsletter only":       {site: with(news), outcome: report.Failed, code: report.ElementNotFound},
		"sign-in only":          {site: with(beside), steps: []string{"type __IDENTITY__", "click Log in"}, outcome: report.Failed, code: report.ElementNotFound},
		"missing button":        {site: with(title + form("/delete", "Delete account")), outcome: report.Failed, code: report.ElementNotFound},
		"negated button":        {site: with(`<html lang="de">` + title + form("/x", "Nicht senden")), steps: []string{"type __IDENTITY__", "click Senden"}, outcome: report.Failed, code: report.ElementNotFound},
		"after a stop":          {site: with(resetPage), steps: []string{"click Accept", "type __IDENTITY__", "click Request link"}, outcome: report.Failed, code: report.ElementNotFound},
		"covered":               {site: with(resetPage + `<div style="position:fixed;inset:0" onclick="fetch('/x',{method:'POST'})">Offer</div>`), outcome: report.Failed, code: report.ElementCovered},
		"foreign redirect":      {site: with("", pages{"/r": redirect(302, "OTHER/f"), "/f": resetPage + `<script>oninput = () => fetch('/typed', {method: 'POST'})</script>`}), outcome: report.Failed, code: report.ForeignHost},
		"foreign action":        {site: with(title + form("OTHER/mail", "Request link")), outcome: report.Failed, code: report.ForeignHost},
		"aimed when sent":       {site: with(resetPage + `<script>onsubmit = e => e.target.action = 'OTHER/mail'</script>`), outcome: report.Failed, code: report.ForeignHost, pressed: true},
		"text not kept":         {site: with(resetPage + `<script>oninput = e => e.target.value = 'other'</script>`), outcome: report.Failed, code: report.ValueNotKept},
		"further field":         {site: with(strings.Replace(resetPage, "<button>", `<label>Surname <input name="s" required></label><button>`, 1)), outcome: report.NeedsInput, code: report.ValueWanted},
		"widget":                {site: with(strings.Replace(resetPage, "<button>", `<iframe src="/captcha"></iframe><button>`, 1)), outcome: report.Captcha, code: report.Challenge},
		"ticked box":            {site: with(ticked), outcome: report.NeedsInput, code: report.ValueWanted},
		"box cleared by a step": {site: with(ticked), steps: []string{"type __IDENTITY__", "click Angebote", "click Request link"}, outcome: report.Success, posts: []string{mail}},
		"hidden once filled":    {site: with(resetPage + `<script>oninput = e => e.target.value.endsWith('.test') && (e.target.style.cssText = 'position:absolute;left:-9999px')</script>`), outcome: report.Failed, code: report.ElementUnsteady},
		"late style sheet": {site: with(strings.Replace(resetPage, "<label>", `<input type="email" name="trap" id="trap"><label>`, 1)+lateSheet, pages{"/s.css": delayed(1500, status(200, "#trap{display:none}", "Content-Type", "text/css"))}),
			outcome: report.Success, posts: []string{"/mail trap=&email=" + identity}},
		"site is down":  {site: pages{"/r": status(503, "<h1>Down</h1>"+form("/mail", "Request link"))}, outcome: report.Unreachable, code: report.ServerError},
		"no connection": {site: pages{"/r": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })}, outcome: report.Unreachable, code: report.NetworkError},

		"words were there":   {site: with(resetPage+sent+`<p>All set</p>`, pages{"POST /mail": resetPage + sent + `<p>All set</p>`}), outcome: report.Unconfirmed, code: report.NoVerdict, posts: []string{mail}},
		"words, no request":  {site: with(app + `go.onclick = () => ` + tell + `</script>`), outcome: report.Unconfirmed, code: report.NothingSent, pressed: true},
		"words, then a 500":  {site: with(app+`go.onclick = () => { `+tell+`; `+post+` }</script>`, pages{"POST /mail": status(500, "")}), outcome: report.Unconfirmed, code: report.ServerError, posts: []string{mail}},
		"pattern and a no":   {site: answer(`<p>All set.</p><p>There is no account with that address.</p>`), outcome: report.NoAccount, code: report.UnknownAccount, posts: []string{mail}},
		"redirect to a 429":  {site: with(resetPage, pages{"POST /mail": redirect(303, "/no"), "/no": status(429, "<p>Hm</p>")}), outcome: report.RateLimited, code: report.TooManyRequests, posts: []string{mail}},
		"passed on by a 307": {site: with(resetPage, pages{"POST /mail": redirect(307, "OTHER/far"), "POST /far": sent}), outcome: report.Failed, code: report.ForeignHost, posts: []string{mail}},
		"code wanted":        {site: answer(`<p>We sent a code to your email.</p><form><label>Code <input autocomplete="one-time-code"></label><button>Verify</button></form>`), outcome: report.NeedsInput, code: report.CodeWanted, posts: []string{mail}},
		"same form again":    {site: with(signIn, pages{"POST /who": signIn}), steps: []string{"type __IDENTITY__", "click Continue", "type __IDENTITY__", "click Continue"}, outcome: report.Unconfirmed, code: report.NoVerdict, posts: []string{who}},
		"second page lacks":  {site: with(signIn, pages{"POST /who": `<h1>Hello</h1>`}), steps: twoPages, outcome: report.Unconfirmed, code: report.ElementNotFound, posts: []string{who}},
		"confirmed too soon": {site: answer(`<p>All set.</p>` + form("/mail", "Send again")), steps: []string{"type __IDENTITY__", "click Request link", "click Send"}, outcome: report.Success, posts: []string{mail}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.site)
			server := s.useBQL()
			s.shelveRemote(c.steps...)
			result := s.run(engine.Job{}, c.outcome, c.posts...)
			committed := c.pressed || len(c.posts) > 0
			if result.ReasonCode != c.code || result.Committed != committed || s.journalled() != committed || server.Requests.Load() != 1 || result.URL == "" {
				t.Errorf("journalled %t after %d requests: %+v", s.journalled(), server.Requests.Load(), result)
			}
			s.keepsNo("brien", bqlToken)
		})
	}
}

func TestRemoteDryRun(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.useBQL()
	s.shelveRemote()
	if result := s.run(engine.Job{DryRun: true}, report.Ready); result.Committed || s.journalled() {
		t.Errorf("%+v", result)
	}
	s.show(with(title + form("/delete", "Delete account")))
	s.run(engine.Job{DryRun: true}, report.Failed)
}

func TestRemoteFlow(t *testing.T) {
	s := newStage(t, pages{
		"/r": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, other(r, "OTHER/f?"+url.QueryEscape(r.Header.Get("Accept-Language"))), http.StatusFound)
		}),
		"/f":         `<form method="post" action="/save"><label>Town <input name="town"></label><label>Street <input name="street"></label><button>Save</button></form>`,
		"POST /save": `<p>All set</p>`,
	})
	server := s.useBQL()
	job := engine.Job{Flow: playbookflow.Flow{}, Locale: "de", Playbook: s.remoteBook("type __STREET__", "type Ulm|Type the town", "click Save")}
	if s.run(job, report.NeedsInput); server.Requests.Load() != 0 {
		t.Fatal("a flow that lacks a value was sent")
	}
	job.Values = map[string]string{"street": "Am Tor"}
	blocked := s.run(job, report.Failed)
	if !strings.HasSuffix(blocked.URL, "/f?de") {
		t.Errorf("the locale did not arrive: %s", blocked.URL)
	}
	job.AllowHosts = []string{blocked.BlockedHost}
	s.run(job, report.Success, "localhost/save town=Ulm&street=Am Tor")
}

func TestRemoteRefusesWordsThatNeedALayout(t *testing.T) {
	s := newStage(t, pages{})
	s.useService(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the flow was sent") }))
	for step, need := range map[string]string{
		"click Edit|Click Edit in the last row":             "a position",
		"type Ulm|Type it in the filter in the Town column": "a column",
		"click the checkbox next to Tea":                    "a description",
	} {
		result := s.run(engine.Job{Flow: playbookflow.Flow{}, Playbook: s.remoteBook(step, "click Save")}, report.Failed)
		if !strings.Contains(result.Reason, "step 2 finds its element by "+need) {
			t.Errorf("%s: %s", step, result.Reason)
		}
	}
}

func TestRemoteScreenshotsHideTheIdentity(t *testing.T) {
	// Only the identity and the harmless line are in colour.
	s := newStage(t, with(resetPage, pages{"POST /mail": `<p style="color:red;font-size:40px">No account has the name mary.</p><p style="color:blue;font-size:40px">Summer sale</p>`}))
	s.useBQL()
	s.shelveRemote()
	result := s.run(engine.Job{Identity: "mary"}, report.NoAccount, "/mail email=mary")
	stored := s.stored()
	for _, name := range []string{"bql-step_2.png", "bql-final.png"} {
		picture, err := png.Decode(bytes.NewReader([]byte(stored[filepath.Join(result.EvidenceDir, name)])))
		if err != nil {
			t.Fatal(name, err)
		}
		if red, blue := redAndBlue(picture); red > 0 || blue == 0 {
			t.Errorf("%s has %d red and %d blue pixels", name, red, blue)
		}
	}
}

func redAndBlue(picture image.Image) (red, blue int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			switch r, g, b, _ := picture.At(x, y).RGBA(); {
			case r > 0xf000 && g+b < 0x1000:
				red++
			case b > 0xf000 && r+g < 0x1000:
				blue++
			}
		}
	}
	return red, blue
}
