package browser

import (
	"context"
	"runtime"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// A common laptop's window, in which sites show their desktop layout.
const windowWidth, windowHeight = 1280, 800

// A Context is a set of pages with their own cookies and cache, all in memory.
// It is a tab.Conn.
type Context struct {
	browser *Browser
	id      cdp.BrowserContextID
	handle  func(tab.Event)
	onClose []func()
}

// NewContext returns a context that shares nothing with any other.
func (b *Browser) NewContext(ctx context.Context) (*Context, error) {
	return b.NewContextBehind(ctx, "")
}

// NewContextBehind is NewContext with a proxy for all of its connections, written as for Chromium's --proxy-server.
func (b *Browser) NewContextBehind(ctx context.Context, proxy string) (*Context, error) {
	params := target.CreateBrowserContextParams{DisposeOnDetach: new(true), ProxyServer: proxy}
	if proxy != "" {
		// Loopback and link-local addresses would otherwise go round it.
		params.ProxyBypassList = "<-loopback>"
	}
	created, err := command(ctx, b, target.CreateBrowserContext, params)
	if err != nil {
		return nil, err
	}
	c := &Context{browser: b, id: created.BrowserContextID}
	post(b, "", browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: c.id,
	})
	return c, nil
}

// Attach opens the first page.
func (c *Context) Attach(ctx context.Context, handle func(tab.Event)) error {
	c.browser.mu.Lock()
	c.handle = handle
	c.browser.contexts[c.id] = c
	c.browser.mu.Unlock()
	_, err := command(ctx, c.browser, target.CreateTarget, target.CreateTargetParams{
		URL: "about:blank", BrowserContextID: c.id, Width: windowWidth, Height: windowHeight, NewWindow: new(true),
	})
	return err
}

// Send writes a command.
func (c *Context) Send(session, method string, params []byte) <-chan tab.Reply {
	return c.browser.send(session, method, params)
}

// Flush returns once the events that the browser's network service has emitted so far have been handled.
// Any command that the service answers would do, as its reply queues behind them.
func (c *Context) Flush() error {
	select {
	case reply := <-post(c.browser, "", storage.GetCookies, storage.GetCookiesParams{BrowserContextID: c.id}):
		return reply.Err
	case <-c.browser.lost:
		return tab.ErrLost
	}
}

// Crowded implements tab.Shared. A context that is loading a page has work for two processors.
func (c *Context) Crowded() bool {
	c.browser.mu.Lock()
	defer c.browser.mu.Unlock()
	return 2*len(c.browser.contexts) >= runtime.NumCPU()
}

// Lost is closed when the browser is gone.
func (c *Context) Lost() <-chan struct{} { return c.browser.lost }

// Close ends the context without waiting for the browser to be done with it.
func (c *Context) Close() {
	c.browser.mu.Lock()
	delete(c.browser.contexts, c.id)
	c.browser.mu.Unlock()
	post(c.browser, "", target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: c.id})
	for _, do := range c.onClose {
		do()
	}
}

// OnClose has each Close call do. Call it before the context is shared.
func (c *Context) OnClose(do func()) { c.onClose = append(c.onClose, do) }
