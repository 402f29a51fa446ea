package kdbx

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// longestWait is far more than a save takes, even with a key derivation.
const longestWait = time.Minute

// locked keeps other surefoots from writing meanwhile. The system releases the lock of a process that is killed.
func (f *file) locked(write func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), longestWait)
	defer cancel()
	for {
		lock := flock.New(f.hidden("lock"))
		if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("%w; let that one finish, or end it, and run again", ErrLocked)
		} else if err != nil {
			return notWritable(err)
		}
		// The last holder may have removed the file after this process opened it.
		held, _ := lock.Stat()
		if current, _ := os.Stat(lock.Path()); os.SameFile(held, current) {
			defer release(lock)
			return write()
		}
		_ = lock.Unlock()
	}
}

// release removes the lock's file, to leave the person's folder as it was. One that stays does no harm.
func release(lock *flock.Flock) {
	// Windows removes a file only if nobody has it open.
	if runtime.GOOS == "windows" {
		_ = lock.Unlock()
	}
	_ = os.Remove(lock.Path())
	_ = lock.Unlock()
}
