package imap

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// A connection gives each command a time limit and a context, which go-imap does not.
type connection struct {
	socket  net.Conn
	client  *imapclient.Client
	timeout time.Duration
	offered imap.CapSet
	// announced is signalled when the server reports a new number of messages in the open folder.
	announced chan struct{}
	// count is the number of messages that the folder had when it was opened.
	count atomic.Uint32
	// junk is the junk folders, once some have been found.
	junk []string
}

// dial returns only a connection that is encrypted.
func dial(ctx context.Context, to address, config *tls.Config, timeout time.Duration) (*connection, error) {
	socket, err := (&net.Dialer{Timeout: timeout}).DialContext(ctx, "tcp", to.hostPort())
	if err != nil {
		return nil, err
	}
	c := &connection{socket: socket, timeout: timeout, announced: make(chan struct{}, 1)}
	options := &imapclient.Options{TLSConfig: config, UnilateralDataHandler: &imapclient.UnilateralDataHandler{
		Mailbox: func(data *imapclient.UnilateralDataMailbox) {
			// Some servers repeat the number at every command, which would cause scans without a pause.
			if data.NumMessages != nil && *data.NumMessages != c.count.Load() {
				signal(c.announced)
			}
		},
	}}
	err = c.do(ctx, func() (err error) {
		if to.startTLS {
			c.client, err = imapclient.NewStartTLS(socket, options)
			return err
		}
		secure := tls.Client(socket, config)
		if err := secure.Handshake(); err != nil {
			return err
		}
		c.client = imapclient.New(secure, options)
		return c.client.WaitGreeting()
	})
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *connection) close() { _ = c.socket.Close() }

func (c *connection) do(ctx context.Context, command func() error) error {
	return c.doWithin(ctx, c.timeout, command)
}

// doWithin ends a command that takes too long by closing the socket.
func (c *connection) doWithin(ctx context.Context, limit time.Duration, command func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("no answer in %s", limit))
	defer cancel()
	stop := context.AfterFunc(ctx, c.close)
	err := command()
	if _, refused := refusal(err); !stop() && !refused {
		return context.Cause(ctx)
	}
	return err
}

// readCapabilities is called after the sign-in, when servers list more of them.
func (c *connection) readCapabilities(ctx context.Context) error {
	return c.do(ctx, func() (err error) {
		c.offered, err = c.client.Capability().Wait()
		return err
	})
}

// idle waits for at most d. It reports whether the server announced mail in the open folder, or wake was signalled.
func (c *connection) idle(ctx context.Context, d time.Duration, wake <-chan struct{}) (changed bool, err error) {
	wait := func() {
		select {
		case <-c.announced:
			changed = true
		case <-wake:
			changed = true
		case <-time.After(d):
		case <-c.client.Closed():
		}
	}
	err = c.doWithin(ctx, d+c.timeout, func() error {
		if !c.offered.Has(imap.CapIdle) {
			err := c.client.Noop().Wait()
			wait()
			return err
		}
		command, err := c.client.Idle()
		if _, refused := refusal(err); refused {
			delete(c.offered, imap.CapIdle)
			delete(c.offered, imap.CapIMAP4rev2) // it implies IDLE
			return nil
		} else if err != nil {
			return err
		}
		wait()
		if err := command.Close(); err != nil {
			return err
		}
		return command.Wait()
	})
	return changed, err
}

// signal leaves one signal in a channel with room for one.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
