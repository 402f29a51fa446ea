package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

func scriptRestoreCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "restore SITE|FLOW [ID]",
		Short:             "Bring a script back from the trash",
		Long:              "Bring a script back from the trash, with its failures forgiven. With no ID, it is the one deleted last.",
		Args:              takes(1, 2),
		ValidArgsFunction: completer{a}.trash,
		RunE: func(cmd *cobra.Command, args []string) error {
			gone, err := pickTrashed(cmd.Context(), a, args)
			if err != nil {
				return err
			}
			files, err := a.store()
			if err != nil {
				return err
			}
			s, err := a.audited(files, "restore").Restore(cmd.Context(), gone.Site, gone.Script.ID)
			if err == nil {
				printScriptChange(a, gone.Site, s, fmt.Sprintf("Restored %s. %s", s.Title(), goldenHint(gone.Site, s)))
			}
			return err
		},
	}
}

// goldenHint says whether a restored or imported script is the one that resets replay.
func goldenHint(key string, s *script.Script) string {
	switch {
	case s.IsGolden:
		return fmt.Sprintf("It is the golden script of %s.", key)
	case s.Playbook != "":
		return "It belongs to a playbook."
	case s.Stage != "":
		return "It is a part of a rotation."
	}
	return fmt.Sprintf("To have resets use it: surefoot script golden %s %s", key, script.ShortID(s.ID))
}

// trashedScripts returns the deleted scripts of the site or flow that args names first, or of all.
func trashedScripts(ctx context.Context, a *app, args []string) ([]script.Trashed, error) {
	files, err := a.store()
	var named subject
	if err == nil && len(args) > 0 {
		named, _, err = subjectNamed(ctx, a, args[0])
	}
	if err != nil {
		return nil, err
	} else if named.flow == "" {
		return files.Trash(ctx, named.key)
	}
	// A flow's script may be in the file of a domain above its site.
	all, err := files.Trash(ctx, "")
	return slices.DeleteFunc(all, func(t script.Trashed) bool { return t.Script.Flow != named.flow }), err
}

func pickTrashed(ctx context.Context, a *app, args []string) (*script.Trashed, error) {
	trash, err := trashedScripts(ctx, a, args)
	if err != nil {
		return nil, err
	}
	if len(args) > 1 {
		exact := slices.ContainsFunc(trash, func(t script.Trashed) bool { return t.Script.ID == args[1] })
		trash = slices.DeleteFunc(trash, func(t script.Trashed) bool {
			return !strings.HasPrefix(t.Script.ID, args[1]) || exact && t.Script.ID != args[1]
		})
		if slices.ContainsFunc(trash, func(t script.Trashed) bool { return t.Script.ID != trash[0].Script.ID }) {
			return nil, fmt.Errorf("%.40q is the start of several ids; give more of it", args[1])
		}
	}
	if len(trash) == 0 {
		return nil, fmt.Errorf("the trash has no such script of %s; see `surefoot script list --trash`", args[0])
	}
	return &trash[0], nil
}

func listTrash(ctx context.Context, a *app, args []string) error {
	trash, err := trashedScripts(ctx, a, args)
	var rows [][]cell
	for _, t := range trash {
		rows = append(rows, []cell{
			{text: t.Site}, {text: script.ShortID(t.Script.ID)}, {text: ago(t.DeletedAt)},
			{text: fmt.Sprint(t.Script.ConsecutiveFailures)}, {text: t.Script.Name},
		})
	}
	if err == nil {
		a.printList(map[string]any{"scripts": health.SummarizeTrash(trash)}, "SITE|ID|DELETED|STRIKES|NAME", rows, "The trash is empty.")
	}
	return err
}
