// Package client puts an engine together with a data folder and a browser on
// this machine. The command line and the Go API are both thin users of it.
//
// It imports the engine, browser/, store and what they import, and no front.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/remote"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// DefaultCooldown is longer than a mail takes to arrive, so that a second request is never the quicker way.
const DefaultCooldown = 10 * time.Minute

const longestCooldown = 90 * 24 * time.Hour

// Private says when the browser may reach private and loopback addresses.
type Private int

// The policies.
const (
	Never Private = iota
	// WhenSiteIs allows them in a run whose site is itself at one.
	WhenSiteIs
	Always
)

// Config says where things are.
type Config struct {
	Store store.Store
	// Model, if set, is asked when the rules find no answer.
	Model prompt.Model
	// Remote, if set, runs the playbook phase. A machine without a browser then has only that one.
	Remote   engine.Remote
	Browser  browser.Options
	Cooldown time.Duration
	Private  Private
	// Dialer, if set, replaces this machine's in the network guard.
	Dialer *network.Dialer
	// Secret, if set, goes into the key of the saved sign-ins.
	Secret string
	// Band is the gate's. 0 means its default.
	Band float64
}

// A Client starts its browser on first use, and another after a crash or many runs. It is safe for concurrent use.
type Client struct {
	config Config
	engine engine.Engine
	// direct reports whether the browser may go behind the guard's proxy, which would replace a user's own.
	direct func() bool

	// starting has room for the one goroutine that may touch browsers.
	starting chan struct{}
	// browsers are those that may be running. New contexts open in the last.
	browsers []*pooledBrowser
	// program is the one that has started, so that those which did not are tried only once.
	program string
	// fallback is the browser's note on those, until a result has carried it.
	fallback atomic.Pointer[string]

	mu      sync.Mutex
	closing context.Context
	close   context.CancelFunc
	runs    sync.WaitGroup
}

// ErrClosed is the error of a run on a closed client.
var ErrClosed = errors.New("the client is closed")

// Open checks the configuration. It starts nothing and writes nothing.
func Open(config Config) (*Client, error) {
	if config.Band < 0 || config.Band > 1 {
		return nil, fmt.Errorf("the name band is %v; give one from 0 to 1", config.Band)
	}
	if config.Cooldown > longestCooldown {
		return nil, errors.New("the cooldown is longer than the 90 days for which commits are remembered; give a shorter one")
	}
	var err error
	if !browser.IsRemote(config.Browser.Location) {
		named := config.Browser.Location
		if _, err = browser.Find(named, config.Browser.Headed); err != nil && (config.Remote == nil || named != "") {
			return nil, err
		}
	}
	c := &Client{config: config, direct: sync.OnceValue(config.Browser.Direct), starting: make(chan struct{}, 1)}
	c.closing, c.close = context.WithCancel(context.Background())
	c.engine = engine.Engine{
		Connect: c.connector(new(network.Guard)), Store: config.Store, Gate: gate.Gate{Band: config.Band},
		Cooldown: config.Cooldown, Remote: config.Remote, Model: config.Model,
	}
	if err != nil {
		c.engine.Connect = nil
	}
	return c, nil
}

// Run does a job. An error means that no run took place.
func (c *Client) Run(ctx context.Context, job engine.Job) (report.Result, error) {
	if job.Playbook != nil && job.Playbook.SignIn != "" {
		// The flow that signs in would send its password for nothing.
		if c.config.Remote != nil {
			why := remote.Refusal(job.Playbook, mask.New("", nil, false))
			return report.Stopped(job.Site.Key, why.Outcome, why.Code, why.Reason), nil
		}
		return c.Flows().RunSignedIn(ctx, job)
	}
	return c.run(ctx, job)
}

// Flows returns what runs the playbooks that start from a saved sign-in.
func (c *Client) Flows() flows.Runner {
	return flows.Runner{SignIns: flows.SignIns{Store: c.config.Store, Secret: c.config.Secret}, Run: c.run}
}

// NewRun returns a run that the caller opens and takes step by step. Its page ends with the client at the latest.
func (c *Client) NewRun(ctx context.Context, job engine.Job) (*engine.Run, error) {
	return do(ctx, c, job, func(_ context.Context, e *engine.Engine, job engine.Job) (*engine.Run, error) { return e.NewRun(job) })
}

func (c *Client) run(ctx context.Context, job engine.Job) (report.Result, error) {
	return do(ctx, c, job, func(ctx context.Context, e *engine.Engine, job engine.Job) (report.Result, error) {
		result, err := e.Run(ctx, job)
		if err == nil {
			if note := c.fallback.Swap(nil); note != nil {
				result.Warnings = append(result.Warnings, *note)
			}
		}
		return result, err
	})
}

// Scout finds a site's reset playbook, and sends nothing.
func (c *Client) Scout(ctx context.Context, job engine.Job) (reset.Scouted, error) {
	return do(ctx, c, job, reset.Scout)
}

// do completes a job, and keeps the client open while the engine works on it.
func do[R any](ctx context.Context, c *Client, job engine.Job, work func(context.Context, *engine.Engine, engine.Job) (R, error)) (none R, _ error) {
	c.mu.Lock()
	if c.closing.Err() != nil {
		c.mu.Unlock()
		return none, ErrClosed
	}
	c.runs.Add(1)
	c.mu.Unlock()
	defer c.runs.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.closing, cancel)()

	// The words load while the browser starts.
	go lexicon.Concepts("password")
	job.Attended = job.Attended || c.config.Browser.Headed && !job.Unattended
	own := c.engine
	guard := c.guardFor(job.Site)
	if !guard.AllowPrivate {
		job.Reach = guard.Check
	}
	if own.Connect != nil {
		own.Connect = c.connector(guard)
	}
	return work(ctx, &own, job)
}

// guardFor returns the guard for a run at the site.
func (c *Client) guardFor(s site.Site) *network.Guard {
	guard := &network.Guard{Dialer: cmp.Or(c.config.Dialer, network.System()), Proxy: c.direct()}
	guard.AllowPrivate = c.config.Private == Always || c.config.Private == WhenSiteIs && guard.IsPrivate(site.Host(s.Key))
	guard.FailUnknown = guard.Proxy && c.config.Remote == nil
	return guard
}

// connector returns a function that opens a browser context behind the guard.
func (c *Client) connector(guard *network.Guard) func(context.Context) (tab.Conn, error) {
	return func(ctx context.Context) (tab.Conn, error) { return c.connect(ctx, guard) }
}

// Close interrupts the runs that are under way, waits for their results, and ends the browser.
func (c *Client) Close() {
	c.mu.Lock()
	c.close()
	c.mu.Unlock()
	c.runs.Wait()
	c.starting <- struct{}{}
	defer func() { <-c.starting }()
	for _, b := range c.browsers {
		b.Close()
	}
	c.browsers = nil
}
