package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/playbook"
	"github.com/surefoot/surefoot/internal/site"
)

func (a *app) runCommand() *cobra.Command {
	f := &runFlags{job: engine.Job{Mode: engine.Flow}}
	cmd := &cobra.Command{
		Use:   "run PLAYBOOK.json",
		Short: "Run a playbook, for any flow",
		Long: "Run a playbook, for any flow. A success is stored as a script that is tied to the playbook's\n" +
			"content, and the next run replays that through the gate.",
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := readFile(args[0])
			if err != nil {
				return err
			}
			book, err := playbook.Parse(data)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			f.job.Playbook, f.job.Site = book, site.Site{Key: book.DomainKey, Entry: book.EntryURL}
			return f.runOne(cmd.Context(), a)
		},
	}
	f.addSingle(cmd)
	return cmd
}
