package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// A subject is what a command's argument names: a site, or a saved flow and its site.
type subject struct {
	key string
	// flow is empty for a site.
	flow string
}

// subjectNamed takes a name that a saved flow has for that flow. A host of the same name can be given as a URL.
func subjectNamed(ctx context.Context, a *app, given string) (subject, store.Store, error) {
	if name, err := playbook.FlowName(given); err == nil {
		if files, err := a.store(); err == nil && flows.Exists(ctx, files, name) {
			book, err := flows.Load(ctx, files, name)
			if err != nil {
				return subject{}, nil, err
			}
			return subject{book.DomainKey, name}, files, nil
		}
	}
	at, files, err := a.siteStore(given)
	return subject{key: at.Key}, files, err
}

// noScriptYet is the error for a flow that has none.
func (s subject) noScriptYet() error {
	return fmt.Errorf("the flow %s has no script yet; `surefoot run %[1]s` learns one", s.flow)
}

// siteOfLog returns the site whose entries a log shows, which is empty for all. A log is kept by site, so a flow stands for its site.
func siteOfLog(ctx context.Context, a *app, args []string) (key string, _ error) {
	if len(args) == 0 {
		return "", nil
	}
	named, _, err := subjectNamed(ctx, a, args[0])
	if named.flow != "" {
		a.err.line("This is all of %s, the site of the flow %s.", named.key, named.flow)
	}
	return named.key, err
}

// refuseFlows is for a command that takes only sites. It keeps a flow's name from being taken for a host.
func refuseFlows(cmd *cobra.Command, a *app, names ...string) error {
	for _, name := range names {
		named, _, _ := subjectNamed(cmd.Context(), a, name)
		if at, _ := site.Parse(name); named.flow != "" && named.key != at.Key {
			return fmt.Errorf("%s is a saved flow, and `%s` takes a site; give a domain such as %s, or a URL. To try the flow: surefoot run %[1]s --dry-run", named.flow, cmd.CommandPath(), named.key)
		}
	}
	return nil
}
