package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/jobs/scout"
	"github.com/surefoot/surefoot/internal/page/site"
)

func scoutCommand(a *app) *cobra.Command {
	var f runFlags
	var batch scout.Batch
	var list string
	cmd := &cobra.Command{
		Use:   "scout SITE...",
		Short: "Write playbooks for sites, and send nothing",
		Long: "Find the way to each site's reset form, write it down as a playbook, and check that by a dry run.\n" +
			"Nothing is submitted. An interrupted batch goes on where it stopped when it is run again.\n" +
			"The exit status is 0 only if every site then has a playbook.",
		Example: "  surefoot scout example.com example.org\n  surefoot scout --list sites.txt --parallel 8",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkParallel(batch.Parallel); err != nil {
				return err
			}
			if err := refuseFlows(cmd, a, args...); err != nil {
				return err
			}
			sites, err := sitesToScout(a, args, list)
			if err != nil {
				return err
			}
			return scoutSites(cmd.Context(), a, &f, &batch, sites)
		},
	}
	f.add(cmd)
	cmd.Flags().StringVar(&list, "list", "", "a `file` with one site on each line; - reads standard input")
	cmd.Flags().IntVar(&batch.Parallel, "parallel", 4, "how many sites are scouted at a time")
	cmd.Flags().BoolVar(&batch.Replace, "replace", false, "also scout the sites that have a playbook, and replace it")
	_ = cmd.Flags().MarkHidden("model-calls") // the scout makes one at most
	return cmd
}

// sitesToScout returns each site once.
func sitesToScout(a *app, names []string, list string) (sites []site.Site, err error) {
	if sites, err = parseSites(names); err != nil {
		return nil, err
	}
	if list != "" {
		var data []byte
		if list == "-" {
			data, err = jsondoc.ReadAll(a.in)
		} else {
			data, err = readFile(list)
		}
		if err != nil {
			return nil, err
		}
		listed, err := scout.ReadList(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", list, err)
		}
		sites = append(sites, listed...)
	}
	if len(sites) == 0 {
		return nil, errors.New("no site is named; give domains or URLs, or a file of them with --list")
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(sites, func(s site.Site) (again bool) {
		again, seen[s.Key] = seen[s.Key], true
		return again
	}), nil
}

func scoutSites(ctx context.Context, a *app, f *runFlags, batch *scout.Batch, sites []site.Site) error {
	if f.job.Identity == "" {
		f.job.Identity = health.SampleIdentity
	}
	c, err := f.open(ctx, a)
	if err != nil {
		return err
	}
	defer c.Close()
	batch.Store = a.audited(f.store, "scout")
	if batch.Folder, err = a.files(); err != nil {
		return err
	}
	batch.Scout = func(ctx context.Context, s site.Site) (reset.Scouted, error) {
		job := f.job
		job.Site = s
		return c.Scout(ctx, job)
	}
	s, width := a.textScreen(), longestKey(sites)
	done := 0
	a.err.bar(done, len(sites))
	batch.OnEntry = func(entry scout.Entry) {
		a.err.erase()
		printScouted(s, entry, width)
		done++
		a.err.bar(done, len(sites))
	}
	found, path, err := batch.Run(ctx, sites)
	a.err.erase()
	if err != nil {
		return err
	}
	totals := found.Totals
	s.line("%d written, %d kept, %d failed; the report is %s", totals.Written, totals.Kept, totals.Failed, path)
	if totals.Pending > 0 {
		s.line("%s still to do; run the same command to go on", counted(totals.Pending, "site is", "sites are"))
	}
	if a.json {
		a.out.json(found)
	}
	if totals.Failed+totals.Pending > 0 {
		return exitStatus(1)
	}
	return nil
}

func printScouted(s *screen, entry scout.Entry, width int) {
	look, word, note := green, string(entry.Result), entry.EntryURL
	switch {
	case entry.Result == scout.Failed:
		look, word, note = red, entry.Cause, entry.Reason
	case entry.Result == scout.Kept:
		look, note = faint, "it has a playbook already; --replace scouts it again"
	case entry.LearnedFromAI:
		note += " (with the model)"
	}
	s.line("%-*s  %s %7s  %s", width, entry.Site, s.paint(look, fmt.Sprintf("%-12s", word)), duration(entry.DurationMs), note)
}
