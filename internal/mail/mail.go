// Package mail says what surefoot needs from a mailbox: the messages that arrive from now on.
//
// It imports nothing of surefoot. Package imap implements it, and package mailtest has stand-ins.
package mail

import "context"

// A Mailbox is one person's incoming mail. It may be watched by several goroutines at once.
type Mailbox interface {
	// Watch returns once every later arrival is sure to be seen. The Watcher gets only mail that arrives after the call, until ctx ends.
	Watch(ctx context.Context) (Watcher, error)
}

// A Watcher hands over each new message once.
type Watcher interface {
	// Next waits for the next message, and returns it whole (RFC 5322).
	Next(ctx context.Context) ([]byte, error)
}

// MaxSize is the most bytes that a message may have. A larger message is passed over without being fetched.
const MaxSize = 2 << 20
