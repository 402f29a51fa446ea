package network

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// The proxy speaks the part of SOCKS 5 (RFC 1928) that Chromium does: no sign-in, and a connection to a host by name.
// It passes bytes on unchanged, so requests are sent, kept alive and encrypted just as they are without it.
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

func (p *proxied) tunnel(ctx context.Context, from net.Conn, socket bool) {
	defer from.Close()
	defer context.AfterFunc(ctx, func() { from.Close() })()
	_ = from.SetDeadline(time.Now().Add(connectLimit + lookupLimit))
	host, port, err := readRequest(from)
	if err != nil {
		return
	}
	browser := &browserEnd{conn: from}
	tunnel := tab.Tunnel{ID: p.tunnels.Add(1), Origin: origin(host, port), Socket: socket, State: browser.state}
	passes := func() bool { return (*p.gate.Load())(tunnel) }
	reply := func(status byte) { _, _ = from.Write([]byte{socksVersion, status, 0, 1, 0, 0, 0, 0, 0, 0}) }
	// A name can carry a secret too, so that of a refused WebSocket is not looked up.
	if socket && !passes() {
		reply(socksForbidden)
		return
	}
	addresses, err := p.guard.resolve(host)
	if err != nil {
		reply(socksForbidden)
		return
	}
	to, err := p.guard.dialAny(ctx, addresses, port)
	if err != nil {
		p.failures.Store(host, browserCode(err))
		reply(socksUnreachable)
		return
	}
	defer to.Close()
	reply(socksGranted)
	_ = from.SetDeadline(time.Time{})
	go func() {
		defer to.Close()
		forward(to, browser, passes)
	}()
	_, _ = io.Copy(browser, to)
}

// forward copies until either side ends or passes refuses.
func forward(to net.Conn, from io.Reader, passes func() bool) {
	buffer := make([]byte, 16<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || !passes() {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
		acknowledgeAtOnce(to)
	}
}

// origin guesses the scheme, which SOCKS does not tell, so that a default port can be left out.
func origin(host string, port uint16) string {
	address := net.JoinHostPort(host, strconv.Itoa(int(port)))
	if port == 443 {
		return "https://" + strings.TrimSuffix(address, ":443")
	}
	return "http://" + strings.TrimSuffix(address, ":80")
}

// browserCode returns the browser's name for a failure to connect. SOCKS has codes for them, but Chromium drops those.
func browserCode(err error) string {
	switch {
	case errors.Is(err, tab.ErrNoSuchHost):
		return "net::ERR_NAME_NOT_RESOLVED"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "net::ERR_CONNECTION_REFUSED"
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EHOSTUNREACH):
		return "net::ERR_ADDRESS_UNREACHABLE"
	case errors.Is(err, context.DeadlineExceeded):
		return "net::ERR_CONNECTION_TIMED_OUT"
	}
	return ""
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

// dialAny returns a connection to the first of the addresses that answers, or the error of the last.
func (g *Guard) dialAny(ctx context.Context, addresses []netip.Addr, port uint16) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	type result struct {
		conn net.Conn
		err  error
	}
	results, returned := make(chan result), make(chan struct{})
	defer close(returned)
	dial := func(address netip.Addr) {
		conn, err := g.Dial(ctx, "tcp", netip.AddrPortFrom(address.Unmap(), port).String())
		select {
		case results <- result{conn, err}:
		case <-returned:
			if err == nil {
				conn.Close()
			}
		}
	}
	failure := tab.ErrNoSuchHost
	for dialling := 0; dialling > 0 || len(addresses) > 0; {
		var next <-chan time.Time
		if len(addresses) > 0 {
			go dial(addresses[0])
			addresses, dialling, next = addresses[1:], dialling+1, time.After(headStart)
		}
		select {
		case <-next:
		case r := <-results:
			if r.err == nil {
				return r.conn, nil
			}
			failure, dialling = r.err, dialling-1
		}
	}
	return nil, failure
}
