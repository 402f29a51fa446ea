package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

type person = browsertest.Person

// A recording is a draft, with all that was said of it as one text.
type recording struct {
	*record.Draft
	said string
}

// record lets a person do something, from the job's path.
func (s *stage) record(job record.Job, do func(person)) recording {
	s.t.Helper()
	tabs, stop, done := make(chan *tab.Tab, 1), make(chan struct{}), make(chan error, 1)
	var events []report.Event
	job.Site, job.Stop = s.job(engine.Job{Site: job.Site}).Site, stop
	job.OnTab, job.OnEvent = func(t *tab.Tab) { tabs <- t }, func(e report.Event) { events = append(events, e) }
	var draft *record.Draft
	go func() {
		var err error
		draft, err = record.Record(s.t.Context(), s.engine, job, nil)
		done <- err
	}()
	select {
	case err := <-done:
		s.t.Fatal(err)
	case opened := <-tabs:
		do(person{T: s.t, Tab: opened})
	}
	close(stop)
	if err := <-done; err != nil {
		s.t.Fatal(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.posts = nil
	said, _ := json.Marshal([]any{draft, events})
	return recording{draft, string(said)}
}

// saves checks the steps, in words, and saves them.
func (s *stage) saves(r recording, want ...string) {
	s.t.Helper()
	var got []string
	for _, step := range r.Steps {
		words := strings.ReplaceAll(step.String(), s.url, "")
		for mark, is := range map[string]bool{" (commit)": step.Commit, " (optional)": step.Optional, " (advances)": step.Advances} {
			if is {
				words += mark
			}
		}
		got = append(got, words)
	}
	if !slices.Equal(got, want) {
		s.t.Fatalf("recorded:\n%s\nwant:\n%s\nnotes: %q", strings.Join(got, "\n"), strings.Join(want, "\n"), r.Notes)
	}
	if _, err := r.Save(s.t.Context(), s.store, ""); err != nil {
		s.t.Fatal(err)
	}
}

func (r recording) holdsNo(t *testing.T, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(r.said, secret) {
			t.Errorf("the recording holds %q: %s", secret, r.said)
		}
	}
}

const (
	typeIt  = `type __IDENTITY__ into textbox "Email"`
	sendIt  = `click button "Request link" (commit)`
	enterIt = `press "Enter" in textbox "Email" (commit)`
)

func request(p person) {
	p.Find("Request link") // the page before may have a field of the same name
	p.Type("Email", identity)
	p.Click("Request link")
	p.Read("has been sent")
}

func TestRecordingsReplayAsCleanHits(t *testing.T) {
	const banner = `<div id="b" style="position:fixed;inset:0;background:#fff"><p>We use cookies.</p>` +
		`<button onclick="b.remove()">Accept all</button><button onclick="b.remove()">Reject all</button></div>`
	const ajax = `<script>go.onclick = () => ` + post + `.then(() => document.body.innerHTML = '` + sent + `')</script>`
	inShadow := func(mode string) string {
		return title + `<x-form></x-form><script>document.querySelector('x-form').attachShadow({mode: '` + mode + `'}).innerHTML = '` + form("/mail", "Request link") + `'</script>`
	}
	plain := []string{"open /r", typeIt, sendIt}
	for name, c := range map[string]struct {
		pages pages
		from  string
		do    func(person)
		steps []string
		posts []string
	}{
		"links that navigate at once": {pages: with(resetPage), from: "/", do: func(p person) {
			p.Click("Log in")
			p.Click("Lost your password?")
			request(p)
		}, steps: []string{"open /", `click link "Log in"`, `click link "Lost your password?"`, typeIt, sendIt}},
		"Enter, and not the click that it makes": {pages: with(resetPage), do: func(p person) {
			p.Type("Email", identity)
			p.Press("Enter")
			p.Read("has been sent")
		}, steps: []string{"open /r", typeIt, enterIt}},
		"keyboard alone": {pages: with(resetPage), do: func(p person) {
			p.Find("Email")
			p.Press("Tab")
			p.Do(tab.Input{Kind: "text", Text: identity})
			p.Press("Tab", " ")
			p.Read("has been sent")
		}, steps: plain},
		"corrections and idle clicks": {pages: with(resetPage), do: func(p person) {
			p.Type("Email", "wrong@example.test")
			p.Do(tab.Input{Kind: "click", X: 60, Y: 40})
			p.Type("Email", identity+"xx")
			p.Press("Backspace", "Backspace")
			p.Click("Request link")
			p.Read("has been sent")
			p.Do(tab.Input{Kind: "click", X: 60, Y: 22})
		}, steps: plain},
		"a second try after a complaint": {
			pages: with(title + loose + `<script>go.onclick = () => field.value.includes('@') ? ` + post +
				`.then(() => document.body.innerHTML = '` + sent + `') : go.after('Enter a valid address.')</script>`),
			do: func(p person) {
				p.Type("Email", "obrien")
				p.Click("Request link")
				p.Read("Enter a valid")
				request(p)
			}, steps: plain,
		},
		"a second try after going back": {
			pages: with(title+`<form action="/find" method="post" onsubmit="if (email.value.includes('@')) action = '/mail'">`+
				`<label>Email <input name="email"></label><button>Request link</button></form>`, pages{"POST /find": `<p>There is no such account.</p>`}),
			do: func(p person) {
				p.Type("Email", "obrien")
				p.Click("Request link")
				p.Read("no such account")
				p.Do(tab.Input{Kind: "back"})
				request(p)
			}, steps: plain,
		},
		"a menu that opens under the pointer": {
			pages: with(resetPage, pages{"/": `<style>nav:not(:hover) a {display: none}</style><nav>Account <a href="/r">Lost your password?</a></nav>`}),
			from:  "/", do: func(p person) {
				p.Read("Account")
				time.Sleep(4 * time.Second) // the recorder must see the page at rest
				p.Do(tab.Input{Kind: "move", X: 20, Y: 16})
				p.Click("Lost your password?")
				request(p)
			}, steps: []string{"open /", "open /r", typeIt, sendIt},
		},
		"a form in a dialog that mentions cookies": {
			pages: with(`<div role="dialog">` + title + strings.Replace(loose, "Request link", "Continue", 1) + `<p>We use cookies.</p></div>` + ajax),
			do: func(p person) {
				p.Type("Email", identity)
				p.Click("Continue")
				p.Read("has been sent")
			}, steps: []string{"open /r", typeIt, `click button "Continue" (commit)`},
		},
		"a search after the end": {pages: with(resetPage, pages{"POST /mail": sent + `<input aria-label="Search">`}), do: func(p person) {
			request(p)
			p.Type("Search", "tea")
		}, steps: plain},
		"an identity that the page filled in": {
			pages: with(strings.Replace(resetPage, `name="email"`, `name="email" value="`+identity+`"`, 1)),
			do:    func(p person) { p.Click("Request link"); p.Read("has been sent") }, steps: plain,
		},
		"a menu, ticks and their labels": {
			pages: with(title + `<form method="post" action="/mail"><label>Region <select name="r"><option>North<option>South</select></label>` +
				`<input type="checkbox" id="t" name="t" hidden><label for="t">I own this account</label>` +
				`<label><input type="radio" name="by" value="s">By text</label><label><input type="radio" name="by" value="m">By mail</label>` +
				`<label>Email <input name="email"></label><button>Request link</button></form>`),
			do: func(p person) {
				p.Find("Region")
				p.Press("Tab", "ArrowDown")
				p.Click("I own this account")
				p.Click("By text")
				p.Click("By mail")
				request(p)
			},
			steps: []string{"open /r", `choose "South" in combobox "Region"`, `check checkbox "I own this account"`, `check radio "By mail"`, typeIt, sendIt},
			posts: []string{"/mail r=South&t=on&by=m&email=" + identity},
		},
		"a cookie banner": {pages: with(resetPage + banner), do: func(p person) { p.Click("Accept all"); request(p) },
			steps: []string{"open /r", `click button "Accept all" (optional)`, typeIt, sendIt}},
		"a cross-site frame": {
			pages: with(title+`<iframe src="OTHER/f" style="border:0" width="600"></iframe>`, pages{"/f": form("/mail", "Request link")}),
			do:    request, steps: plain, posts: []string{"localhost" + mail},
		},
		"an open shadow root":  {pages: with(inShadow("open")), do: request, steps: plain},
		"a closed shadow root": {pages: with(inShadow("closed")), do: request, steps: plain},
		"a new tab, and one that was a detour": {
			pages: with(resetPage, pages{"/": `<a href="/terms" target="_blank">Terms</a> <a href="/r" target="_blank">Lost your password?</a>`,
				"/terms": `<h1>Our terms</h1><script>onkeyup = () => close()</script>`}),
			from: "/", do: func(p person) {
				p.Click("Terms")
				p.Read("Our terms")
				p.Press("Escape")
				p.Click("Lost your password?")
				request(p)
			}, steps: []string{"open /", `click link "Lost your password?"`, typeIt, sendIt},
		},
		"the back button": {pages: with(resetPage, pages{"/shop": `<h1>Wares</h1>`}), from: "/", do: func(p person) {
			p.Click("Shop")
			p.Read("Wares")
			p.Do(tab.Input{Kind: "back"})
			p.Click("Log in")
			p.Click("Lost your password?")
			request(p)
		}, steps: []string{"open /", `click link "Log in"`, `click link "Lost your password?"`, typeIt, sendIt}},
		"a route, opened as the button goes down on a plain box": {
			pages: with(`<div id="app"><span id="lost">Lost your password?</span></div><template id="next">` + title + loose + `</template>` +
				`<script>lost.addEventListener('mousedown', () => { history.pushState(0, '', '/route'); app.innerHTML = next.innerHTML; ` +
				strings.Trim(strings.NewReplacer("<script>", "", "</script>", "").Replace(ajax), " ") + ` })</script>`),
			do: func(p person) {
				p.Read("Lost your")
				p.Do(tab.Input{Kind: "click", X: 40, Y: 16})
				request(p)
			}, steps: []string{"open /r", `click generic "Lost your password?"`, typeIt, sendIt},
		},
		"a choice of method, and a click after the end": {
			pages: with(title+form("/find", "Continue"), pages{
				"POST /find": `<h1>How do you want to reset it?</h1><form method="post" action="/mail"><button>Send me an email</button></form>`,
				"POST /mail": sent + `<a href="/">Home</a>`,
			}),
			do: func(p person) {
				p.Type("Email", identity)
				p.Click("Continue")
				p.Click("Send me an email")
				p.Click("Home")
				p.Read("Alder")
			},
			steps: []string{"open /r", typeIt, `click button "Continue" (advances)`, `click button "Send me an email" (commit)`},
			posts: []string{"/find email=" + identity, "/mail"},
		},
		"a confirm box that no window shows": {
			pages: with(strings.Replace(resetPage, "<form", `<form onsubmit="return confirm('Send the reset email?')"`, 1)), do: request, steps: plain,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.pages)
			r := s.record(record.Job{Site: site.Site{Entry: c.from}, Identity: identity}, c.do)
			s.saves(r, c.steps...)
			r.holdsNo(t, "brien", "wrong@")
			if c.posts == nil {
				c.posts = []string{mail}
			}
			s.replays(engine.Job{Flow: reset.Replay}, c.posts...)
		})
	}
}
