package health

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/user"
	"time"

	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Audited returns the store for a command or a Go program that changes it. Each change goes to the audit log under
// that action and the process's user. Unlogged is called for a change that was made, and could not be logged.
func Audited(store storetype.Store, action string, unlogged func(error)) storetype.Store {
	return Watched{Store: store, OnChange: func(ctx context.Context, site string, changes []audit.Change) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
		defer cancel()
		entry := audit.Entry{Time: time.Now().UTC(), Source: audit.Command, Client: userAndHost(), Action: action, Site: site, Changes: changes}
		if err := store.Audit(ctx, entry); err != nil {
			unlogged(fmt.Errorf("the change was made, and is missing from the audit log: %w", err))
		}
	}}
}

// userAndHost has no @, so that it cannot be taken for an identity.
func userAndHost() string {
	name := fmt.Sprint("user ", os.Getuid())
	if u, err := user.Current(); err == nil {
		name = u.Username
	}
	host, _ := os.Hostname()
	return name + " on " + cmp.Or(host, "an unnamed host")
}
