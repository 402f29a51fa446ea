package cli

import (
	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
)

func (a *app) runCommand() *cobra.Command {
	f := &runFlags{job: engine.Job{Flow: playbookflow.Flow{}}}
	cmd := &cobra.Command{
		Use:   "run PLAYBOOK.json",
		Short: "Run a playbook, for any flow",
		Long: "Run a playbook, for any flow. A success is stored as a script that is tied to the playbook's\n" +
			"content, and the next run replays that through the gate.",
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			book, err := readPlaybook(args[0])
			if err != nil {
				return err
			}
			f.job.Playbook, f.job.Site = book.Playbook, book.at
			return f.runOne(cmd.Context(), a)
		},
	}
	f.addSingle(cmd)
	return cmd
}
