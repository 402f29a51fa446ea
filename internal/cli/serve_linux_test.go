package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/surefoot/surefoot/internal/demo"
)

func TestServeKeepsItsTokenAndEndsCleanly(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	site, err := demo.Start()
	must(err)
	defer site.Close()
	data, first := t.TempDir(), ""
	for _, c := range []struct{ flag, want string }{{"--allow-private=false", `"private_address"`}, {"--allow-private", `"outcome":"success"`}} {
		var said strings.Builder
		cmd := exec.CommandContext(t.Context(), "surefoot", "serve", "--json", "--data", data, "--listen", "127.0.0.1:0", c.flag)
		cmd.Env, cmd.Stderr = append(os.Environ(), "SUREFOOT_ADMIN_TOKEN="), &said
		out, err := cmd.StdoutPipe()
		must(err)
		must(cmd.Start())
		var at struct{ URL, AdminTokenFile string }
		must(json.NewDecoder(out).Decode(&at))

		info, err := os.Stat(at.AdminTokenFile)
		must(err)
		text, _ := os.ReadFile(at.AdminTokenFile)
		token := strings.TrimSpace(string(text))
		if len(token) < 26 || info.Mode().Perm() != 0o600 || first != "" && token != first {
			t.Errorf("the token %q has mode %v, and was %q", token, info.Mode(), first)
		}
		first = token

		order := `{"action": "build", "domain": "` + site.URL + `", "identity": "` + demo.Identity + `"}`
		request, _ := http.NewRequest(http.MethodPost, at.URL+"/api/admin/action-cache", strings.NewReader(order))
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		must(err)
		events, _ := io.ReadAll(response.Body)
		if response.Body.Close(); !strings.Contains(string(events), c.want) {
			t.Errorf("with %s: %s", c.flag, events)
		}

		must(cmd.Process.Signal(syscall.SIGTERM))
		if err := cmd.Wait(); err != nil || strings.Contains(said.String(), token) || strings.Contains(said.String(), demo.Identity) {
			t.Errorf("%v: %s", err, said.String())
		}
	}
}
