// Package imap watches a mailbox's inbox and junk folder over one IMAP connection, and changes nothing in them.
//
// Of surefoot it imports only package mail.
//
// The server's UIDs decide what is new. Of older mail it reads only five headers of each folder's last 50 messages, to
// know one that is moved. Other recent mail that is moved in, as from an archive, may pass for new.
package imap

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/mail"
)

// Config names a mailbox and the way to sign in to it.
type Config struct {
	// Address is imaps://USER@HOST[:PORT], the same with imap:// for STARTTLS, or a mail address at a common provider.
	// USER may itself be an address, with @ or %40.
	Address  string
	Password string
	// Token returns an OAuth access token, which is used instead of Password. It is called again for each connection.
	Token func(ctx context.Context) (string, error)
	// Certificate is a PEM file. If it is set, the server must show that certificate, whose name and dates are not checked.
	Certificate string
}

// timing holds the waits, which tests change.
type timing struct {
	// poll is the time between two checks of the junk folder, as IDLE covers only one folder.
	poll time.Duration
	// answer is how long a command may take before the connection counts as dead.
	answer time.Duration
	// outage is how long the server may be unreachable before the watchers get an error.
	outage time.Duration
}

var defaultTiming = timing{poll: time.Second, answer: 20 * time.Second, outage: time.Minute}

// A Mailbox is a signed-in mailbox. Its methods may be called from several goroutines.
type Mailbox struct {
	account  account
	timing   timing
	watchers *watchers
	folders  atomic.Pointer[[]string]
	stop     context.CancelFunc
	stopped  chan struct{}

	// After Open, only the goroutine of run uses these. conn is nil while there is no connection.
	conn    *connection
	scanner *scanner
}

var _ mail.Mailbox = (*Mailbox)(nil)

// Open connects, signs in and opens each folder once. ctx limits only this; the Mailbox lasts until Close.
// A fault in the Config, ErrNoPassword included, is found before any connection is made.
func Open(ctx context.Context, config Config) (*Mailbox, error) {
	return open(ctx, config, defaultTiming)
}

func open(ctx context.Context, config Config, t timing) (*Mailbox, error) {
	account, err := newAccount(config)
	if err != nil {
		return nil, err
	}
	m := &Mailbox{account: account, timing: t, watchers: newWatchers(), stopped: make(chan struct{})}
	m.scanner = newScanner(m.watchers)
	if err := m.scan(ctx); err != nil {
		m.disconnect()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, err
	}
	ctx, m.stop = context.WithCancel(context.WithoutCancel(ctx))
	go m.run(ctx)
	return m, nil
}

// User is the name that signed in.
func (m *Mailbox) User() string { return m.account.user }

// Host is the server's name, without its port.
func (m *Mailbox) Host() string { return m.account.host }

// Folders returns the names of the watched folders, the inbox first. They are the server's text.
func (m *Mailbox) Folders() []string { return append([]string{inbox}, *m.folders.Load()...) }

// Watch implements mail.Mailbox. Any number of watchers share the one connection.
func (m *Mailbox) Watch(ctx context.Context) (mail.Watcher, error) { return m.watchers.add(ctx) }

// Close ends the connection. Watch and Next then return ErrClosed.
func (m *Mailbox) Close() error {
	m.stop()
	<-m.stopped
	return nil
}

// run serves the watchers until ctx ends. While there are none, it sends nothing.
func (m *Mailbox) run(ctx context.Context) {
	defer close(m.stopped)
	defer m.disconnect()
	defer m.watchers.close(ErrClosed)
	for ctx.Err() == nil {
		if m.watchers.empty() {
			select {
			case <-m.watchers.added:
			case <-ctx.Done():
			}
			continue
		}
		switch err := m.scanWithRetries(ctx); {
		case ctx.Err() != nil:
		case errors.Is(err, ErrPassword):
			// Another try could lock the account.
			m.watchers.close(err)
		case err != nil:
			m.watchers.fail(err)
		case m.waitForChange(ctx) != nil:
			m.disconnect()
			// Otherwise a server that drops each connection at this point would get sign-ins without a pause.
			sleep(ctx, m.timing.poll)
		}
	}
}

// scanWithRetries reconnects until a scan works, the sign-in is refused, nobody waits, or the outage has lasted too long.
func (m *Mailbox) scanWithRetries(ctx context.Context) error {
	var deadline time.Time
	for pause := m.timing.poll / 4; ; pause = min(2*pause, 8*m.timing.poll) {
		err := m.scan(ctx)
		if err == nil {
			return nil
		}
		m.disconnect()
		if deadline.IsZero() {
			deadline = time.Now().Add(m.timing.outage)
		}
		refused := errors.Is(err, ErrPassword) || errors.Is(err, ErrToken)
		if refused || time.Now().After(deadline) || !sleep(ctx, pause) || m.watchers.empty() {
			return err
		}
	}
}

// scan gives new mail to the started watchers, and then starts those that were added before it began.
func (m *Mailbox) scan(ctx context.Context) (err error) {
	waiting := m.watchers.waiting()
	if m.conn == nil {
		if m.conn, err = m.account.connect(ctx, m.timing); err != nil {
			return err
		}
	}
	junk, err := m.conn.junkFolders(ctx)
	if err == nil {
		m.folders.Store(&junk)
		err = m.scanner.scan(ctx, m.conn, junk)
	}
	if err != nil {
		return m.account.connectionError(err)
	}
	m.watchers.start(waiting)
	return nil
}

// pollsPerScan bounds the delay of a mail in the inbox that the server fails to announce.
const pollsPerScan = 5

// waitForChange returns when a folder may have new mail, or a watcher is added.
func (m *Mailbox) waitForChange(ctx context.Context) error {
	for range pollsPerScan {
		if m.watchers.empty() {
			break
		}
		changed, err := m.conn.idle(ctx, m.timing.poll, m.watchers.added)
		if err == nil && !changed {
			changed, err = m.scanner.changed(ctx, m.conn, *m.folders.Load())
		}
		if err != nil || changed {
			return err
		}
	}
	return nil
}

func (m *Mailbox) disconnect() {
	if m.conn != nil {
		m.conn.close()
		m.conn = nil
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
