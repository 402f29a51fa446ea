package cli_test

import (
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/mail/mailtest"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

// rotationServers are those of one transcript.
type rotationServers struct {
	site       *rotatetest.Site
	pwnedAsked atomic.Bool
}

// Each transcript has a site at $SITE whose accounts have the password $OLD, a mailbox at $MAILBOX with the certificate $CERT,
// and a stand-in for Have I Been Pwned that knows the password "leaked".
func TestRotateTranscripts(t *testing.T) {
	path := browsertest.Path(t)
	testscript.Run(t, testscript.Params{Dir: "testdata/rotate", Cmds: commands, Setup: func(env *testscript.Env) error {
		mailbox, err := mailtest.StartServer(env.WorkDir)
		if err != nil {
			return err
		}
		s := &rotationServers{}
		s.site = (&rotatetest.Site{Deliver: mailbox.Deliver, Routes: map[string]func(*rotatetest.Visit){
			"GET /locked": func(v *rotatetest.Visit) { v.Show(strings.Replace(rotatetest.SignInForm, "/enter", "/locked", 1)) },
			"POST /locked": func(v *rotatetest.Visit) {
				v.Show(rotatetest.Alert("Your account is locked. Try again in 20 minutes."))
			},
			// A transcript cannot know a token, so this link stands for the one in the mail.
			"GET /set/known": func(v *rotatetest.Visit) { v.Go("/set?key=" + v.Token("ada@example.test")) },
		}}).Start()
		pwned := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			s.pwnedAsked.Store(true)
			fmt.Fprintf(w, "%s:3\r\n", fmt.Sprintf("%X", sha1.Sum([]byte("leaked")))[5:])
		}))
		env.Defer(func() { s.site.Close(); pwned.Close(); mailbox.Close() })
		env.Values["rotation"] = s
		env.Vars = append(env.Vars, "SITE="+s.site.URL, "OLD="+rotatetest.Old, "MAILBOX="+mailbox.URL, "CERT="+mailbox.Certificate,
			"SUREFOOT_MAILBOX_PASSWORD="+mailbox.Password, "SUREFOOT_VAULT_PASSWORD=master", "SUREFOOT_PWNED_URL="+pwned.URL,
			"SUREFOOT_DATA="+filepath.Join(env.WorkDir, "data"), "SUREFOOT_BROWSER="+path, "GORACE=atexit_sleep_ms=0")
		return nil
	}})
}

func rotationOf(ts *testscript.TestScript) *rotationServers {
	return ts.Value("rotation").(*rotationServers)
}

func init() {
	// asked site|pwned checks that the server has had a request.
	commands["asked"] = func(ts *testscript.TestScript, not bool, args []string) {
		s := rotationOf(ts)
		if asked := map[string]bool{"site": s.site.Asked("/"), "pwned": s.pwnedAsked.Load()}[args[0]]; asked == not {
			ts.Fatalf("asked: %v", asked)
		}
	}
	// changed N FILE NAME checks that the site has changed the password so often, and that each of the name's entries has it. It sets $NEW to it.
	commands["changed"] = func(ts *testscript.TestScript, _ bool, args []string) {
		site, name := rotationOf(ts).site, args[2]
		db, err := kdbx.Open(ts.MkAbs(args[1]), kdbx.Key{Password: "master"})
		ts.Check(err)
		entries := slices.DeleteFunc(db.Entries(), func(item kdbx.Item) bool { return item.UserName != name })
		stale := func(item kdbx.Item) bool { return item.Password != site.Password(name) || len(item.Pending) > 0 }
		if fmt.Sprint(site.Changes(name)) != args[0] || len(entries) == 0 || slices.ContainsFunc(entries, stale) {
			ts.Fatalf("after %d changes the site has %q, and the vault %+v", site.Changes(name), site.Password(name), entries)
		}
		ts.Setenv("NEW", site.Password(name))
	}
	// truncate FILE cuts off its second half.
	commands["truncate"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))/2)))
	}
}
