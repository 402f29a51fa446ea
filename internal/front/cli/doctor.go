package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A finding is the result of one of the doctor's checks.
type finding struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func doctorCommand(a *app) *cobra.Command {
	var f browserFlags
	var m modelFlag
	var mailbox mailboxFlags
	var v vaultCheck
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the browser, the data folder, the database, the mailbox, the vault and the model",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var findings []finding
			healthy := true
			note := func(name, detail string, err error) {
				if err != nil {
					detail, healthy = withFlags.Apply(err.Error()), false
				}
				findings = append(findings, finding{name, err == nil, detail})
			}
			detail, err := checkBrowser(cmd.Context(), f.options())
			note("browser", detail, err)
			detail, err = checkData(cmd.Context(), a)
			note("data", detail, err)
			if detail, configured, err := a.checkDatabase(cmd.Context()); configured {
				note("database", detail, err)
			}
			if detail, configured, err := checkMailbox(cmd.Context(), a, &mailbox); configured {
				note("mailbox", detail, err)
			}
			if detail, named, err := v.check(cmd.Context(), a); named {
				note("vault", detail, err)
			}
			detail, err = m.check(cmd.Context())
			note("model", detail, err)
			printFindings(a, findings, healthy)
			if !healthy {
				return exitStatus(1)
			}
			return nil
		},
	}
	f.add(cmd)
	m.add(cmd)
	mailbox.add(cmd)
	v.add(cmd)
	return cmd
}

func printFindings(a *app, findings []finding, healthy bool) {
	if a.json {
		a.out.json(map[string]any{"ok": healthy, "checks": findings})
		return
	}
	for _, found := range findings {
		sign := a.out.paint(green, "✓")
		if !found.OK {
			sign = a.out.paint(red, "✗")
		}
		a.out.line("%s %-8s %s", sign, found.Name, found.Detail)
	}
}

// checkBrowser has the browser draw a page, and the probe read it.
func checkBrowser(ctx context.Context, options browser.Options) (string, error) {
	b, err := browser.Open(ctx, options)
	if err != nil {
		// The usual advice is to run this command.
		return "", errors.New(strings.Replace(err.Error(), advice.CheckBrowser, "install it again, or name another with --browser", 1))
	}
	defer b.Close()
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	where := cmp.Or(b.Program(), "remote")
	version, err := b.Version(ctx)
	if err == nil {
		err = readsAPage(ctx, b)
	}
	if err != nil {
		return "", fmt.Errorf("the browser (%s) starts, but cannot show a page: %w; name another with --browser", where, err)
	}
	detail := fmt.Sprintf("%s (%s)", version, where)
	if b.Program() != "" && !browser.Sandboxed() {
		detail += ", without its sandbox, which Chromium does not offer to root"
	}
	if note := b.Fallback(); note != "" {
		detail += "; " + withFlags.Apply(note)
	}
	return detail, nil
}

func readsAPage(ctx context.Context, b *browser.Browser) error {
	conn, err := b.NewContext(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	t, err := tab.Open(ctx, conn, tab.Options{})
	if err == nil {
		err = t.Go(ctx, "data:text/html,"+url.PathEscape("<button>Well</button>"))
	}
	for err == nil || errors.Is(err, tab.ErrUnready) {
		var page *snapshot.Snapshot
		if page, err = t.Look(ctx, snapshot.Selectors{}); err == nil && len(page.Elements) == 1 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return err
}

// checkData writes to the folder, and reads every file that a run would.
func checkData(ctx context.Context, a *app) (string, error) {
	files, err := a.files()
	if err != nil {
		return "", err
	}
	if err := files.Writable(ctx); err != nil {
		return "", err
	}
	keys, err := files.Domains(ctx)
	faults := []error{err}
	for _, key := range keys {
		_, err := files.Get(ctx, key)
		faults = append(faults, err)
	}
	books, err := files.Playbooks(ctx, "")
	faults = append(faults, err)
	for _, key := range books {
		_, err := files.Playbook(ctx, key)
		faults = append(faults, err)
	}
	_, err = files.Annotations(ctx)
	return fmt.Sprintf("%s (sites: %d)", files.Dir(), len(keys)), errors.Join(append(faults, err)...)
}
