package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/page/site"
)

func validateCommand(a *app) *cobra.Command {
	f := &runFlags{job: engine.Job{Flow: reset.Replay}}
	var send bool
	cmd := &cobra.Command{
		Use:   "validate [SITE...]",
		Short: "Replay golden scripts up to their commit, to see which still fit",
		Long: "Replay the golden script of each site, or of all, one site at a time. Each stops before its commit\n" +
			"unless --send is given. The exit status is 0 only if every script still fits.",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
			return completer{a}.sites(cmd, nil, prefix)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseFlows(cmd, a, args...); err != nil {
				return err
			}
			if f.job.DryRun = !send; f.job.Identity == "" {
				if send {
					return errors.New("--send asks for real resets, so it needs --identity")
				}
				f.job.Identity = health.SampleIdentity
			}
			sites, err := sitesToValidate(cmd.Context(), a, args)
			if err != nil {
				return err
			}
			return validateSites(cmd.Context(), a, f, sites)
		},
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&send, "send", false, "make the commit too, which sends a mail for each site")
	return cmd
}

func sitesToValidate(ctx context.Context, a *app, names []string) ([]site.Site, error) {
	if len(names) == 0 {
		files, err := a.store()
		if err != nil {
			return nil, err
		}
		if names, err = health.ToValidate(ctx, files); err != nil {
			return nil, err
		}
	}
	return parseSites(names)
}

func parseSites(names []string) (sites []site.Site, _ error) {
	for _, name := range names {
		s, err := site.Parse(name)
		if err != nil {
			return nil, err
		}
		sites = append(sites, s)
	}
	return sites, nil
}

func validateSites(ctx context.Context, a *app, f *runFlags, sites []site.Site) error {
	c, err := f.open(ctx, a)
	if err != nil {
		return err
	}
	defer c.Close()
	s, width := a.textScreen(), longestKey(sites)
	results, fit := []report.Result{}, 0
	for _, f.job.Site = range sites {
		if ctx.Err() != nil {
			break
		}
		result, err := c.Run(ctx, f.job)
		if err != nil {
			result = report.NotRun(f.job.Site.Key, err)
		}
		results = append(results, resultWithFlags(result))
		look, note := red, result.Reason
		if exitFor(result.Outcome) == nil {
			fit++
			look, note = green, fmt.Sprintf("hits: %d, healed: %d, %s", result.Cache.Hits, result.Cache.Healed, duration(result.DurationMs))
			if counts := result.DryRun; counts != nil && counts.Unchecked > 0 {
				note += "; checked " + checkedSteps(counts)
			}
		}
		s.line("%-*s  %s %s", width, result.Site, s.paint(look, fmt.Sprintf("%-12s", result.Outcome)), note)
	}
	s.line("%d of %d scripts fit", fit, len(sites))
	if a.json {
		a.out.json(map[string]any{"results": results})
	}
	if fit < len(sites) {
		return exitStatus(1)
	}
	return nil
}
