package cli

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/page/site"
)

const (
	pendingMeans    = "A pending password was offered to the site, and is not proved. If the password is refused, try the last pending one first."
	unresolvedMeans = "its password is a reference that finds no single entry; look at it in a KeePass program"
)

func passwordsShowCommand(a *app, f *passwordsFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "show {SITE | TITLE | ROW} [ACCOUNT]",
		Short: "Print one entry's password, and its pending ones",
		Args:  takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			entries, err := f.entries(cmd.Context(), a)
			if err != nil {
				return err
			}
			e, err := pickEntry(entries, args[0], args[1:])
			if err == nil {
				showEntry(a, e)
			}
			return err
		},
	}
}

func pickEntry(entries []savedEntry, name string, identity []string) (savedEntry, error) {
	at, _ := site.Parse(name) // a title need not be a site
	var fitting []savedEntry
	var choices []string
	for _, e := range entries {
		switch {
		case len(identity) > 0 && !strings.EqualFold(identity[0], e.Identity):
		case name == strconv.Itoa(e.Row):
			return e, nil
		case at.Key != "" && at.Key == e.Site, strings.EqualFold(name, e.Title), strings.EqualFold(name, e.ID):
			fitting, choices = append(fitting, e), append(choices, fmt.Sprintf("row %d (%.60q)", e.Row, e.Identity))
		}
	}
	switch len(fitting) {
	case 0:
		return savedEntry{}, fmt.Errorf("no entry fits %.60q; see `surefoot passwords list`", strings.Join(append([]string{name}, identity...), " "))
	case 1:
		return fitting[0], nil
	}
	return savedEntry{}, fmt.Errorf("%.60q could be %s; give the row's number", name, strings.Join(choices, " or "))
}

func showEntry(a *app, e savedEntry) {
	if e.item.Unresolved {
		a.err.warn(unresolvedMeans)
	}
	if a.json {
		a.out.json(struct {
			savedEntry
			Password         string   `json:"password"`
			PendingPasswords []string `json:"pendingPasswords"`
		}{e, e.item.Password, append([]string{}, e.item.Pending...)})
		return
	}
	a.out.line("%s", a.out.paint(bold, e.Title))
	a.out.field("site", e.Site)
	a.out.field("account", plain(e.Identity))
	showPassword(a, "password", e.item.Password)
	for i, password := range e.item.Pending {
		showPassword(a, fmt.Sprint("pending ", i+1), password)
	}
	if e.Pending > 0 {
		a.out.line("")
		a.out.printIndented("", 0, cell{pendingMeans, yellow})
	}
}

// showPassword quotes a password that could not be copied from the screen as it is.
func showPassword(a *app, label, password string) {
	if password != strings.TrimSpace(password) || !utf8.ValidString(password) || strings.ContainsFunc(password, func(r rune) bool { return !unicode.IsPrint(r) }) {
		password = strconv.Quote(password) + "  (in quotes, with escapes)"
	}
	a.out.field(label, password)
}
