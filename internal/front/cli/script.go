package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store"
)

func scriptCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "script",
		Short: "Look after what surefoot has learned",
		Long: "Look after what surefoot has learned. A site has many scripts, and a reset replays the golden one.\n" +
			"ID is a script's id or the start of it. Where it may be left out, the golden script is meant.\n" +
			"In the place of SITE, the name of a saved flow means that flow's script.",
		Example: "  surefoot script list\n  surefoot script show example.com\n  surefoot script golden example.com 4f7a",
		RunE:    a.group,
	}
	cmd.AddCommand(scriptListCommand(a), scriptShowCommand(a), scriptRestoreCommand(a), scriptImportCommand(a), scriptExportCommand(a))
	cmd.AddCommand(scriptEditCommands(a)...)
	return cmd
}

// A namedFile is the file with scripts that a run of the named site or flow would use.
type namedFile struct {
	*script.File
	store store.Store
	// ofFlow is the script of the flow that was named, or nil for a site.
	ofFlow *script.Script
}

func siteFile(ctx context.Context, a *app, name string) (namedFile, error) {
	named, files, err := subjectNamed(ctx, a, name)
	if err != nil {
		return namedFile{}, err
	}
	f, err := files.Lookup(ctx, named.key)
	switch {
	case err != nil:
	case named.flow != "" && f.ForFlow(named.flow) == nil:
		err = named.noScriptYet()
	case f == nil || len(f.Scripts) == 0:
		err = fmt.Errorf("%s has no script; `surefoot script list` shows the sites that have, and with --trash what was deleted", named.key)
	}
	return namedFile{f, files, f.ForFlow(named.flow)}, err
}

// meant returns the ids that were given, or else that of the flow's script.
func (f namedFile) meant(ids []string) []string {
	if len(ids) == 0 && f.ofFlow != nil {
		return []string{f.ofFlow.ID}
	}
	return ids
}

// scripts returns the flow's script, or all of the site's.
func (f namedFile) scripts() []*script.Script {
	if f.ofFlow != nil {
		return []*script.Script{f.ofFlow}
	}
	return f.Scripts
}

// reportDamage prints the files that a listing could not read, and fails the command if there are any.
func reportDamage(a *app, damaged []string) error {
	for _, fault := range damaged {
		a.err.line("surefoot: %s", fault)
	}
	if len(damaged) > 0 {
		return exitStatus(1)
	}
	return nil
}

// pickScript returns the script that ids names. With no id, it is the golden
// one, or the only one.
func pickScript(f *script.File, ids []string) (*script.Script, error) {
	see := fmt.Sprintf("see `surefoot script list %s`", f.Domain)
	if len(ids) == 0 {
		switch {
		case f.Golden() != nil:
			return f.Golden(), nil
		case len(f.Scripts) == 1:
			return f.Scripts[0], nil
		}
		return nil, fmt.Errorf("%s has no golden script, so give an id; %s", f.Domain, see)
	}
	switch matches := f.Matching(ids[0]); len(matches) {
	case 0:
		return nil, fmt.Errorf("%s has no script %.40q; %s", f.Domain, ids[0], see)
	case 1:
		return matches[0], nil
	default:
		var all []string
		for _, s := range matches {
			all = append(all, s.ID)
		}
		return nil, fmt.Errorf("%.40q could be %s; give more of the id", ids[0], strings.Join(all, " or "))
	}
}
