//go:build unix

package network

import (
	"errors"

	"golang.org/x/sys/unix"
)

// Linux reports the peer's close only when asked with this flag. macOS lacks it, and reports POLLHUP.
const pollRDHUP = 0x2000

// hungUp reports whether the peer has closed a socket, even if bytes are left to read. It does not block.
func hungUp(socket uintptr) bool {
	polled := []unix.PollFd{{Fd: int32(socket), Events: unix.POLLIN | pollRDHUP}}
	for {
		if _, err := unix.Poll(polled, 0); !errors.Is(err, unix.EINTR) {
			return err != nil || polled[0].Revents&^unix.POLLIN != 0
		}
	}
}
