package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

const (
	showSent = `.then(() => document.body.innerHTML = '` + sent + `')`
	live     = `<script>go.onclick = () => ` + post + showSent + `</script>`
)

func wall(inner string) string {
	return `<div id="wall" style="position:fixed;inset:0;background:#fff"><p>This site uses cookies.</p>` + inner + `</div>
		<script>function choose(how) { wall.remove(); navigator.sendBeacon('/consent', how) }</script>`
}

func slow(html string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(600 * time.Millisecond)
		fmt.Fprint(w, html)
	}
}

const firstPage = `<h1>Log in</h1><form method="post" action="/who"><label>Email <input name="email"></label><button>Continue</button></form>`

func TestAFlowIsLearnedAndThenReplayed(t *testing.T) {
	for _, c := range []struct {
		name  string
		site  pages
		entry string
		posts []string
	}{
		{"from the home page", with(resetPage), "/", []string{mail}},
		{"sign-in in a closed menu", with(resetPage, pages{"/": `<h1>Alder</h1><ul hidden><li><a href="/enter">Log in</a></ul>`}), "/", []string{mail}},
		{"sign-in behind an account button", with(resetPage, pages{
			"/": `<button onclick="this.outerHTML = '<a href=/enter>Log in</a>'">My account</button>`,
		}), "/", []string{mail}},
		{"other people's sign-in is passed over", with(resetPage, pages{
			"/": `<a href="OTHER/idp">Log in with Google</a> <a href="/enter">Log in with email</a>`, "/idp": with(resetPage)["/enter"],
		}), "/", []string{mail}},
		{"a link that says only here", with(resetPage, pages{
			"/enter": `<h1>Log in</h1><p>Lost your password? Click <a href="/r">here</a>.</p>`,
		}), "/enter", []string{mail}},
		{"no link at all", pages{"/": "<h1>Alder</h1>", "/forgot-password": resetPage, "POST /mail": sent}, "/", []string{mail}},
		{"identity first, then the link", with(title+form("/mail", "Continue"), pages{
			"/enter":    firstPage,
			"POST /who": `<h1>Welcome back</h1><form method="post" action="/session"><input type="password" name="p"><button>Log in</button></form><a href="/r">Lost your password?</a>`,
		}), "/", []string{"/who email=" + identity, mail}},
		{"the link after the identity is the commit", with("", pages{
			"/enter":    firstPage,
			"POST /who": `<h1>Welcome back</h1><input type="password"><button onclick="fetch('/mail', {method: 'POST'})` + strings.ReplaceAll(showSent, `"`, "") + `">Forgot password?</button>`,
		}), "/enter", []string{"/who email=" + identity, "/mail"}},
		{"the sign-in form asks for the reset", with(`<h1>Log in</h1><form><label>Email <input id="field"></label><input type="password">
			<button type="button" id="go">Forgot your password?</button><button>Log in</button><p id="note"></p></form>
			<script>go.onclick = () => field.value ? ` + post + showSent + ` : note.textContent = 'Enter your email first.'</script>`), "/r", []string{mail}},
		{"no button", with(title + `<form method="post" action="/mail"><label>Email <input name="email"></label></form>`), "/r", []string{mail}},
		{"the address twice", with(title + `<form method="post" action="/mail"><label>Email <input name="email"></label>
			<label>Confirm email <input name="again"></label><button>Request link</button></form>`), "/r", []string{mail + "&again=" + identity}},
		{"a form that comes late", with(`<a href="/enter">Log in</a>`+title+`<div id="root"></div>
			<script>fetch('/slow').then(() => root.innerHTML = '`+form("/mail", "Request link")+`')</script>`, pages{"/slow": slow("")}), "/r", []string{mail}},
		{"a button that wakes late", with(title + loose + `<script>setTimeout(() => go.onclick = () => ` + post + showSent + `, 700)</script>`), "/r", []string{mail}},
		{"a script that wipes the field", with(title+loose+`<script async src="/app.js"></script>`, pages{
			"/app.js": slow(`field.value = ''; go.onclick = () => ` + post + showSent),
		}), "/r", []string{mail}},
		{"a field that counts keys", with(title + loose + live + `<script>go.disabled = true; field.onkeydown = () => { go.disabled = false }</script>`), "/r", []string{mail}},
		{"a message on blur that moves the button", with(title + loose + live +
			`<script>field.onblur = () => go.insertAdjacentHTML('beforebegin', '<div style="height:90px"></div>')</script>`), "/r", []string{mail}},
		{"a closed shadow root", with(title + `<my-reset></my-reset><script>const root = document.querySelector('my-reset').attachShadow({mode: 'closed'})
			root.innerHTML = '` + loose + `'; const field = root.querySelector('input'); root.querySelector('button').onclick = () => ` + post + showSent + `</script>`), "/r", []string{mail}},
		{"a frame of another site", with(`<iframe src="OTHER/inner" width="600" height="300"></iframe>`, pages{"/inner": resetPage}), "/r", []string{"localhost" + mail}},
		{"sign-in at another site", with(resetPage, pages{"/": `<a href="/sso">Log in</a>`, "/sso": redirect(302, "OTHER/enter")}), "/", []string{"localhost" + mail}},
		{"a pop-up window", with(resetPage, pages{"/enter": `<button onclick="open('/r', 'w', 'width=500,height=400')">Forgot password?</button>`}), "/enter", []string{mail}},
		{"the answer in an alert box", with(title + loose + `<script>go.onclick = () => ` + post + `.then(() => alert('We have emailed your password reset link.'))</script>`), "/r", []string{mail}},
		{"a toast that is gone at once", with(title + loose + `<p id="toast"></p><script>go.onclick = () => ` + post +
			`.then(() => { toast.textContent = 'Reset email sent.'; location = '/enter' })</script>`), "/r", []string{mail}},
		{"a page's own are-you-sure", with(title + loose + `<dialog id="box"><p>Are you sure?</p><button>Cancel</button><button id="yes">Yes</button></dialog>
			<script>go.onclick = () => box.showModal(); yes.onclick = () => ` + post + showSent + `</script>`), "/r", []string{mail}},
		{"methods as buttons", with(title+form("/who", "Continue"), pages{
			"POST /who": `<h1>Choose a way</h1><form method="post" action="/mail"><button name="via" value="sms">Text me a code</button>
				<button name="via" value="mail">Email me a link</button></form>`,
		}), "/r", []string{"/who email=" + identity, "/mail via=mail"}},
		{"methods in a menu", with(title + `<form method="post" action="/mail"><select name="via"><option>SMS<option>Email</select>
			<label>Email <input name="email"></label><button>Request link</button></form>`), "/r", []string{"/mail via=Email&email=" + identity}},
		{"is this you", with(title+form("/who", "Find account"), pages{
			"POST /who": `<h1>Is this you?</h1><p>o•••@example.test</p><form method="post" action="/mail"><button>Continue</button></form>`,
		}), "/r", []string{"/who email=" + identity, "/mail"}},
		{"a mail that is only announced", with(title+form("/who", "Submit"), pages{
			"POST /who": `<p>We will send a link to o•••@example.test.</p><form method="post" action="/mail"><button>Continue</button></form>`,
		}), "/r", []string{"/who email=" + identity, "/mail"}},
		{"a mail that a single-page app only announces", with(title + loose + `<script>go.onclick = () => fetch('/').then(() => {
			const email = field.value; document.body.innerHTML = '<p>We will send you a link.</p><button id=on>Continue</button>'
			on.onclick = () => fetch('/mail', {method: 'POST', body: new URLSearchParams({email})})` + showSent + ` })</script>`), "/r", []string{mail}},
		{"an offer to send another", with(title+form("/mail", "Continue"), pages{
			"POST /mail": `<h1>Check your inbox</h1><form method="post" action="/mail"><button>Send a new link</button></form>`,
		}), "/r", []string{mail}},
		{"what was forgotten", with(title + `<form method="post" action="/mail"><label><input type="radio" name="what" value="name" checked> My user name</label>
			<label><input type="radio" name="what" value="pass"> My password</label><label>Email <input name="email"></label><button>Continue</button></form>`),
			"/r", []string{"/mail what=pass&email=" + identity}},
		{"the method before the identity", with(title+`<a href="/a">By SMS</a> <a href="/b">By email</a>`, pages{"/b": resetPage}), "/r", []string{mail}},
		{"a sign-in link beside the reset", with(strings.Replace(resetPage, "<button", `<button formaction="/magic">Email me a login link</button><button`, 1)), "/r", []string{mail}},
		{"read-only until focused", with(strings.Replace(resetPage, "<input", `<input readonly onfocus="this.readOnly = false"`, 1)), "/r", []string{mail}},
		{"the button gives the answer", with(title + loose + `<script>go.onclick = () => ` + post + `.then(() => go.textContent = 'Email sent!')</script>`), "/r", []string{mail}},
		{"the button gives the answer between two looks", with(title + loose + `<script>go.onclick = () => ` + post +
			`.then(() => { go.textContent = 'Email sent!'; queueMicrotask(() => go.remove()) })</script>`), "/r", []string{mail}},
		{"cookies are declined", with(resetPage + wall(`<button onclick="choose('all')">Accept all</button><button onclick="choose('few')">Necessary only</button>`)),
			"/r", []string{"/consent few", mail}},
		{"cookies are declined in the settings", with(resetPage + wall(`<button onclick="choose('all')">Accept all</button><button onclick="more.hidden = false">Manage settings</button>
			<div id="more" hidden><label><input type="checkbox" id="ads" checked> Marketing</label><button onclick="choose('ads=' + ads.checked)">Save choices</button></div>`)),
			"/r", []string{"/consent ads=false", mail}},
		{"a newsletter pop-up after typing", with(resetPage + `<div id="pop" hidden style="position:fixed;inset:0;background:#fff"><h2>Get our newsletter</h2>` +
			form("/news", "Subscribe") + `<button onclick="pop.remove()">No thanks</button></div><script>oninput = () => window.pop && (pop.hidden = false)</script>`), "/r", []string{mail}},
		{"a spinner over the form", with(resetPage + `<div id="veil" style="position:fixed;inset:0"></div><script>setTimeout(() => veil.remove(), 500)</script>`), "/r", []string{mail}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, c.site)
			if result := s.run(from(c.entry), report.Success, c.posts...); result.Phase != report.Build || !result.Committed {
				t.Errorf("%+v", result)
			}
			s.replays(from(c.entry), c.posts...)
			s.keepsNo("brien")
		})
	}
}

func TestAScriptStartsAtTheLastURLThatLoadsAfresh(t *testing.T) {
	needsCookie := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("way"); err != nil {
			http.Redirect(w, r, "/", http.StatusFound)
			return
		}
		fmt.Fprint(w, resetPage)
	})
	link := func(href string) string {
		return `<script>document.cookie = 'way=1'</script><h1>Log in</h1><a href="` + href + `">Lost your password?</a>`
	}
	for name, c := range map[string]struct {
		site  pages
		start string
	}{
		"plain":          {with(resetPage, pages{"/enter": link("/r?utm_source=login&b=2&a=1")}), "/r?a=1&b=2"},
		"one-time state": {with(resetPage, pages{"/enter": link("/r?state=k7Qx")}), "/enter"},
		"session":        {with("", pages{"/enter": link("/r"), "/r": needsCookie}), "/enter"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.site)
			s.run(from("/?gclid=abc123"), report.Success, mail)
			if start := s.file().Golden().EntryURL; start != s.url+c.start {
				t.Errorf("it starts at %s", start)
			}
			s.replays(from("/?b=1&fbclid=other"), mail)
			s.keepsNo("utm_source", "gclid", "fbclid", "k7Qx")
		})
	}
}

func TestAnotherIdentityReplaysTheSameScript(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{Identity: " \u00a0ann@example.test\n"}, report.Success, "/mail email=ann@example.test")
	for _, other := range []string{identity, `corp\"ann" $& 'lee'`, "Мария", "__PIN__ ann"} {
		s.replays(engine.Job{Identity: other}, "/mail email="+other)
	}
}

func TestAFurtherFieldIsFilledFromAValue(t *testing.T) {
	s := newStage(t, with(title+`<form method="post" action="/mail"><label>Email <input name="email"></label>
		<label>Date of birth <input name="born" type="date" required></label><button>Request link</button></form>`))
	if result := s.run(engine.Job{}, report.NeedsInput); !strings.Contains(result.Reason, "the value BORN") {
		t.Error(result.Reason)
	}
	s.run(engine.Job{Values: map[string]string{"born": "1990-01-02"}}, report.Success, mail+"&born=1990-01-02")
	s.replays(engine.Job{Values: map[string]string{"BORN": "1985-03-04"}}, mail+"&born=1985-03-04")
	s.run(engine.Job{}, report.NeedsInput)
	s.keepsNo("1990-01-02", "1985")
}

func TestEachLocaleHasItsScript(t *testing.T) {
	s := newStage(t, with("", pages{"/r": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.Header.Get("Accept-Language"), "de") {
			fmt.Fprint(w, `<h1>Passwort vergessen?</h1><form method="post" action="/mail"><input name="email"><input type="hidden" name="js" id="js">
				<button>Absenden</button></form><script>js.value = navigator.language</script>`)
			return
		}
		fmt.Fprint(w, resetPage)
	})}))
	s.run(engine.Job{Locale: "de_DE.UTF-8"}, report.Success, mail+"&js=de-DE")
	s.run(engine.Job{Locale: "en"}, report.Success, mail)
	s.replays(engine.Job{}, mail+"&js=de-DE")
	s.replays(engine.Job{Locale: "en"}, mail)
}
