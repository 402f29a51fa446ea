package tab

import (
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
)

// A Socket is a WebSocket that is open or connecting.
type Socket struct {
	// URL has http or https for its scheme.
	URL        string
	Connecting bool
	// Owed is how many more messages the page has sent than the server has answered.
	Owed int
	// Active is when it was made, connected or last carried a message. Heartbeats count for neither Owed nor Active.
	Active time.Time

	unanswered []*Request
}

// These are the keep-alive messages of Engine.IO, SockJS, STOMP, SignalR, Phoenix and of most hand-written protocols.
var heartbeat = regexp.MustCompile(`(?i)^\W*(\d|h|ping|pong|"type":6)?\W*$|"(ping|pong|heartbeat|keep_?-?alive|hb|ka|phoenix)"|^(ping|pong|heartbeat|keep-?alive)\b`)

// A heartbeat holds little more than a counter or a time.
const longestHeartbeat = 120

// IsHeartbeat reports whether a socket's message only keeps the connection open.
func IsHeartbeat(message string) bool {
	return len(message) <= longestHeartbeat && heartbeat.MatchString(message)
}

func (t *Tab) handleSockets(event Event) {
	with := func(id network.RequestID, change func(*Socket)) {
		if socket := t.traffic.sockets[id]; socket != nil {
			change(socket)
			socket.Connecting, socket.Active = false, time.Now()
			t.signal()
		}
	}
	on(event, network.WebSocketCreated, func(e *network.EventWebSocketCreated) {
		t.traffic.sockets[e.RequestID] = &Socket{URL: "http" + strings.TrimPrefix(e.URL, "ws"), Connecting: true, Active: time.Now()}
	})
	on(event, network.WebSocketHandshakeResponseReceived, func(e *network.EventWebSocketHandshakeResponseReceived) {
		with(e.RequestID, func(*Socket) {})
	})
	on(event, network.WebSocketFrameSent, func(e *network.EventWebSocketFrameSent) {
		// A message that the proxy drops is not sent.
		if socket := t.traffic.sockets[e.RequestID]; socket != nil && t.socketRefusal(socket.URL) != nil {
			return
		}
		message := &Request{Kind: Message, Body: string(e.Response.PayloadData), Done: true}
		if t.traffic.add("", message); !IsHeartbeat(message.Body) {
			with(e.RequestID, func(s *Socket) {
				message.AwaitsReply, s.Owed, s.unanswered = true, s.Owed+1, append(s.unanswered, message)
			})
		}
	})
	on(event, network.WebSocketFrameReceived, func(e *network.EventWebSocketFrameReceived) {
		if !IsHeartbeat(string(e.Response.PayloadData)) {
			with(e.RequestID, (*Socket).answer)
		}
	})
	on(event, network.WebSocketClosed, func(e *network.EventWebSocketClosed) {
		with(e.RequestID, (*Socket).answer)
		delete(t.traffic.sockets, e.RequestID)
	})
}

// answer ends the wait of every message so far, since only the site's protocol says which one is meant.
func (s *Socket) answer() {
	for _, message := range s.unanswered {
		message.AwaitsReply = false
	}
	s.Owed, s.unanswered = max(0, s.Owed-1), nil
}

func (t *traffic) openSockets() (sockets []Socket) {
	for _, socket := range t.sockets {
		sockets = append(sockets, *socket)
	}
	return sockets
}
