package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

// A scriptEdit is a command that changes one script.
type scriptEdit struct {
	use, short string
	// action names it in the audit log, as the server does.
	action string
	// needsID is set where the golden script would be a dangerous or senseless default.
	needsID bool
	// takesText is set if the last argument is text for change.
	takesText bool
	change    health.Edit
}

func scriptEditCommands(a *app) (commands []*cobra.Command) {
	for _, edit := range []scriptEdit{
		{use: "golden SITE ID", action: "set-golden", short: "Make a script the one that resets replay", needsID: true, change: health.MakeGolden},
		{use: "rename SITE [ID] NAME", action: "rename", short: "Give a script another name", takesText: true, change: health.Rename},
		{use: "note SITE [ID] TEXT", action: "set-notes", short: `Set a script's notes; "" clears them`, takesText: true, change: health.Note},
		{use: "clone SITE [ID]", action: "clone", short: "Copy a script, with a new id and no history", change: health.Clone},
		{use: "pin SITE [ID]", action: "set-pinned", short: "Keep a script however often it fails", change: health.Pin},
		{use: "unpin SITE [ID]", action: "set-pinned", short: "Let three failures in a row delete a script again", change: health.Unpin},
		{use: "delete SITE ID", action: "delete", short: "Move a script to the trash", needsID: true, change: deleteScript},
	} {
		least, most := 1, 2
		if edit.needsID {
			least++
		}
		if edit.takesText {
			least, most = least+1, most+1
		}
		commands = append(commands, &cobra.Command{
			Use: edit.use, Short: edit.short, Args: takes(least, most), ValidArgsFunction: completer{a}.scripts,
			RunE: func(cmd *cobra.Command, args []string) error { return editScript(cmd.Context(), a, edit, args) },
		})
	}
	return commands
}

func editScript(ctx context.Context, a *app, edit scriptEdit, args []string) error {
	found, err := siteFile(ctx, a, args[0])
	if err != nil {
		return err
	}
	ids, text := args[1:], ""
	if edit.takesText {
		ids, text = args[1:len(args)-1], strings.TrimSpace(args[len(args)-1])
		if len(ids) == 0 && len(text) >= 4 && found.Script(text) != nil {
			return fmt.Errorf("%q is a script's id, so the text is missing; usage: surefoot script %s", text, edit.use)
		}
	}
	var s *script.Script
	var done string
	err = a.audited(found.store, edit.action).Update(ctx, found.Domain, func(f *script.File) (err error) {
		if s, err = pickScript(f, found.meant(ids)); err == nil {
			s, done, err = edit.change(f, s, text)
		}
		return err
	})
	if err == nil {
		printScriptChange(a, found.Domain, s, done)
	}
	return err
}

func printScriptChange(a *app, key string, s *script.Script, done string) {
	if a.json {
		a.out.json(health.Summarize(key, s))
	} else {
		a.out.text(done)
	}
}

func deleteScript(f *script.File, s *script.Script, text string) (*script.Script, string, error) {
	s, done, err := health.Delete(f, s, text)
	return s, done + fmt.Sprintf("\nTo get it back: surefoot script restore %s %s", f.Domain, script.ShortID(s.ID)), err
}
