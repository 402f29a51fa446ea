package cli_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/front/demo"
)

// commands are those that transcripts have besides the usual ones. Each transcript has its own site.
var commands = map[string]func(*testscript.TestScript, bool, []string){
	// status N COMMAND... runs a command that must exit with that status.
	"status": func(ts *testscript.TestScript, _ bool, args []string) {
		got := 0
		if failed, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
			got = failed.ExitCode()
		}
		if fmt.Sprint(got) != args[0] {
			ts.Fatalf("the exit status is %d", got)
		}
	},
	// site starts the demo's site at $SITE.
	"site": func(ts *testscript.TestScript, _ bool, _ []string) {
		site, err := demo.Start()
		ts.Check(err)
		ts.Defer(site.Close)
		ts.Setenv("SITE", site.URL)
		*siteOf(ts) = site
	},
	// expand FILE fills in the variables that a file names.
	"expand": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
	},
	// trap turns its button into one that deletes the account.
	"trap": func(ts *testscript.TestScript, _ bool, _ []string) {
		design := demo.Original
		design.Button, design.Action = demo.Trapped.Button, demo.Trapped.Action
		(*siteOf(ts)).Show(design)
	},
	// mails N checks that it has sent so many, and deleted nothing.
	"mails": func(ts *testscript.TestScript, _ bool, args []string) {
		if site := *siteOf(ts); fmt.Sprint(site.Mails.Load()) != args[0] || site.Deletions.Load() > 0 {
			ts.Fatalf("%d mails, %d deletions", site.Mails.Load(), site.Deletions.Load())
		}
	},
}

func siteOf(ts *testscript.TestScript) **demo.Site { return ts.Value("site").(**demo.Site) }
