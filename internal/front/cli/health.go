package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

func healthCommand(a *app) *cobra.Command {
	var least int
	cmd := &cobra.Command{
		Use:   "health [SITE|FLOW]",
		Short: "Score each site by its latest runs, the worst first",
		Long: "Score each site from 0 to 100, by how its latest runs ended and by the record of its golden script.\n" +
			"This reads only what is stored; `surefoot validate` tries the sites.",
		Args:              takes(0, 1),
		ValidArgsFunction: completer{a}.sites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if least < 0 || least > 100 {
				return fmt.Errorf("--min is %d; give a score from 0 to 100", least)
			}
			report, err := healthReport(cmd.Context(), a, args)
			if err != nil {
				return err
			}
			printHealth(a, report)
			if err := reportDamage(a, report.Damaged); err != nil || len(report.Sites) == 0 || report.Sites[0].Health >= least {
				return err
			}
			a.err.line("surefoot: %s scores %d, which is below %d", report.Sites[0].Site, report.Sites[0].Health, least)
			return exitStatus(1)
		},
	}
	cmd.Flags().IntVar(&least, "min", 0, "exit with 1 if a site is below this `score`")
	return cmd
}

func healthReport(ctx context.Context, a *app, names []string) (report health.Report, _ error) {
	if len(names) == 0 {
		files, err := a.store()
		if err != nil {
			return report, err
		}
		return health.OfAll(ctx, files)
	}
	named, files, err := subjectNamed(ctx, a, names[0])
	if err != nil {
		return report, err
	} else if named.flow != "" {
		if report, err = health.OfFlow(ctx, files, named.key, named.flow); err == nil && len(report.Sites) == 0 {
			err = named.noScriptYet()
		}
		return report, err
	}
	report, err = health.OfSite(ctx, files, named.key)
	if err == nil && len(report.Sites)+len(report.Deleted) == 0 {
		err = fmt.Errorf("%s has no script; `surefoot health` shows the sites that have", named.key)
	}
	return report, err
}

func printHealth(a *app, report health.Report) {
	var rows [][]cell
	for i := range report.Sites {
		h := &report.Sites[i]
		if h.Reason = withFlags.Apply(h.Reason); h.Diagnosis != nil {
			h.Diagnosis.Recommendation = withFlags.Apply(h.Diagnosis.Recommendation)
		}
		rows = append(rows, []cell{
			{text: h.Site}, healthCell(h.Health), {text: fmt.Sprintf("%d of %d", h.SuccessCount, h.TotalRuns)},
			{text: ago(h.LastSuccessAt)}, {text: remarks(h)},
		})
	}
	for _, key := range report.Deleted {
		rows = append(rows, []cell{{text: key}, {text: "-"}, {text: "-"}, {text: "-"}, {text: inTrash(key)}})
	}
	switch {
	case a.json:
		a.out.json(report)
	case len(rows) > 0:
		a.out.table("SITE|HEALTH|WORKED|LAST WORKED|REMARKS", rows)
	case len(report.Damaged) == 0:
		a.out.line(nothingLearned)
	}
}

func inTrash(key string) string { return "in the trash (surefoot script restore " + key + ")" }

func remarks(h *health.Health) string {
	var all []string
	if !h.DeletedAt.IsZero() {
		all = append(all, inTrash(h.Site))
	}
	if h.Problem != "" {
		all = append(all, "cannot run")
	}
	if h.ConsecutiveFailures > 0 {
		all = append(all, counted(h.ConsecutiveFailures, "strike", "strikes"))
	}
	if h.Pinned {
		all = append(all, "pinned")
	}
	if h.LoginType != "" && h.LoginType != annotation.Password {
		all = append(all, string(h.LoginType))
	}
	for _, flag := range h.Flags {
		if flag != annotation.WorksPerfect {
			all = append(all, string(flag))
		}
	}
	if h.Reason != "" && len(all) > 0 {
		return strings.Join(all, ", ") + ": " + h.Reason
	}
	return strings.Join(all, ", ") + h.Reason
}

// One failure makes a perfect script yellow, and an untried script is yellow too.
func healthCell(score int) cell {
	look := red
	switch {
	case score >= 80:
		look = green
	case score >= 50:
		look = yellow
	}
	return cell{fmt.Sprint(score), look}
}
