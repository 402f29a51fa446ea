package cli

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
	"github.com/surefoot/surefoot/internal/store/transfer"
)

func databaseCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "database",
		Short: "Look at a fleet's database, and copy a data folder into it or back",
		RunE:  a.group,
	}
	cmd.AddCommand(
		copyCommand(a, "import", "Copy a data folder into the database"),
		copyCommand(a, "export", "Copy the database into a data folder"),
		limitCommand(a), statusCommand(a),
	)
	return cmd
}

func copyCommand(a *app, direction, short string) *cobra.Command {
	var overwrite bool
	cmd := &cobra.Command{
		Use:   direction + " [FOLDER]",
		Short: short,
		Long: short + ": scripts, the trash, playbooks, flows, annotations, the journal, the history\nand the logs. Saved sign-ins are not copied.\n" +
			"FOLDER defaults to --data. The source is left as it is, and running it again adds nothing twice.",
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				a.data = args[0]
			}
			database, err := a.openDatabase()
			if err != nil {
				return err
			}
			files, err := a.files()
			if err != nil {
				return err
			}
			var from, to storetype.Movable = database, files
			if direction == "import" {
				if _, err := os.Stat(files.Dir()); err != nil {
					return fmt.Errorf("there is no data folder at %s; check the path", files.Dir())
				}
				from, to = to, from
			}
			counts, err := transfer.Copy(cmd.Context(), from, to, overwrite)
			if err != nil {
				return fmt.Errorf("%w\nthe copy is not complete; run it again to go on", err)
			}
			return printCopied(a, counts)
		},
	}
	cmd.Flags().BoolVar(&overwrite, "overwrite", false, "replace what the destination has in another form; replaced scripts with other ids go to the trash")
	return cmd
}

func printCopied(a *app, t transfer.Counts) error {
	if a.json {
		a.out.json(t)
	} else {
		a.out.line("copied the scripts of %s, %s, %s, %s, %s, %s and %s", counted(t.Sites, "site", "sites"),
			counted(t.Trashed, "deleted script", "deleted scripts"), counted(t.Playbooks, "playbook", "playbooks"), counted(t.Flows, "flow", "flows"),
			counted(t.Annotations, "annotation", "annotations"), counted(t.Commits, "journal entry", "journal entries"), counted(t.Decisions, "decision", "decisions"))
	}
	for _, warning := range t.Warnings {
		a.err.warn("%s", warning)
	}
	for _, kept := range t.Kept {
		a.err.line("%s %s: the destination has its own; --overwrite replaces it", a.err.paint(yellow, "not copied:"), kept)
	}
	if len(t.Kept) > 0 {
		return exitStatus(1)
	}
	return nil
}

func limitCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "limit SITE RUNS",
		Short:             "Say how many runs of the whole fleet may be at a site at once (default 1)",
		Args:              takes(2, 2),
		ValidArgsFunction: completer{a}.sites,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseFlows(cmd, a, args[0]); err != nil {
				return err
			}
			at, err := site.Parse(args[0])
			if err != nil {
				return err
			}
			runs, err := strconv.Atoi(args[1])
			if err != nil {
				return fmt.Errorf("%.40q is not a number of runs; give one such as 2", args[1])
			}
			database, err := a.openDatabase()
			if err == nil {
				err = database.SetLimit(cmd.Context(), at.Key, runs)
			}
			if err == nil {
				a.print(map[string]any{"site": at.Key, "runs": runs}, "%s takes %s at once", at.Key, counted(runs, "run", "runs"))
			}
			return err
		},
	}
}
