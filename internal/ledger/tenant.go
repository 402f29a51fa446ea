package ledger

import (
	"context"
	"fmt"
)

// qualify returns the identity under which a tenant's records are kept. The store ignores case, and a tenant's name does not.
func qualify(identity, tenant string) string {
	if tenant == "" {
		return identity
	}
	return fmt.Sprintf("%s\n%x", identity, tenant)
}

// Site returns the key of the site whose lock is held, and whose file has the tenants.
func (l *Ledger) Site() string { return l.account }

// Tenant returns the name of the one that the run is for.
func (l *Ledger) Tenant() string { return l.tenant }

// SetTenant says whose cooldown and receipts apply. Call it before Admit.
// Register, if set, is called before each commit, and if it fails the commit is not made.
func (l *Ledger) SetTenant(ctx context.Context, name string, register func(context.Context) error) error {
	if l.config.Receipts != nil {
		l.config.Receipts.tenant = &name
	}
	if owner := l.config.OnCommit; register != nil {
		l.config.OnCommit = func(ctx context.Context, runID string) error {
			if owner != nil {
				if err := owner(ctx, runID); err != nil {
					return err
				}
			}
			return register(ctx)
		}
	}
	if name == l.tenant {
		return nil
	}
	l.tenant = name
	return l.readLastCommit(ctx)
}

// Dry returns a ledger that permits no commit, for a look at the site under this one's lock.
func (l *Ledger) Dry() *Ledger {
	return &Ledger{store: l.store, account: l.account, unlock: func() {}, config: Config{Site: l.config.Site, DryRun: true, Warn: l.config.Warn}}
}
