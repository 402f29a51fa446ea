package surefoot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/mail"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/spaces"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// A Vault keeps accounts' passwords, each entry under an ID of its own choice.
// Its methods may be called from several goroutines, and a call that is repeated must change nothing more.
type Vault interface {
	Load(ctx context.Context, id string) (Entry, error)
	// AddPending keeps a password beside the entry's own. It must return only once that would survive a crash, as the site gets it next.
	AddPending(ctx context.Context, id, password string) error
	// DropPending forgets a pending password that the site is known not to have.
	DropPending(ctx context.Context, id, password string) error
	// Promote makes a pending password the entry's own. The old one, and any other that is pending, go to the entry's history.
	Promote(ctx context.Context, id, password string) error
}

// An Entry is the secrets of one account.
type Entry struct {
	// Password may be empty.
	Password string
	// Pending are passwords that the site may have taken, and that are not yet proved. The oldest is first.
	Pending []string
	// TOTP is the secret of a second factor, as an otpauth URL or in base32. It may be empty.
	TOTP string
}

// A Mailbox is a person's incoming mail.
type Mailbox interface {
	// Watch returns once each message that arrives later is sure to be seen. Next waits for the next of them, and returns it whole (RFC 5322).
	// It must never return one from before the call of Watch. The watch ends with ctx.
	Watch(ctx context.Context) (next func(context.Context) ([]byte, error), err error)
}

// A Rotation is one account whose password is to be replaced.
type Rotation struct {
	// Request names the site, and as its Identity the name that the account signs in with. KeepOpen has no effect.
	Request
	// Address is where the account's mail goes, if the identity is a user name.
	Address string
	// Vault has the account's entry under ID.
	Vault Vault
	ID    string
	// Via is "sign-in" or "mail". If it is empty, the rotation signs in where it can, and otherwise turns to mail.
	Via string
	// Mailbox is read for the reset mail. MailWait is two minutes if 0.
	Mailbox  Mailbox
	MailWait time.Duration
	// AllowSenders are further domains whose codes count as the site's.
	AllowSenders []string
	// Ask, if set, gets from a person what no Mailbox or Entry gives. The question is "link" (or the password
	// in the site's mail), "code" (in the site's mail) or "second_factor".
	Ask func(ctx context.Context, question string) (string, error)
}

// Rotate replaces an account's password with a generated one. The vault has it as pending before the site sees it,
// and it is promoted only once it has signed in. [Result.Password] says what is known of the password afterwards.
//
// The end of ctx stops a rotation only until it has made a password. After that it goes on to the proof.
func (c *Client) Rotate(ctx context.Context, rotation Rotation) (Result, error) {
	where, err := site.Parse(rotation.Site)
	switch via := report.Via(rotation.Via); {
	case err != nil:
		return Result{}, refusal{err}
	case rotation.Vault == nil:
		return Result{}, errors.New("surefoot: Rotation.Vault is nil; a new password needs a place to be saved")
	case via != "" && via != report.ByMail && via != report.BySignIn:
		return Result{}, fmt.Errorf(`surefoot: Rotation.Via is %.20q; give "sign-in", "mail" or nothing`, via)
	}
	job := jobFor(engine.Job{Flow: reset.Request}, rotation.Request)
	if err := job.Check(); err != nil {
		return Result{}, refusal{err}
	}
	rotator := &rotate.Rotator{Run: c.inner.Run, Job: job, Via: report.Via(rotation.Via), MailWait: rotation.MailWait, Senders: rotation.AllowSenders}
	if rotation.Mailbox != nil {
		rotator.Mailbox = mailbox{rotation.Mailbox}
	}
	account := &rotate.Account{
		Site: where, Name: spaces.Trim(job.Identity), Address: rotation.Address, Vault: vault{rotation.Vault}, ID: rotation.ID, OnEvent: job.OnEvent,
	}
	if rotation.Ask != nil {
		account.Ask = func(ctx context.Context, question rotate.Question) (string, error) {
			return rotation.Ask(ctx, string(question))
		}
	}
	result, err := rotator.Rotate(ctx, account)
	if err != nil {
		return Result{}, refusal{err}
	}
	return resultOf(result), nil
}

type vault struct{ Vault }

func (v vault) Load(ctx context.Context, id string) (secrets.Entry, error) {
	entry, err := v.Vault.Load(ctx, id)
	return secrets.Entry(entry), err
}

type mailbox struct{ Mailbox }

func (m mailbox) Watch(ctx context.Context) (mail.Watcher, error) {
	next, err := m.Mailbox.Watch(ctx)
	return watcher(next), err
}

type watcher func(context.Context) ([]byte, error)

func (next watcher) Next(ctx context.Context) ([]byte, error) { return next(ctx) }
