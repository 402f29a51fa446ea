package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

// passwordsFlags name the database that a passwords command reads.
type passwordsFlags struct {
	keePassFlags
	file string
}

func passwordsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "passwords",
		Short: "List, show or export the passwords in a KeePass database",
		Long: "List, show or export the passwords in a KeePass database, without a KeePass program.\n" +
			"It reads passwords.kdbx in the data folder, or the file that --vault names, and never changes it.",
		Example: "  surefoot passwords list\n  surefoot passwords show example.com\n  surefoot passwords export new.csv",
		RunE:    a.group,
	}
	f := &passwordsFlags{}
	for _, sub := range []*cobra.Command{passwordsListCommand(a, f), passwordsShowCommand(a, f), passwordsExportCommand(a, f)} {
		sub.Flags().StringVar(&f.file, "vault", "", "the KeePass `file` (default is passwords.kdbx in the data folder)")
		f.add(sub)
		cmd.AddCommand(sub)
	}
	return cmd
}

// A savedEntry is an entry with what may be shown of it in a list.
type savedEntry struct {
	item kdbx.Item
	// Row is the same as in a vault's plan.
	Row      int       `json:"row"`
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Site     string    `json:"site"`
	Identity string    `json:"identity"`
	Group    string    `json:"group"`
	Modified time.Time `json:"modified,omitzero"`
	Pending  int       `json:"pending"`
}

// passwordSearch is a KeePass reference that finds an entry by its password, and so holds one.
var passwordSearch = regexp.MustCompile(`(?is)(\{REF:.@P:).*`)

// entries leaves out the recycle bin.
func (f *passwordsFlags) entries(ctx context.Context, a *app) ([]savedEntry, error) {
	path, err := passwordsFile(a, f.file)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); f.file == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no password has been saved in %s yet; name another database with --vault FILE.kdbx", path)
	}
	db, err := f.open(ctx, a, path)
	if err != nil {
		return nil, err
	}
	entries := []savedEntry{}
	for i, item := range db.Entries() {
		if !item.Trashed {
			entries = append(entries, savedEntry{
				item: item, Row: i + 1, ID: item.ID, Site: item.Site(), Group: item.Group, Modified: item.Modified, Pending: len(item.Pending),
				Title: passwordSearch.ReplaceAllString(item.Title, "$1…}"), Identity: passwordSearch.ReplaceAllString(item.UserName, "$1…}"),
			})
		}
	}
	return entries, nil
}

func passwordsListCommand(a *app, f *passwordsFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the entries, without their passwords",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			entries, err := f.entries(cmd.Context(), a)
			if err != nil {
				return err
			}
			var rows [][]cell
			for _, e := range entries {
				pending := cell{text: "-"}
				if e.Pending > 0 {
					pending = cell{fmt.Sprint(e.Pending), yellow}
				}
				rows = append(rows, []cell{{text: fmt.Sprint(e.Row)}, {text: e.Site}, {text: e.Identity}, {text: ago(e.Modified)}, pending, {text: e.Title}})
			}
			a.printList(map[string]any{"entries": entries}, "ROW|SITE|ACCOUNT|CHANGED|PENDING|TITLE", rows, "The database has no entries.")
			return nil
		},
	}
}
