package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/page/site"
)

func (a *app) playbookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "playbook",
		Short: "Look after reset flows in plain words",
		Long: "Look after reset flows in plain words. A reset follows the site's playbook when it has no script that works.\n" +
			"Yours come before the built-in ones, none of which has been tried on its site.",
		Example: "  surefoot playbook list\n  surefoot playbook show github.com --json > mine.json\n  surefoot playbook put mine.json",
		RunE:    a.group,
	}
	cmd.AddCommand(
		a.playbookListCommand(), a.playbookShowCommand(), a.playbookCheckCommand(),
		a.playbookPutCommand(), a.playbookDeleteCommand(), a.playbookCompileCommand(),
	)
	return cmd
}

// The sources of a playbook.
const (
	fromFile  = "file"
	fromStore = "yours"
	builtIn   = "built-in"
)

// A namedPlaybook is one that a person has named, with the site that it is to serve.
type namedPlaybook struct {
	*playbook.Playbook
	at     site.Site
	source string
}

// playbookNamed returns the playbook in a file, or the one that a reset of the site would follow.
func (a *app) playbookNamed(ctx context.Context, name string) (*namedPlaybook, error) {
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() || strings.HasSuffix(strings.ToLower(name), ".json") && !strings.Contains(name, "://") {
		return readPlaybook(name)
	}
	at, files, err := a.siteStore(name)
	if err != nil {
		return nil, err
	}
	book, err := playbook.Find(ctx, files, at.Key)
	if err != nil {
		return nil, err
	} else if book == nil {
		return nil, fmt.Errorf("%s has no playbook; `surefoot scout %[1]s` writes one, and `surefoot playbook list` shows the sites that have", at.Key)
	}
	named := &namedPlaybook{book, at, fromStore}
	keys, err := files.Playbooks(ctx, site.Domain(at.Key))
	if !slices.Contains(keys, at.Key) && !slices.Contains(keys, book.DomainKey) {
		named.source = builtIn
	}
	return named, err
}

func readPlaybook(name string) (*namedPlaybook, error) {
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	book, err := playbook.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &namedPlaybook{book, site.Site{Key: book.DomainKey, Entry: book.EntryURL}, fromFile}, nil
}

// playbookSites returns, in order, the sites that have a playbook of the user's or a built-in one.
func (a *app) playbookSites(ctx context.Context) ([]string, error) {
	files, err := a.store()
	if err != nil {
		return nil, err
	}
	keys, err := files.Playbooks(ctx, "")
	return slices.Compact(slices.Sorted(slices.Values(append(keys, playbook.BuiltIns()...)))), err
}

// completePlaybooks offers those sites, and files.
func (a *app) completePlaybooks(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	keys, _ := a.playbookSites(cmd.Context())
	return keys, cobra.ShellCompDirectiveDefault
}
