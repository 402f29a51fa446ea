// Package lane is what an entrant written in Go runs in. entrants/node/lane.ts is the same for Node.
//
// `ENTRANT BROWSER URL` does one reset and exits. `ENTRANT BROWSER` keeps its
// browser, and takes orders in lines: `SLOT open URL`, `SLOT reset` and `SLOT close`.
// It answers each with `SLOT ok`, or with the slot and an error. Slots work side by side.
package lane

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
)

// What all pages have in common.
const (
	Identity     = "mary@example.test" // the lab's apps have this user
	Field        = "#email"
	Button       = "#send"
	Confirmation = "#sent"
)

// An Entrant drives a browser.
type Entrant interface {
	// Open returns a blank page for a reset at the URL. A fresh one has a context of its own.
	Open(url string, fresh bool) (Page, error)
	Quit()
}

// A Page does one reset.
type Page interface {
	// Reset returns once it has read the confirmation.
	Reset() error
	Close()
}

// An Early page has done some of its reset while it was opened. The answer `SLOT ok 1ms` adds that to its time.
type Early interface{ Spent() time.Duration }

// Run is an entrant's main function.
func Run(launch func(browser string) (Entrant, error)) {
	entrant, err := launch(os.Args[1])
	if err == nil {
		if len(os.Args) > 2 {
			err = once(entrant, os.Args[2])
		} else {
			serve(entrant)
		}
		entrant.Quit()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func once(entrant Entrant, url string) error {
	page, err := entrant.Open(url, false)
	if err != nil {
		return err
	}
	return page.Reset()
}

func serve(entrant Entrant) {
	var pages sync.Map
	obey := func(order []string) (string, error) {
		if order[1] == "open" {
			page, err := entrant.Open(order[2], true)
			pages.Store(order[0], page)
			return "ok", err
		}
		page, _ := pages.Load(order[0])
		if order[1] == "close" {
			page.(Page).Close()
			return "ok", nil
		}
		err := page.(Page).Reset()
		if early, ok := page.(Early); ok {
			return "ok " + early.Spent().String(), err
		}
		return "ok", err
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		order := strings.Fields(lines.Text())
		go func() {
			answer, err := obey(order)
			if err != nil {
				answer = fmt.Sprintf("%q", err)
			}
			fmt.Println(order[0], answer)
		}()
	}
}
