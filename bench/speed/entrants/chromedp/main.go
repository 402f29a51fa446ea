// Chromedp does the flow as chromedp's examples do.
package main

import (
	"context"

	"github.com/chromedp/chromedp"

	"github.com/surefoot/surefoot/bench/speed/lane"
)

type entrant struct {
	first context.Context
	quit  context.CancelFunc
}

func main() {
	lane.Run(func(path string) (lane.Entrant, error) {
		allocator, quit := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path))...)
		first, _ := chromedp.NewContext(allocator)
		return entrant{first, quit}, chromedp.Do(first)
	})
}

func (e entrant) Quit() { e.quit() }

type page struct {
	tab   context.Context
	close context.CancelFunc
	url   string
}

func (e entrant) Open(url string, fresh bool) (lane.Page, error) {
	if !fresh {
		return page{tab: e.first, url: url}, nil
	}
	tab, cancel := chromedp.NewContext(e.first, chromedp.WithNewBrowserContext())
	return page{tab, cancel, url}, chromedp.Do(tab)
}

func (p page) Reset() error {
	err := chromedp.Do(p.tab,
		chromedp.Navigate(p.url),
		chromedp.SendKeys(chromedp.CSS(lane.Field), lane.Identity),
		chromedp.Click(chromedp.CSS(lane.Button)),
	)
	if err != nil {
		return err
	}
	// The query fails if the form's page is replaced under it.
	for range 3 {
		if _, err = chromedp.Run(p.tab, chromedp.Text(chromedp.CSS(lane.Confirmation))); err == nil {
			break
		}
	}
	return err
}

func (p page) Close() { p.close() }
