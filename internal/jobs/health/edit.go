package health

import (
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// The most characters that a person may give as a name and as a note.
const (
	longestName = 200
	longestNote = 4000
)

// An Edit changes one script of a file, inside the store's Update. It returns
// the script that it is about, and what it did in words.
type Edit func(f *script.File, s *script.Script, text string) (*script.Script, string, error)

// MakeGolden makes the script the one that resets replay.
func MakeGolden(f *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	if err := s.Runnable(); err != nil {
		return nil, "", fmt.Errorf("a script that cannot run cannot be golden: %w", err)
	}
	if !f.SetGolden(s.ID) {
		return nil, "", fmt.Errorf("%s belongs to a playbook, so no reset can replay it", s.Title())
	}
	return s, fmt.Sprintf("%s is now the golden script of %s.", s.Title(), f.Domain), nil
}

// Rename gives the script another name.
func Rename(_ *script.File, s *script.Script, name string) (*script.Script, string, error) {
	if err := CheckName(name); err != nil {
		return nil, "", err
	}
	done := fmt.Sprintf("Renamed %s to %q.", s.Title(), name)
	s.Name = name
	return s, done, nil
}

// CheckName refuses what cannot name a script.
func CheckName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > longestName || !utf8.ValidString(name) {
		return fmt.Errorf("a name is text of 1 to %d characters", longestName)
	}
	return nil
}

func checkNote(text string) error {
	if utf8.RuneCountInString(text) > longestNote {
		return fmt.Errorf("a note has %d characters at most", longestNote)
	}
	return nil
}

// Note sets the script's notes.
func Note(_ *script.File, s *script.Script, text string) (*script.Script, string, error) {
	if s.Notes = text; text == "" {
		return s, fmt.Sprintf("Cleared the notes of %s.", s.Title()), nil
	}
	return s, fmt.Sprintf("Set the notes of %s.", s.Title()), checkNote(text)
}

// Clone adds a copy of the script, and returns that.
func Clone(f *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	if s.Playbook != "" {
		return nil, "", errors.New("a playbook has one script, so a copy would never run; copy the playbook instead")
	} else if s.Stage != "" {
		return nil, "", errors.New("a rotation has one script for each of its parts, so a copy would never run")
	}
	clone := f.Clone(s.ID, time.Now())
	return clone, fmt.Sprintf("Copied %s to %s.", s.Title(), clone.Title()), nil
}

// Pin keeps the script however often it fails.
func Pin(_ *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	s.Pinned = true
	return s, fmt.Sprintf("Pinned %s. No failure will delete it.", s.Title()), nil
}

// Unpin lets failures delete the script again.
func Unpin(_ *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	s.Pinned = false
	return s, fmt.Sprintf("Unpinned %s.", s.Title()), nil
}

// Delete moves the script to the trash.
func Delete(f *script.File, s *script.Script, _ string) (*script.Script, string, error) {
	done := fmt.Sprintf("Moved %s to the trash.", s.Title())
	if f.Delete(s.ID); s.IsGolden && f.GoldenOf(s.Tenant) != nil {
		done += fmt.Sprintf(" %s is now golden.", f.GoldenOf(s.Tenant).Title())
	}
	return s, done, nil
}
