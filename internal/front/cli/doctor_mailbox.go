package cli

import (
	"context"
	"fmt"
	"strings"
)

// checkMailbox signs in, and opens each folder that a rotation would watch.
func checkMailbox(ctx context.Context, a *app, f *mailboxFlags) (detail string, configured bool, err error) {
	mailbox, err := f.open(ctx, a)
	if mailbox == nil {
		return "", err != nil, err
	}
	defer mailbox.Close()
	folders := mailbox.Folders()
	watched := strings.Join(folders, ", ")
	if len(folders) == 1 {
		watched += "; no junk folder was found"
	}
	return fmt.Sprintf("%s at %s (watches %s)", mailbox.User(), mailbox.Host(), watched), true, nil
}
