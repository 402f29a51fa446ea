package rotate_test

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/mail/mailtest"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/secrets/secretstest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

const name = "ivy+x@example.test"

type (
	visit  = rotatetest.Visit
	routes = map[string]func(*visit)
)

// A stage is a site, a mailbox, a vault with one entry, and a rotator with an empty store.
type stage struct {
	t *testing.T
	*rotatetest.Site
	engine   *engine.Engine
	rotator  *rotate.Rotator
	mailbox  *mailtest.Mailbox
	vault    *secretstest.Memory
	data     string
	mayShare bool
	ask      func(context.Context, rotate.Question) (string, error)
	// refuse, if set, is the site's rule for new passwords.
	refuse func(password string) string

	mu      sync.Mutex
	offered []string
}

func newStage(t *testing.T, via report.Via, pages routes) *stage {
	browsertest.Need(t)
	t.Parallel()
	s := &stage{t: t, mailbox: &mailtest.Mailbox{}, vault: &secretstest.Memory{}, data: t.TempDir()}
	s.Site = (&rotatetest.Site{Deliver: s.mailbox.Deliver, Routes: pages, OnPassword: s.onPassword}).Start()
	t.Cleanup(s.Close)
	files, err := store.Open(s.data)
	if err != nil {
		t.Fatal(err)
	}
	limits := driver.DefaultLimits
	limits.Quiet, limits.Verdict, limits.Stand = time.Second, 1500*time.Millisecond, 300*time.Millisecond
	s.engine = &engine.Engine{Connect: browsertest.Connect, Store: files, Limits: limits}
	s.rotator = &rotate.Rotator{Run: s.engine.Run, Via: via, Mailbox: s.mailbox, MailWait: time.Second}
	s.vault.Put("entry", secrets.Entry{Password: rotatetest.Old})
	return s
}

// onPassword holds every test to the first guarantee.
func (s *stage) onPassword(_, password string) string {
	if !slices.Contains(s.entry().Pending, password) {
		s.t.Error("the site got a password that the vault does not hold")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.offered = append(s.offered, password); s.refuse != nil {
		return s.refuse(password)
	}
	return ""
}

func (s *stage) offers() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.offered)
}

func (s *stage) entry() secrets.Entry {
	entry, _ := s.vault.Load(context.Background(), "entry")
	return entry
}

// rotate makes a rotation, and checks what holds for every one.
func (s *stage) rotate(ctx context.Context, outcome report.Outcome, code report.ReasonCode, password report.Password) report.Result {
	s.t.Helper()
	at, _ := site.Parse(s.URL)
	before, was := s.Counts(), s.Password(name)
	result, err := s.rotator.Rotate(ctx, &rotate.Account{Site: at, Name: name, Vault: s.vault, ID: "entry", Ask: s.ask, MayShare: s.mayShare})
	if err != nil || result.Outcome != outcome || result.ReasonCode != code || result.Password != password {
		s.t.Fatalf("want %s, %q, %s; error %v\n%+v", outcome, code, password, err, result)
	}
	entry, now := s.entry(), s.Password(name)
	switch refused := s.Counts().RefusedSignIns - before.RefusedSignIns; {
	case refused > 2:
		s.t.Errorf("%d sign-ins were refused", refused)
	case now != was && now != entry.Password && !slices.Contains(entry.Pending, now):
		s.t.Error("the account is lost")
	case outcome == report.Success && (entry.Password != now || now == rotatetest.Old || len(entry.Pending) > 0):
		s.t.Errorf("success, with the entry %q and the site's password %q", entry, now)
	case password == report.Unchanged && now != was:
		s.t.Error("a changed password is reported as unchanged")
	}
	printed, _ := json.Marshal(result)
	s.isNowhere(string(printed), append(s.offers(), rotatetest.Old, now, name, "1a2b3c", "Quince")...)
	return result
}

// isNowhere checks that neither the result nor any file of the data folder holds one of the texts.
func (s *stage) isNowhere(result string, texts ...string) {
	s.t.Helper()
	contents := map[string]string{"the result": result}
	_ = filepath.WalkDir(s.data, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		contents[path] = string(content)
		return nil
	})
	for place, content := range contents {
		for _, text := range texts {
			if strings.Contains(content, text) {
				s.t.Errorf("%s holds %q", place, text)
			}
		}
	}
}

func (s *stage) succeeds() report.Result {
	s.t.Helper()
	return s.rotate(s.t.Context(), report.Success, "", report.Changed)
}

func (s *stage) stops(outcome report.Outcome, code report.ReasonCode, password report.Password) report.Result {
	s.t.Helper()
	return s.rotate(s.t.Context(), outcome, code, password)
}

// learnsAndReplays checks two rotations in a row, of which the second needs no rules.
func (s *stage) learnsAndReplays() {
	s.t.Helper()
	s.succeeds()
	if again := s.succeeds(); again.Phase != report.Replay || again.Cache.Hits == 0 || len(again.Cache.Misses) > 0 {
		s.t.Fatalf("no clean replay: %+v", again)
	}
}

func (s *stage) wantCounts(want rotatetest.Counts) {
	s.t.Helper()
	if got := s.Counts(); got != want {
		s.t.Errorf("the site has had %+v, want %+v", got, want)
	}
}

// mailing returns a request page that sends what write makes.
func mailing(answer string, write func(v *visit, name string)) func(*visit) {
	return func(v *visit) {
		write(v, v.R.FormValue("user"))
		v.Show(answer)
	}
}

func showing(html ...string) func(*visit) { return func(v *visit) { v.Show(html...) } }

// elsewhere is the site's own server under another host's name.
func elsewhere(v *visit) string { return strings.Replace(v.URL, "127.0.0.1", "localhost", 1) }
