package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/cli"
	"github.com/surefoot/surefoot/internal/front/demo"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"surefoot": func() { os.Exit(cli.Main()) }, "open-or-create": cli.OpenOrCreate})
}

func TestTranscripts(t *testing.T) {
	path := browsertest.Path(t)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: commands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SUREFOOT_DATA", filepath.Join(env.WorkDir, "data"))
			env.Values["site"] = new(*demo.Site)
			// A transcript has no home folder, where the browser may be.
			env.Setenv("SUREFOOT_BROWSER", path)
			return nil
		},
	})
}
