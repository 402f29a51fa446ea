package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// runPoll is a small part of the time that a run takes.
const runPoll = 50 * time.Millisecond

// A lease is a run's hold on one of a site's slots. Unlike a session's lock it
// outlasts a lost connection, and ends by the database's clock.
type lease struct {
	site, holder string
	// since is the database's time.
	since time.Time
}

// LockSite waits until fewer runs than the site's limit are at it, in the whole fleet.
func (s *Store) LockSite(ctx context.Context, key string) (unlock func(), err error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, err
	}
	l := &lease{site: key, holder: uuid.NewString()}
	for {
		err := s.use(ctx, func() error { return s.take(ctx, l) })
		if err == nil {
			break
		}
		if !errors.Is(err, pgx.ErrNoRows) {
			s.release(ctx, l) // the lease may have been taken even though the answer was lost
			if ctx.Err() == nil {
				return nil, err
			}
		}
		select {
		case <-time.After(runPoll):
		case <-ctx.Done():
			return nil, fmt.Errorf("stopped waiting for another run at %s: %w", key, ctx.Err())
		}
	}
	s.mu.Lock()
	s.held[l] = true
	s.mu.Unlock()

	holding, stop := context.WithCancel(context.WithoutCancel(ctx))
	go s.keepRenewing(holding, l)
	return sync.OnceFunc(func() {
		stop()
		s.mu.Lock()
		delete(s.held, l)
		s.mu.Unlock()
		s.release(ctx, l)
	}), nil
}

// take returns pgx.ErrNoRows if no slot is free.
func (s *Store) take(ctx context.Context, l *lease) error {
	return s.pool.QueryRow(ctx, `INSERT INTO surefoot_leases AS old
		SELECT $1, free, $2, clock_timestamp() + $3::interval
		FROM generate_series(1, coalesce((SELECT runs FROM surefoot_limits WHERE site = $1), 1)) AS free
		WHERE NOT EXISTS (SELECT FROM surefoot_leases WHERE site = $1 AND slot = free AND until > clock_timestamp()) LIMIT 1
		ON CONFLICT (site, slot) DO UPDATE SET holder = excluded.holder, until = excluded.until WHERE old.until <= clock_timestamp()
		RETURNING clock_timestamp()`, l.site, l.holder, s.lease).Scan(&l.since)
}

// keepRenewing renews a lease often enough that a few renewals may fail.
func (s *Store) keepRenewing(ctx context.Context, l *lease) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(s.lease / 4):
		}
		// Cancelling a query costs its connection, so one under way may finish.
		renewing, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.lease)
		_ = s.renew(renewing, s.pool, l)
		cancel()
	}
}

func (s *Store) renew(ctx context.Context, q querier, l *lease) error {
	tag, err := q.Exec(ctx, `UPDATE surefoot_leases SET until = clock_timestamp() + $3::interval WHERE site = $1 AND holder = $2`, l.site, l.holder, s.lease)
	if err == nil && tag.RowsAffected() == 0 {
		return fmt.Errorf("the database did not hear from a run for %s, and another has taken over at %s", s.lease, l.site)
	}
	return err
}

// A lease that cannot be released runs out.
func (s *Store) release(ctx context.Context, l *lease) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupLimit)
	defer cancel()
	_, _ = s.pool.Exec(ctx, `DELETE FROM surefoot_leases WHERE site = $1 AND holder = $2`, l.site, l.holder)
}

// checkLeases fails if a run that is about to commit for the site may have lost it to another.
func (s *Store) checkLeases(ctx context.Context, tx pgx.Tx, key, record, runID string) error {
	for _, l := range s.leasesInDomain(key) {
		if err := s.renew(ctx, tx, l); err != nil && s.holds(l) {
			return err
		}
		if l.site != key {
			continue
		}
		// Where a site takes several runs at once, two may have passed one account's cooldown together.
		var overtaken bool
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM surefoot_journal WHERE name = $1 AND run_id <> $2 AND at BETWEEN $3 AND clock_timestamp())`,
			record, runID, l.since).Scan(&overtaken)
		if overtaken {
			err = errors.New("another run has just made a request for this account")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) holds(l *lease) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held[l]
}

// leasesInDomain returns this process's leases in a site's registrable domain. The
// run that commits for the site holds one of them, as it may have borrowed the site's flow.
func (s *Store) leasesInDomain(key string) (near []*lease) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for l := range s.held {
		if site.Domain(l.site) == site.Domain(key) {
			near = append(near, l)
		}
	}
	// Two commits then lock the rows in the same order.
	slices.SortFunc(near, func(a, b *lease) int { return strings.Compare(a.holder, b.holder) })
	return near
}
