package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/mail/imap"
)

// mailboxFlags name the user's mailbox, and the way to sign in to it.
type mailboxFlags struct {
	address, tokenCommand, certificate string
}

func (f *mailboxFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.address, "mailbox", "", "your mail `address`, or imaps://USER@HOST[:PORT] (SUREFOOT_MAILBOX; its password is SUREFOOT_MAILBOX_PASSWORD)")
	flags.StringVar(&f.tokenCommand, "mailbox-token-command", "", "a shell `command` that prints an OAuth token for the mailbox")
	flags.StringVar(&f.certificate, "mailbox-cert", "", "a PEM `file` with the one certificate to trust for the mailbox")
}

// open signs in, and returns nil if no mailbox is named. It may ask for the password, so it must come before app.listen's first question.
func (f *mailboxFlags) open(ctx context.Context, a *app) (*imap.Mailbox, error) {
	config := imap.Config{
		Address:     strings.TrimSpace(cmp.Or(f.address, os.Getenv("SUREFOOT_MAILBOX"))),
		Password:    os.Getenv("SUREFOOT_MAILBOX_PASSWORD"),
		Certificate: f.certificate,
	}
	if config.Address == "" {
		if f.tokenCommand != "" || f.certificate != "" {
			return nil, errors.New("no mailbox is named; give --mailbox imaps://USER@HOST, or set SUREFOOT_MAILBOX")
		}
		return nil, nil
	}
	if f.tokenCommand != "" {
		config.Token = f.token
	}
	mailbox, err := imap.Open(ctx, config)
	if errors.Is(err, imap.ErrNoPassword) && a.typed() {
		if config.Password, err = a.askSecret(ctx, "Password for the mailbox "+plain(config.Address)+":"); err == nil {
			mailbox, err = imap.Open(ctx, config)
		}
	}
	return mailbox, mailboxError(err)
}

// mailboxHints name the flag or variable for the next step that an error gives.
var mailboxHints = map[error]string{
	imap.ErrPasswordInAddress: ", in SUREFOOT_MAILBOX_PASSWORD",
	imap.ErrNoPassword:        "; set SUREFOOT_MAILBOX_PASSWORD, or give --mailbox-token-command",
	imap.ErrNeedsOAuth:        " from --mailbox-token-command",
	imap.ErrNoOAuth:           ", without --mailbox-token-command",
	imap.ErrUntrusted:         " with --mailbox-cert FILE",
}

func mailboxError(err error) error {
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	for cause, hint := range mailboxHints {
		if errors.Is(err, cause) {
			return fmt.Errorf("%w%s", err, hint)
		}
	}
	return err
}

// token runs the command in the shell, as mail clients do.
func (f *mailboxFlags) token(ctx context.Context) (string, error) {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", f.tokenCommand)
	if runtime.GOOS == "windows" {
		cmd = exec.CommandContext(ctx, "cmd", "/C", f.tokenCommand)
	}
	// The command may start an agent that keeps its output open.
	cmd.WaitDelay = time.Second
	output, err := cmd.Output()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return strings.TrimSpace(string(output)), nil
	}
	if ctx.Err() != nil {
		return "", errors.New("--mailbox-token-command did not finish in time; run it by itself to see why")
	}
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		complaint := strings.TrimSpace(string(failed.Stderr))
		err = fmt.Errorf("%w: %.200s", err, plain(complaint[strings.LastIndex(complaint, "\n")+1:]))
	}
	return "", fmt.Errorf("--mailbox-token-command failed (%w); run it by itself to see why", err)
}
