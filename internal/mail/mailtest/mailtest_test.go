package mailtest_test

import (
	"context"
	"errors"
	"testing"

	"github.com/surefoot/surefoot/internal/mail"
	"github.com/surefoot/surefoot/internal/mail/imap"
	"github.com/surefoot/surefoot/internal/mail/mailtest"
)

func TestMailbox(t *testing.T) {
	var mailbox mailtest.Mailbox
	keepsTheContract(t, &mailbox, mailbox.Deliver)
}

func TestServer(t *testing.T) {
	server, err := mailtest.StartServer(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	mailbox, err := imap.Open(t.Context(), imap.Config{Address: server.URL, Password: server.Password, Certificate: server.Certificate})
	if err != nil {
		t.Fatal(err)
	}
	defer mailbox.Close()
	keepsTheContract(t, mailbox, server.DeliverJunk)
}

func keepsTheContract(t *testing.T, mailbox mail.Mailbox, deliver func([]byte)) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	watch := func() mail.Watcher {
		w, err := mailbox.Watch(ctx)
		if err != nil {
			t.Fatal(err)
		}
		return w
	}
	expect := func(w mail.Watcher, want string) {
		if got, err := w.Next(t.Context()); string(got) != want {
			t.Fatalf("got %.40q, %v; want %q", got, err, want)
		}
	}
	const old, one, two = "Subject: old\r\n\r\n", "Subject: one\r\n\r\n", "Subject: two\r\n\r\n"
	deliver([]byte(old))
	first := watch()
	deliver(append([]byte("Subject: large\r\n\r\n"), make([]byte, mail.MaxSize)...))
	deliver([]byte(one))
	second := watch()
	deliver([]byte(two))
	expect(first, one)
	expect(first, two)
	expect(second, two)
	cancel()
	if _, err := first.Next(t.Context()); !errors.Is(err, context.Canceled) {
		t.Errorf("after the watch has ended: %v", err)
	}
}
