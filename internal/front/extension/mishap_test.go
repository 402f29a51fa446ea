package extension_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// stalled keeps a run waiting before its commit, with its guard up: it presses nothing while a script is loading.
const stalled = `<script async src="/slow.js"></script>`

func TestMishaps(t *testing.T) {
	s := newStage(t)
	w := s.synced("spruce")
	// afterCommit holds a run while the site has its request and has not answered.
	afterCommit := func(who string) {
		w.show(pages{"/forgot": resetPage})
		reached := s.hang(w, "POST /mail")
		s.begin(w, who)
		reached()
	}
	beforeCommit := func(who string) {
		w.show(pages{"/forgot": resetPage + stalled})
		s.hang(w, "/slow.js")
		s.begin(w, who)
		s.popupShows("running", "Fill “Email”", "Stop")
	}
	notAgain := func(who string) {
		s.t.Helper()
		s.begin(w, who)
		s.ends(w, report.Skipped, report.Cooldown)
	}

	s.scene("the person stops the run", func() {
		beforeCommit(identity)
		s.Popup.Click("Stop")
		s.ends(w, report.Failed, report.Interrupted)
		s.popupShows("stopped", "You stopped the run", "Nothing was sent")
		s.usable(w.url+"/forgot", "email")
	})

	s.scene("the worker dies before the commit", func() {
		beforeCommit(identity)
		s.StopWorker()
		s.usable(w.url+"/forgot", "email")
		s.Options.Eval("chrome.extension.getViews({type: 'popup'})[0]?.location.reload()", nil)
		s.OpenPopup()
		s.ends(w, report.Failed, report.WorkerLost)
	})

	s.scene("the worker dies after the commit", func() {
		afterCommit("worker@example.test")
		s.StopWorker()
		s.Options.Eval("chrome.extension.getViews({type: 'popup'})[0]?.location.reload()", nil)
		s.popupShows("unconfirmed", "Not confirmed", "check your inbox")
		s.ends(w, report.Unconfirmed, report.WorkerLost, "/mail email=worker@example.test")
		notAgain("worker@example.test")
	})

	s.scene("the tab is closed after the commit", func() {
		afterCommit("tab@example.test")
		s.Options.Eval("chrome.storage.session.get('run').then(({run}) => chrome.tabs.remove(run.tabs))", nil)
		// Closing also aborts the request, and the run may hear of either first.
		code := report.BrowserLost
		if s.Result().ReasonCode == report.NetworkError {
			code = report.NetworkError
		}
		s.ends(w, report.Unconfirmed, code, "/mail email=tab@example.test")
		notAgain("tab@example.test")
	})

	s.scene("an error page does not send the commit again", func() {
		byURL := s.synced("cypress", pages{
			"/forgot": title + `<form action="/mail"><label>Email <input name="email"></label> <button>Send reset link</button></form>`, "/mail": sent,
		})
		byURL.show(pages{"/mail": func(out http.ResponseWriter, _ *http.Request) {
			// Half an answer, as the browser may try again when it had none.
			conn, _, _ := http.NewResponseController(out).Hijack()
			fmt.Fprint(conn, "HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n")
			conn.Close()
		}})
		s.begin(byURL, identity)
		s.Result()
		time.Sleep(2500 * time.Millisecond) // the browser's first reload is due after a second
		s.ends(byURL, report.Unconfirmed, report.NetworkError, mailed)
	})

	s.scene("a web page can neither start a run nor read the token", func() {
		s.Visit(w.url)
		var reached []string
		s.Page(w.url).Eval(fmt.Sprintf(`(async () => [
			window.chrome?.runtime && 'runtime', window.chrome?.storage && 'storage',
			await fetch('%[1]s/options.html').then(() => 'page', () => null),
			await fetch('%[2]s/api/ext/action-cache?manifest=true').then(() => 'server', () => null),
		].filter(Boolean))()`, s.Origin, s.address), &reached)
		if len(reached) > 0 {
			s.t.Errorf("the page reached %q", reached)
		}
	})

	// This one comes last, as the other extension stays.
	s.scene("another extension puts its frame into the page", func() {
		folder := s.t.TempDir()
		for name, text := range map[string]string{
			"manifest.json": `{"manifest_version": 3, "name": "manager", "version": "1", "content_scripts": [{"matches": ["http://*/*"], "js": ["menu.js"], "run_at": "document_start"}],
				"web_accessible_resources": [{"resources": ["menu.html"], "matches": ["http://*/*"]}]}`,
			"menu.html": "Saved logins",
			"menu.js": `addEventListener('focusin', ({target}) => {
				if (target.matches(document.title === 'heedless' ? 'input' : 'input:not([data-1p-ignore])'))
					document.body.append(Object.assign(document.createElement('iframe'), {src: chrome.runtime.getURL('menu.html')}))
			})`,
		} {
			check(s.t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
		s.Load(folder)
		w.show(pages{"/forgot": resetPage, "POST /mail": sent})
		s.begin(w, identity)
		s.ends(w, report.Success, "", mailed)

		s.hang(w, "/slow.js")
		w.show(pages{"/forgot": "<title>heedless</title>" + resetPage + stalled})
		s.begin(w, "other@example.test")
		s.ends(w, report.Failed, report.BrowserLost)
		s.popupShows("barred", "another extension", "Nothing was sent")
		s.usable(w.url+"/forgot", "email")
	})
}
