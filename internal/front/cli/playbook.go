package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/site"
)

func playbookCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "playbook",
		Short: "Look after named flows, and the playbooks of resets",
		Long: "Look after flows in plain words. One with a name is a flow for `surefoot run`. Any other is its site's reset,\n" +
			"for when no script works. Yours come before the built-in ones, none of which has been tried on its site.",
		Example: "  surefoot playbook list\n  surefoot playbook show github.com --json > mine.json\n  surefoot playbook put mine.json",
		RunE:    a.group,
	}
	cmd.AddCommand(
		playbookListCommand(a), playbookShowCommand(a), playbookCheckCommand(a),
		playbookPutCommand(a), playbookDeleteCommand(a), playbookCompileCommand(a),
	)
	return cmd
}

// The sources of a playbook.
const (
	fromFile  = "file"
	fromStore = "yours"
	builtIn   = "built-in"
	savedFlow = "flow"
)

// A namedPlaybook is one that a person has named, with the site that it is to serve.
type namedPlaybook struct {
	*playbook.Playbook
	at     site.Site
	source string
}

// playbookNamed returns the playbook in a file, a saved flow, or the one that a reset of the site would follow.
func playbookNamed(ctx context.Context, a *app, name string) (*namedPlaybook, error) {
	info, err := os.Stat(name)
	if err == nil && !info.IsDir() || strings.HasSuffix(strings.ToLower(name), ".json") && !strings.Contains(name, "://") {
		return readPlaybook(name)
	}
	files, err := a.store()
	if err != nil {
		return nil, err
	}
	if namesFlow(ctx, files, name) {
		book, err := flows.Load(ctx, files, name)
		if err != nil {
			return nil, err
		}
		return &namedPlaybook{book, flows.Job(book).Site, savedFlow}, nil
	}
	at, err := site.Parse(name)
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
func playbookSites(ctx context.Context, a *app) ([]string, error) {
	files, err := a.store()
	if err != nil {
		return nil, err
	}
	keys, err := files.Playbooks(ctx, "")
	return slices.Compact(slices.Sorted(slices.Values(append(keys, playbook.BuiltIns()...)))), err
}
