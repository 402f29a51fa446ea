package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/mail/mailtest"
)

func TestMailboxFlags(t *testing.T) {
	server, err := mailtest.StartServer(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/mailbox",
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SUREFOOT_DATA", filepath.Join(env.WorkDir, "data"))
			// The browser's check fails at once, which keeps the transcript quick.
			env.Setenv("SUREFOOT_BROWSER", filepath.Join(env.WorkDir, "none"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("URL", server.URL)
			env.Setenv("PASSWORD", server.Password)
			env.Setenv("CERT", server.Certificate)
			return nil
		},
	})
}
