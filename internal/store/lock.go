package store

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/surefoot/surefoot/internal/store/rules"
)

// The system frees a lock when its process dies, but offers no wait that can be
// cancelled, so a waiter polls. Writes take a few milliseconds and runs hundreds.
const (
	writePoll = 2 * time.Millisecond
	runPoll   = 25 * time.Millisecond
)

// LockSite waits until no other run, in this process or another, is at the
// site. Calling unlock again does nothing.
func (s *Files) LockSite(ctx context.Context, key string) (unlock func(), err error) {
	if err := rules.CheckKey(key); err != nil {
		return nil, err
	}
	unlock, err = s.lock(ctx, safeName(key)+".run", runPoll)
	if err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("stopped waiting for another run at %s: %w", key, ctx.Err())
	}
	return unlock, err
}

// editing checks the key, and calls do while it holds the lock of one of the site's files.
func (s *Files) editing(ctx context.Context, key, suffix string, do func() error) error {
	if err := rules.CheckKey(key); err != nil {
		return err
	}
	return s.locked(ctx, safeName(key)+suffix, do)
}

// locked calls do while it holds the named lock.
func (s *Files) locked(ctx context.Context, name string, do func() error) error {
	unlock, err := s.lock(ctx, name+".write", writePoll)
	if err != nil {
		return err
	}
	defer unlock()
	return do()
}

// Lock files are never removed: a waiter could then hold one that has no name.
func (s *Files) lock(ctx context.Context, name string, poll time.Duration) (func(), error) {
	if err := os.MkdirAll(s.path(locksDir), dirMode); err != nil {
		return nil, cannotWrite(s.dir, err)
	}
	l := flock.New(s.path(locksDir, name), flock.SetPermissions(fileMode))
	if _, err := l.TryLockContext(ctx, poll); err != nil {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("stopped waiting for %s: %w", l.Path(), ctx.Err())
		}
		return nil, cannotWrite(l.Path(), err)
	}
	return sync.OnceFunc(func() { _ = l.Unlock() }), nil
}
