package cli_test

import (
	"context"
	"os"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

func init() {
	// keepass FILE ENTRIES [KEYFILE] makes a database with the password "master".
	// Each line of ENTRIES is title|url|user|password|pending..., with Go's escapes.
	commands["keepass"] = func(ts *testscript.TestScript, _ bool, args []string) {
		key := kdbx.Key{Password: "master"}
		if len(args) > 2 {
			key.KeyFile = ts.MkAbs(args[2])
		}
		db, err := kdbx.Create(ts.MkAbs(args[0]), key)
		ts.Check(err)
		ctx := context.Background()
		for line := range strings.Lines(os.Expand(ts.ReadFile(args[1]), ts.Getenv)) {
			line, err := strconv.Unquote(`"` + strings.TrimSpace(line) + `"`)
			ts.Check(err)
			cells := strings.Split(line, "|")
			id, err := db.Ensure(cells[0], cells[1], cells[2], cells[3])
			ts.Check(err)
			// An entry is written with its first pending password.
			for _, pending := range append([]string{"none"}, cells[4:]...) {
				ts.Check(db.AddPending(ctx, id, pending))
			}
			ts.Check(db.DropPending(ctx, id, "none"))
		}
	}
	// private FILE checks that only its owner can read it.
	commands["private"] = func(ts *testscript.TestScript, _ bool, args []string) {
		info, err := os.Stat(ts.MkAbs(args[0]))
		if ts.Check(err); info.Mode().Perm() != 0o600 {
			ts.Fatalf("its mode is %v", info.Mode())
		}
	}
}
