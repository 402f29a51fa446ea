package kdbx

import (
	"encoding/base64"
	"encoding/binary"
	"time"

	"github.com/beevik/etree"
)

// KDBX 4 counts seconds from the year 1, and KDBX 3.1 writes RFC 3339.
var yearOne = time.Time{}.Unix()

// parseTime returns the zero time for a text that is neither.
func parseTime(text string) time.Time {
	if seconds := fromBase64(text); len(seconds) == 8 {
		return time.Unix(int64(binary.LittleEndian.Uint64(seconds))+yearOne, 0).UTC()
	}
	t, _ := time.Parse(time.RFC3339, text)
	return t
}

func (doc *document) formatTime(t time.Time) string {
	if major, _ := doc.file.Version(); major == 3 {
		return t.UTC().Format(time.RFC3339)
	}
	return base64.StdEncoding.EncodeToString(binary.LittleEndian.AppendUint64(nil, uint64(t.Unix()-yearOne)))
}

func (doc *document) addTimes(e *etree.Element) {
	times, now := e.CreateElement("Times"), doc.formatTime(time.Now())
	for _, tag := range []string{"CreationTime", "LastModificationTime", "LastAccessTime", "ExpiryTime", "LocationChanged"} {
		times.CreateElement(tag).SetText(now)
	}
	times.CreateElement("Expires").SetText("False")
}

func (e entry) modified() time.Time {
	return parseTime(textOf(e.SelectElement("Times"), "LastModificationTime"))
}

// touch marks an entry as changed, at least a second after its last change. When KeePass
// merges two copies of a database, it keeps the later version of an entry, and takes equal times for one version.
func (doc *document) touch(e entry) {
	now := time.Now()
	if next := e.modified().Add(time.Second); next.After(now) && next.Year() <= 9999 {
		now = next
	}
	times := child(e.Element, "Times")
	child(times, "LastModificationTime").SetText(doc.formatTime(now))
	child(times, "LastAccessTime").SetText(doc.formatTime(now))
	doc.edited, doc.indexed = true, nil
	delete(doc.rendered, e.Element)
}

// clearPastExpiry keeps a new password from being shown as expired. A date in the future is the owner's reminder, and stays.
func (e entry) clearPastExpiry() {
	if times := e.SelectElement("Times"); isTrue(textOf(times, "Expires")) && parseTime(textOf(times, "ExpiryTime")).Before(time.Now()) {
		child(times, "Expires").SetText("False")
	}
}
