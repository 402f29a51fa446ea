package imap

import (
	"context"
	"slices"

	"github.com/emersion/go-imap/v2"

	"github.com/surefoot/surefoot/internal/mail"
)

const (
	// recentCount is how many of a folder's last messages are noted when watching begins, to know them if they move.
	recentCount = 50
	// renumberedCount is how many of a folder's last messages are searched for new ones after its UIDs have changed.
	renumberedCount = 1000
	// batchSize bounds the summaries that are held at once in a flood.
	batchSize = 200
)

// A scanner finds the new mail in folders, and gives it to the watchers. It outlasts a connection.
type scanner struct {
	watchers *watchers
	// next has, for each folder, the first position that has not been dealt with.
	next    map[string]position
	history history
}

func newScanner(w *watchers) *scanner {
	return &scanner{watchers: w, next: map[string]position{}}
}

// scan leaves the inbox open, for IDLE.
func (s *scanner) scan(ctx context.Context, c *connection, junk []string) error {
	for _, folder := range slices.Concat(junk, []string{inbox}) {
		if err := s.scanFolder(ctx, c, folder); err != nil {
			return err
		}
	}
	if !s.watchers.anyStarted() {
		s.history.setCutoff()
	}
	return nil
}

// changed reports whether one of the folders, which must not be open, needs a scan.
func (s *scanner) changed(ctx context.Context, c *connection, folders []string) (bool, error) {
	for _, folder := range folders {
		if end, err := c.status(ctx, folder); err != nil || end != s.next[folder] {
			return true, err
		}
	}
	return false, nil
}

func (s *scanner) scanFolder(ctx context.Context, c *connection, folder string) error {
	end, count, err := c.examine(ctx, folder)
	next := s.next[folder]
	switch {
	case err != nil || end.validity == next.validity && end.uid <= next.uid:
		return err
	case !s.watchers.anyStarted():
		err = s.noteRecent(ctx, c, folder, end, count)
	case end.validity != next.validity:
		err = s.readRenumbered(ctx, c, folder, end, count)
	default:
		err = s.readNew(ctx, c, folder, end)
	}
	if err == nil {
		s.next[folder] = end
	}
	return err
}

func (s *scanner) noteRecent(ctx context.Context, c *connection, folder string, end position, count uint32) error {
	recent, err := c.lastSummaries(ctx, recentCount, count)
	for _, message := range recent {
		s.history.add(message, folder, end.validity)
	}
	return err
}

// readNew moves the folder's position after each message, so that a lost connection neither repeats nor skips one.
func (s *scanner) readNew(ctx context.Context, c *connection, folder string, end position) error {
	uids, err := c.uids(ctx, max(s.next[folder].uid, 1), end.uid-1)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(uids, batchSize) {
		summaries, err := c.summaries(ctx, imap.UIDSetNum(batch...))
		if err != nil {
			return err
		}
		for _, message := range summaries {
			moved, err := s.wasMoved(ctx, c, message, folder, end.validity)
			if err == nil {
				err = s.take(ctx, c, message, folder, end.validity, moved)
			}
			if err != nil {
				return err
			}
			s.next[folder] = position{end.validity, message.uid + 1}
		}
	}
	return nil
}

// wasMoved reports whether a message with a new UID has been in the mailbox before.
func (s *scanner) wasMoved(ctx context.Context, c *connection, message summary, folder string, validity uint32) (bool, error) {
	earlier, known := s.history.find(message)
	if !known || earlier.folder != folder || earlier.validity != validity {
		return known || s.history.beforeCutoff(message), nil
	}
	// If the earlier one is still there, this is a second message that looks the same. If not, it was moved out and back.
	remaining, err := c.uids(ctx, earlier.uid, earlier.uid)
	return len(remaining) == 0, err
}

// readRenumbered tells new mail from old without UIDs, in a folder whose UIDVALIDITY has changed or that is itself new.
func (s *scanner) readRenumbered(ctx context.Context, c *connection, folder string, end position, count uint32) error {
	summaries, err := c.lastSummaries(ctx, renumberedCount, count)
	if err != nil {
		return err
	}
	firstKnown := slices.IndexFunc(summaries, func(message summary) bool {
		earlier, known := s.history.find(message)
		return known && earlier.folder == folder
	})
	for i, message := range summaries {
		_, known := s.history.find(message)
		// A message that lies before a known one is older than it, unless the server has changed the order too.
		old := known || s.history.beforeCutoff(message) || i < firstKnown && !message.received.After(summaries[firstKnown].received)
		if err := s.take(ctx, c, message, folder, end.validity, old); err != nil {
			return err
		}
	}
	return nil
}

// take notes a message, and gives it to the watchers unless it is old or too large.
func (s *scanner) take(ctx context.Context, c *connection, message summary, folder string, validity uint32, old bool) error {
	if !old && message.size <= mail.MaxSize && s.watchers.anyStarted() {
		text, err := c.text(ctx, message.uid)
		if len(text) == 0 {
			// It is not noted, as a filter may just have moved it to the other folder.
			return err
		}
		s.watchers.deliver(text)
	}
	s.history.add(message, folder, validity)
	return nil
}
