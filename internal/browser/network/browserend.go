package network

import (
	"net"
	"regexp"
	"sync"
	"syscall"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// The alert that closes TLS takes 24 bytes in version 1.3, and up to this many with the ciphers of 1.2.
const longestAlert = 85

// statusLine starts an answer in plain HTTP. After those that match retried, the browser sends the request again.
var statusLine, retried = regexp.MustCompile(`^HTTP/1\.\d \d{3}`), regexp.MustCompile(`^HTTP/1\.\d (408|421)`)

// A browserEnd is the browser's connection to the proxy. It notes what the server has sent since the browser's last bytes.
type browserEnd struct {
	conn net.Conn

	mu       sync.Mutex
	received int
	answered bool
}

func (b *browserEnd) Read(data []byte) (int, error) {
	n, err := b.conn.Read(data)
	if n > 0 {
		b.mu.Lock()
		b.received, b.answered = 0, false
		b.mu.Unlock()
	}
	return n, err
}

func (b *browserEnd) Write(data []byte) (int, error) {
	b.mu.Lock()
	b.answered = b.answered || b.received == 0 && statusLine.Match(data) && !retried.Match(data)
	b.received += len(data)
	b.mu.Unlock()
	return b.conn.Write(data)
}

// state asks the system, and not the goroutine that reads. A browser that is told of a close within TLS
// closes its end and repeats at once, so the repeat may be read before the close is.
func (b *browserEnd) state() tab.TunnelState {
	open := false
	if raw, err := b.conn.(syscall.Conn).SyscallConn(); err == nil {
		_ = raw.Control(func(socket uintptr) { open = !hungUp(socket) }) // it fails if the proxy has closed it
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case open:
		return tab.Connected
	case b.answered:
		return tab.ClosedAfterAnswer
	case b.received > longestAlert:
		return tab.ClosedAfterData
	}
	return tab.ClosedUnanswered
}
