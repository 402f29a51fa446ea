package cli_test

import (
	"context"
	"net/http/httptest"
	"os"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/bql/bqltest"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

func init() {
	// bql TOKEN starts the stand-in for Browserless at $BQL.
	commands["bql"] = func(ts *testscript.TestScript, _ bool, args []string) {
		chromium, err := browser.Open(context.Background(), browsertest.Options)
		ts.Check(err)
		ts.Defer(chromium.Close)
		server := httptest.NewServer(&bqltest.Server{
			Token: args[0], Connect: func(ctx context.Context) (tab.Conn, error) { return chromium.NewContext(ctx) },
		})
		ts.Defer(server.Close)
		ts.Setenv("BQL", server.URL+"/chromium/bql")
	}
	// expand FILE puts the transcript's variables into a file.
	commands["expand"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
	}
}
