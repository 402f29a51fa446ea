package engine_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestAReplayFetchesOnlyThePicturesThatItMayNeed(t *testing.T) {
	const form = `<h1>Reset your password</h1><form method="post" action="/do"><label>Email <input type="email" name="email"></label><button hidden id="go">Send reset link</button></form>
		<script>let left = 2; function loaded() { go.hidden = --left > 0 }</script><img src="/logo.png?v=3" onload="loaded()"><img src="/mark?visit=1" onload="loaded()">`
	var mu sync.Mutex
	var fetched []string
	site := func(needsLogo bool) pages {
		picture := func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			fetched = append(fetched, r.URL.Path)
			w.Header().Set("Content-Type", "image/svg+xml")
			fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`)
		}
		return pages{"/r": form, "/logo.png": http.HandlerFunc(picture), "/mark": http.HandlerFunc(picture), "POST /do": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			if needsLogo && !slices.Contains(fetched, "/logo.png") {
				w.WriteHeader(http.StatusForbidden)
			}
			fmt.Fprint(w, "We sent you a link to reset your password.")
		})}
	}
	s := newStage(t, site(false))
	run := func(job engine.Job, outcome report.Outcome, want ...string) {
		t.Helper()
		s.run(job, outcome, "/do email="+identity)
		mu.Lock()
		defer mu.Unlock()
		if slices.Sort(fetched); !slices.Equal(fetched, want) {
			t.Errorf("it fetched %q, want %q", fetched, want)
		}
		fetched = nil
	}
	run(engine.Job{}, report.Success, "/logo.png", "/mark")
	run(engine.Job{}, report.Success, "/mark")
	run(engine.Job{Attended: true}, report.Success, "/logo.png", "/mark")
	s.show(site(true))
	run(engine.Job{}, report.Failed, "/mark")
	run(engine.Job{}, report.Success, "/logo.png", "/mark")
}
