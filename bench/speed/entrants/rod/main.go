// Rod does the flow as rod's guide does.
package main

import (
	"os"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/utils"

	"github.com/surefoot/surefoot/bench/speed/lane"
)

type entrant struct {
	launcher *launcher.Launcher
	browser  *rod.Browser
}

func main() {
	lane.Run(func(path string) (lane.Entrant, error) {
		e := entrant{launcher: launcher.New().Bin(path).NoSandbox(os.Geteuid() == 0)}
		// By default rod waits 100 ms and more before it looks for an element again. This is chromedp's interval.
		often := func() utils.Sleeper { return utils.BackoffSleeper(5*time.Millisecond, 5*time.Millisecond, nil) }
		err := rod.Try(func() { e.browser = rod.New().ControlURL(e.launcher.MustLaunch()).Sleeper(often).MustConnect() })
		return e, err
	})
}

func (e entrant) Quit() {
	e.browser.MustClose()
	e.launcher.Cleanup()
}

type page struct {
	context *rod.Browser
	page    *rod.Page
	url     string
}

func (e entrant) Open(url string, fresh bool) (lane.Page, error) {
	p := &page{context: e.browser, url: url}
	return p, rod.Try(func() {
		if fresh {
			p.context = e.browser.MustIncognito()
		}
		p.page = p.context.MustPage()
	})
}

func (p *page) Reset() error {
	err := rod.Try(func() {
		p.page.MustNavigate(p.url)
		p.page.MustElement(lane.Field).MustInput(lane.Identity)
		p.page.MustElement(lane.Button).MustClick()
	})
	if err != nil {
		return err
	}
	// The query fails if the form's page is replaced under it.
	for range 3 {
		if err = rod.Try(func() { p.page.MustElement(lane.Confirmation).MustText() }); err == nil {
			break
		}
	}
	return err
}

func (p *page) Close() { p.context.MustClose() }
