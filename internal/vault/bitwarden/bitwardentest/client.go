package bitwardentest

import (
	"cmp"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Program returns the real bw that SUREFOOT_TEST_BW names, or the one on PATH. If there is neither, it skips the test.
func Program(t testing.TB) string {
	named := os.Getenv("SUREFOOT_TEST_BW")
	path, err := exec.LookPath(cmp.Or(named, "bw"))
	if err != nil && named != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("it needs Bitwarden's bw: run scripts/test-bitwarden")
	}
	return path
}

// Unlock logs bw in to this server, with its state in dir. It returns the environment variables that make bw use that state.
func (s *Server) Unlock(program, dir string) (map[string]string, error) {
	// bw prefers this folder to the one that it is told, and it would be the user's own.
	if target, err := filepath.EvalSymlinks(program); err == nil {
		if _, err := os.Stat(filepath.Join(filepath.Dir(target), "bw-data")); err == nil {
			return nil, fmt.Errorf("%s keeps its state in bw-data beside it; name another bw", program)
		}
	}
	certificate := filepath.Join(dir, "certificate.pem")
	if err := os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.http.Certificate().Raw}), 0o600); err != nil {
		return nil, err
	}
	// bw sends all requests through a proxy that these two name, even those for loopback.
	env := map[string]string{"BITWARDENCLI_APPDATA_DIR": dir, "NODE_EXTRA_CA_CERTS": certificate, "http_proxy": "", "https_proxy": ""}
	for _, args := range [][]string{{"config", "server", s.http.URL}, {"login", email, "--passwordenv", "STAND_IN_PASSWORD", "--raw"}} {
		cmd := exec.Command(program, append(args, "--nointeraction")...)
		cmd.Env = append(os.Environ(), "STAND_IN_PASSWORD="+masterPassword, "BW_SESSION=")
		for name, value := range env {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
		var said strings.Builder
		cmd.Stderr = &said
		output, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("bw %s: %w: %s", args[0], err, &said)
		}
		if args[0] == "login" {
			env["BW_SESSION"] = strings.TrimSpace(string(output))
		}
	}
	return env, nil
}
