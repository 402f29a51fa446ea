package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A completer offers the arguments of commands to a shell.
type completer struct{ app *app }

// flows offers the saved flows, and files.
func (c completer) flows(cmd *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if files, err := c.app.store(); err == nil {
		names, _ = files.Names(cmd.Context(), storetype.Flows)
	}
	return names, cobra.ShellCompDirectiveDefault
}

// trash offers the sites with deleted scripts, and then those scripts.
func (c completer) trash(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	trash, _ := trashedScripts(cmd.Context(), c.app, args)
	var words []string
	for _, t := range trash {
		switch len(args) {
		case 0:
			words = append(words, plain(t.Site))
		case 1:
			words = append(words, cobra.CompletionWithDesc(plain(script.ShortID(t.Script.ID)), plain(t.Script.Name)))
		}
	}
	slices.Sort(words)
	return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp
}

// scripts offers the sites, and then the ids of that site's scripts.
func (c completer) scripts(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	if len(args) != 1 {
		return c.sites(cmd, args, prefix)
	}
	var ids []string
	if f, err := siteFile(cmd.Context(), c.app, args[0]); err == nil {
		for _, s := range f.scripts() {
			ids = append(ids, cobra.CompletionWithDesc(plain(script.ShortID(s.ID)), plain(s.Name)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}

// sites offers the known sites for the first argument.
func (c completer) sites(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var keys []string
	if files, err := c.app.store(); err == nil && len(args) == 0 {
		keys, _ = files.Domains(cmd.Context())
	}
	return keys, cobra.ShellCompDirectiveNoFileComp
}

// playbooks offers the sites that have a playbook, the saved flows, and files.
func (c completer) playbooks(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	keys, _ := playbookSites(cmd.Context(), c.app)
	names, directive := c.flows(cmd, nil, "")
	return append(keys, names...), directive
}
