package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"surefoot": func() { os.Exit(cli.Main()) }})
}

func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SUREFOOT_DATA", filepath.Join(env.WorkDir, "data"))
			return nil
		},
	})
}
