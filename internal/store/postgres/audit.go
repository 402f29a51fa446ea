package postgres

import (
	"context"
	"math"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/audit"
)

const (
	// maxAudit is how many entries are kept.
	maxAudit = 1_000_000
	// auditPage is how many are read at once. A query without a search needs one page.
	auditPage = 2000
)

// Audit appends entries to the audit log. With none, it only finds out whether it could.
func (s *Store) Audit(ctx context.Context, entries ...audit.Entry) error {
	var times []int64
	var sites, lines []string
	for _, e := range entries {
		times, sites, lines = append(times, e.Time.UnixNano()), append(sites, e.Site), append(lines, string(e.Line()))
	}
	return s.use(ctx, func() error {
		_, err := s.pool.Exec(ctx, `WITH added AS (INSERT INTO surefoot_audit (at, site, line) SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[]) RETURNING id)
			DELETE FROM surefoot_audit WHERE id <= (SELECT max(id) FROM added) - $4`, times, sites, lines, maxAudit)
		return err
	})
}

// ReadAudit returns the entries that a query picks, the latest first.
func (s *Store) ReadAudit(ctx context.Context, q audit.Query) ([]audit.Entry, error) {
	type row struct {
		At, ID int64
		Line   []byte
	}
	entries, last, ofSite := []audit.Entry{}, row{At: math.MaxInt64, ID: math.MaxInt64}, `$3 = ''`
	if !q.Until.IsZero() {
		last.At = q.Until.UnixNano()
	}
	if q.Site != "" {
		ofSite = `site = $3`
	}
	err := s.use(ctx, func() error {
		for {
			rows, _ := s.pool.Query(ctx, `SELECT at, id, line FROM surefoot_audit WHERE (at, id) < ($1, $2) AND `+ofSite+` ORDER BY at DESC, id DESC LIMIT $4`,
				last.At, last.ID, q.Site, auditPage)
			page, err := pgx.CollectRows(rows, pgx.RowToStructByPos[row])
			for _, last = range page {
				if e, ok := audit.ParseLine(last.Line); ok && q.Picks(&e) && !q.Full(len(entries)) {
					entries = append(entries, e)
				}
			}
			if len(page) < auditPage || q.Full(len(entries)) {
				return err
			}
		}
	})
	return entries, err
}
