package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

// A playbookSummary is a playbook without its steps, for --json.
type playbookSummary struct {
	Site          string `json:"site"`
	ServiceName   string `json:"serviceName,omitempty"`
	Source        string `json:"source"`
	EntryURL      string `json:"entryUrl"`
	Steps         int    `json:"steps"`
	Unverified    bool   `json:"unverified"`
	LearnedFromAI bool   `json:"learnedFromAI"`
}

func (p *namedPlaybook) summary() playbookSummary {
	return playbookSummary{p.at.Key, p.ServiceName, p.source, p.EntryURL, len(p.Steps), p.Unverified, p.LearnedFromAI}
}

func (p *namedPlaybook) marks() cell {
	marks := cell{text: p.source}
	if p.Unverified {
		marks = cell{marks.text + ", unverified", yellow}
	}
	if p.LearnedFromAI {
		marks.text += ", by a model"
	}
	return marks
}

func (a *app) playbookListCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "list",
		Short:             "List your playbooks and the built-in ones",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			keys, err := a.playbookSites(cmd.Context())
			if err != nil {
				return err
			}
			all, damaged := []playbookSummary{}, []string{}
			var rows [][]cell
			for _, key := range keys {
				book, err := a.playbookNamed(cmd.Context(), "https://"+key)
				if err != nil {
					damaged = append(damaged, err.Error())
					continue
				}
				all = append(all, book.summary())
				rows = append(rows, []cell{{text: key}, book.marks(), {text: fmt.Sprint(len(book.Steps))}, {text: book.EntryURL}})
			}
			if a.json {
				a.out.json(map[string]any{"playbooks": all, "damaged": damaged})
			} else {
				a.out.table("SITE|KIND|STEPS|ENTRY", rows)
			}
			return a.reportDamage(damaged)
		},
	}
}

func (a *app) playbookShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show SITE|FILE",
		Short:             "Show a playbook's steps; with --json, the playbook itself",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completePlaybooks,
		RunE: func(cmd *cobra.Command, args []string) error {
			book, err := a.playbookNamed(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if !a.json {
				a.printPlaybook(book)
				return nil
			}
			data, err := book.Marshal()
			if err == nil && a.out.live {
				a.out.json(json.RawMessage(data))
			} else if err == nil {
				_, _ = a.out.w.Write(data) // laid out for editing
			}
			return err
		},
	}
}

func (a *app) printPlaybook(book *namedPlaybook) {
	s := a.out
	s.line("%s", s.paint(bold, strings.TrimSpace(book.DomainKey+"  "+book.ServiceName)))
	s.field("kind", book.marks().text)
	s.field("entry", book.EntryURL)
	s.field("confirmed by", strings.Join(book.SuccessPatterns, "\n"))
	s.line("")
	var rows [][]cell
	for i, step := range book.Steps {
		action, target := cell{text: string(step.Action)}, step.Target
		if book.IsCommit(i) {
			action = cell{action.text + " (commit)", yellow}
		}
		switch step.Action {
		case playbook.Wait:
			target = "up to " + duration(step.Duration().Milliseconds())
		case playbook.Click:
			target = fmt.Sprintf("%q", target)
		}
		if step.Instruction != "" {
			target += "  # " + step.Instruction
		}
		rows = append(rows, []cell{{text: fmt.Sprint(i + 1)}, action, {text: target}})
	}
	s.table("STEP|ACTION|TARGET", rows)
}
