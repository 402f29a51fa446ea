package transfer

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// history copies, for each site with scripts, the runs that are later than the destination's.
func (c *copier) history(ctx context.Context) error {
	keys, err := c.from.Domains(ctx)
	for i := 0; i < len(keys) && err == nil; i++ {
		var runs, present []history.Run
		if runs, err = c.from.History(ctx, keys[i]); err == nil && len(runs) > 0 {
			present, err = c.to.History(ctx, keys[i])
		}
		runs = slices.DeleteFunc(runs, func(run history.Run) bool {
			return slices.ContainsFunc(present, func(other history.Run) bool { return !other.Time.Before(run.Time) })
		})
		if err == nil && len(runs) > 0 {
			err = c.to.AddHistory(ctx, keys[i], runs...)
		}
	}
	return err
}

func (c *copier) audit(ctx context.Context) error {
	entries, err := c.from.ReadAudit(ctx, audit.Query{})
	if err != nil {
		return err
	}
	return addAudit(ctx, c.to, entries)
}

// ServerAudit copies the entries that a server of release 0.1 has left in its
// data folder, where it kept them even if it had a database. It may be run again.
func ServerAudit(ctx context.Context, folder, database storetype.Store) error {
	entries, err := folder.ReadAudit(ctx, audit.Query{})
	if err != nil {
		return err
	}
	return addAudit(ctx, database, slices.DeleteFunc(entries, func(e audit.Entry) bool { return e.Source != "" }))
}

// addAudit takes entries with the latest first, and adds those that the store lacks.
func addAudit(ctx context.Context, to storetype.Store, entries []audit.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	present, err := to.ReadAudit(ctx, audit.Query{Until: entries[0].Time})
	has := map[string]bool{}
	for _, e := range present {
		has[string(e.Line())] = true
	}
	entries = slices.DeleteFunc(entries, func(e audit.Entry) bool { return has[string(e.Line())] })
	slices.Reverse(entries)
	for batch := range slices.Chunk(entries, logBatch) {
		if err == nil {
			err = to.Audit(ctx, batch...)
		}
	}
	return err
}
