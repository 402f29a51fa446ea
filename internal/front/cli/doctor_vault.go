package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// vaultCheck is the doctor's check of a KeePass database.
type vaultCheck struct {
	keePassFlags
	file string
}

func (c *vaultCheck) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.file, "vault", "", "also check that this KeePass `file` can be opened and saved")
	c.keePassFlags.add(cmd)
}

func (c *vaultCheck) check(ctx context.Context, a *app) (detail string, named bool, err error) {
	if c.file == "" {
		return "", c.keyFile != "", errors.New("--key-file is for a KeePass database; add --vault FILE.kdbx")
	}
	db, err := c.openToWrite(ctx, a, c.file)
	if err != nil {
		return "", true, err
	}
	entries, pending := db.Entries(), 0
	for _, item := range entries {
		pending += min(1, len(item.Pending))
	}
	return fmt.Sprintf("%s (entries: %d, accounts: %d, with a pending password: %d)", c.file, len(entries), len(db.Accounts().Accounts), pending), true, nil
}
