package network

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
)

// The proxy speaks the part of SOCKS 5 (RFC 1928) that Chromium does: no sign-in, and a connection to a host by name.
// It passes bytes on unread, so requests are sent, kept alive and encrypted just as they are without it.
const (
	socksVersion = 5
	socksConnect = 1
	socksByName  = 3

	socksGranted     = 0
	socksForbidden   = 2
	socksUnreachable = 4
)

const (
	connectLimit = 30 * time.Second
	// If an address has not answered in this time, the next is tried beside it, as RFC 8305 advises.
	headStart = 250 * time.Millisecond
)

// NewContext opens a browser context. With Proxy set, no page, worker or socket in it can connect except through the guard.
func (g *Guard) NewContext(ctx context.Context, b *browser.Browser) (*browser.Context, error) {
	if !g.Proxy {
		return b.NewContext(ctx)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("the limit on private addresses needs a port on loopback: %w", err)
	}
	conn, err := b.NewContextBehind(ctx, "socks5://"+listener.Addr().String())
	if err != nil {
		listener.Close()
		return nil, err
	}
	// A tab that is left to a person outlasts its run.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		select {
		case <-conn.Lost():
			stop()
		case <-serving.Done():
		}
		listener.Close()
	}()
	go func() {
		for serving.Err() == nil {
			if from, err := listener.Accept(); err == nil {
				go g.tunnel(serving, from)
			} else {
				time.Sleep(headStart) // out of descriptors, or closed
			}
		}
	}()
	conn.OnClose(stop)
	return conn, nil
}

func (g *Guard) tunnel(ctx context.Context, from net.Conn) {
	defer from.Close()
	defer context.AfterFunc(ctx, func() { from.Close() })()
	_ = from.SetDeadline(time.Now().Add(connectLimit + lookupLimit))
	host, port, err := readRequest(from)
	if err != nil {
		return
	}
	reply := func(status byte) { _, _ = from.Write([]byte{socksVersion, status, 0, 1, 0, 0, 0, 0, 0, 0}) }
	addresses, err := g.resolve(host)
	if err != nil {
		reply(socksForbidden)
		return
	}
	to := g.dialAny(ctx, addresses, port)
	if to == nil {
		reply(socksUnreachable)
		return
	}
	defer to.Close()
	reply(socksGranted)
	_ = from.SetDeadline(time.Time{})
	go func() {
		_, _ = io.Copy(to, from)
		to.Close()
	}()
	_, _ = io.Copy(from, to)
}

func readRequest(from net.Conn) (host string, port uint16, err error) {
	read := func(n int) []byte {
		data := make([]byte, n)
		if err == nil {
			_, err = io.ReadFull(from, data)
		}
		return data
	}
	greeting := read(2)
	if read(int(greeting[1])); err != nil || greeting[0] != socksVersion {
		return "", 0, errors.New("no SOCKS 5 greeting")
	}
	_, err = from.Write([]byte{socksVersion, 0})
	request := read(5)
	if request[1] != socksConnect || request[3] != socksByName {
		return "", 0, errors.New("no request to connect by name")
	}
	host = string(read(int(request[4])))
	port = binary.BigEndian.Uint16(read(2))
	return host, port, err
}

// dialAny returns a connection to the first of the addresses that answers, or nil.
func (g *Guard) dialAny(ctx context.Context, addresses []netip.Addr, port uint16) (first net.Conn) {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	results := make(chan net.Conn)
	for i, address := range addresses {
		go func() {
			var conn net.Conn
			select {
			case <-time.After(time.Duration(i) * headStart):
				conn, _ = g.Dial(ctx, "tcp", netip.AddrPortFrom(address.Unmap(), port).String())
			case <-ctx.Done():
			}
			results <- conn
		}()
	}
	for range addresses {
		if conn := <-results; conn != nil && first == nil {
			first = conn
			cancel()
		} else if conn != nil {
			conn.Close()
		}
	}
	return first
}
