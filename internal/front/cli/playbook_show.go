package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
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
	// Flow is a named flow's name.
	Flow    string   `json:"flow,omitempty"`
	Values  []string `json:"values,omitempty"`
	Outputs []string `json:"outputs,omitempty"`
}

func (p *namedPlaybook) summary() playbookSummary {
	return playbookSummary{p.at.Key, p.ServiceName, p.source, p.EntryURL, len(p.Steps), p.Unverified, p.LearnedFromAI, p.Name, p.Values(), p.Outputs()}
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

func playbookListCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "list",
		Short:             "List your flows and playbooks, and the built-in ones",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			keys, err := playbookSites(cmd.Context(), a)
			if err != nil {
				return err
			}
			all, damaged := []playbookSummary{}, []string{}
			var rows [][]cell
			for _, key := range keys {
				book, err := playbookNamed(cmd.Context(), a, "https://"+key)
				if err != nil {
					damaged = append(damaged, err.Error())
					continue
				}
				all = append(all, book.summary())
				rows = append(rows, []cell{{text: key}, book.marks(), {text: fmt.Sprint(len(book.Steps))}, {text: book.EntryURL}})
			}
			saved, broken, err := listFlows(cmd.Context(), a)
			if err != nil {
				return err
			}
			if damaged = append(damaged, broken...); a.json {
				a.out.json(map[string]any{"playbooks": all, "flows": saved, "damaged": damaged})
			} else {
				printFlows(a.out, saved)
				a.out.table("SITE|KIND|STEPS|ENTRY", rows)
			}
			return reportDamage(a, damaged)
		},
	}
}

func playbookShowCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "show NAME|SITE|FILE",
		Short:             "Show a playbook's steps; with --json, the playbook itself",
		Args:              takes(1, 1),
		ValidArgsFunction: completer{a}.playbooks,
		RunE: func(cmd *cobra.Command, args []string) error {
			book, err := playbookNamed(cmd.Context(), a, args[0])
			if err != nil {
				return err
			}
			if !a.json {
				printPlaybook(a.out, book, summaryOf(cmd.Context(), a, book))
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

func printPlaybook(s *screen, book *namedPlaybook, flow flows.Summary) {
	s.line("%s", s.paint(bold, strings.TrimSpace(book.Name+"  "+book.DomainKey+"  "+book.ServiceName)))
	s.field("description", book.Description)
	s.field("kind", book.marks().text)
	s.field("entry", book.EntryURL)
	s.field("sign-in", book.SignIn)
	s.field("values", strings.Join(flow.Values, ", "))
	s.field("outputs", strings.Join(flow.Outputs, ", "))
	if flow.Health != nil {
		s.field("health", fmt.Sprint(*flow.Health))
	}
	if book.EndsInCheck() && book.Name != "" {
		s.field("confirmed by", "its last check")
	} else {
		s.field("confirmed by", strings.Join(book.SuccessPatterns, "\n"))
	}
	printSteps(s, book.Playbook)
}

func printSteps(s *screen, book *playbook.Playbook) {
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
		case playbook.Goto, playbook.Type:
		default:
			bare := playbook.Step{Action: step.Action, Target: step.Target, Value: step.Value, As: step.As}
			target = strings.TrimLeft(strings.TrimPrefix(bare.String(), string(step.Action)), " =")
		}
		if step.Instruction != "" {
			target += "  # " + step.Instruction
		}
		rows = append(rows, []cell{{text: fmt.Sprint(i + 1)}, action, {text: target}})
	}
	s.table("STEP|ACTION|TARGET", rows)
}
