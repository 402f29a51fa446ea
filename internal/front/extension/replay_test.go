package extension_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/extension/extensiontest"
)

// synced is a website that the extension has the script of.
func (s *stage) synced(name string, first ...pages) *website {
	s.t.Helper()
	w := s.website(name, first...)
	s.Connect(s.address, extensiontest.Token)
	return w
}

func TestReplay(t *testing.T) {
	s := newStage(t, "--accept-lang=de-DE,de")

	s.scene("shows each step, keeps no identity, and holds the cooldown", func() {
		w := s.synced("juniper")
		s.Visit(w.url)
		s.popupShows("ready", w.key, "Has a script")
		s.Popup.Type("identity", "__IDENTITY__")
		s.Popup.Click("Request a password reset")
		s.popupShows("bad-input", "The run did not start", "placeholder")
		s.Request(" " + identity + " ")
		s.ends(w, report.Success, "", mailed)
		// The popup comes back by itself on the run's tab.
		s.Popup.Shows("Reset requested", "Open "+w.key+"/forgot", "Fill “Email”", "Click “Send reset link”")
		s.popupShows("success")
		s.usable(w.url+"/mail", "after")

		s.StopWorker()
		s.begin(w, strings.ToUpper(identity))
		s.ends(w, report.Skipped, report.Cooldown)
		s.popupShows("cooldown", "Already requested", "minutes")
		var stored string
		s.Options.Eval("Promise.all([chrome.storage.local.get(), chrome.storage.session.get()]).then(JSON.stringify)", &stored)
		if !strings.Contains(stored, "commit/") || strings.Contains(strings.ToLower(stored), "ada@") {
			s.t.Errorf("wanted a journal and no identity in %s", stored)
		}
	})

	s.scene("a heal lasts until the version changes", func() {
		w := s.synced("larch")
		w.show(pages{"/forgot": title + "<div>" + strings.Replace(form("user[mail]", "/mail", "Send reset link"), "Email", "Your email address", 1) + "</div>"})
		heals := func(who string, wanted bool) {
			s.t.Helper()
			s.begin(w, who)
			if result := s.ends(w, report.Success, "", "/mail user[mail]="+who); result.Cache.Healed > 0 != wanted {
				s.t.Fatalf("%s: %+v", who, result.Cache)
			}
		}
		heals("first@example.test", true)
		s.popupShows("healed", "healed")
		s.Sync()
		heals("second@example.test", false)
		check(s.t, s.store.Annotate(s.t.Context(), w.key, func(a *annotation.Annotation) { a.SuccessIndicators = []string{"all set"} }))
		s.Sync()
		heals("third@example.test", true)
	})

	s.scene("refuses a button that now deletes the account", func() {
		w := s.synced("maple")
		w.show(pages{"/forgot": title + form("email", "/delete", "Delete account")})
		s.begin(w, identity)
		s.ends(w, report.Failed, report.ElementChanged)
		s.popupShows("refused", "Stopped", "Nothing was sent", `button "Delete account"`)
		s.usable(w.url+"/forgot", "email")
	})

	s.scene("refuses a look-alike host", func() {
		w := s.synced("willow")
		alike := strings.Replace(w.url, "willow", "wiliow", 1)
		s.Visit(alike + "/forgot")
		s.popupShows("look-alike", "No script for this site")
		for _, page := range []any{
			title + form("email", alike+"/mail", "Send reset link"),
			resetPage + `<script>document.forms[0].onsubmit = e => { e.target.target = '_blank'; e.target.action = '` + alike + `/mail' }</script>`,
			func(out http.ResponseWriter, r *http.Request) {
				if r.Host == w.key {
					http.Redirect(out, r, alike+"/forgot", http.StatusFound)
				}
				fmt.Fprint(out, "<!doctype html>", resetPage)
			},
		} {
			w.show(pages{"/forgot": page})
			s.begin(w, fmt.Sprint(len(fmt.Sprint(page)), identity))
			s.ends(w, report.Failed, report.ForeignHost)
		}
		s.popupShows("foreign", "leads to wiliow.localhost", "Nothing was sent")
	})

	s.scene("leaves a signed-in page alone", func() {
		w := s.synced("rowan")
		w.show(pages{
			"/forgot": func(out http.ResponseWriter, r *http.Request) { http.Redirect(out, r, "/account", http.StatusFound) },
			"/account": `<h1>Your profile</h1>` + form("email", "/save", "Save changes") + `<a href="/other?explored">Forgot your password?</a>` +
				`<script>oninput = () => navigator.sendBeacon('/typed', 'typed')</script>`,
		})
		s.begin(w, identity)
		s.ends(w, report.Failed, report.ElementChanged)
		s.popupShows("signed-in", "sign out")
	})

	s.scene("leaves a further step to the person", func() {
		w := s.synced("hazel")
		w.show(pages{"POST /mail": `<h1>Reset your password</h1><p>We will send a reset link to your email.</p>` +
			`<form method="post" action="/more"><input type="hidden" name="go" value="1"><button>Send email</button></form>`})
		s.begin(w, identity)
		s.ends(w, report.NeedsInput, report.FurtherStep, mailed)
		s.popupShows("further-step", "Your turn")
	})

	s.scene("waits for the person at a challenge", func() {
		w := s.synced("aspen")
		w.show(pages{"/forgot": func(out http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("passed"); err == nil {
				fmt.Fprint(out, "<!doctype html>", resetPage)
				return
			}
			out.Header().Set("cf-mitigated", "challenge")
			out.WriteHeader(http.StatusForbidden)
			fmt.Fprint(out, `<!doctype html><h1>Verify you are human</h1><button onclick="document.cookie = 'passed=1'; location.reload()">I am</button>`)
		}})
		s.begin(w, identity)
		s.popupShows("challenge", "Please pass the challenge")
		s.Page(w.url + "/forgot").Click("I am")
		s.ends(w, report.Success, "", mailed)
	})

	s.scene("takes a further value, and leaves the tab open for a code", func() {
		w := s.synced("olive", pages{
			"/forgot": strings.Replace(resetPage, "<button>", `<label>Postcode <input name="postcode" required></label><button>`, 1),
			"POST /mail": `<h1>Check your inbox</h1><p>We sent you a code. Enter it below.</p>` +
				`<form method="post"><label>Verification code <input name="code" autocomplete="one-time-code"></label><button>Verify</button></form>`,
		})
		s.Visit(w.url)
		s.Popup.Type("POSTCODE", "2020")
		s.Request(identity)
		s.ends(w, report.NeedsInput, report.CodeWanted, mailed+"&postcode=2020")
		s.popupShows("code", "Enter the code")
		s.usable(w.url+"/mail", "code")
	})

	s.scene("follows a pop-up into another site's frame", func() {
		w := s.synced("poplar", pages{
			"/forgot": `<h1>Sign in</h1><button onclick="open('/window', '', 'width=600,height=500')">Forgot your password?</button>`,
			// The window's address is good only with its opener, so the script has to go through it.
			"/window": `<script>if (opener) document.write('<iframe width=500 height=300 src="http://accounts.localhost:PORT/form"></iframe>')</script>`,
			"/form":   resetPage,
		})
		s.begin(w, identity)
		s.ends(w, report.Success, "", mailed)
	})

	s.scene("runs in the script's language, at the person's zoom, in a small window", func() {
		w := s.synced("linden", pages{"/forgot": func(out http.ResponseWriter, r *http.Request) {
			if !strings.HasPrefix(r.Header.Get("Accept-Language"), "en") {
				http.Error(out, "Nur auf Englisch", http.StatusNotFound)
				return
			}
			fmt.Fprint(out, `<!doctype html><div style="margin: 900px 0 0 150px">`, resetPage)
		}})
		s.Visit(w.url)
		s.Options.Eval("chrome.tabs.setZoom(visited, 1.75), chrome.windows.update(chrome.windows.WINDOW_ID_CURRENT, {width: 600, height: 600})", nil)
		s.OpenPopup()
		s.Request(identity)
		s.ends(w, report.Success, "", mailed)
		s.Page(w.url + "/mail").Until("devicePixelRatio === 1.75")
	})
}
