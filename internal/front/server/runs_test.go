package server_test

import (
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

func order(action, domain string) object {
	return object{"action": action, "domain": domain, "identity": demo.Identity}
}

func attended(action, domain string) object {
	o := order(action, domain)
	o["attended"] = true
	return o
}

func (st *stream) use(status int, inputs ...object) {
	st.Helper()
	st.want(status, "POST /api/admin/runs/"+st.run+"/input", object{"inputs": inputs})
}

func click(y int) object { return object{"kind": "click", "x": 100, "y": y} }

// keepsNoIdentity looks through the data folder, and through what the server holds of its runs.
func (s *stand) keepsNoIdentity(runs ...*stream) {
	s.Helper()
	kept := map[string]string{"metrics": s.want(200, "GET /metrics", nil).text}
	for _, st := range runs {
		kept[st.run] = s.want(200, "GET /api/admin/runs/"+st.run+"/events?pictures=true", nil).text
	}
	s.must(filepath.WalkDir(s.files.Dir(), func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		kept[path] = string(data)
		return err
	}))
	for where, text := range kept {
		if strings.Contains(text, demo.Identity) || strings.Contains(text, url.QueryEscape(demo.Identity)) || strings.Contains(text, "event: picture") {
			s.Errorf("%s holds the identity or a picture", where)
		}
	}
}

func TestTheDebuggerAsksBeforeTheCommitAndCanBeRejoined(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t)
	site := s.plain("", func() {})
	build := s.start(order("build", site.url+"/?email="+demo.Identity))
	s.has(build.end(), "outcome", "success")

	st := s.start(order("replay-debug", site.key))
	if first := st.until("pause", ""); first.at("screenshot") == "" || first.at("snapshot.elements.0.name") != "Email" {
		t.Errorf("%.500s", first.text)
	}
	st.signal(409, "review-confirm", nil)
	st.use(409, click(90))
	st.body.Close()
	s.want(200, "POST "+cache, object{"action": "debug-resume", "domain": site.key})

	again := s.listen("GET /api/admin/runs/"+st.run+"/events", nil, headers{"Last-Event-ID": st.lastID})
	s.has(again.until("pause", ""), "commit", "true", "verdicts.0.decision", "hit")
	s.has(st.signal(422, "debug-resume", nil), "errors.0.location", "body.commit")
	if site.mails.Load() != 1 {
		t.Fatal("the commit was made without leave")
	}
	st.signal(200, "debug-step", object{"commit": true})
	s.has(again.end(), "outcome", "success")
	whole := s.listen("GET /api/admin/runs/"+st.run+"/events", nil)
	if whole.end(); whole.read.String() != st.read.String()+"\n"+again.read.String() || site.mails.Load() != 2 {
		t.Errorf("%d mails; the two parts of the stream are not the whole", site.mails.Load())
	}
	s.keepsNoIdentity(build, st)
}

func TestARecordingIsSavedOnlyOnConfirmation(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t)
	site := s.plain("", func() {})
	record := func() *stream {
		st := s.start(attended("record", site.url))
		st.until("picture", site.url)
		<-site.drawn
		st.use(204, click(30), object{"kind": "text", "text": demo.Identity}, click(90))
		st.until("progress", "Send reset link")
		st.signal(200, "save-record", nil)
		s.has(st.until("review", ""), "words.1", `type __IDENTITY__ into textbox "Email"`, "steps.2.commit", "true")
		return st
	}
	discarded := record()
	discarded.signal(200, "review-discard", nil)
	s.has(discarded.end(), "outcome", "discarded")

	st := record()
	st.use(409, click(90))
	s.has(st.signal(422, "review-confirm", object{"edits": []object{{"step": 1, "delete": true}}}), "errors.0.location", "body.edits")
	s.has(st.signal(422, "review-confirm", object{"name": strings.Repeat("n", 201)}), "errors.0.location", "body.name")
	s.want(404, lookUp+site.key, nil)
	st.signal(200, "review-confirm", object{"name": "By hand"})
	s.has(st.until("saved", ""), "scriptName", "By hand", "isGolden", "true")
	st.end()
	st.signal(409, "review-confirm", nil)
	s.has(s.start(order("replay", site.key)).until("result", ""), "outcome", "success")
	s.keepsNoIdentity(discarded, st)
}

func TestAChallengeIsHandedToTheWatcher(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t)
	site := s.plain(challenge, func() {})
	st := s.start(attended("build", site.url))
	st.until("run", `"state":"challenge"`)
	st.use(422, object{"kind": "shake"})
	st.use(204, click(160))
	if s.has(st.end(), "outcome", "success"); site.mails.Load() != 1 {
		t.Errorf("%d mails", site.mails.Load())
	}
}

func TestAbandonedRunsTimeOutAndLiveRunsAreLimited(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t, func(c *server.Config, _ *client.Config) { c.MaxRuns, c.Idle = 1, 300*time.Millisecond })
	held := make(chan struct{})
	site := s.plain("", func() { <-held })
	st := s.start(order("build", site.url))
	if got := s.want(429, "POST "+cache, order("record", site.url)); got.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	close(held)
	st.end()

	st = s.start(order("record", site.url))
	if got := st.end(); !strings.Contains(got.at("error"), "timed out") {
		t.Error(got.text)
	}
	s.has(s.start(order("replay-debug", site.key)).until("result", ""), "reasonCode", "interrupted", "committed", "false")
	s.has(s.want(200, "GET "+cache+"?domain="+site.key, nil), "scripts.length", "1", "scripts.0.consecutiveFailures", "0")
}

func TestBatchValidationSendsNothing(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t)
	fits, _ := s.demo()
	trapped, key := s.demo()
	for _, site := range []*demo.Site{fits, trapped} {
		s.start(order("build", site.URL)).end()
	}
	trapped.Show(demo.Trapped)
	st := s.start(object{"action": "batch-validate"})
	s.has(st.until("result", key), "outcome", "failed", "reasonCode", "element_changed")
	s.has(st.until("batch", `"done":2`), "total", "2", "fit", "1")
	if s.has(st.end(), "outcome", "unfit"); fits.Mails.Load()+trapped.Mails.Load() != 2 || trapped.Deletions.Load() > 0 {
		t.Error("the validation sent something")
	}
	if text := s.want(200, "GET /metrics", nil).text; !strings.Contains(text, `surefoot_runs_total{action="batch-validate",outcome="ready"} 1`) {
		t.Error(text)
	}
}

func TestPrivateAddressesNeedLeave(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t, func(_ *server.Config, c *client.Config) { c.Private = client.Never })
	site := s.plain("", func() {})
	s.has(s.start(order("build", site.url)).until("result", ""), "reasonCode", "private_address")
	if got := s.start(order("record", site.url)).end(); !strings.Contains(got.at("error"), "private") {
		t.Error(got.text)
	}
}

func TestShutdownLetsARunPastItsCommitFinish(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t)
	arrived, held := make(chan struct{}), make(chan struct{})
	slow, other := s.plain("", func() { close(arrived); <-held }), s.plain("", func() {})
	s.start(order("build", other.url)).end()
	paused := s.start(order("replay-debug", other.key))
	paused.until("pause", "")
	committed := s.start(order("build", slow.url))
	<-arrived

	go s.stop()
	s.has(paused.until("result", ""), "reasonCode", "interrupted", "committed", "false")
	s.want(503, "POST "+cache, order("replay", other.key))
	close(held)
	s.has(committed.end(), "outcome", "success")
	s.stop()
	if f, err := s.files.Get(t.Context(), slow.key); err != nil || f.Golden() == nil || other.mails.Load() != 1 {
		t.Errorf("stored %+v, %v; the paused run sent %d", f, err, other.mails.Load()-1)
	}
}
