package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

func (a *app) healthCommand() *cobra.Command {
	var least int
	cmd := &cobra.Command{
		Use:   "health [SITE]",
		Short: "Score each site's golden script, the worst first",
		Long: "Score each site's golden script from 0 to 100, by its success rate, its failures in a row and the\n" +
			"time since it last worked. This reads only the record; `surefoot validate` tries the sites.",
		Args:              takes(0, 1),
		ValidArgsFunction: a.completeSites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if least < 0 || least > 100 {
				return fmt.Errorf("--min is %d; give a score from 0 to 100", least)
			}
			sites, damaged, err := a.health(cmd.Context(), args)
			if err != nil {
				return err
			}
			a.printHealth(sites, damaged)
			if err := a.reportDamage(damaged); err != nil || len(sites) == 0 || sites[0].Health >= least {
				return err
			}
			a.err.line("surefoot: %s scores %d, which is below %d", sites[0].Site, sites[0].Health, least)
			return exitStatus(1)
		},
	}
	cmd.Flags().IntVar(&least, "min", 0, "exit with 1 if a site is below this `score`")
	return cmd
}

func (a *app) health(ctx context.Context, names []string) (sites []health.Health, damaged []string, _ error) {
	if len(names) == 0 {
		files, err := a.store()
		if err != nil {
			return nil, nil, err
		}
		return health.OfAll(ctx, files)
	}
	files, f, err := a.siteFile(ctx, names[0])
	if err != nil {
		return nil, nil, err
	}
	sites, damaged = health.OfSite(ctx, files, f)
	return sites, damaged, nil
}

func (a *app) printHealth(sites []health.Health, damaged []string) {
	var rows [][]cell
	for _, h := range sites {
		rows = append(rows, []cell{
			{text: h.Site}, healthCell(h.Health), {text: fmt.Sprintf("%d of %d", h.SuccessCount, h.TotalRuns)},
			{text: ago(h.LastSuccessAt)}, {text: remarks(h)},
		})
	}
	switch {
	case a.json:
		a.out.json(map[string]any{"sites": sites, "damaged": damaged})
	case len(rows) > 0:
		a.out.table("SITE|HEALTH|WORKED|LAST WORKED|REMARKS", rows)
	case len(damaged) == 0:
		a.out.line(nothingLearned)
	}
}

func remarks(h health.Health) string {
	var all []string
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
	return strings.Join(all, ", ")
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
