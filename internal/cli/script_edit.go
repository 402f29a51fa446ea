package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/script"
)

// The most characters that a person may give as a name and as a note.
const (
	longestName = 200
	longestNote = 4000
)

// A scriptEdit is a command that changes one script.
type scriptEdit struct {
	use, short string
	// needsID is set where the golden script would be a dangerous or senseless default.
	needsID bool
	// takesText is set if the last argument is text for change.
	takesText bool
	// change returns the script that it is about, and what it did in words.
	change func(f *script.File, s *script.Script, text string) (*script.Script, string, error)
}

func (a *app) scriptEditCommands() (commands []*cobra.Command) {
	for _, edit := range []scriptEdit{
		{use: "golden SITE ID", short: "Make a script the one that resets replay", needsID: true, change: makeGolden},
		{use: "rename SITE [ID] NAME", short: "Give a script another name", takesText: true, change: renameScript},
		{use: "note SITE [ID] TEXT", short: `Set a script's notes; "" clears them`, takesText: true, change: noteScript},
		{use: "clone SITE [ID]", short: "Copy a script, with a new id and no history", change: cloneScript},
		{use: "pin SITE [ID]", short: "Keep a script however often it fails", change: pinScript},
		{use: "unpin SITE [ID]", short: "Let three failures in a row delete a script again", change: unpinScript},
		{use: "delete SITE ID", short: "Move a script to the trash", needsID: true, change: deleteScript},
	} {
		least, most := 1, 2
		if edit.needsID {
			least++
		}
		if edit.takesText {
			least, most = least+1, most+1
		}
		commands = append(commands, &cobra.Command{
			Use: edit.use, Short: edit.short, Args: takes(least, most), ValidArgsFunction: a.completeScripts,
			RunE: func(cmd *cobra.Command, args []string) error { return a.editScript(cmd.Context(), edit, args) },
		})
	}
	return commands
}

func (a *app) editScript(ctx context.Context, edit scriptEdit, args []string) error {
	files, found, err := a.siteFile(ctx, args[0])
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
	err = files.Update(ctx, found.Domain, func(f *script.File) (err error) {
		if s, err = pickScript(f, ids); err == nil {
			s, done, err = edit.change(f, s, text)
		}
		return err
	})
	if err == nil {
		a.printScriptChange(found.Domain, s, done)
	}
	return err
}

func (a *app) printScriptChange(key string, s *script.Script, done string) {
	if a.json {
		a.out.json(summarize(key, s))
	} else {
		a.out.text(done)
	}
}

func makeGolden(f *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	if err := s.Runnable(); err != nil {
		return nil, "", fmt.Errorf("a script that cannot run cannot be golden: %w", err)
	}
	if !f.SetGolden(s.ID) {
		return nil, "", fmt.Errorf("%s belongs to a playbook, so no reset can replay it", scriptTitle(s))
	}
	return s, fmt.Sprintf("%s is now the golden script of %s.", scriptTitle(s), f.Domain), nil
}

func renameScript(_ *script.File, s *script.Script, name string) (*script.Script, string, error) {
	if err := checkName(name); err != nil {
		return nil, "", err
	}
	done := fmt.Sprintf("Renamed %s to %q.", scriptTitle(s), name)
	s.Name = name
	return s, done, nil
}

func checkName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > longestName {
		return fmt.Errorf("a name has 1 to %d characters", longestName)
	}
	return nil
}

func checkNote(text string) error {
	if utf8.RuneCountInString(text) > longestNote {
		return fmt.Errorf("a note has %d characters at most", longestNote)
	}
	return nil
}

func noteScript(_ *script.File, s *script.Script, text string) (*script.Script, string, error) {
	if s.Notes = text; text == "" {
		return s, fmt.Sprintf("Cleared the notes of %s.", scriptTitle(s)), nil
	}
	return s, fmt.Sprintf("Set the notes of %s.", scriptTitle(s)), checkNote(text)
}

func cloneScript(f *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	if s.Playbook != "" {
		return nil, "", errors.New("a playbook has one script, so a copy would never run; copy the playbook instead")
	}
	clone := f.Clone(s.ID, time.Now())
	return clone, fmt.Sprintf("Copied %s to %s.", scriptTitle(s), scriptTitle(clone)), nil
}

func pinScript(_ *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	s.Pinned = true
	return s, fmt.Sprintf("Pinned %s. No failure will delete it.", scriptTitle(s)), nil
}

func unpinScript(_ *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	s.Pinned = false
	return s, fmt.Sprintf("Unpinned %s.", scriptTitle(s)), nil
}

func deleteScript(f *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	done := fmt.Sprintf("Moved %s to the trash.", scriptTitle(s))
	if f.Delete(s.ID); s.IsGolden && f.Golden() != nil {
		done += fmt.Sprintf(" %s is now golden.", scriptTitle(f.Golden()))
	}
	return s, done + fmt.Sprintf("\nTo get it back: surefoot script restore %s %s", f.Domain, shortID(s.ID)), nil
}
