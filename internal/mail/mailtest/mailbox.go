// Package mailtest has stand-ins for a person's mailbox: one in memory, and an IMAP server on loopback.
//
// Of surefoot it imports only package mail.
package mailtest

import (
	"bytes"
	"cmp"
	"context"
	"sync"

	"github.com/surefoot/surefoot/internal/mail"
)

// A Mailbox is a mail.Mailbox in memory. The zero value is ready to use.
type Mailbox struct {
	mu sync.Mutex
	// end is the empty link at the end of the list of messages.
	end *link
}

// A link is one message in a list. Its other fields may be read once filled is closed.
type link struct {
	filled  chan struct{}
	message []byte
	next    *link
}

// last needs the lock.
func (m *Mailbox) last() *link {
	if m.end == nil {
		m.end = &link{filled: make(chan struct{})}
	}
	return m.end
}

// Deliver gives a message to every present watcher, unless it is larger than mail.MaxSize.
func (m *Mailbox) Deliver(raw []byte) {
	if len(raw) > mail.MaxSize {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	l := m.last()
	m.end = nil
	l.message, l.next = bytes.Clone(raw), m.last()
	close(l.filled)
}

// Watch implements mail.Mailbox.
func (m *Mailbox) Watch(ctx context.Context) (mail.Watcher, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return &watcher{ctx: ctx, at: m.last()}, nil
}

type watcher struct {
	// ctx is the one given to Watch.
	ctx context.Context
	at  *link
}

func (w *watcher) Next(ctx context.Context) ([]byte, error) {
	select {
	case <-w.at.filled:
	case <-w.ctx.Done():
	case <-ctx.Done():
	}
	if err := cmp.Or(w.ctx.Err(), ctx.Err()); err != nil {
		return nil, err
	}
	message := bytes.Clone(w.at.message)
	w.at = w.at.next
	return message, nil
}
