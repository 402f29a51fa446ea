//go:build linux

package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// An aim is the event that a kill is timed from.
type aim string

const (
	atStart    aim = "at any time"
	atWrite    aim = "near a write of the vault"
	atPassword aim = "as the site gets the password"
)

// aims are taken in turn, so that a short run has each.
var aims = []aim{atPassword, atWrite, atStart, atWrite, atStart}

// A moment is when to kill: a delay after the nth event of its kind.
type moment struct {
	aim   aim
	nth   int
	delay time.Duration
}

// chooseMoment takes the number of entries that the account has, and how long a whole rotation took.
func chooseMoment(random *rand.Rand, aim aim, entries int, whole time.Duration) moment {
	// Cubing puts half of the delays in the first eighth of their range, as a write is over in milliseconds.
	part := random.Float64()
	near := time.Duration(part * part * part * float64(40*time.Millisecond))
	switch aim {
	case atWrite:
		// The first write is a trial, and the second the backup. Each entry then has two.
		return moment{aim, 2 + random.IntN(1+2*entries), near}
	case atPassword:
		return moment{aim, 1, near}
	}
	return moment{aim, 1, time.Duration(part * float64(whole))}
}

// stagedSuffix ends the name of the file that a save writes, and then renames.
const stagedSuffix = ".surefoot-new"

// watchWrites calls began as each write of a vault in the folder begins, until stop is called.
func watchWrites(folder string, began func()) (stop func(), _ error) {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil, err
	}
	events := os.NewFile(uintptr(fd), "inotify")
	if _, err := unix.InotifyAddWatch(fd, folder, unix.IN_CREATE); err != nil {
		events.Close()
		return nil, err
	}
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := events.Read(buffer)
			if err != nil {
				return
			}
			for range bytes.Count(buffer[:n], []byte(stagedSuffix)) {
				began()
			}
		}
	}()
	return func() { events.Close() }, nil
}
