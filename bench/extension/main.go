// Extension has the command learn some of the lab's apps, and then has the extension, with its server
// stopped, deliver one mail on each. Run it in the project's root.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/extension/extensiontest"
)

var (
	binary = flag.String("bin", "bin/surefoot", "the command")
	lab    = flag.String("lab", "../shared/lab/lab.py", "the lab")
	port   = flag.String("port", "18500", "where the app listens")
)

// fatal panics, so that what was started is stopped.
type fatal struct{}

func (fatal) Helper()                           {}
func (fatal) Fatalf(format string, args ...any) { log.Panicf(format, args...) }

func main() {
	flag.Parse()
	apps := flag.Args()
	if len(apps) == 0 {
		apps = []string{"django", "flask_security", "pocketbase"}
	}
	right := try(apps)
	fmt.Printf("%d of %d apps right\n", right, len(apps))
	if right < len(apps) {
		os.Exit(1)
	}
}

func try(apps []string) (right int) {
	scratch, err := os.MkdirTemp("", "surefoot-extension-")
	must(err)
	defer os.RemoveAll(scratch)
	unpacked, err := extensiontest.Build(".", scratch)
	must(err)
	data := filepath.Join(scratch, "data")
	person := extensiontest.Start(fatal{}, unpacked, filepath.Join(scratch, "profile"))
	defer person.Close()

	for i, name := range apps {
		// All apps have one address, so each has its own folder, and the journal is emptied between them.
		data := fmt.Sprint(data, i)
		person.Options.Eval("chrome.storage.local.clear()", nil)
		mailsOf(name, func(a app) {
			if out, err := exec.Command(*binary, "reset", a.Home, "--identity", a.Identity, "--data", data, "--model", "none").CombinedOutput(); err != nil {
				log.Panicf("%s was not learned: %s", name, out)
			}
		})
		func() {
			address, stop := extensiontest.Serve(fatal{}, *binary, data)
			defer stop()
			person.Connect(address, extensiontest.Token)
		}()
		var result report.Result
		var started float64
		mails := mailsOf(name, func(a app) {
			person.StopWorker()
			person.Options.Eval(`(async began => (await chrome.runtime.sendMessage({name: 'lookUp', args: ['']}), performance.now() - began))(performance.now())`, &started)
			result = person.Reset(a.Home, a.Identity)
		})
		verdict := "FAIL"
		if mails == 1 && result.Outcome == report.Success {
			verdict = "ok  "
			right++
		}
		fmt.Printf("%s %-15s %s, mails: %d, hits: %d, healed: %d, run: %d ms, cold start: %.0f ms %s\n",
			verdict, name, result.Outcome, mails, result.Cache.Hits, result.Cache.Healed, result.DurationMs, started, result.Reason)
	}
	for _, file := range []string{filepath.Join(unpacked, "surefoot.wasm"), filepath.Join(scratch, "surefoot-extension.zip")} {
		info, err := os.Stat(file)
		must(err)
		fmt.Printf("%s: %.1f MB\n", info.Name(), float64(info.Size())/1e6)
	}
	return right
}

func must(err error) {
	if err != nil {
		log.Panic(err)
	}
}

type app struct{ Home, Identity string }

// mailsOf starts an app afresh, which clears its own throttle, uses it, and counts the mails that it sent.
func mailsOf(name string, use func(app)) (mails int) {
	var said strings.Builder
	cmd := exec.Command(*lab, "serve", name, "--first-port", *port)
	cmd.Stderr = &said
	out, err := cmd.StdoutPipe()
	must(err)
	must(cmd.Start())
	defer func() {
		time.Sleep(1500 * time.Millisecond) // an app may send its mail after its answer
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
		mails = strings.Count(said.String(), "mail for ")
	}()
	var a app
	line, err := bufio.NewReader(out).ReadBytes('\n')
	if err != nil {
		_ = cmd.Wait()
		log.Panicf("the lab did not start %s: %s", name, said.String())
	}
	must(json.Unmarshal(line, &a))
	use(a)
	return 0
}
