package tab

import "time"

// A Proxied is a Conn whose connections all pass through a proxy in this process. Only
// there can a tab stop a request that the browser sends again, or a WebSocket.
type Proxied interface {
	// Gate has the proxy ask pass before it forwards any bytes from the browser, and close the tunnel on false. Pass may block.
	// The proxy calls closed for each tunnel that ends, before it tells the browser.
	Gate(pass func(Tunnel) bool, closed func(Tunnel))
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
}

const (
	// Told of a close within TLS, the browser closes its end and repeats at once. The proxy needs a moment to see both.
	closeLag = 10 * time.Millisecond
	// The tunnel that closed may have been another request's. An answer within this time shows that, and nothing is cut.
	answerWait = time.Second
	// This ends the refusals if no end of the request is ever reported.
	refusalLimit = 10 * time.Second
)

func (t *Tab) pass(tunnel Tunnel) bool {
	if tunnel.Socket {
		return t.socketRefusal(tunnel.Origin) == nil
	}
	host, switched := hostOf(tunnel.Origin), false
	t.mu.Lock()
	for _, h := range t.traffic.single.waitingAt(host) {
		// A repeat takes another tunnel than the first attempt did.
		switched = switched || h.last != 0 && h.last != tunnel.ID || !h.suspected.IsZero()
		h.tunnels[tunnel.ID], h.last = true, tunnel.ID
	}
	t.mu.Unlock()
	if !switched {
		return true
	}
	for {
		time.Sleep(closeLag)
		if t.proxy.Flush() != nil {
			return false
		}
		switch since := t.suspectedSince(host); {
		case since.IsZero():
			return true
		case time.Since(since) > answerWait:
			return false
		}
	}
}

// suspectedSince returns since when bytes for the host may be a repeat, or the zero time.
func (t *Tab) suspectedSince(host string) (since time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, h := range t.traffic.single.waitingAt(host) {
		switch {
		case !h.sent:
			h.dropped = min(h.dropped, 0) // a handshake that failed has sent nothing
		case h.dropped <= 0:
			h.suspected = time.Time{}
		case h.suspected.IsZero():
			h.suspected = time.Now()
			fallthrough
		case time.Since(h.suspected) < refusalLimit:
			since = h.suspected
		}
	}
	return since
}

func (t *Tab) closed(tunnel Tunnel) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, h := range t.traffic.single.waitingAt(hostOf(tunnel.Origin)) {
		if h.tunnels[tunnel.ID] {
			delete(h.tunnels, tunnel.ID)
			h.dropped++
		}
	}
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
