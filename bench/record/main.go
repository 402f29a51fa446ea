// Command record stands in for surefoot in the lab's check. Where a site has no script, it
// records one with forwarded clicks and keys, as a person at the console would. The rules of a
// build say where to click, and have no part in what is recorded. Any later run is `surefoot replay`.
//
//	go build -o /tmp/record ./bench/record && ../shared/lab/lab.py check --bin /tmp/record \
//		devise django flask_security gitea mediawiki pocketbase wordpress
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/cli"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/store"
)

func main() {
	if len(os.Args) < 5 {
		fmt.Fprintln(os.Stderr, "usage: record reset URL --identity ID")
		os.Exit(2)
	}
	recorded, err := recordOnce(context.Background(), os.Args[2], os.Args[4])
	switch {
	case err != nil:
		fmt.Printf("{\"outcome\": %q}\n", err)
	case recorded:
		// The lab goes by the mail that arrives.
		fmt.Println(`{"outcome": "success", "phase": "record"}`)
	default:
		os.Args[1] = "replay"
		os.Exit(cli.Main())
	}
}

func recordOnce(ctx context.Context, url, identity string) (bool, error) {
	target, err := site.Parse(url)
	if err != nil {
		return false, err
	}
	files, err := store.Open(os.Getenv("SUREFOOT_DATA"))
	if err != nil {
		return false, err
	}
	if file, err := files.Lookup(ctx, target.Key); err != nil || file.Golden() != nil {
		return false, err
	}
	c, err := client.Open(client.Config{Store: files, Private: client.WhenSiteIs})
	if err != nil {
		return false, err
	}
	defer c.Close()
	stop := make(chan struct{})
	var slip error
	// The recorder is not told the identity.
	draft, err := c.Record(ctx, record.Job{Site: target, Stop: stop, OnTab: func(in *tab.Tab) {
		go func() {
			defer close(stop)
			slip = act(ctx, in, identity)
		}()
	}})
	if err != nil {
		return false, err
	}
	if <-stop; slip != nil {
		return false, slip
	}
	_, err = draft.Save(ctx, files, "")
	return true, err
}

// A person takes in each page before the next move.
const thought = 1500 * time.Millisecond

func act(ctx context.Context, in *tab.Tab, identity string) error {
	progress := plan.Progress{Hints: forms.Hints{Address: strings.Contains(identity, "@")}}
	hide, typed := mask.New(identity, nil, true), false
	for range 20 {
		time.Sleep(thought)
		raw, err := in.Look(ctx, snapshot.Selectors{})
		if err != nil || raw.Frames[0].Loading || len(raw.Texts) == 0 || in.Activity().Navigating {
			continue
		}
		page := hide.Page(raw)
		move := progress.Next(page, match.Spent)
		switch {
		case move == nil && typed:
			return nil
		case move == nil:
			continue
		case move.Element == nil:
			return errors.New("the way leads through a closed menu")
		}
		for _, input := range inputs(move, identity) {
			if err := in.Forward(ctx, input); err != nil {
				return err
			}
			if input.Kind == "wheel" {
				time.Sleep(thought)
			}
		}
		step := script.Step{Method: move.Method, Arguments: []string{move.Argument}}
		progress.Did(page, &step, move.Element, typed && move.Method != script.Fill)
		typed = typed || move.Method == script.Fill
	}
	return errors.New("the flow did not come to an end")
}

func inputs(move *plan.Move, identity string) []tab.Input {
	// The window is 800 high.
	const fold = 780
	box := move.Element.Box
	all := []tab.Input{{Kind: "click", X: box.X + box.Width/2, Y: box.Y + box.Height/2}}
	if below := all[0].Y - fold; below > 0 {
		all[0].Y -= below
		all = slices.Insert(all, 0, tab.Input{Kind: "wheel", X: 10, Y: fold, DeltaY: below})
	}
	switch move.Method {
	case script.Fill:
		for _, key := range identity {
			all = append(all, tab.Input{Kind: "key", Key: string(key)})
		}
	case script.Press:
		all = append(all, tab.Input{Kind: "key", Key: move.Argument})
	}
	return all
}
