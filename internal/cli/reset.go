package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/site"
)

func (a *app) resetCommand() *cobra.Command {
	return a.siteCommand(engine.Reset, "the script to replay, by its `id` or the start of it", &cobra.Command{
		Use:   "reset SITE --identity ID",
		Short: "Ask a site for a password reset",
		Long: "Ask a site for a password reset. SITE is a domain or the URL of any of its pages.\n" +
			"The site's script is replayed. Where there is none, or it no longer fits, the flow is learned.",
		Example: "  surefoot reset example.com --identity me@example.com\n  surefoot reset example.com --identity - --dry-run",
	})
}

func (a *app) buildCommand() *cobra.Command {
	return a.siteCommand(engine.Build, "the script to replace, by its `id` or the start of it", &cobra.Command{
		Use:   "build SITE --identity ID",
		Short: "Ask for a reset, and learn the flow afresh as the golden script",
	})
}

func (a *app) replayCommand() *cobra.Command {
	return a.siteCommand(engine.Replay, "the script to replay, by its `id` or the start of it", &cobra.Command{
		Use:   "replay SITE --identity ID",
		Short: "Ask for a reset by the stored script alone",
	})
}

// siteCommand makes a command that runs one mode at one site.
func (a *app) siteCommand(mode engine.Mode, scriptHelp string, cmd *cobra.Command) *cobra.Command {
	f := &runFlags{job: engine.Job{Mode: mode}}
	f.addSingle(cmd)
	cmd.Flags().StringVar(&f.job.ScriptID, "script", "", scriptHelp)
	cmd.Args, cmd.ValidArgsFunction = takes(1, 1), a.completeSites
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if f.job.Site, err = site.Parse(args[0]); err != nil {
			return err
		}
		if !cmd.Flags().Changed("identity") {
			return errors.New("the identity is missing; give the account's address or user name with --identity")
		}
		return f.runOne(cmd.Context(), a)
	}
	return cmd
}
