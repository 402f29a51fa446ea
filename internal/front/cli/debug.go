package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store"
)

// The run's clock goes on while a person reads a snapshot.
const debugTimeout = time.Hour

func debugCommand(a *app) *cobra.Command {
	f := &runFlags{job: engine.Job{Flow: reset.Replay}}
	cmd := &cobra.Command{
		Use:   "debug SITE --identity ID",
		Short: "Replay a script step by step",
		Long: "Replay a script, and pause after each step with the gate's verdict, a screenshot and the snapshot.\n" +
			"It always asks before a step that may send something. The end of input means no.",
		Example: "  surefoot debug example.com --identity me@example.com --headed",
		Args:    takes(1, 1), ValidArgsFunction: completer{a}.sites,
	}
	f.add(cmd)
	cmd.Flags().StringVar(&f.job.ScriptID, "script", "", "the script to replay, by its `id` or the start of it")
	cmd.Flags().Lookup("timeout").Usage = "the longest that the run may take, with its pauses (default 1h)"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.account(cmd, a, args[0]); err != nil {
			return err
		}
		c, err := f.open(cmd.Context(), a)
		if err != nil {
			return err
		}
		defer c.Close()
		d := &debugPrompter{screen: a.err, answers: a.listen(), store: f.store, folder: "debug-" + uuid.NewString()}
		f.job.Timeout, f.job.Pause, f.job.OnEvent = cmp.Or(f.job.Timeout, debugTimeout), d.pause, d.event
		result, err := c.Run(cmd.Context(), f.job)
		if err != nil {
			return err
		}
		printResult(a, result, true, false)
		return exitFor(result.Outcome)
	}
	return cmd
}

// A debugPrompter shows a run's pauses, and asks what to do at each.
type debugPrompter struct {
	screen  *screen
	answers *answers
	store   store.Store
	// folder is the name of the evidence that the pauses leave.
	folder  string
	shown   int
	resumed bool
}

var errDeclined = errors.New("declined")

func (d *debugPrompter) event(event report.Event) {
	if event.Kind == report.HandedOver {
		d.screen.line("%s", d.screen.paint(yellow, event.Text))
	}
}

func (d *debugPrompter) pause(ctx context.Context, pause report.Pause) error {
	s := d.screen
	if pause.Steps > d.shown {
		d.shown = pause.Steps
		s.line("%s %s", s.paint(green, fmt.Sprintf("✓ step %d", pause.Steps)), pause.Done)
	}
	if d.resumed && !pause.Commit && pause.Outcome == "" {
		return nil
	}
	d.keep(ctx, pause)
	s.field("next", pause.Next)
	for _, verdict := range pause.NextVerdicts {
		s.field("gate", verdictInWords(verdict))
	}
	if pause.Outcome != "" {
		return nil
	}
	for pause.Commit {
		answer, _ := d.answers.ask(ctx, "This step may make the site send the mail. Take it? [y/N]")
		switch answer {
		case "y", "yes":
			return nil
		case "", "n", "no", "q", "quit":
			return errDeclined
		}
	}
	for {
		answer, ok := d.answers.ask(ctx, "Enter steps, r resumes, q quits:")
		switch answer {
		case "", "s", "step":
			d.resumed = !ok
			return nil
		case "r", "resume":
			d.resumed = true
			return nil
		case "q", "quit":
			return errDeclined
		}
	}
}

// keep writes the page where the person can open it, among the evidence of runs.
func (d *debugPrompter) keep(ctx context.Context, pause report.Pause) {
	if pause.Snapshot == nil {
		return
	}
	picture, snapshot := fmt.Sprintf("step-%d.png", pause.Steps), fmt.Sprintf("step-%d.json", pause.Steps)
	files := map[string][]byte{}
	files[snapshot], _ = json.MarshalIndent(pause.Snapshot, "", " ")
	if pause.Screenshot != nil {
		files[picture] = pause.Screenshot
	}
	d.screen.field("page", pause.Snapshot.URL())
	dir, err := d.store.SaveEvidence(ctx, d.folder, files)
	if err != nil {
		d.screen.field("warning", err.Error())
		return
	}
	if pause.Screenshot != nil {
		d.screen.field("screenshot", filepath.Join(dir, picture))
	}
	d.screen.field("snapshot", filepath.Join(dir, snapshot))
}

func verdictInWords(d report.Decision) string {
	switch {
	case d.Decision == report.Hit:
		return "hit at " + d.NewSelector
	case d.Decision == report.Missed && d.OldFingerprint != nil:
		return fmt.Sprintf("miss (%s): learned %s", d.Reason, d.OldFingerprint)
	case d.Decision == report.Resolved && d.NewFingerprint != nil:
		return strings.TrimSuffix(fmt.Sprintf("resolved to %s at %s: %s", d.NewFingerprint, d.NewSelector, d.Detail), ": ")
	}
	return strings.TrimSuffix(fmt.Sprintf("%s (%s): %s", d.Decision, d.Reason, d.Detail), ": ")
}
