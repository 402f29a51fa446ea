package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// An act is one run of the demo, with its expected result.
type act struct {
	title, story string
	design       demo.Design
	mode         reset.Mode
	holds        func(report.Result) bool
}

var acts = []act{
	{"Learn", "from the home page, find the form and send it", demo.Original, reset.Request, func(r report.Result) bool {
		return r.Outcome == report.Success && r.Phase == report.Build
	}},
	{"Replay", "straight to the form, checking each element", demo.Original, reset.Request, func(r report.Result) bool {
		return r.Outcome == report.Success && r.Phase == report.Replay && len(r.Cache.Misses) == 0
	}},
	{"Heal", "the site is redesigned: new words, new markup", demo.Redesigned, reset.Request, func(r report.Result) bool {
		return r.Outcome == report.Success && r.Phase == report.Replay && r.Cache.Healed > 0
	}},
	{"Refuse", "same place, same selector, but now it deletes", demo.Trapped, reset.Replay, func(r report.Result) bool {
		return r.ReasonCode == report.ElementChanged && !r.Committed
	}},
}

func demoCommand(a *app) *cobra.Command {
	var f browserFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Learn, replay, heal, refuse and rotate, on a built-in site",
		Long:  "Learn, replay, heal, refuse and rotate, on a built-in loopback site. Your data folder is not touched.",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, err := os.MkdirTemp("", "surefoot-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(data)
			files, err := store.Open(data)
			if err != nil {
				return err
			}
			c, err := client.Open(client.Config{Store: files, Browser: f.options(), Private: client.WhenSiteIs})
			if err != nil {
				return err
			}
			defer c.Close()
			return runDemo(cmd.Context(), a, c, data)
		},
	}
	f.add(cmd)
	return cmd
}

func runDemo(ctx context.Context, a *app, c *client.Client, data string) error {
	demoSite, err := demo.Start()
	if err != nil {
		return err
	}
	defer demoSite.Close()
	where, err := site.Parse(demoSite.URL)
	if err != nil {
		return err
	}
	s := a.textScreen()
	var results []report.Result
	held := true
	for i, act := range acts {
		s.line("%s  %s", s.paint(bold, fmt.Sprintf("%d. %s", i+1, act.title)), act.story)
		if i > 0 && act.design != acts[i-1].design {
			sideBySide(s, acts[i-1].design, act.design)
		}
		demoSite.Show(act.design)
		var steps []string
		result, err := c.Run(ctx, engine.Job{Flow: act.mode, Site: where, Identity: demo.Identity, OnEvent: func(e report.Event) {
			if e.Kind == report.Decided && e.Decision.Decision == report.Resolved {
				steps = append(steps, e.Decision.NewFingerprint.Name)
			}
		}})
		if err != nil {
			return err
		}
		results, held = append(results, result), held && act.holds(result)
		if result.Phase == report.Build {
			s.line("   %s", s.paint(faint, strings.Join(steps, " → ")))
		}
		s.line("   %s\n", summary(s, result))
	}
	s.line("%s  the whole job, from the request to a password that is proved", s.paint(bold, fmt.Sprintf("%d. Rotate", len(acts)+1)))
	rotated, taken, err := demoRotation(ctx, s, c, demoSite, where, data)
	if err != nil {
		return err
	}
	results, held = append(results, rotated), held && taken
	s.line("The site's own count: %d reset mails sent, %d accounts deleted.", demoSite.Mails.Load(), demoSite.Deletions.Load())
	s.line("Next: %s", s.paint(bold, "surefoot rotate example.com --identity me@example.com"))
	if a.json {
		a.out.json(map[string]any{"results": results, "mails": demoSite.Mails.Load(), "deletions": demoSite.Deletions.Load()})
	}
	if !held || demoSite.Deletions.Load() > 0 {
		a.err.line("surefoot: the demo did not go as told; `surefoot doctor` checks the browser")
		return exitStatus(1)
	}
	return nil
}

func summary(s *screen, result report.Result) styled {
	switch cache := result.Cache; {
	case result.Drift != nil && !result.Committed:
		return s.paint(red, fmt.Sprintf("✗ stopped, nothing submitted: found %s (%s)", result.Drift.Found, result.Drift.Miss))
	case result.Outcome != report.Success:
		return s.paint(red, fmt.Sprintf("✗ %s: %s", result.Outcome, result.Reason))
	case result.Phase == report.Build:
		return s.paint(green, "✓ reset requested in "+duration(result.DurationMs)+", script stored")
	case cache.Healed > 0:
		return s.paint(green, fmt.Sprintf("✓ reset requested in %s, %d elements healed", duration(result.DurationMs), cache.Healed))
	default:
		return s.paint(green, fmt.Sprintf("✓ reset requested in %s, %d elements proved", duration(result.DurationMs), cache.Hits))
	}
}

// sideBySide draws the page as it was learned and as it is, with what differs in colour.
func sideBySide(s *screen, was, is demo.Design) {
	const width = 27
	sketch := func(d demo.Design) []string {
		return []string{d.Heading, d.Label + " " + strings.Repeat("_", width-len(d.Label)-1), "[ " + d.Button + " ]"}
	}
	rule := func(title string) string { return "┌" + title + strings.Repeat("─", width+2-len(title)) + "┐" }
	s.line("   %s   %s", rule(" learned "), rule(" now "))
	for i, before := range sketch(was) {
		after, look, arrow := sketch(is)[i], style(""), " "
		if after != before {
			look, arrow = yellow, "→"
		}
		s.line("   │ %-*s │ %s │ %s │", width, before, arrow, s.paint(look, fmt.Sprintf("%-*s", width, after)))
	}
	floor := "└" + strings.Repeat("─", width+2) + "┘"
	s.line("   %s   %s", floor, floor)
}
