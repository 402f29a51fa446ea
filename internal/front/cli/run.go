package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
)

func runCommand(a *app) *cobra.Command {
	f := &runFlags{job: engine.Job{Flow: playbookflow.Flow{}}}
	cmd := &cobra.Command{
		Use:   "run NAME|PLAYBOOK.json",
		Short: "Run a saved flow, or a playbook",
		Long: "Run a saved flow, or the playbook in a file. A success is stored as a script, and the next run\n" +
			"replays that through the gate.",
		Example: "  surefoot run archive-invoice --value INVOICE=7",
		Args:    takes(1, 1), ValidArgsFunction: completer{a}.flows,
		RunE: func(cmd *cobra.Command, args []string) error {
			book, err := flowOrFile(cmd.Context(), a, args[0])
			if err != nil {
				return err
			}
			f.job.Playbook, f.job.Site = book, flows.Job(book).Site
			return f.runOne(cmd.Context(), a)
		},
	}
	f.addSingle(cmd)
	f.addUploads(cmd)
	return cmd
}

// flowOrFile returns the playbook in a file of that name if there is one, and else the saved flow.
func flowOrFile(ctx context.Context, a *app, name string) (*playbook.Playbook, error) {
	if _, err := playbook.FlowName(name); err != nil || isFile(name) {
		named, err := readPlaybook(name)
		if err != nil {
			return nil, err
		}
		return named.Playbook, nil
	}
	files, err := a.store()
	if err != nil {
		return nil, err
	}
	return flows.Load(ctx, files, name)
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return name == "-" || err == nil && !info.IsDir()
}
