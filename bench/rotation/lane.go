//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/mail/mailtest"
)

// A lane is a site, a mailbox and a data folder, for one rotation after another. It keeps the learned scripts.
type lane struct {
	plan
	via     string
	folder  string
	site    *rotatetest.Site
	mailbox *mailtest.Server
	// tell passes an event to the run that is under way.
	tell atomic.Pointer[func(aim)]
}

func (p plan) newLane(via string) (l *lane, err error) {
	l = &lane{plan: p, via: via}
	if l.folder, err = os.MkdirTemp(p.scratch, ""); err != nil {
		return nil, err
	}
	if l.mailbox, err = mailtest.StartServer(l.folder); err != nil {
		return nil, err
	}
	l.site = (&rotatetest.Site{Deliver: l.mailbox.Deliver, OnPassword: func(_, _ string) string {
		(*l.tell.Load())(atPassword)
		return ""
	}}).Start()
	return l, nil
}

func (l *lane) close() {
	l.site.Close()
	l.mailbox.Close()
}

// An account is a new one at the lane's site, with a vault of its own.
type account struct {
	name, vault string
	entries     int
}

func (l *lane) newAccount(entries int) (account, error) {
	folder, err := os.MkdirTemp(l.folder, "")
	if err != nil {
		return account{}, err
	}
	a := account{"user" + filepath.Base(folder) + "@example.test", filepath.Join(folder, "my.kdbx"), entries}
	return a, writeVault(a.vault, slices.Repeat([]entry{{url: l.site.URL, name: a.name, password: rotatetest.Old}}, entries))
}

// rotate runs the command, and kills it at the moment unless that is zero. It may end before the moment.
func (l *lane) rotate(a account, at moment) (killed bool, _ error) {
	var output bytes.Buffer
	cmd := l.rotateCommand(a.vault, filepath.Join(l.folder, "data"), "--via", l.via, "--mailbox", l.mailbox.URL, "--mailbox-cert", l.mailbox.Certificate)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "SUREFOOT_MAILBOX_PASSWORD="+l.mailbox.Password), &output, &output
	started, seen := make(chan struct{}), atomic.Int32{}
	tell := func(event aim) {
		if event == at.aim && int(seen.Add(1)) == at.nth {
			<-started
			time.AfterFunc(at.delay, func() { _ = cmd.Process.Kill() })
		}
	}
	l.tell.Store(&tell)
	stop, err := watchWrites(filepath.Dir(a.vault), func() { tell(atWrite) })
	if err != nil {
		return false, err
	}
	defer stop()
	refusedBefore := l.site.Counts().RefusedSignIns
	if err := cmd.Start(); err != nil {
		return false, err
	}
	close(started)
	tell(atStart)
	err = cmd.Wait()
	killed = at.aim != "" && !cmd.ProcessState.Exited()
	if refused := l.site.Counts().RefusedSignIns - refusedBefore; refused > 2 {
		return killed, fmt.Errorf("%d sign-ins were refused in one run\n%s", refused, &output)
	} else if err != nil && !killed {
		return false, fmt.Errorf("%w\n%s", err, &output)
	}
	return killed, nil
}

// A state is how far a rotation has come.
type state string

const (
	untouched state = "nothing saved yet"
	saved     state = "pending, and the site has the old password"
	sent      state = "pending, and the site has it"
	promoted  state = "promoted"
)

// state fails unless each of the account's entries holds the site's password, as its own or as a pending one.
func (l *lane) state(a account) (state, error) {
	entries, err := l.readVault(a.vault)
	if err != nil {
		return "", err
	}
	// The site is asked last, so that a request which was on its way at the kill has arrived.
	current := l.site.Password(a.name)
	if len(entries) != a.entries || slices.ContainsFunc(entries, func(e entry) bool { return e.password != current && !slices.Contains(e.pending, current) }) {
		return "", fmt.Errorf("the account is lost: the site has %q, and the vault %q", current, entries)
	}
	switch pending := slices.ContainsFunc(entries, func(e entry) bool { return len(e.pending) > 0 }); {
	case current == rotatetest.Old && pending:
		return saved, nil
	case current == rotatetest.Old:
		return untouched, nil
	case pending:
		return sent, nil
	}
	return promoted, nil
}

// finish runs the command to its end, after which the password must have been changed once and promoted.
func (l *lane) finish(a account) error {
	if _, err := l.rotate(a, moment{}); err != nil {
		return err
	}
	state, err := l.state(a)
	if changes := l.site.Changes(a.name); err == nil && (state != promoted || changes != 1) {
		return fmt.Errorf("after a whole run there were %d changes, and the state is: %s", changes, state)
	}
	return err
}
