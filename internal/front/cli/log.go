package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

type logFlags struct {
	site                string
	since               time.Duration
	last                int
	misses, onlySummary bool
}

func logCommand(a *app) *cobra.Command {
	var f logFlags
	cmd := &cobra.Command{
		Use:               "log [SITE]",
		Short:             "Show the gate's latest decisions, and a summary of all",
		Example:           "  surefoot log\n  surefoot log example.com --misses --since 24h",
		Args:              takes(0, 1),
		ValidArgsFunction: completer{a}.sites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.last < 0 || f.since < 0 {
				return errors.New("--last and --since cannot be negative")
			}
			var err error
			if f.site, err = siteOfLog(cmd.Context(), a, args); err != nil {
				return err
			}
			return showLog(cmd.Context(), a, f)
		},
	}
	flags := cmd.Flags()
	flags.IntVarP(&f.last, "last", "n", 20, "the `number` of decisions to show")
	flags.DurationVar(&f.since, "since", 0, "count only the last stretch of `time`, such as 24h")
	flags.BoolVar(&f.misses, "misses", false, "show no hits")
	flags.BoolVar(&f.onlySummary, "summary", false, "show only the summary")
	return cmd
}

func showLog(ctx context.Context, a *app, f logFlags) error {
	files, err := a.store()
	if err != nil {
		return err
	}
	query := health.LogQuery{Site: f.site, Last: f.last, Show: func(d report.Decision) bool {
		return !f.onlySummary && (!f.misses || d.Decision != report.Hit)
	}}
	if f.since > 0 {
		query.Since = time.Now().Add(-f.since)
	}
	summary, shown, err := health.ReadLog(ctx, files, query)
	if err != nil {
		return err
	}
	if a.json {
		a.out.json(map[string]any{"summary": summary, "decisions": shown})
		return nil
	}
	if len(shown) > 0 {
		a.out.table("TIME|SITE|DECISION|STEP", decisionRows(shown))
		a.out.line("")
	}
	a.out.line("%s", a.out.paint(bold, summaryInWords(summary)))
	if summary.Unreadable > 0 {
		a.err.warn("%s of the log could not be read", counted(summary.Unreadable, "line", "lines"))
	}
	return nil
}

// summaryInWords gives the summary as in "143 hits, 7 misses on name drift, 2 on content drift; 8 resolved, 1 refused".
func summaryInWords(s health.LogSummary) string {
	if s.Hits+len(s.Misses)+s.Resolved+s.Refused == 0 {
		return "No decisions were logged."
	}
	text := counted(s.Hits, "hit", "hits")
	reasons := slices.SortedFunc(maps.Keys(s.Misses), func(x, y report.Miss) int {
		return cmp.Or(s.Misses[y]-s.Misses[x], cmp.Compare(x, y))
	})
	for i, reason := range reasons {
		count := fmt.Sprint(s.Misses[reason])
		if i == 0 {
			count = counted(s.Misses[reason], "miss", "misses")
		}
		text += fmt.Sprintf(", %s on %s", count, cmp.Or(missWords[reason], spaced(reason)))
	}
	if len(reasons) == 0 {
		text += ", no misses"
	}
	if s.Resolved+s.Refused > 0 {
		text += fmt.Sprintf("; %d resolved, %d refused", s.Resolved, s.Refused)
	}
	return text
}

var missWords = map[report.Miss]string{
	report.Cold: "a cold cache", report.NotFound: "a missing element", report.Ambiguous: "an ambiguous element", "": "no stated reason",
}

func spaced[T ~string](code T) string {
	return strings.ReplaceAll(string(code), "_", " ")
}

var decisionStyles = map[report.Ruling]style{report.Missed: yellow, report.Resolved: green, report.Refused: red}

func decisionRows(decisions []report.Decision) (rows [][]cell) {
	for _, d := range decisions {
		kind := string(d.Decision)
		if d.Decision == report.Missed && d.Reason != "" {
			kind += ": " + spaced(d.Reason)
		}
		rows = append(rows, []cell{{d.Time.Local().Format("Jan 02 15:04"), faint}, {text: d.Site}, {kind, decisionStyles[d.Decision]}, {text: d.Intent}})
		if d.Decision == report.Hit || d.Decision == report.Missed {
			continue
		}
		var details []string
		if d.OldFingerprint != nil && d.NewFingerprint != nil {
			details = append(details, "found "+d.NewFingerprint.String())
		}
		for _, detail := range append(details, d.Detail) {
			if detail != "" {
				rows = append(rows, []cell{{}, {}, {}, {detail, faint}})
			}
		}
	}
	return rows
}
