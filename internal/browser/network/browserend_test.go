package network

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// connectedPair returns both ends of a loopback connection.
func connectedPair(t *testing.T) (net.Conn, *browserEnd) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	browser, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	accepted, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { browser.Close(); accepted.Close() })
	return browser, &browserEnd{conn: accepted}
}

func TestAClosedTunnelTellsWhatFollowedTheLastRequest(t *testing.T) {
	for last, want := range map[string]tab.TunnelState{
		"":                                 tab.ClosedUnanswered,
		strings.Repeat("\x17", 24):         tab.ClosedUnanswered,
		"HTTP/1.1 408 Request Timeout\r\n": tab.ClosedUnanswered,
		strings.Repeat("\x17", 200):        tab.ClosedAfterData,
		"HTTP/1.0 200 OK\r\n":              tab.ClosedAfterAnswer,
	} {
		browser, end := connectedPair(t)
		for _, answer := range []string{"HTTP/1.1 200 OK\r\n" + strings.Repeat("x", 200), last} {
			_, _ = io.WriteString(browser, "?")
			_, _ = end.Read(make([]byte, 1))
			_, _ = io.WriteString(end, answer)
		}
		open := end.state()
		end.conn.Close()
		if got := end.state(); open != tab.Connected || got != want {
			t.Errorf("after %q: %d, then %d", last, open, got)
		}
	}
}

func TestTheBrowsersCloseShowsWithoutARead(t *testing.T) {
	browser, end := connectedPair(t)
	_, _ = io.WriteString(browser, "unread")
	if end.state() != tab.Connected {
		t.Fatal("unread bytes count as a close")
	}
	browser.Close()
	for deadline := time.Now().Add(15 * time.Second); end.state() == tab.Connected; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the close never showed")
		}
	}
}
