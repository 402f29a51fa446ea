package engine_test

import (
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// Whatever is in an identity, a value or a target reaches the site as it was given, and nothing else does.
func TestRemoteTextStaysText(t *testing.T) {
	t.Parallel()
	pieces := []string{`"`, `'`, "`", `\`, `\\`, `\"`, `\u0041`, `\n`, "${x}", "${", "$", "{", "}", `"""`, "#", "%s", "</script>", "é", "😀", `'); fetch('/x', {method: 'POST'}); ('`}
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed*seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 5))
			text := func(pieces ...string) string {
				all := "a"
				for range 6 {
					all += pieces[random.IntN(len(pieces))]
				}
				return all + "z"
			}
			who, label, note := text(pieces...), text(pieces...), text(append(pieces, "\n", "\n", "\n", "\t", "\u2028")...)
			s := newStage(t, pages{
				"/r": `<form method="post" action="/save"><input name="email"><label>Note <textarea name="note"></textarea></label>` +
					`<button formaction="/x">Other</button><button>` + html.EscapeString(label) + `</button></form>`,
				"POST /save": `<p>All set</p>`,
			})
			s.useBQL()
			book := s.remoteBook("type __IDENTITY__")
			book.Steps = append(book.Steps, playbook.Step{Action: playbook.Type, Target: note, Instruction: "the note"}, playbook.Step{Action: playbook.Click, Target: label})
			book.SuccessPatterns = append(book.SuccessPatterns, text(pieces...))
			s.run(engine.Job{Flow: playbookflow.Flow{}, Identity: who, Playbook: book}, report.Success, "/save email="+who+"&note="+strings.ReplaceAll(note, "\n", "\r\n"))
		})
	}
}

func TestRemoteServiceFails(t *testing.T) {
	t.Parallel()
	// It repeats all that it was sent, as a careless service would.
	echoing := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/again")
			w.WriteHeader(code)
			fmt.Fprint(w, r.URL, " ", r.URL.Query().Get("token"), " ", identity)
		}
	}
	for name, c := range map[string]struct {
		service   http.HandlerFunc
		says      string
		committed bool
	}{
		"400":       {echoing(400), "malformed", false},
		"401":       {echoing(401), "BROWSERLESS_TOKEN", false},
		"429":       {echoing(429), "too many sessions", false},
		"307":       {echoing(307), "ends in /bql", false},
		"403":       {echoing(403), "refused the destination", true},
		"408":       {echoing(408), "ran out of time", true},
		"502":       {echoing(502), "status 502", true},
		"not JSON":  {status(200, "<html>"), "not GraphQL", true},
		"invalid":   {status(200, `{"errors": [{"message": "Unknown field"}]}`), "Unknown field", false},
		"null data": {status(200, `{"data": null, "errors": [{"message": "Browser crashed"}]}`), "Browser crashed", true},
		"half data": {status(200, `{"data": {"step_0_nav": {"status": 200}}}`), "could not read", true},
		"cut off":   {status(200, `{"data": {"step_0_nav"`, "Content-Length", "999"), "cut off", true},
		"dropped":   {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "no reply", true},
		"endless": {func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<20))
			}
		}, "32 MiB", true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(resetPage))
			var requests atomic.Int64
			s.useService(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if _, _ = io.Copy(io.Discard, r.Body); requests.Add(1) == 1 && !s.journalled() {
					t.Error("the request came before the journal's entry")
				}
				c.service(w, r)
			}))
			s.shelveRemote()
			result := s.run(engine.Job{}, map[bool]report.Outcome{true: report.Unconfirmed, false: report.Failed}[c.committed])
			if result.ReasonCode != report.RemoteFailed || !strings.Contains(result.Reason, c.says) || result.Committed != c.committed || s.journalled() != c.committed || requests.Load() != 1 {
				t.Errorf("after %d requests: %+v", requests.Load(), result)
			}
			if all := fmt.Sprint(result); strings.Contains(all, "t0ken") || strings.Contains(all, "brien") {
				t.Errorf("a secret is in %s", all)
			}
			s.keepsNo("t0ken", "brien")
		})
	}
}
