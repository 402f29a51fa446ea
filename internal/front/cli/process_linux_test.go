package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// browsersOf returns the live processes whose profile lies in the folder.
func browsersOf(folder string) (pids []int) {
	entries, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, entry := range entries {
		if line, _ := os.ReadFile(entry); bytes.Contains(line, []byte("--user-data-dir="+folder)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(entry)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestACutOffRunIsHonestAndLeavesNothingBehind(t *testing.T) {
	browsertest.Need(t)
	signal := func(sig os.Signal) func(*exec.Cmd, string) {
		return func(cmd *exec.Cmd, _ string) { _ = cmd.Process.Signal(sig) }
	}
	crash := func(_ *exec.Cmd, temp string) {
		for _, pid := range browsersOf(temp) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	for _, c := range []struct {
		name, method string
		cut          func(*exec.Cmd, string)
		timeout      string
		outcome      report.Outcome
		code         report.ReasonCode
		status       int
	}{
		{"Ctrl-C before the commit", "GET", signal(os.Interrupt), "1m", report.Failed, report.Interrupted, 1},
		{"Ctrl-C after it", "POST", signal(os.Interrupt), "1m", report.Unconfirmed, report.Interrupted, 3},
		{"a crash before it", "GET", crash, "1m", report.Failed, report.BrowserLost, 1},
		{"a crash after it", "POST", crash, "1m", report.Unconfirmed, report.BrowserLost, 3},
		{"a timeout after it", "POST", func(*exec.Cmd, string) {}, "12s", report.Unconfirmed, report.Timeout, 3},
		{"a kill after it", "POST", signal(os.Kill), "1m", "", "", -1},
	} {
		t.Run(c.name, func(t *testing.T) {
			arrived := make(chan struct{}, 9)
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == c.method && r.URL.Path == "/" {
					_ = r.ParseForm()
					arrived <- struct{}{}
					<-r.Context().Done()
				}
				fmt.Fprint(w, `<h1>Forgot your password?</h1><form method="post"><input name="email" type="email"><button>Send</button></form>`)
			}))
			defer site.Close()
			// A short path, as a full browser puts a socket in it.
			temp, err := os.MkdirTemp("", "cut")
			if err != nil {
				t.Fatal(err)
			}
			defer os.RemoveAll(temp)
			data, output := t.TempDir(), &bytes.Buffer{}
			command := func() *exec.Cmd {
				cmd := exec.Command("surefoot", "reset", site.URL, "--identity", "ada@example.test", "--json", "--data", data, "--timeout", c.timeout)
				cmd.Env, cmd.Stdout = append(os.Environ(), "TMPDIR="+temp, "SUREFOOT_COOLDOWN="), output
				return cmd
			}
			cmd := command()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			select {
			case <-arrived:
			case <-time.After(time.Minute):
				t.Fatal("the request never came")
			}
			if len(browsersOf(temp)) == 0 {
				t.Fatal("the browser cannot be seen")
			}
			c.cut(cmd, temp)
			_ = cmd.Wait()

			var result report.Result
			_ = json.Unmarshal(output.Bytes(), &result)
			if result.Outcome != c.outcome || result.ReasonCode != c.code || cmd.ProcessState.ExitCode() != c.status {
				t.Errorf("status %d: %s", cmd.ProcessState.ExitCode(), output)
			}
			for limit := time.Now().Add(time.Minute); len(browsersOf(temp)) > 0; time.Sleep(20 * time.Millisecond) {
				if time.Now().After(limit) {
					t.Fatal("the browser outlives us")
				}
			}
			if left, _ := os.ReadDir(temp); len(left) > 0 && c.status >= 0 {
				t.Errorf("left behind: %v", left)
			}
			if again := command(); c.method == "POST" && (again.Run() == nil || again.ProcessState.ExitCode() != 7) {
				t.Errorf("the commit was not journalled: %s", output)
			}
			if c.status >= 0 {
				return
			}
			// The browser's helper processes may take a moment longer to end.
			for limit := time.Now().Add(time.Minute); ; {
				doctor := exec.Command("surefoot", "doctor", "--data", data)
				doctor.Env = cmd.Env
				_ = doctor.Run()
				if left, _ := os.ReadDir(temp); len(left) == 0 {
					break
				} else if time.Now().After(limit) {
					t.Fatalf("the next browser left %v", left)
				}
			}
		})
	}
}
