package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/demo"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/mail"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

// demoRotation rotates the demo's account into a KeePass database in the data folder, and reports whether the site then takes its password.
func demoRotation(ctx context.Context, s *screen, c *client.Client, demoSite *demo.Site, where site.Site, data string) (report.Result, bool, error) {
	db, err := kdbx.Create(filepath.Join(data, "passwords.kdbx"), kdbx.Key{Password: rand.Text()})
	if err != nil {
		return report.Result{}, false, err
	}
	id, err := db.Ensure("Juniper", where.Entry, demo.Identity, "")
	if err != nil {
		return report.Result{}, false, err
	}
	box := make(demoMailbox, 1)
	demoSite.Show(demo.Redesigned)
	demoSite.DeliverTo(func(message []byte) { box <- message })
	rotator := &rotate.Rotator{Run: c.Run, Mailbox: box}
	result, err := rotator.Rotate(ctx, &rotate.Account{Site: where, Name: demo.Identity, Vault: db, ID: id, OnEvent: func(e report.Event) {
		if e.Kind == report.Reached {
			s.line("   %s %s", s.paint(green, "✓"), e.Text)
		}
	}})
	if err != nil {
		return result, false, err
	}
	entry, err := db.Load(ctx, id)
	if result.Outcome != report.Success {
		s.line("   %s\n", summary(s, result))
		return result, false, err
	}
	s.line("   %s\n", s.paint(green, fmt.Sprintf("✓ password changed in %s, and saved in a KeePass database", duration(result.DurationMs))))
	return result, demoSite.Takes(entry.Password), err
}

// A demoMailbox gets only the one mail of the rotation.
type demoMailbox chan []byte

func (box demoMailbox) Watch(context.Context) (mail.Watcher, error) { return box, nil }

func (box demoMailbox) Next(ctx context.Context) ([]byte, error) {
	select {
	case message := <-box:
		return message, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
