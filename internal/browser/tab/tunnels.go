package tab

import "time"

// A Proxied is a Conn whose connections all pass through a proxy in this process. Only
// there can a tab stop a request that the browser sends again, or a WebSocket.
type Proxied interface {
	// Gate has the proxy ask pass before it forwards any bytes from the browser, and close the tunnel on false. Pass may block.
	Gate(pass func(Tunnel) bool)
	// Flush returns once all that the browser's network service has reported so far has been handled.
	Flush() error
	// DialFailure returns the browser's code for why the proxy could not connect to the host of a URL, or "".
	DialFailure(url string) string
}

// A Tunnel is one connection through the proxy.
type Tunnel struct {
	ID int64
	// Origin is the host that it leads to, with http or https for the scheme.
	Origin string
	// Socket is set for a WebSocket.
	Socket bool
	// State does not block. It is never Connected once the browser has closed the tunnel, or can know that the server has.
	State func() TunnelState
}

// A TunnelState tells whether a tunnel has closed, and what the server sent after the browser's last bytes.
type TunnelState int

// The states of a tunnel.
const (
	Connected TunnelState = iota
	ClosedAfterAnswer
	// ClosedAfterData follows bytes that the proxy cannot read, and that are enough for an answer.
	ClosedAfterData
	ClosedUnanswered
)

const (
	// The tunnel that closed may have been another request's. An answer within this time shows that, and nothing is cut.
	answerWait = time.Second
	// This is how often bytes that are held back are judged again.
	recheck = 10 * time.Millisecond
)

// pass lets no bytes go to a host while a request that is to be sent once may have lost its connection there.
func (t *Tab) pass(tunnel Tunnel) bool {
	if tunnel.Socket {
		return t.socketRefusal(tunnel.Origin) == nil
	}
	for {
		t.mu.Lock()
		hops := t.traffic.single.waitingAt(hostOf(tunnel.Origin))
		// The browser may have sent the same bytes on another tunnel by now.
		late := len(hops) > 0 && tunnel.State() != Connected
		dropped := droppedTunnels(hops)
		if !late && len(dropped) == 0 {
			for _, h := range hops {
				h.tunnels[tunnel.ID] = tunnel.State
			}
		}
		t.mu.Unlock()
		if late || len(dropped) == 0 {
			return !late
		}
		if t.proxy.Flush() != nil || t.overdue(dropped) {
			return false
		}
		time.Sleep(recheck)
	}
}

// droppedTunnels returns, for each hop that has any, the tunnels that may have closed with its request unanswered.
func droppedTunnels(hops []*hop) map[*hop][]int64 {
	dropped := map[*hop][]int64{}
	for _, h := range hops {
		announced := h.closingAnswers
		for id, state := range h.tunnels {
			if now := state(); now == ClosedAfterData && announced > 0 {
				announced--
			} else if now == ClosedAfterData || now == ClosedUnanswered {
				dropped[h] = append(dropped[h], id)
			}
		}
		if dropped[h] == nil {
			h.suspected = time.Time{}
		}
	}
	return dropped
}

// overdue reports whether a hop has had its time to be answered. The tunnels must have been seen closed before the last Flush.
func (t *Tab) overdue(dropped map[*hop][]int64) (overdue bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for h, tunnels := range dropped {
		switch {
		case !h.sent:
			// They closed before the request was sent, as after a handshake that failed.
			for _, id := range tunnels {
				delete(h.tunnels, id)
			}
		case h.suspected.IsZero():
			h.suspected = time.Now()
		case h.waiting && time.Since(h.suspected) > answerWait:
			overdue = true
		}
	}
	return overdue
}

// socketRefusal returns why the proxy forwards nothing more on a WebSocket, or nil.
func (t *Tab) socketRefusal(url string) error {
	if t.proxy == nil || t.options.Socket == nil {
		return nil
	}
	return t.options.Socket(url)
}

// unproxied returns the error that a request would have ended with, had there been no proxy.
func (t *Tab) unproxied(url, failure string) string {
	if t.proxy != nil && failure == "net::ERR_SOCKS_CONNECTION_FAILED" {
		if cause := t.proxy.DialFailure(url); cause != "" {
			return cause
		}
		return "net::ERR_CONNECTION_FAILED"
	}
	return failure
}
