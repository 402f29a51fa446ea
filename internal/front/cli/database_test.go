package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

// These transcripts have an empty database at $DATABASE.
func TestDatabaseTranscripts(t *testing.T) {
	server, path := pgtest.Shared(t), browsertest.Path(t)
	testscript.Run(t, testscript.Params{Dir: "testdata/database", Cmds: commands, Setup: func(env *testscript.Env) error {
		url, err := server.NewDatabase()
		env.Vars = append(env.Vars, "DATABASE="+url, "SUREFOOT_BROWSER="+path, "SUREFOOT_DATA="+filepath.Join(env.WorkDir, "data"))
		env.Values["site"] = new(*demo.Site)
		return err
	}})
}
