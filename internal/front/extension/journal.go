package extension

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A journal holds the time of each account's latest commit, under a keyed hash of its site and identity.
type journal struct{ entries Storage }

func (j journal) name(ctx context.Context, key, identity string) (string, error) {
	secret, err := get(ctx, j.entries, secretName)
	if secret == "" && err == nil {
		secret = rand.Text()
		err = j.entries.Set(ctx, map[string]string{secretName: secret})
	}
	return rules.CommitName([]byte(secret), key, identity), err
}

func (j journal) LastCommit(ctx context.Context, key, identity string) (time.Time, error) {
	name, err := j.name(ctx, key, identity)
	if err != nil {
		return time.Time{}, err
	}
	times, err := under[time.Time](ctx, j.entries, commitPrefix)
	return times[name], err
}

// RecordCommit keeps no receipts, as the extension runs no vault.
func (j journal) RecordCommit(ctx context.Context, c storetype.Commit) (withdraw func() error, _ error) {
	name, err := j.name(ctx, c.Site, c.Identity)
	if err != nil {
		return nil, err
	}
	times, err := under[time.Time](ctx, j.entries, commitPrefix)
	if err == nil {
		err = c.Check(&storetype.Record{Time: times[name]}, nil)
	}
	if err != nil {
		return nil, err
	}
	for other, then := range times {
		if c.Time.Sub(then) > Cooldown {
			_ = j.entries.Remove(ctx, commitPrefix+other) // failing to is no reason to stop a run
		}
	}
	return func() error {
		return put(context.WithoutCancel(ctx), j.entries, commitPrefix+name, times[name])
	}, put(ctx, j.entries, commitPrefix+name, c.Time.UTC())
}

// latest returns the time of the last commit for any account.
func (j journal) latest(ctx context.Context) (last time.Time, _ error) {
	times, err := under[time.Time](ctx, j.entries, commitPrefix)
	for _, at := range times {
		if at.After(last) {
			last = at
		}
	}
	return last, err
}

func (j journal) Sign(ctx context.Context, text string) (string, error) {
	return j.name(ctx, "signature of", text)
}
