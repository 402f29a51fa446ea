package imap

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"

	"github.com/surefoot/surefoot/internal/mail"
)

func TestAWatcherGetsOnlyLaterMail(t *testing.T) {
	for name, hidden := range map[string]string{"a full server": `^$`, "no IDLE": ` IDLE`, "no UIDNEXT": `\[UIDNEXT \d+\] `, "no announcements": `^\* \d+ EXISTS\r\n$`} {
		t.Run(name, func(t *testing.T) {
			s := newServer(t)
			s.hidden = regexp.MustCompile(hidden)
			s.deliver(inbox, "before-open")
			m := s.start().open()
			s.deliver(inbox, "before-watch")
			s.deliver("Junk", "junk-before-watch")
			first := s.watch(m)
			s.deliver(inbox, "one")
			second := s.watch(m)
			s.deliver("Junk", "two")
			s.expect(first, "one", "two")
			s.expect(second, "two")
			s.expectNoMore(m, first)
			if received, _ := s.traffic(); name == "no IDLE" && strings.Contains(received, "IDLE") {
				t.Error("IDLE was sent")
			}
		})
	}
}

func TestIdleBringsMailWithoutPolling(t *testing.T) {
	s := newServer(t)
	s.timing.poll = time.Hour
	w := s.watch(s.start().open())
	s.deliver(inbox, "one")
	s.expect(w, "one")
}

func TestWatchersShareOneConnection(t *testing.T) {
	s := newServer(t).start()
	m := s.open()
	s.watch(m) // one that never reads
	ctx, finish := context.WithCancel(s.context())
	finished, err := m.Watch(ctx)
	s.must(err)
	finish()

	watchers := make([]mail.Watcher, 30)
	errs := make([]error, len(watchers))
	var group sync.WaitGroup
	for i := range watchers {
		group.Go(func() { watchers[i], errs[i] = m.Watch(t.Context()) })
	}
	group.Wait()
	s.must(errors.Join(errs...))
	s.deliver(inbox, "changed", "one", "two")
	for _, w := range watchers {
		got, err := w.Next(s.context())
		if err != nil || !bytes.Equal(got, message("changed")) {
			t.Fatalf("got %q, %v", got, err)
		}
		clear(got)
		s.expect(w, "one", "two")
	}
	if _, err := finished.Next(s.context()); !errors.Is(err, context.Canceled) {
		t.Errorf("a finished watcher got %v", err)
	}
	if n := s.connections.Load(); n != 1 {
		t.Errorf("%d connections", n)
	}
}

func TestTheMailboxIsOnlyRead(t *testing.T) {
	s := newServer(t).start()
	s.deliver(inbox, "old")
	m := s.open()
	w := s.watch(m)
	for _, folder := range []string{inbox, "Junk"} {
		s.deliver(folder, folder)
		s.expect(w, folder)
	}
	s.must(m.Close())

	// SELECT would take \Recent from the messages, and CLOSE would remove deleted ones.
	harmless := regexp.MustCompile(`^(DONE|T\d+ (CAPABILITY|AUTHENTICATE|LIST|EXAMINE|STATUS|IDLE|NOOP|UID SEARCH|(UID )?FETCH)\b)`)
	marksSeen := regexp.MustCompile(`BODY\[|BINARY\[|RFC822[^.]|RFC822\.TEXT`)
	received, _ := s.traffic()
	for line := range strings.Lines(received) {
		if !harmless.MatchString(line) || marksSeen.MatchString(line) {
			t.Errorf("sent %q", line)
		}
	}
	for folder, want := range map[string]uint32{inbox: 2, "Junk": 1} {
		status, err := s.user.Status(folder, &imap.StatusOptions{NumUnseen: true})
		if s.must(err); *status.NumUnseen != want {
			t.Errorf("%s has %d unread messages", folder, *status.NumUnseen)
		}
	}
}

func TestTheCostDoesNotGrowWithTheMailbox(t *testing.T) {
	s := newServer(t)
	s.timing.poll = time.Hour
	old, received := message("old"), time.Now()
	for range 100_000 {
		s.put(inbox, old, received)
	}
	w := s.watch(s.start().open())
	s.deliver(inbox, "new")
	s.expect(w, "new")

	commands, sent := s.traffic()
	got := regexp.MustCompile(`(UID )?(FETCH|SEARCH) (UID )?\S+`).FindAllString(commands, -1)
	if want := []string{"FETCH 99951:100000", "UID SEARCH UID 100001", "UID FETCH 100001", "UID FETCH 100001"}; !slices.Equal(got, want) {
		t.Errorf("sent %q", got)
	}
	if sent > 20_000 {
		t.Errorf("the server sent %d bytes", sent)
	}
}

func TestALargeMessageIsNotFetched(t *testing.T) {
	s := newServer(t).start()
	w := s.watch(s.open())
	padded := func(name string, size int) []byte {
		return append(message(name), bytes.Repeat([]byte("x"), size-len(message(name)))...)
	}
	s.put(inbox, padded("large", mail.MaxSize+1), time.Now())
	s.deliver(inbox, "small")
	s.expect(w, "small")
	if _, sent := s.traffic(); sent > mail.MaxSize {
		t.Errorf("the server sent %d bytes", sent)
	}
	s.put(inbox, padded("largest", mail.MaxSize), time.Now())
	if got, err := w.Next(s.context()); len(got) != mail.MaxSize {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestAFloodEndsOnlyAWatcherThatDoesNotRead(t *testing.T) {
	for _, flood := range []struct{ size, kept int }{{1, maxUnread}, {mail.MaxSize, maxUnreadBytes / mail.MaxSize}} {
		ws := newWatchers()
		add := func() mail.Watcher {
			go func() { <-ws.added; ws.start(ws.waiting()) }()
			w, _ := ws.add(t.Context())
			return w
		}
		slow, quick := add(), add()
		for range flood.kept + 2 {
			ws.deliver(make([]byte, flood.size))
			if _, err := quick.Next(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		for i := range flood.kept + 1 {
			if _, err := slow.Next(t.Context()); errors.Is(err, ErrFlood) != (i == flood.kept) {
				t.Fatalf("message %d of %d bytes: %v", i, flood.size, err)
			}
		}
	}
}

func TestALostConnectionLosesAndRepeatsNothing(t *testing.T) {
	s := newServer(t)
	var texts atomic.Int32
	s.beforeText = func() error {
		if texts.Add(1)%100 == 0 {
			s.drop()
		}
		return nil
	}
	m := s.start().open()
	w := s.watch(m)
	many := names("mail", batchSize+10)
	s.offline(func() { s.deliver(inbox, many...) })
	s.expect(w, many...)
	s.expectNoMore(m, w)
}

func TestASilentConnectionIsReplaced(t *testing.T) {
	s := newServer(t).start()
	m := s.open()
	// Open does not retry, so the short limit is set after it.
	m.timing.answer, m.conn.timeout = 300*time.Millisecond, 300*time.Millisecond
	w := s.watch(m)
	s.silence()
	s.deliver(inbox, "one")
	s.expect(w, "one")
}

func TestAnOutageEndsTheWatchersButNotTheMailbox(t *testing.T) {
	s := newServer(t).start()
	s.timing.outage = 20 * time.Millisecond
	m := s.open()
	w := s.watch(m)
	s.offline(func() {
		if _, err := w.Next(s.context()); !errors.Is(err, ErrUnreachable) {
			t.Errorf("Next: %v", err)
		}
		if _, err := m.Watch(s.context()); !errors.Is(err, ErrUnreachable) {
			t.Errorf("Watch: %v", err)
		}
		s.deliver(inbox, "during")
	})
	s.expectNoMore(m, s.watch(m))
}

func TestCloseEndsAWaitOnASilentServer(t *testing.T) {
	s := newServer(t).start()
	s.timing.answer = time.Hour
	m := s.open()
	w := s.watch(m)
	s.silence()
	s.must(m.Close())
	_, nextErr := w.Next(s.context())
	if _, watchErr := m.Watch(s.context()); !errors.Is(nextErr, ErrClosed) || !errors.Is(watchErr, ErrClosed) {
		t.Errorf("Next: %v; Watch: %v", nextErr, watchErr)
	}
}

func TestRenumberingHandsOverOnlyTheNewMail(t *testing.T) {
	for _, keepsTimes := range []bool{true, false} {
		t.Run(fmt.Sprint("keeps times: ", keepsTimes), func(t *testing.T) {
			s := newServer(t).start()
			old, received := names("old", 2*recentCount), time.Now().Add(-time.Minute)
			fill := func() {
				for _, name := range old {
					s.put(inbox, message(name), received)
				}
			}
			fill()
			m := s.open()
			w := s.watch(m)
			s.deliver(inbox, "seen")
			s.expect(w, "seen")
			s.offline(func() {
				s.must(s.user.Delete(inbox))
				s.must(s.user.Create(inbox, nil))
				if !keepsTimes {
					received = time.Now()
				}
				// With fewer messages, the new ones get UIDs that old ones had.
				old = old[10:]
				fill()
				s.deliver(inbox, "seen", "one", "two")
			})
			s.expect(w, "one", "two")
			s.expectNoMore(m, w)
		})
	}
}

func TestMovedMailIsNotNew(t *testing.T) {
	s := newServer(t).start()
	s.must(s.user.Create("Trash", nil))
	s.put("Junk", message("ancient"), time.Now().Add(-48*time.Hour))
	s.deliver("Junk", names("recent", recentCount)...)
	s.deliver(inbox, "deleted")
	m := s.open()
	w := s.watch(m)
	s.deliver(inbox, "new")
	s.expect(w, "new")

	s.move("Junk", 1, inbox)
	s.move("Junk", 2, inbox)
	s.move(inbox, 2, "Junk")
	s.move(inbox, 1, "Trash")
	s.move("Trash", 1, inbox)
	s.expectNoMore(m, w)
}

func TestNewMailThatMovesBeforeItIsFetchedIsFound(t *testing.T) {
	s := newServer(t)
	move := sync.OnceFunc(func() { s.move(inbox, 1, "Junk") })
	s.beforeText = func() error { move(); return nil }
	w := s.watch(s.start().open())
	s.deliver(inbox, "one")
	s.expect(w, "one")
}

func TestTwoMailsThatLookTheSameAreBothNew(t *testing.T) {
	s := newServer(t).start()
	w := s.watch(s.open())
	s.deliver(inbox, "same", "same")
	s.expect(w, "same", "same")
}

func TestWrongClocksLoseNoMail(t *testing.T) {
	s := newServer(t).start()
	serverTime := time.Now().Add(-72 * time.Hour)
	s.put(inbox, message("old"), serverTime)
	s.put(inbox, message("imported"), time.Now().AddDate(10, 0, 0))
	w := s.watch(s.open())
	s.put(inbox, message("new"), serverTime.Add(-time.Minute))
	s.expect(w, "new")
}

func TestADamagedMessageDoesNotHoldUpTheRest(t *testing.T) {
	s := newServer(t)
	var texts atomic.Int32
	s.beforeText = func() error {
		// All three tries of the first message fail, and one of the second.
		if texts.Add(1) <= 4 {
			return &imap.Error{Type: imap.StatusResponseTypeNo, Text: "System error"}
		}
		return nil
	}
	w := s.watch(s.start().open())
	s.deliver(inbox, "damaged", "sound")
	s.expect(w, "sound")
}

func TestAMarkedJunkFolderIsWatched(t *testing.T) {
	s := newServer(t)
	s.markedJunk = "[Gmail]/Ruskeå"
	s.must(s.user.Create(s.markedJunk, nil))
	m := s.start().open()
	w := s.watch(m)
	s.deliver(s.markedJunk, "one")
	s.expect(w, "one")
	if got := m.Folders(); !slices.Equal(got, []string{inbox, s.markedJunk}) {
		t.Errorf("watches %q", got)
	}
}

func TestAJunkFolderThatIsCreatedLaterIsWatched(t *testing.T) {
	s := newServer(t).start()
	s.must(s.user.Delete("Junk"))
	w := s.watch(s.open())
	s.must(s.user.Create("Spam", nil))
	s.deliver("Spam", "one")
	s.expect(w, "one")
}

func TestJunkFoldersAreKnownByName(t *testing.T) {
	folders := []*imap.ListData{{Mailbox: "Junk", Attrs: []imap.MailboxAttr{`\NoSelect`}}}
	for _, name := range []string{"INBOX", "INBOX.Spam", "Courrier indésirable", "СПАМ", "Bulk", "Archive.Spam", "Spam recipes"} {
		folders = append(folders, &imap.ListData{Mailbox: name, Delim: '.'})
	}
	if got := pickJunk(folders); !slices.Equal(got, []string{"INBOX.Spam", "Courrier indésirable", "СПАМ", "Bulk"}) {
		t.Errorf("got %q", got)
	}
}
