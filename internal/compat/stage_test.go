package compat_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/cli"
	"github.com/surefoot/surefoot/surefoottest"
)

const (
	checkout = "../.."
	// first is the folder of the first release's samples, which were made with these values.
	first    = "testdata/samples/0.1"
	siteKey  = "127.0.0.1:28080"
	identity = "ada@example.test"
	secret   = "a made-up secret, for the samples only"

	// asCommand makes the test binary the surefoot command.
	asCommand = "COMPAT_AS_COMMAND"
)

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		os.Exit(cli.Main())
	}
	dir, err := os.MkdirTemp("", "surefoot-compat-")
	if err == nil {
		err = os.CopyFS(dir, os.DirFS(first+"/suite"))
	}
	if err != nil {
		panic(err)
	}
	status := surefoottest.Main(m, surefoottest.Config{Dir: dir, Project: "sample", Mode: "frozen"})
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

// copyOf returns a copy of a folder of samples, as opening one may write to it.
func copyOf(t *testing.T, folder string) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(folder)))
	return dir
}

// command returns the surefoot command, in a folder that has its data folder as "data".
func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SUREFOOT_") })
	cmd.Env = append(cmd.Env, "SUREFOOT_BROWSER="+browsertest.Path(t))
	// With the race detector, a process otherwise lingers for a second.
	cmd.Dir, cmd.Env = dir, append(cmd.Env, asCommand+"=1", "SUREFOOT_DATA=data", "SUREFOOT_SECRET="+secret, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// output returns what the command prints, whatever its outcome, and fails the test if it refuses its input.
func output(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var said bytes.Buffer
	cmd := command(t, dir, args...)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() == 2 || len(out) == 0 {
		t.Fatalf("surefoot %s: %v\n%s", strings.Join(args, " "), err, &said)
	}
	return out
}

// serve starts the server for the length of the test. It returns its URL, and all that it announced.
func serve(t *testing.T, dir string) (url string, announced json.RawMessage) {
	t.Helper()
	cmd := command(t, dir, "serve", "--json", "--listen", "127.0.0.1:0", "--queue-runs", "0")
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	check(t, json.NewDecoder(out).Decode(&announced))
	var server struct{ URL string }
	check(t, json.Unmarshal(announced, &server))
	return server.URL, announced
}
