// Intents resolves plain intents on pages made of widgets from npm, and again with the wanted
// element taken out of the page. Run it with `make intents`.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot/surefoot/internal/browser"
)

var (
	serve   = flag.Bool("serve", false, "only serve the pages, to look at them")
	labels  = flag.Bool("labels", false, "only check that each selector finds its element, and run no intent")
	only    = flag.String("only", "", "run only the intents that contain this text")
	verbose = flag.Bool("v", false, "print every result, and the words that surefoot itself gives each element")
)

const (
	folder = "bench/intents"
	// The share of the intents that must resolve.
	target = 0.85
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(context.Background(), flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, sets []string) error {
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil || len(sets) == 0 && !*serve {
		return fmt.Errorf("run `make intents` in the project's root; SETS names files in %s/cases", folder)
	}
	server := httptest.NewServer(handler())
	defer server.Close()
	if *serve {
		fmt.Println(server.URL + "/todomvc, and so on")
		select {}
	}
	started, err := browser.Open(ctx, browser.Options{})
	if err != nil {
		return err
	}
	defer started.Close()
	page, err := openPage(ctx, started, server.URL)
	if err != nil {
		return err
	}
	var missed []string
	for _, set := range sets {
		cases, err := readCases(filepath.Join(folder, "cases", set+".txt"))
		if err != nil {
			return err
		}
		t, err := runSet(ctx, page, cases)
		if err != nil {
			return err
		}
		if *labels {
			continue
		}
		fmt.Printf("%s: %d of %d resolved, %d wrongly; with the element removed, %d picked another\n", set, t.right, t.all, t.wrong, t.standIns)
		if float64(t.right) < target*float64(t.all) || t.wrong+t.standIns > 0 {
			missed = append(missed, set)
		}
	}
	if len(missed) > 0 {
		return fmt.Errorf("%s missed the target: %.0f%% resolved, and none wrongly", strings.Join(missed, " and "), 100*target)
	}
	return nil
}

type tally struct{ all, right, wrong, standIns int }

func runSet(ctx context.Context, p *page, cases []testCase) (t tally, _ error) {
	for _, c := range cases {
		if !strings.Contains(c.intent, *only) {
			continue
		}
		if err := p.open(ctx, c); err != nil && *labels {
			fmt.Println(err)
		} else if err != nil {
			return t, err
		}
		if *labels {
			continue
		}
		present, err := p.resolve(ctx, c)
		if err != nil {
			return t, err
		}
		absent, err := p.resolveWithout(ctx, c)
		if err != nil {
			return t, err
		}
		t.add(c, present, absent)
	}
	return t, nil
}

func (t *tally) add(c testCase, present, absent answer) {
	report := func(verdict string, a answer) { fmt.Printf("%-9s %-10s %s: %s\n", verdict, c.page, c.intent, a.text) }
	switch t.all++; {
	case present.right:
		if t.right++; *verbose {
			report("ok", present)
		}
	case present.picked:
		t.wrong++
		report("WRONG", present)
	default:
		report("refused", present)
	}
	if absent.picked {
		t.standIns++
		report("STAND-IN", absent)
	}
}
