package imap

import (
	"crypto/sha256"
	"time"
)

const (
	// historySize is how many messages are remembered at least. Twice as many are at most.
	historySize = 5000
	// dateSlack allows for a provider whose machines' clocks differ.
	dateSlack = time.Hour
)

// A history recognises a message that is not new but has a new UID, as after a move to another folder.
type history struct {
	// When current is full it replaces previous, which bounds the memory.
	current, previous map[[sha256.Size]byte]place
	// Both are the server's own times, so a wrong clock on this machine loses no mail.
	newest, cutoff time.Time
}

// A place is where a message was last seen.
type place struct {
	folder string
	position
}

func (h *history) add(message summary, folder string, validity uint32) {
	if h.current == nil || len(h.current) >= historySize {
		h.previous, h.current = h.current, map[[sha256.Size]byte]place{}
	}
	h.current[message.fingerprint] = place{folder, position{validity, message.uid}}
	// An imported message may be dated in the future, which would put all new mail before the cutoff.
	if message.received.After(h.newest) && message.received.Before(time.Now()) {
		h.newest = message.received
	}
}

func (h *history) find(message summary) (place, bool) {
	if at, ok := h.current[message.fingerprint]; ok {
		return at, true
	}
	at, ok := h.previous[message.fingerprint]
	return at, ok
}

// setCutoff is called when watching begins. Mail that was received well before the newest known message is old.
func (h *history) setCutoff() { h.cutoff = h.newest.Add(-dateSlack) }

func (h *history) beforeCutoff(message summary) bool { return message.received.Before(h.cutoff) }
