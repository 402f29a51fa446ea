package postgres

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/rules"
)

const (
	// maxLog is how many decisions are kept: some hundreds of megabytes.
	maxLog = 1_000_000
	// pruneEvery is the number of decisions after which old ones, and old commits, are removed.
	pruneEvery = 1000
	// logPage lets a reader that is slow, or that writes, hold no connection.
	logPage = 5000
)

// Log appends decisions, all together.
func (s *Store) Log(ctx context.Context, decisions ...report.Decision) error {
	if len(decisions) == 0 {
		return nil
	}
	var lines []string
	for _, d := range decisions {
		line, err := rules.LogLine(d)
		if err != nil {
			return err
		}
		lines = append(lines, string(line))
	}
	return s.use(ctx, func() error {
		var first, last int64
		err := s.pool.QueryRow(ctx, `WITH added AS (INSERT INTO surefoot_log (line) SELECT unnest($1::text[]) RETURNING id)
			SELECT min(id), max(id) FROM added`, lines).Scan(&first, &last)
		if err == nil && (first-1)/pruneEvery != last/pruneEvery {
			// If this fails, the next thousand tries again.
			_, _ = s.pool.Exec(ctx, `WITH log AS (DELETE FROM surefoot_log WHERE id <= $1)
				DELETE FROM surefoot_journal WHERE at < now() - $2::interval`, last-maxLog, rules.CommitLife)
		}
		return err
	})
}

// ReadLog calls each for every logged decision, the oldest first. It returns the number that it could not read.
func (s *Store) ReadLog(ctx context.Context, each func(report.Decision)) (skipped int, err error) {
	type row struct {
		ID   int64
		Line []byte
	}
	err = s.use(ctx, func() error {
		for after := int64(0); ; {
			rows, _ := s.pool.Query(ctx, `SELECT id, line FROM surefoot_log WHERE id > $1 ORDER BY id LIMIT $2`, after, logPage)
			page, err := pgx.CollectRows(rows, pgx.RowToStructByPos[row])
			for _, r := range page {
				var d report.Decision
				if after = r.ID; json.Unmarshal(r.Line, &d) != nil || d.Decision == "" {
					skipped++
				} else {
					each(d)
				}
			}
			if len(page) < logPage {
				return err
			}
		}
	})
	return skipped, err
}
