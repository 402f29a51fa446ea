// Package extension is the Go side of the Chrome extension: its copy of the server's
// scripts, the sync that keeps it current, its journal, and the replay of a script.
//
// It imports the engine, the reset and the tab. It is handed all that
// only a browser can do, so that it runs as WebAssembly and is tested without one.
package extension

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Cooldown is the command's default one.
const Cooldown = 10 * time.Minute

// An Extension is safe for concurrent use. It makes one run at a time.
type Extension struct {
	Storage Storage
	// Fetch asks the server for a URL. An error means that no answer came.
	Fetch func(ctx context.Context, url, token string) (Response, error)
	// Connect opens a tab in the person's browser. Closing it leaves the tab to the person.
	Connect func(context.Context) (tab.Conn, error)

	running, syncing sync.Mutex
}

// A Request is what the popup asks for.
type Request struct {
	// Site is the key that LookUp gave.
	Site     string            `json:"site"`
	Identity string            `json:"identity"`
	Values   map[string]string `json:"values"`
}

// Run replays a site's script. An error means that no run took place.
func (x *Extension) Run(ctx context.Context, request Request, onEvent func(report.Event)) (report.Result, error) {
	if !x.running.TryLock() {
		return report.Result{}, errors.New("another run is under way; wait for it, or stop it")
	}
	defer x.running.Unlock()
	held, err := x.open(ctx, request.Site)
	if err != nil {
		return report.Result{}, err
	} else if held == nil || held.file.Golden() == nil {
		return report.Result{}, errors.New("this site has no script; learn one on the server, then sync")
	}
	var lent *lentTab
	runner := engine.Engine{
		Store: &runStore{held, journal{x.Storage}}, Cooldown: Cooldown, NeverExplore: true,
		Connect: func(ctx context.Context) (tab.Conn, error) {
			conn, err := x.Connect(ctx)
			if err != nil {
				return nil, err
			}
			lent = &lentTab{Conn: conn}
			return lent, nil
		},
	}
	defer func() {
		if lent != nil {
			lent.Close()
		}
	}()
	return runner.Run(ctx, engine.Job{
		Flow: reset.Replay, Site: site.Site{Key: request.Site, Entry: held.file.Golden().EntryURL},
		Identity: request.Identity, Values: request.Values, OnEvent: onEvent,
		Attended: true, Keep: func(<-chan struct{}) {}, OnTab: func(t *tab.Tab) { lent.tab = t },
	})
}

// A lentTab is given back with its guard down, however the run has ended.
type lentTab struct {
	tab.Conn
	tab  *tab.Tab
	once sync.Once
}

func (l *lentTab) Close() {
	l.once.Do(func() {
		if l.tab != nil {
			l.tab.Release(true)
		}
		l.Conn.Close()
	})
}

// Abandoned stands in for the result of a run that began at the given time, and whose worker died.
func (x *Extension) Abandoned(ctx context.Context, key string, began time.Time) report.Result {
	result := report.Stopped(key, report.Failed, report.WorkerLost, "the browser stopped the extension in mid-run")
	// A journal that cannot be read does not show that nothing was sent.
	if last, err := (journal{x.Storage}).latest(ctx); err != nil || !last.Before(began) {
		result.Outcome, result.Committed = report.Unconfirmed, true
	}
	return result
}
