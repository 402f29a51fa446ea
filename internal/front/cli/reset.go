package cli

import (
	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
)

func resetCommand(a *app) *cobra.Command {
	return siteCommand(a, reset.Request, "the script to replay, by its `id` or the start of it", &cobra.Command{
		Use:   "reset {SITE --identity ID | --vault FILE}",
		Short: "Ask a site for a password reset, or every site in a vault",
		Long: "Ask a site for a password reset. SITE is a domain or the URL of any of its pages.\n" +
			"The site's script is replayed. Where there is none, or it no longer fits, the flow is learned.\n\n" +
			"With --vault, do so for each account in a KeePass database or a password manager's export. It shows the plan and asks first.\n" +
			"If it is interrupted, run it again: it goes on, and sends nothing twice.",
		Example: "  surefoot reset example.com --identity me@example.com\n  surefoot reset example.com --identity - --dry-run\n" +
			"  surefoot reset --vault export.csv --email me@example.com",
	})
}

func buildCommand(a *app) *cobra.Command {
	return siteCommand(a, reset.Build, "the script to replace, by its `id` or the start of it", &cobra.Command{
		Use:   "build SITE --identity ID",
		Short: "Ask for a reset, and learn the flow afresh as the golden script",
	})
}

func replayCommand(a *app) *cobra.Command {
	return siteCommand(a, reset.Replay, "the script to replay, by its `id` or the start of it", &cobra.Command{
		Use:   "replay SITE --identity ID",
		Short: "Ask for a reset by the stored script alone",
	})
}

// siteCommand makes a command that runs one mode at one site.
func siteCommand(a *app, mode reset.Mode, scriptHelp string, cmd *cobra.Command) *cobra.Command {
	f := &runFlags{job: engine.Job{Flow: mode}}
	f.addSingle(cmd)
	cmd.Flags().StringVar(&f.job.ScriptID, "script", "", scriptHelp)
	cmd.Args, cmd.ValidArgsFunction = takes(1, 1), completer{a}.sites
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.account(cmd, a, args[0]); err != nil {
			return err
		}
		return f.runOne(cmd.Context(), a)
	}
	if mode == reset.Request {
		addVault(cmd, a, f)
	}
	return cmd
}
