package engine_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/batch"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

func mailAt(tenant string) string { return "/" + tenant + mail }

func twoTenants() pages {
	return pages{
		"/elm/r": title + form("/elm/mail", "Request link"), "POST /elm/mail": sent,
		"/oak/r": title + form("/oak/mail", "Request link"), "POST /oak/mail": sent,
		"/oak/enter": `<h1>Log in</h1><a href="/oak/r">Lost your password?</a>`,
	}
}

// hiddenTenant serves one form whose hidden field says whose it is.
func hiddenTenant(tenantOf func(*http.Request) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, title, strings.Replace(form("/mail", "Request link"), "</form>", `<input type="hidden" name="k" value="`+tenantOf(r)+`"></form>`, 1))
	}
}

func TestEachTenantGetsItsOwnFormAndCooldown(t *testing.T) {
	enter := func(cookie string) http.HandlerFunc {
		return status(200, `<h1>Log in</h1><a href="/r">Lost your password?</a>`, "Set-Cookie", cookie+"; Path=/")
	}
	// The page does not show the cookie. The answer's script reports it, so that the test can see it.
	told := `<script>document.forms[0].onsubmit = e => { e.target.action = '/mail'; field.value += document.cookie }</script>`
	for name, c := range map[string]struct {
		pages         pages
		first, second string
		posts         [2]string
	}{
		"path":  {twoTenants(), "/elm/r", "/oak/enter", [2]string{mailAt("elm"), mailAt("oak")}},
		"query": {with("", pages{"/r": hiddenTenant(func(r *http.Request) string { return r.FormValue("c") })}), "/r?c=1", "/r?c=2", [2]string{mail + "&k=1", mail + "&k=2"}},
		"route": {
			pages{"/": title + loose + `<script>go.onclick = async () => {
				await fetch(location.hash.slice(1, 5) + '/mail', {method: 'POST', body: 'email=' + encodeURIComponent(field.value)}); document.body.innerHTML = '` + sent + `' }</script>`,
				"POST /elm/mail": "", "POST /oak/mail": ""},
			"/#/elm/forgot", "/#/oak/forgot", [2]string{mailAt("elm"), mailAt("oak")},
		},
		"hidden field": {
			with("", pages{"/elm": enter("z=1"), "/oak": enter("z=2"), "/r": hiddenTenant(func(r *http.Request) string { return strings.TrimPrefix(r.Header.Get("Cookie"), "z=") })}),
			"/elm", "/oak", [2]string{mail + "&k=1", mail + "&k=2"},
		},
		"cookie": {
			with(strings.Replace(resetPage, `name="email"`, `name="email" id="field"`, 1)+told, pages{"/elm": enter("z=1"), "/oak": enter("z=2")}),
			"/elm", "/oak", [2]string{mail + "z=1", mail + "z=2"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.pages)
			s.engine.Cooldown = time.Hour
			s.run(from(c.first), report.Success, c.posts[0])
			if result := s.run(from(c.second), report.Success, c.posts[1]); len(result.Phases) != 1 {
				t.Errorf("the probe is reported: %+v", result.Phases)
			}
			s.run(from(c.first), report.Skipped)
			s.run(from(c.second), report.Skipped)
			s.engine.Cooldown = 0
			s.replays(from(c.first), c.posts[0])
			s.replays(from(c.second), c.posts[1])
			if all, _ := health.ToValidate(t.Context(), s.store); len(all) != 2 {
				t.Errorf("validate would run %q", all)
			}
		})
	}
}

type nobody struct{}

func (nobody) Show(*batch.Item, int)                   {}
func (nobody) NextWave(context.Context, int, int) bool { return true }
func (nobody) Outage(context.Context, int, int) bool   { return false }

// vault runs a row for each path, checks all that was posted, and returns each row's outcome, with a * if it is from earlier.
func (s *stage) vault(paths []string, posts ...string) string {
	s.t.Helper()
	var accounts []vault.Account
	for _, path := range paths {
		accounts = append(accounts, vault.Account{Site: s.job(from(path)).Site, Identity: identity})
	}
	b := batch.Batch{Run: s.engine.Run, Store: s.store, Job: s.job(from("/")), Parallel: 2, Person: nobody{}}
	items, err := b.Plan(s.t.Context(), accounts, false)
	if err != nil {
		s.t.Fatal(err)
	}
	b.Do(s.t.Context(), items)
	var outcomes []string
	for _, item := range items {
		outcomes = append(outcomes, string(item.Result.Outcome)+map[bool]string{false: "*"}[item.Earlier.IsZero()])
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.posts) != len(posts) {
		s.t.Fatalf("posted %q, want %q; outcomes %q", s.posts, posts, outcomes)
	}
	for i := range posts {
		if !strings.HasPrefix(s.posts[i], posts[i]) {
			s.t.Fatalf("posted %q, want %q", s.posts, posts)
		}
	}
	s.posts = nil
	return strings.Join(outcomes, " ")
}

func TestVaultSendsOneMailForTwoWaysToOneForm(t *testing.T) {
	s := newStage(t, with("", pages{
		"/login":            status(200, `<h1>Log in</h1><a href="/r">Lost your password?</a>`),
		"/account/settings": status(302, "", "Location", "/enter?next=/account/settings", "Set-Cookie", "note=sign-in-first; Path=/"),
		"/boots":            `<nav><a href="/enter">Log in</a></nav><h1>Boots</h1>`,
		"/r":                hiddenTenant(func(*http.Request) string { return rand.Text()[:6] }),
	}))
	rows := []string{"/login", "/account/settings", "/boots"}
	if got := s.vault(rows, mail); got != "success success* success*" {
		t.Errorf("the first run: %s", got)
	}
	if got := s.vault(rows); got != "success* success* success*" {
		t.Errorf("the second run: %s", got)
	}
}

func TestTenantDoesNotInheritAnUnconfirmedResult(t *testing.T) {
	all := twoTenants()
	all["POST /elm/mail"] = "<p>Elm</p>"
	s := newStage(t, all)
	rows := []string{"/elm/r", "/oak/r"}
	if got := s.vault(rows, mailAt("elm"), mailAt("oak")); got != "unconfirmed success" {
		t.Errorf("the first run: %s", got)
	}
	if got := s.vault(rows); got != "unconfirmed* success*" {
		t.Errorf("the second run: %s", got)
	}
}

func TestFileWithoutTenantsKeepsItsCooldownAndReceipts(t *testing.T) {
	s := newStage(t, with(resetPage, twoTenants()))
	s.engine.Cooldown = time.Hour
	s.vault([]string{"/enter"}, mail)
	key := site.KeyOf(s.url)
	if err := s.store.Update(t.Context(), key, func(f *script.File) error { f.Tenants = nil; return nil }); err != nil {
		t.Fatal(err)
	}
	last, _ := s.store.LastCommit(t.Context(), key, identity)
	if receipt, _ := s.store.Receipt(t.Context(), key, identity); receipt == nil || last.IsZero() {
		t.Fatal("the first tenant's records are not under the plain identity")
	}
	s.run(from("/"), report.Skipped)
	if got := s.vault([]string{"/", "/enter", "/oak/r"}, mailAt("oak")); got != "success* success* success" {
		t.Error(got)
	}
	s.engine.Cooldown = 0
	s.replays(from("/"), mail)
}

func TestOtherTenantGetsNeitherPlaybookNorScript(t *testing.T) {
	s := newStage(t, twoTenants())
	book := &playbook.Playbook{Version: playbook.Version, DomainKey: site.KeyOf(s.url), EntryURL: s.url + "/elm/r", Steps: []playbook.Step{
		{Action: playbook.Type, Instruction: "Type the email", Target: script.Identity},
		{Action: playbook.Click, Instruction: "Request link", Target: "Request link", Commit: true},
	}}
	if err := s.store.UpdatePlaybook(t.Context(), book.DomainKey, func(*playbook.Playbook) (*playbook.Playbook, error) { return book, nil }); err != nil {
		t.Fatal(err)
	}
	s.run(from("/oak/r"), report.Success, mailAt("oak"))
	if result := s.run(from("/elm/r"), report.Success, mailAt("elm")); result.Phase != report.Playbook {
		t.Errorf("the playbook's own tenant ran by %s", result.Phase)
	}
	s.run(from("/ash/r"), report.NoForm)

	all := twoTenants()
	all["/ash/r"] = title + form("/ash/mail", "Request link")
	s.show(all)
	job := from("/ash/r")
	job.Flow = reset.Replay
	if _, err := s.engine.Run(t.Context(), s.job(job)); err == nil || !strings.Contains(err.Error(), "/ash/r has no script") {
		t.Errorf("a replay for a third tenant: %v", err)
	}
}
