package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/demo"
)

const manifest, lookUp = "GET /api/ext/action-cache?manifest=true", "GET /api/ext/action-cache?domain="

func book(button string) string {
	return `{"version": 1, "entryUrl": "https://a.example/forgot", "steps": [
		{"instruction": "Type it", "action": "type", "target": "__IDENTITY__"},
		{"instruction": "Send it", "action": "click", "target": "` + button + `"}]}`
}

// has checks pairs of a path and its value.
func (s *stand) has(got answer, pairs ...string) {
	s.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if value := got.at(pairs[i]); value != pairs[i+1] {
			s.Errorf("%s is %q, want %q, in %.1500s", pairs[i], value, pairs[i+1], got.text)
		}
	}
}

func TestTheManifestChangesOnAHealAndNotOnACounter(t *testing.T) {
	browsertest.Need(t)
	s := newStand(t)
	site, key := s.demo()
	run := func(action, healed string) (version string) {
		s.has(s.start(object{"action": action, "domain": site.URL, "identity": demo.Identity}).until("result", ""), "outcome", "success", "cache.healed", healed)
		version = s.want(200, manifest, nil, bearer(extToken)).at("domains.0.version")
		s.has(s.want(200, lookUp+key, nil, bearer(extToken)), "version", version)
		return version
	}
	built := run("build", "0")
	if replayed := run("replay", "0"); replayed != built || !regexp.MustCompile(`^[0-9a-f]{8}$`).MatchString(built) {
		t.Errorf("a replay took the version from %q to %q", built, replayed)
	}
	s.has(s.want(200, "GET "+cache+"?action=health", nil), "sites.0.totalRuns", "2")
	site.Show(demo.Redesigned)
	if healed := run("replay", "2"); healed == built {
		t.Error("a heal kept the version")
	}
	log := s.want(200, "GET /api/admin/log?show=heal&periods=1", nil)
	s.has(log, "periods.0.heals", "2", "periods.0.misses", "2", "decisions.length", "2", "decisions.0.newFingerprint.name", demo.Redesigned.Button)
}

func TestLookUp(t *testing.T) {
	s := newStand(t)
	golden := learned("login.a.example", "")
	golden.EndsInCode = true
	s.keep("sub.a.example", golden, learned("sub.a.example", "other"))
	s.must(s.files.Update(t.Context(), "sub.a.example", func(f *script.File) error { f.Hosts = []string{"id.example"}; return nil }))
	s.note("sub.a.example", func(a *annotation.Annotation) { a.Selectors.Submit, a.SuccessIndicators = "#go", []string{"sent"} })
	s.note("sso.example", func(a *annotation.Annotation) { a.LoginType = annotation.SSOOnly })
	s.note("flagged.example", func(a *annotation.Annotation) { a.Set(annotation.CaptchaFound) })
	s.must(os.WriteFile(filepath.Join(s.files.Dir(), "action-caches", "damaged.example.json"), []byte("{"), 0o600))

	s.has(s.want(200, manifest, nil), "domains.length", "2", "domains.0.domain", "sso.example", "domains.1.domain", "sub.a.example")
	s.has(s.want(200, lookUp+"https://WWW.sub.a.example/x", nil),
		"scriptId", golden.ID, "formatVersion", "2", "entryUrl", golden.EntryURL, "locale", "en-US", "endsInCode", "true", "hosts.0", "id.example",
		"steps.length", "5", "steps.3.fingerprint.name", "Send reset link", "selectors.submit", "#go", "successIndicators.0", "sent", "loginType", "password")
	s.has(s.want(200, lookUp+"sso.example", nil), "loginType", "sso_only", "steps.length", "0")
	s.has(s.want(200, lookUp+"login.a.example", nil), "scriptId", golden.ID)
	s.want(404, lookUp+"wiki.a.example", nil)
	if got := s.want(500, lookUp+"damaged.example", nil, bearer(extToken)); strings.Contains(got.text, s.files.Dir()) {
		t.Errorf("the extension is told of the server's files: %s", got.text)
	}
	s.has(s.want(200, "GET "+cache, nil), "sites.length", "3", "damaged.length", "1", "sites.2.scripts", "2", "sites.1.health", "")
}

// The server remembers what is costly to read. That must never show.
func TestAnotherProcessIsSeenAtOnce(t *testing.T) {
	s := newStand(t)
	for i := range 6 {
		host, words := fmt.Sprintf("h%d.a.example", i), fmt.Sprint("sent ", i)
		// Half of the rounds find the files old enough to be remembered.
		time.Sleep(time.Duration(i%2) * 120 * time.Millisecond)
		s.want(404, lookUp+host, nil)
		id := s.keep(fmt.Sprintf("lender%d.a.example", i), learned(host, ""))
		s.note("b.example", func(a *annotation.Annotation) { a.SuccessIndicators = []string{words} })
		s.has(s.want(200, lookUp+host, nil), "scriptId", id)
		s.has(s.want(200, lookUp+"b.example", nil), "successIndicators.0", words)
	}
}

func TestScriptEdits(t *testing.T) {
	s := newStand(t)
	first := s.keep("a.example", learned("a.example", "first"))
	edit := func(action, id, field string, value any, more ...headers) answer {
		return s.want(200, "PUT "+cache, object{"action": action, "domain": "a.example", "scriptId": id, field: value}, more...)
	}
	second := edit("clone", first, "name", "").at("scriptId")
	edit("rename", second, "name", " second ")
	edit("set-notes", second[:8], "notes", markup)
	edit("set-pinned", second, "pinned", true)
	edit("set-golden", second, "name", "")
	s.has(s.want(200, "GET "+cache+"?domain=a.example&scriptId="+second, nil),
		"scriptName", "second", "notes", markup, "pinned", "true", "isGolden", "true", "words.3", `click button "Send reset link"`)
	edit("delete", second, "name", "", s.stepUp())
	s.has(s.want(200, "GET "+cache+"?domain=a.example", nil), "scripts.length", "1", "scripts.0.isGolden", "true", "trash.0.scriptId", second)
	edit("restore", second, "name", "")
	s.has(s.want(200, "GET "+cache+"?domain=a.example", nil), "scripts.length", "2", "trash.length", "0")
}

func TestRacingWritesLoseNothing(t *testing.T) {
	s := newStand(t)
	id, grant := s.keep("a.example", learned("a.example", "")), s.stepUp()
	revision := s.want(200, "PUT /api/admin/playbooks/a.example", book("Send")).at("revision")
	var racers sync.WaitGroup
	var won sync.Map
	for i := range 8 {
		text := fmt.Sprint("racer ", i)
		racers.Go(func() {
			s.call("PUT "+cache, object{"action": "clone", "domain": "a.example", "scriptId": id}, grant)
			s.call("PATCH /api/admin/annotations/a.example", object{"addNote": text}, grant)
			if err := s.files.Update(t.Context(), "a.example", func(f *script.File) error { f.RecordSuccess(id, time.Now()); return nil }); err != nil {
				t.Error(err)
			}
			// Of those who replace one text, one wins and the others are told.
			for what, got := range map[string]answer{
				"notes":    s.call("PUT "+cache, object{"action": "set-notes", "domain": "a.example", "scriptId": id, "notes": text, "was": ""}, grant),
				"playbook": s.call("PUT /api/admin/playbooks/a.example", book(text), grant, headers{"If-Match": revision}),
			} {
				if got.status == 409 || got.status == 412 {
					continue
				}
				if _, again := won.LoadOrStore(what, text); again || got.status != 200 {
					t.Errorf("%s: %+v", what, got)
				}
			}
		})
	}
	racers.Wait()
	notes, _ := won.Load("notes")
	s.has(s.want(200, "GET "+cache+"?domain=a.example", nil),
		"scripts.length", "9", "scripts.0.successCount", "8", "annotation.notes.length", "8", "scripts.0.notes", fmt.Sprint(notes))
	if winner, _ := won.Load("playbook"); !strings.Contains(s.want(200, "GET /api/admin/playbooks/a.example", nil).text, fmt.Sprint(winner)) {
		t.Errorf("the playbook is not that of %v", winner)
	}
	s.want(428, "PUT /api/admin/playbooks/a.example", book("Unaware"), grant)
}

func TestPlaybookCheck(t *testing.T) {
	s := newStand(t)
	const check = "POST /api/admin/playbook-check"
	s.has(s.want(200, check, "\ufeff"+strings.ReplaceAll(book("Send"), "\n", "\r\n")), "playbook.domainKey", "a.example", "commits.0", "1", "mistake", "")
	s.has(s.want(200, check, book("")), "mistake.line", "3", "mistake.field", "steps[1].target")
	s.has(s.want(200, check, "{\n\n  ?"), "mistake.line", "3")
	s.has(s.want(200, "GET /api/admin/playbooks/github.com", nil), "builtIn", "true", "revision", "")
}
