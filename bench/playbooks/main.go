// Playbooks scouts the lab's apps from their home pages, and has each playbook deliver one mail
// in the local browser and one through the stand-in for Browserless. Run it in the project's root.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/bql/bqltest"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
)

var (
	binary = flag.String("bin", "bin/surefoot", "the command")
	lab    = flag.String("lab", "../shared/lab/lab.py", "the lab")
	port   = flag.String("port", "18400", "where the app listens")
)

func main() {
	flag.Parse()
	apps := flag.Args()
	if len(apps) == 0 {
		apps = strings.Fields("devise django flask_security gitea mediawiki pocketbase wordpress")
	}
	ctx := context.Background()
	chromium, err := browser.Open(ctx, browser.Options{Location: os.Getenv("SUREFOOT_BROWSER")})
	if err != nil {
		log.Fatal(err)
	}
	bql := &bqltest.Server{Connect: func(ctx context.Context) (tab.Conn, error) { return chromium.NewContext(ctx) }}
	server := httptest.NewServer(bql)
	right, total := 0, time.Duration(0)
	for _, name := range apps {
		took, err := try(name, server.URL+"/chromium/bql", &bql.Requests)
		if total += took; err != nil {
			fmt.Printf("FAIL %-15s %v\n", name, err)
			continue
		}
		right++
		fmt.Printf("ok   %-15s scouted in %d ms\n", name, took.Milliseconds())
	}
	chromium.Close()
	fmt.Printf("%d of %d apps right; the scout took %d ms a site, as a whole process\n", right, len(apps), total.Milliseconds()/int64(len(apps)))
	if right < len(apps) {
		os.Exit(1)
	}
}

// try returns how long the scout took. Each mail is asked of a new server, which clears the app's own throttle.
func try(name, endpoint string, requests *atomic.Int64) (took time.Duration, _ error) {
	folder, err := os.MkdirTemp("", "surefoot-playbooks-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	local, remote := filepath.Join(folder, "local"), filepath.Join(folder, "remote")

	if err := with(name, 0, func(a app) error {
		began := time.Now()
		out, err := exec.Command(*binary, "scout", a.Home, "--data", local, "--model", "none").CombinedOutput()
		if took = time.Since(began); err != nil {
			return fmt.Errorf("scout: %s", out)
		}
		return os.CopyFS(remote, os.DirFS(local))
	}); err != nil {
		return took, err
	}
	if err := with(name, 1, func(a app) error { return reset(a, "--data", local) }); err != nil {
		return took, fmt.Errorf("locally: %w", err)
	}
	before := requests.Load()
	if err := with(name, 1, func(a app) error { return reset(a, "--data", remote, "--bql", endpoint) }); err != nil {
		return took, fmt.Errorf("by BQL: %w", err)
	}
	if n := requests.Load() - before; n != 1 {
		return took, fmt.Errorf("%d BQL requests", n)
	}
	return took, nil
}

func reset(a app, flags ...string) error {
	out, _ := exec.Command(*binary, append([]string{"reset", a.Home, "--identity", a.Identity, "--json", "--model", "none"}, flags...)...).Output()
	var result report.Result
	if json.Unmarshal(out, &result) != nil || result.Outcome != report.Success || result.Phase != report.Playbook {
		return fmt.Errorf("%s", out)
	}
	return nil
}

type app struct{ Home, Identity string }

// The lab tells of a mail within 200 ms of having it, and an app may send it after its answer.
const mailDelay = 1500 * time.Millisecond

// with starts an app, uses it, and checks how many mails it sent.
func with(name string, mails int, use func(app) error) error {
	cmd := exec.Command(*lab, "serve", name, "--first-port", *port)
	var said strings.Builder
	cmd.Stderr = &said
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	var a app
	lines := bufio.NewScanner(out)
	lines.Scan()
	if err = json.Unmarshal(lines.Bytes(), &a); err == nil {
		err = use(a)
	}
	time.Sleep(mailDelay)
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait()
	if got := strings.Count(said.String(), "mail for "); err == nil && got != mails {
		return fmt.Errorf("%d mails, and not %d", got, mails)
	}
	return err
}
