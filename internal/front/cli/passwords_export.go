package cli

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

func passwordsExportCommand(a *app, f *passwordsFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "export FILE.csv",
		Short: "Write the passwords to a new CSV file, for another password manager",
		Long: "Write the passwords to a new CSV file in Chrome's layout, which Bitwarden and KeePassXC import too.\n" +
			"Only you can read the file, but it is not encrypted. Pending passwords go to the entry's note.",
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" {
				return errors.New("the passwords go to a file that only you can read; name one, such as new.csv")
			}
			entries, err := f.entries(cmd.Context(), a)
			if err != nil {
				return err
			}
			rows, pending := [][]string{{"name", "url", "username", "password", "note", "totp"}}, 0
			for _, e := range entries {
				if rows, pending = append(rows, exportedRow(e.item)), pending+min(1, e.Pending); e.item.Unresolved {
					a.err.warn("row %d: %s", e.Row, unresolvedMeans)
				}
			}
			if err := writeSecretCSV(args[0], rows); err != nil {
				return err
			}
			if pending > 0 {
				a.err.warn("%s a pending password, which is in its note", counted(pending, "entry has", "entries have"))
			}
			a.print(map[string]any{"file": args[0], "entries": len(entries), "pending": pending},
				"Wrote %s to %s. Import it without opening it in a spreadsheet, and then delete it: it holds your passwords in the clear.",
				counted(len(entries), "entry", "entries"), args[0])
			return nil
		},
	}
}

// exportedRow leaves user names and passwords exactly as they are. Importers drop unknown columns, and take
// a second row for one account as a conflict, so the note has all that has no column.
func exportedRow(item kdbx.Item) []string {
	var note []string
	url, password := "", item.Password
	for i, pending := range item.Pending {
		note = append(note, fmt.Sprintf("Pending password %d: %s", i+1, pending))
		// Chrome skips a row with no password.
		password = cmp.Or(item.Password, pending)
	}
	for i, other := range item.URLs {
		if i == 0 {
			url = other
		} else {
			note = append(note, "Also for: "+noFormula(other))
		}
	}
	if item.Notes != "" {
		note = append(note, noFormula(item.Notes))
	}
	return []string{noFormula(item.Title), noFormula(url), item.UserName, password, strings.Join(note, "\n"), noFormula(item.TOTP)}
}

// writeSecretCSV takes no existing file, which others may be able to read, or which may be the database.
func writeSecretCSV(name string, rows [][]string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; delete it, or choose another name", name)
	}
	if err == nil {
		if err = cmp.Or(csv.NewWriter(file).WriteAll(rows), file.Sync(), file.Close()); err != nil {
			_ = os.Remove(name) // a part must not be taken for the whole
		}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be written: %w; check its folder, and the room on the disk", name, cause.Err)
	}
	return err
}
