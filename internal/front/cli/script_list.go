package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

const nothingLearned = "No scripts yet. Learn one with: surefoot reset SITE --identity ID"

func scriptListCommand(a *app) *cobra.Command {
	var trash bool
	cmd := &cobra.Command{
		Use:               "list [SITE|FLOW]",
		Short:             "List the scripts of a site, of a flow, or of all",
		Args:              takes(0, 1),
		ValidArgsFunction: completer{a}.sites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if trash {
				return listTrash(cmd.Context(), a, args)
			}
			return listScripts(cmd.Context(), a, args)
		},
	}
	cmd.Flags().BoolVar(&trash, "trash", false, "list the deleted scripts, which can be restored")
	return cmd
}

// visitSites is health.EachSite for a command that may name one site or flow.
func visitSites(ctx context.Context, a *app, names []string, visit func(*script.File)) (damaged []string, _ error) {
	if len(names) == 0 {
		files, err := a.store()
		if err != nil {
			return nil, err
		}
		return health.EachSite(ctx, files, visit)
	}
	f, err := siteFile(ctx, a, names[0])
	if err == nil {
		f.Scripts = f.scripts()
		visit(f.File)
	}
	return []string{}, err
}

func listScripts(ctx context.Context, a *app, names []string) error {
	all := []health.Summary{}
	var rows [][]cell
	damaged, err := visitSites(ctx, a, names, func(f *script.File) {
		for _, s := range f.Scripts {
			summary := health.Summarize(f.Domain, s)
			all = append(all, summary)
			rows = append(rows, []cell{
				{text: f.Domain}, {text: script.ShortID(s.ID)}, {text: scriptMarks(s)}, healthCell(summary.Health),
				{text: fmt.Sprintf("%d of %d", s.SuccessCount, s.TotalRuns)}, {text: s.Name},
			})
		}
	})
	switch {
	case err != nil:
		return err
	case a.json:
		a.out.json(map[string]any{"scripts": all, "damaged": damaged})
	case len(rows) > 0:
		a.out.table("SITE|ID|KIND|HEALTH|WORKED|NAME", rows)
	case len(damaged) == 0:
		a.out.line(nothingLearned)
	}
	return reportDamage(a, damaged)
}

func scriptMarks(s *script.Script) string {
	var marks []string
	switch {
	case s.IsGolden:
		marks = append(marks, "golden")
	case s.Playbook != "":
		marks = append(marks, "playbook")
	case s.Stage != "":
		marks = append(marks, "rotation")
	}
	if s.Pinned {
		marks = append(marks, "pinned")
	}
	return cmp.Or(strings.Join(marks, ", "), "-")
}
