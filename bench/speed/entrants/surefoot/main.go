// Surefoot is the product with a browser that stays open, as the Go API has it. As a whole process, the command itself runs.
package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/surefoot/surefoot/bench/speed/lane"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

type entrant struct{ client *client.Client }

func main() {
	lane.Run(func(path string) (lane.Entrant, error) {
		files, err := store.Open(os.Getenv("SUREFOOT_DATA"))
		if err != nil {
			return nil, err
		}
		c, err := client.Open(client.Config{Store: files, Browser: browser.Options{Location: path}, Private: client.Always})
		return entrant{c}, err
	})
}

func (e entrant) Quit() { e.client.Close() }

// A page is a run that is held as soon as it has its blank page.
type page struct {
	// spent is what the run took to lock the site and read its script.
	spent time.Duration
	start chan struct{}
	done  chan error
}

func (e entrant) Open(url string, _ bool) (lane.Page, error) {
	where, err := site.Parse(url)
	if err != nil {
		return nil, err
	}
	p, blank, began := &page{start: make(chan struct{}), done: make(chan error)}, make(chan struct{}), time.Now()
	job := engine.Job{
		Flow: reset.Request, Site: where, Identity: lane.Identity,
		OnEvent: func(event report.Event) {
			if event.Kind == report.Began && p.spent == 0 {
				p.spent = time.Since(began)
			}
		},
		OnTab: func(*tab.Tab) {
			close(blank)
			<-p.start
		},
	}
	go func() {
		result, err := e.client.Run(context.Background(), job)
		if err == nil && (result.Outcome != report.Success || result.Phase == report.Replay && len(result.Cache.Misses) > 0 || len(result.Phases) > 1) {
			err = fmt.Errorf("it was no clean run: %+v", result)
		}
		p.done <- err
	}()
	select {
	case <-blank:
		return p, nil
	case err := <-p.done:
		return nil, err
	}
}

func (p *page) Reset() error {
	close(p.start)
	return <-p.done
}

func (p *page) Spent() time.Duration { return p.spent }

// Close has nothing left to do, as a run closes its own context.
func (p *page) Close() {}
