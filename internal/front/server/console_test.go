package server_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

var only = flag.String("console", "", "a pattern for the names of the console's tests to run")

// drive runs the files of web/console/test that a pattern names against the stand.
func (s *stand) drive(spec string, env ...string) {
	s.Helper()
	web, _ := filepath.Abs("../../../web")
	cli := filepath.Join(web, "node_modules", "@playwright", "test", "cli.js")
	if _, err := os.Stat(cli); err != nil || testing.Short() {
		s.Skip("needs `npm ci` in web/, and is not short")
	}
	chromium, err := browser.Find(os.Getenv("SUREFOOT_BROWSER"), false)
	s.must(err)
	cmd := exec.CommandContext(s.Context(), "node", cli, "test", "--output", s.TempDir(), "--grep", *only, spec)
	cmd.Dir = filepath.Join(web, "console", "test")
	cmd.Env = append(append(os.Environ(), "FORCE_COLOR=0", "CHROMIUM="+chromium, "CONSOLE="+s.url, "TOKEN="+adminToken, "IDENTITY="+demo.Identity), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		s.Fatalf("%v\n%s", err, out)
	}
}

// The journey signs in, builds, records, reviews, debugs, makes golden, deletes with a step-up, and replays.
func TestConsoleJourney(t *testing.T) {
	t.Parallel()
	s := newStand(t)
	site, key := s.demo()
	s.drive("journey", "SITE="+site.URL)

	f, err := s.files.Get(t.Context(), key)
	s.must(err)
	if len(f.Scripts) != 1 || f.Golden().Name != "By hand" || f.Golden().SuccessCount != 2 || f.Golden().ActionCache.Steps[3].Argument() != script.Identity {
		t.Errorf("the store holds %d scripts, the golden one being %+v", len(f.Scripts), f.Golden())
	}
	// One each for the build, the recording, the debugger and the replay.
	if site.Mails.Load() != 4 || site.Deletions.Load() > 0 {
		t.Errorf("%d mails, %d deletions", site.Mails.Load(), site.Deletions.Load())
	}
	s.keepsNoIdentity()
}

// The tour visits the other views, on a store that has seen use.
func TestConsoleTour(t *testing.T) {
	t.Parallel()
	s := newStand(t)
	s.furnish()
	site, _ := s.demo()
	s.start(order("build", site.URL)).end()
	guarded := s.plain(challenge, func() {})
	designer := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		site.Show(map[string]demo.Design{"/redesigned": demo.Redesigned, "/trapped": demo.Trapped}[r.URL.Path])
	}))
	defer designer.Close()
	s.drive("tour", "SITE="+site.URL, "GUARDED="+guarded.url, "DESIGNER="+designer.URL)

	if guarded.mails.Load() != 1 || site.Deletions.Load() > 0 {
		t.Errorf("%d mails after the challenge, %d deletions", guarded.mails.Load(), site.Deletions.Load())
	}
	s.has(s.want(200, "GET /api/admin/annotations/mail.harbor.example", nil), "loginType", "magic_link", "successIndicators.0", "on its way")
	if text := s.want(200, "GET /api/admin/playbooks/example.com", nil).at("text"); !strings.Contains(text, "Mail me") {
		t.Error(text)
	}
}

// driveAsOperator also gives the tests an authenticator, and the command line on the same store.
func (s *stand) driveAsOperator(spec string, env ...string) {
	s.stepUp()
	authenticator := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		s.pass(time.Minute)
		fmt.Fprint(w, s.code()["code"])
	}))
	defer authenticator.Close()
	program, err := os.Executable()
	s.must(err)
	s.drive(spec, append(env, "AUTHENTICATOR="+authenticator.URL, "SUREFOOT="+program, "SUREFOOT_DATA="+s.files.Dir())...)
	s.keepsNoIdentity()
}

// These share a server and a browser, and each has sites of its own.
func TestConsoleInUse(t *testing.T) {
	t.Parallel()
	browsertest.Need(t)
	jobs, err := queue.InFolder(t.Context(), t.TempDir(), "", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer jobs.Close()
	s := newStand(t, func(c *server.Config, _ *client.Config) { c.Queue = jobs })
	s.furnish()
	hasty := newStand(t, func(c *server.Config, _ *client.Config) { c.Idle = 3 * time.Second })
	s.driveAsOperator("(health|work|turn|manners|playbooks).spec", "HASTY="+hasty.url, "SUREFOOT_DATABASE=")
}

func TestConsoleOnPostgreSQL(t *testing.T) {
	t.Parallel()
	browsertest.Need(t)
	url := pgtest.URL(t)
	s := newStand(t, func(c *server.Config, runner *client.Config) {
		database, err := postgres.Open(postgres.Config{URL: url, Evidence: c.Store})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(database.Close)
		c.Store, runner.Store = database, database
	})
	s.driveAsOperator("health.spec", "SUREFOOT_DATABASE="+url)
}
