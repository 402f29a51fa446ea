package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
)

func auditCommand(a *app) *cobra.Command {
	var q audit.Query
	cmd := &cobra.Command{
		Use:               "audit [SITE]",
		Short:             "Show who changed scripts, playbooks and annotations, the latest first",
		Example:           "  surefoot audit\n  surefoot audit example.com --search golden",
		Args:              takes(0, 1),
		ValidArgsFunction: completer{a}.sites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if q.Limit < 1 {
				return errors.New("--last must be above 0")
			}
			if q.Source != "" && !slices.Contains(audit.Sources, q.Source) {
				return fmt.Errorf("--source is %.40q; give one of %s", q.Source, strings.Join(health.Words(audit.Sources), ", "))
			}
			var err error
			if q.Site, err = siteOfLog(cmd.Context(), a, args); err != nil {
				return err
			}
			files, err := a.store()
			if err != nil {
				return err
			}
			entries, err := files.ReadAudit(cmd.Context(), q)
			if err == nil {
				a.printList(map[string]any{"entries": entries}, "TIME|SITE|BY|ACTION", auditRows(entries), "The audit log has no such entry.")
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.IntVarP(&q.Limit, "last", "n", 20, "the `number` of entries to show")
	flags.StringVar((*string)(&q.Source), "source", "", "show only those of one `source`: server, command or run")
	flags.StringVar(&q.Search, "search", "", "show only those that have these `words`")
	return cmd
}

func auditRows(entries []audit.Entry) (rows [][]cell) {
	for _, e := range entries {
		by, action := e.Client, cell{text: e.Action}
		if e.Source == audit.Run {
			by = "a run"
		}
		if e.Status != 0 {
			action = cell{fmt.Sprintf("%s (refused, %d)", e.Action, e.Status), red}
		}
		rows = append(rows, []cell{{e.Time.Local().Format("Jan 02 15:04"), faint}, {text: e.Site}, {text: by}, action})
		for _, c := range e.Changes {
			rows = append(rows, []cell{{}, {}, {}, {fmt.Sprintf("%s: %s → %s", c.What, cmp.Or(c.From, "none"), cmp.Or(c.To, "none")), faint}})
		}
	}
	return rows
}

// audited returns the store for a command that changes it. Each change goes to the audit log under that action.
func (a *app) audited(files store.Store, action string) store.Store {
	return health.Audited(files, action, func(err error) { a.err.warn("%s", err) })
}
