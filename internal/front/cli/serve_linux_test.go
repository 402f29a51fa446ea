package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/demo"
)

// A served is a running `surefoot serve`.
type served struct {
	*testing.T
	URL, AdminTokenFile string
	token               string
	cmd                 *exec.Cmd
	said                strings.Builder
}

func serve(t *testing.T, data string, flag string) *served {
	s := &served{T: t, cmd: exec.CommandContext(t.Context(), "surefoot", "serve", "--json", "--data", data, "--listen", "127.0.0.1:0", flag)}
	s.cmd.Env, s.cmd.Stderr = append(os.Environ(), "SUREFOOT_ADMIN_TOKEN="), &s.said
	out, err := s.cmd.StdoutPipe()
	s.must(err)
	s.must(s.cmd.Start())
	s.must(json.NewDecoder(out).Decode(s))
	text, err := os.ReadFile(s.AdminTokenFile)
	s.must(err)
	s.token = strings.TrimSpace(string(text))
	return s
}

func (s *served) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// order returns the whole answer to an action at a site, or the error in words.
func (s *served) order(action, site string) string {
	body := fmt.Sprintf(`{"action": %q, "domain": %q, "identity": %q}`, action, site, demo.Identity)
	request, _ := http.NewRequest(http.MethodPost, s.URL+"/api/admin/action-cache", strings.NewReader(body))
	request.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	events, _ := io.ReadAll(response.Body)
	return string(events)
}

func TestServeKeepsItsTokenAndEndsCleanly(t *testing.T) {
	browsertest.Need(t)
	site, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer site.Close()
	data, first := t.TempDir(), ""
	for _, c := range []struct{ flag, want string }{{"--allow-private=false", `"private_address"`}, {"--allow-private", `"outcome":"success"`}} {
		s := serve(t, data, c.flag)
		info, err := os.Stat(s.AdminTokenFile)
		s.must(err)
		if len(s.token) < 26 || info.Mode().Perm() != 0o600 || first != "" && s.token != first {
			t.Errorf("the token %q has mode %v, and was %q", s.token, info.Mode(), first)
		}
		first = s.token

		if events := s.order("build", site.URL); !strings.Contains(events, c.want) {
			t.Errorf("with %s: %s", c.flag, events)
		}
		s.must(s.cmd.Process.Signal(syscall.SIGTERM))
		if err := s.cmd.Wait(); err != nil || strings.Contains(s.said.String(), s.token) || strings.Contains(s.said.String(), demo.Identity) {
			t.Errorf("%v: %s", err, s.said.String())
		}
	}
}

func TestServeLetsARunPastItsCommitFinish(t *testing.T) {
	browsertest.Need(t)
	s := serve(t, t.TempDir(), "--allow-private")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			fmt.Fprint(w, `<h1>Forgot your password?</h1><form method="post"><input name="email" type="email"><button>Send</button></form>`)
			return
		}
		// The site answers only once the server has begun to shut down.
		_ = s.cmd.Process.Signal(syscall.SIGTERM)
		for r.Context().Err() == nil && !strings.Contains(s.order("batch-validate", "http://"+r.Host), "shutting down") {
			time.Sleep(100 * time.Millisecond)
		}
		fmt.Fprint(w, `<h1>We sent you a link to reset your password.</h1>`)
	}))
	defer site.Close()
	if events := s.order("build", site.URL); !strings.Contains(events, `"outcome":"success"`) {
		t.Error(events)
	}
	s.must(s.cmd.Wait())
}
