package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// A recorded is what `record` prints with --json.
type recorded struct {
	Site      string   `json:"site"`
	Saved     bool     `json:"saved"`
	Committed bool     `json:"committed"`
	ScriptID  string   `json:"scriptId,omitempty"`
	IsGolden  bool     `json:"isGolden,omitempty"`
	Notes     []string `json:"notes,omitempty"`
	Flow      string   `json:"flow,omitempty"`
	Values    []string `json:"values,omitempty"`
}

const reviewHelp = "save, discard, delete N, optional N, commit N"

// reviewDraft shows a draft, takes edits, and saves it if the person says so.
func reviewDraft(ctx context.Context, a *app, in *answers, draft *record.Draft, name string) error {
	showDraft(a, draft)
	for _, note := range draft.Notes {
		a.err.line("%s %s", a.err.paint(yellow, "note:"), note)
	}
	if len(draft.Hosts) > 0 {
		a.err.line("%s Saving lets %s see the identity from now on.", a.err.paint(yellow, "note:"), strings.Join(draft.Hosts, " and "))
	}
	for {
		answer, ok := in.ask(ctx, reviewHelp+":")
		words := strings.Fields(strings.ReplaceAll(answer, ",", " "))
		var err error
		switch strings.Join(words, " ") {
		case "":
			if !ok {
				return printDiscarded(a, draft.Site, draft.Committed)
			}
		case "discard", "q", "quit":
			return printDiscarded(a, draft.Site, draft.Committed)
		case "save", "s", "y", "yes":
			// A draft that cannot be saved stays in review, where it can be mended or tried again.
			if err = saveDraft(ctx, a, draft, name); err == nil {
				return nil
			}
		default:
			if err = edit(draft, words[0], words[1:]); err == nil {
				showDraft(a, draft)
			}
		}
		if err != nil {
			a.err.line("%s", a.err.paint(red, err.Error()))
		}
	}
}

func edit(draft *record.Draft, verb string, numbers []string) error {
	abbreviates := func(word string) bool { return strings.HasPrefix(word, verb) }
	deletes, toggles, commits := abbreviates("delete"), abbreviates("optional"), abbreviates("commit")
	if len(numbers) == 0 || !deletes && !toggles && !commits {
		return errors.New("give one of: " + reviewHelp)
	}
	var edits []record.Edit
	for _, word := range numbers {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > len(draft.Steps) {
			return fmt.Errorf("%.20q is no step; the steps are 1 to %d", word, len(draft.Steps))
		}
		edits = append(edits, record.Edit{Step: n - 1, Delete: deletes, Optional: toggles && !draft.Steps[n-1].Optional, Commit: commits})
	}
	return draft.Edit(edits)
}

func showDraft(a *app, draft *record.Draft) {
	var rows [][]cell
	for i, step := range draft.Steps {
		pause, mark := "", cell{}
		if step.DurationMs > 0 {
			pause = duration(int64(step.DurationMs))
		}
		if step.Commit {
			mark = cell{"commit", red}
		} else if step.Optional {
			mark = cell{"optional", yellow}
		}
		rows = append(rows, []cell{{text: strconv.Itoa(i + 1)}, {pause, faint}, mark, {text: step.String()}})
	}
	a.err.line("")
	a.err.table("#|PAUSE|MARK|STEP", rows)
}

func saveDraft(ctx context.Context, a *app, draft *record.Draft, name string) error {
	files, err := a.store()
	if err != nil {
		return err
	}
	s, err := draft.Save(ctx, a.audited(files, "record"), name)
	switch {
	case err != nil:
		return err
	case a.json:
		a.out.json(recorded{Site: draft.Site, Saved: true, Committed: draft.Committed, ScriptID: s.ID, IsGolden: s.IsGolden, Notes: withFlags.ApplyAll(draft.Notes)})
	case s.IsGolden:
		a.out.line("Saved %s as the golden script of %s.", s.Title(), draft.Site)
	default:
		a.out.line("Saved %s. To have resets use it: surefoot script golden %s %s", s.Title(), draft.Site, script.ShortID(s.ID))
	}
	return nil
}

// printDiscarded ends a recording of which nothing is kept. One that was interrupted counts as committed.
func printDiscarded(a *app, site string, committed bool) error {
	if a.json {
		a.out.json(recorded{Site: site, Committed: committed})
	}
	a.err.line("Nothing was saved.")
	return exitStatus(1)
}
