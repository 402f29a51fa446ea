package network

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

// A Context is a browser context, which may be a tab.Proxied.
type Context interface {
	tab.Conn
	OnClose(do func())
}

// A proxied is a browser context with its proxy.
type proxied struct {
	*browser.Context
	guard   *Guard
	gate    atomic.Pointer[func(tab.Tunnel) bool]
	tunnels atomic.Int64
	// failures holds the browser's code for the last failure to connect to each host.
	failures sync.Map
}

// NewContext opens a browser context. With Proxy set, no page, worker or socket in it can connect except through the guard.
func (g *Guard) NewContext(ctx context.Context, b *browser.Browser) (_ Context, err error) {
	if !g.Proxy {
		return b.NewContext(ctx)
	}
	// A tab that is left to a person outlasts its run.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer func() {
		if err != nil {
			stop()
		}
	}()
	p := &proxied{guard: g}
	p.Gate(func(tab.Tunnel) bool { return true })
	// WebSockets get a port of their own, since nothing else tells an encrypted one from a request.
	requests, err := p.listen(serving, false)
	if err != nil {
		return nil, err
	}
	sockets, err := p.listen(serving, true)
	if err != nil {
		return nil, err
	}
	// Chromium uses the "socks" entry for each scheme that has none of its own.
	if p.Context, err = b.NewContextBehind(ctx, fmt.Sprintf("http=%s;https=%[1]s;socks=%s", requests, sockets)); err != nil {
		return nil, err
	}
	go func() {
		select {
		case <-p.Lost():
			stop()
		case <-serving.Done():
		}
	}()
	p.OnClose(stop)
	return p, nil
}

// listen serves a port until ctx ends, and returns its URL.
func (p *proxied) listen(ctx context.Context, sockets bool) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("the network guard needs a port on loopback: %w", err)
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	go func() {
		for ctx.Err() == nil {
			if from, err := listener.Accept(); err == nil {
				go p.tunnel(ctx, from, sockets)
			} else {
				time.Sleep(headStart) // out of descriptors, or closed
			}
		}
	}()
	return "socks5://" + listener.Addr().String(), nil
}

func (p *proxied) Gate(pass func(tab.Tunnel) bool) { p.gate.Store(&pass) }

func (p *proxied) DialFailure(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	stored, _ := p.failures.Load(u.Hostname())
	code, _ := stored.(string)
	return code
}
