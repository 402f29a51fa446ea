// Speed times a replay, as a whole process, beside a hand-written Playwright
// script. Both drive the same browser binary through the same form, in turns.
//
// Run it with `make bench`.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/demo"
	"github.com/surefoot/surefoot/internal/lexicon"
	"github.com/surefoot/surefoot/internal/report"
)

// target is how many times as fast as Playwright a replay must be.
const target = 2.5

// A contestant is a command that must deliver exactly one request each time.
type contestant struct {
	name    string
	command []string
	check   func(output []byte) error
	times   []time.Duration
}

func main() {
	rounds := flag.Int("rounds", 21, "how often each contestant is timed")
	flag.Parse()
	if err := race(*rounds); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(1)
	}
}

func race(rounds int) error {
	path, err := browser.Find(os.Getenv("SUREFOOT_BROWSER"), false)
	if err != nil {
		return err
	}
	site, err := demo.Start()
	if err != nil {
		return err
	}
	defer site.Close()
	data, err := os.MkdirTemp("", "surefoot-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)

	form := site.URL + "/forgot"
	ours := &contestant{name: "surefoot", command: []string{
		"bin/surefoot", "reset", form, "--identity", demo.Identity, "--data", data, "--browser", path, "--json",
	}}
	theirs := &contestant{name: "Playwright", command: []string{"node", "bench/speed/playwright.mjs", path, form, demo.Identity}}
	// The first round learns the script and warms the disk cache. It is not counted.
	for round := range max(rounds, 1) + 1 {
		for _, c := range []*contestant{ours, theirs} {
			if err := c.run(site); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
		if round == 0 {
			ours.times, theirs.times, ours.check = nil, nil, isCleanReplay
		}
	}

	fmt.Printf("A reset as a whole process, %d runs each, with %s\n", len(ours.times), path)
	for _, c := range []*contestant{ours, theirs} {
		fmt.Printf("  %-11s median %5d ms, quartiles %d to %d\n", c.name, c.quartile(2), c.quartile(1), c.quartile(3))
	}
	ratio := float64(theirs.quartile(2)) / float64(ours.quartile(2))
	fmt.Printf("surefoot is %.2f times as fast (target %.1f)\n", ratio, target)
	words := timeLexicon()
	fmt.Printf("The lexicon, loaded cold, takes %.1f ms: %.1f%% of that replay\n", words, 100*words/float64(ours.quartile(2)))
	if ratio < target {
		return errors.New("the target was missed")
	}
	return nil
}

// timeLexicon returns the milliseconds that the lexicon takes on its first use in
// this process, for more labels and answers than a replay reads.
func timeLexicon() float64 {
	began := time.Now()
	for range 100 {
		for _, label := range []string{demo.Original.Heading, demo.Original.Label, demo.Original.Button} {
			lexicon.Concepts(label)
		}
	}
	for range 10 {
		lexicon.Read("Check your inbox", "We sent you a link to reset your password.")
	}
	return time.Since(began).Seconds() * 1000
}

func (c *contestant) run(site *demo.Site) error {
	cmd := exec.Command(c.command[0], c.command[1:]...)
	cmd.Env = append(os.Environ(), "SUREFOOT_COOLDOWN=0s")
	mails, began := site.Mails.Load(), time.Now()
	output, err := cmd.Output()
	c.times = append(c.times, time.Since(began))
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Errorf("%w\n%s%s", err, output, failed.Stderr)
	} else if err != nil {
		return err
	}
	if sent := site.Mails.Load() - mails; sent != 1 {
		return fmt.Errorf("it delivered %d requests", sent)
	}
	if c.check != nil {
		return c.check(output)
	}
	return nil
}

func isCleanReplay(output []byte) error {
	var result report.Result
	if err := json.Unmarshal(output, &result); err != nil || result.Phase != report.Replay || len(result.Cache.Misses) > 0 {
		return fmt.Errorf("it was no clean replay: %s", output)
	}
	return nil
}

func (c *contestant) quartile(n int) int64 {
	sorted := slices.Sorted(slices.Values(c.times))
	return sorted[(len(sorted)-1)*n/4].Milliseconds()
}
