//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"syscall/js"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/front/extension"
)

// A host is the worker: what only a browser can do.
type host struct{ js.Value }

// settled delivers what comes of a promise of JSON.
func settled(promise js.Value) <-chan tab.Reply {
	reply := make(chan tab.Reply, 1)
	var resolved, rejected js.Func
	settle := func(r tab.Reply) any {
		resolved.Release()
		rejected.Release()
		reply <- r
		return nil
	}
	resolved = js.FuncOf(func(_ js.Value, args []js.Value) any { return settle(tab.Reply{Result: []byte(args[0].String())}) })
	rejected = js.FuncOf(func(_ js.Value, args []js.Value) any {
		return settle(tab.Reply{Err: errors.New(args[0].Get("message").String())})
	})
	promise.Call("then", resolved, rejected)
	return reply
}

// ask waits even for a run that was stopped: a write to the journal that is under way cannot be called back.
func ask[R any](h host, service string, args ...any) (result R, _ error) {
	reply := <-settled(h.Call("ask", service, marshal(append([]any{}, args...))))
	if reply.Err != nil {
		return result, reply.Err
	}
	err := json.Unmarshal(reply.Result, &result)
	return result, err
}

func (h host) Names(context.Context) ([]string, error) { return ask[[]string](h, "names") }

func (h host) Get(_ context.Context, names ...string) (map[string]string, error) {
	return ask[map[string]string](h, "get", append([]string{}, names...))
}

func (h host) Set(_ context.Context, values map[string]string) error {
	_, err := ask[any](h, "set", values)
	return err
}

func (h host) Remove(_ context.Context, names ...string) error {
	_, err := ask[any](h, "remove", names)
	return err
}

func (h host) fetch(_ context.Context, url, token string) (extension.Response, error) {
	return ask[extension.Response](h, "fetch", url, token, extension.MaxAnswer)
}

func (h host) connect(context.Context) (tab.Conn, error) {
	return &conn{worker: h.Call("connect"), lost: make(chan struct{})}, nil
}

// A conn is a tab.Conn over web/extension/worker/conn.ts.
type conn struct {
	worker    js.Value
	lost      chan struct{}
	listeners []js.Func
}

func (c *conn) Attach(_ context.Context, handle func(tab.Event)) error {
	lose := sync.OnceFunc(func() { close(c.lost) })
	c.listeners = []js.Func{
		js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(tab.Event{Session: args[0].String(), Method: args[1].String(), Params: []byte(args[2].String())})
			return nil
		}),
		js.FuncOf(func(js.Value, []js.Value) any { lose(); return nil }),
	}
	return (<-settled(c.worker.Call("attach", c.listeners[0], c.listeners[1]))).Err
}

func (c *conn) Send(session, method string, params []byte) <-chan tab.Reply {
	return settled(c.worker.Call("send", session, method, string(params)))
}

func (c *conn) Lost() <-chan struct{} { return c.lost }

func (c *conn) Close() {
	<-settled(c.worker.Call("close"))
	for _, listener := range c.listeners {
		listener.Release()
	}
}
