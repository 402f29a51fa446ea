package imap

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/surefoot/surefoot/internal/mail"
)

// This file has every command that touches a folder or a message. EXAMINE and BODY.PEEK leave all flags alone, \Recent too.

// A position is a place in a folder's sequence of UIDs. UIDs of different validities cannot be compared.
type position struct {
	validity uint32
	uid      imap.UID
}

// examine opens a folder. It returns the position that its next message will have, and its number of messages.
func (c *connection) examine(ctx context.Context, folder string) (end position, count uint32, err error) {
	err = c.do(ctx, func() error {
		data, err := c.client.Select(folder, &imap.SelectOptions{ReadOnly: true}).Wait()
		end, count = position{data.UIDValidity, data.UIDNext}, data.NumMessages
		c.count.Store(count)
		return err
	})
	if err != nil || end.uid != 0 {
		return end, count, err
	}
	// Some old servers leave UIDNEXT out.
	last, err := c.lastSummaries(ctx, 1, count)
	if len(last) > 0 {
		end.uid = last[0].uid
	}
	end.uid++
	return end, count, err
}

// status returns the position that the next message will have in a folder that is not open.
func (c *connection) status(ctx context.Context, folder string) (end position, err error) {
	err = c.do(ctx, func() error {
		data, err := c.client.Status(folder, &imap.StatusOptions{UIDNext: true, UIDValidity: true}).Wait()
		end = position{data.UIDValidity, data.UIDNext}
		return err
	})
	return end, err
}

// uids returns, in order, the UIDs in a range that the open folder has.
func (c *connection) uids(ctx context.Context, first, last imap.UID) (uids []imap.UID, err error) {
	err = c.do(ctx, func() error {
		data, err := c.client.UIDSearch(&imap.SearchCriteria{UID: []imap.UIDSet{{{Start: first, Stop: last}}}}, nil).Wait()
		uids = data.AllUIDs()
		return err
	})
	slices.Sort(uids)
	return uids, err
}

// A summary is what is known of a message before its text is fetched.
type summary struct {
	uid  imap.UID
	size int64
	// received is the server's INTERNALDATE, which a move to another folder keeps.
	received time.Time
	// fingerprint stays the same when the message gets another UID.
	fingerprint [sha256.Size]byte
}

var summaryItems = &imap.FetchOptions{UID: true, RFC822Size: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{{
	Peek: true, Specifier: imap.PartSpecifierHeader, HeaderFields: []string{"Message-ID", "Date", "From", "To", "Subject"},
	Partial: &imap.SectionPartial{Size: 2048},
}}}

// summaries returns them in the order of their UIDs.
func (c *connection) summaries(ctx context.Context, set imap.NumSet) (summaries []summary, err error) {
	messages, err := c.fetch(ctx, set, summaryItems)
	for _, m := range messages {
		identity := fmt.Append(section(m), m.RFC822Size)
		// The time is used only where it is needed, as a copy made by a mail client may not keep it.
		if !bytes.Contains(bytes.ToLower(identity), []byte("message-id:")) {
			identity = fmt.Append(identity, " ", m.InternalDate.Unix())
		}
		summaries = append(summaries, summary{m.UID, m.RFC822Size, m.InternalDate, sha256.Sum256(identity)})
	}
	slices.SortFunc(summaries, func(a, b summary) int { return cmp.Compare(a.uid, b.uid) })
	return summaries, err
}

// lastSummaries describes the last n of the open folder's count messages.
func (c *connection) lastSummaries(ctx context.Context, n, count uint32) ([]summary, error) {
	if count == 0 {
		return nil, nil
	}
	return c.summaries(ctx, imap.SeqSet{{Start: count - min(n, count) + 1, Stop: count}})
}

// The range bounds a message whose size the server has understated.
var textItems = &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{{Peek: true, Partial: &imap.SectionPartial{Size: mail.MaxSize + 1}}}}

// text returns nothing for a message that is gone or too large, or that the server will not give.
func (c *connection) text(ctx context.Context, uid imap.UID) ([]byte, error) {
	messages, err := c.fetch(ctx, imap.UIDSetNum(uid), textItems)
	if len(messages) == 0 || len(section(messages[0])) > mail.MaxSize {
		return nil, err
	}
	return section(messages[0]), nil
}

// fetch leaves out a message that the server fails to give three times, so that a damaged one does not hold up the rest.
func (c *connection) fetch(ctx context.Context, set imap.NumSet, items *imap.FetchOptions) (messages []*imapclient.FetchMessageBuffer, _ error) {
	for range 3 {
		// The longer limit lets the largest message through a slow line.
		err := c.doWithin(ctx, 3*c.timeout, func() (err error) {
			messages, err = c.client.Fetch(set, items).Collect()
			return err
		})
		if answer, refused := refusal(err); err != nil && (!refused || answer.Type != imap.StatusResponseTypeNo) {
			return nil, err
		}
		// go-imap takes a report of changed flags for a message's answer, and drops the real answer that follows.
		answers := len(messages)
		messages = slices.DeleteFunc(messages, func(m *imapclient.FetchMessageBuffer) bool { return len(m.BodySection) == 0 })
		if err == nil && len(messages) == answers {
			break
		}
	}
	return messages, nil
}

func section(m *imapclient.FetchMessageBuffer) []byte { return m.BodySection[0].Bytes }
