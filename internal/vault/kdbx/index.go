package kdbx

import (
	"encoding/hex"
	"strings"
	"time"

	"github.com/beevik/etree"

	"github.com/surefoot/surefoot/internal/vault"
)

// An Item is an entry as a person sees it. Its ID is its UUID in hex.
type Item struct {
	vault.Login
	// Password has its references filled in. It is empty, with Unresolved set, if one of them finds no single entry.
	Password   string
	Unresolved bool
	Pending    []string
	// TOTP is an otpauth URL, or empty.
	TOTP     string
	Notes    string
	Modified time.Time
}

type indexedItem struct {
	Item
	entry entry
}

// An index is all entries of a document, as they were when it was made.
type index struct {
	items []*indexedItem
	byID  map[string]*indexedItem
}

func (doc *document) index() *index {
	if doc.indexed != nil {
		return doc.indexed
	}
	x := &index{byID: map[string]*indexedItem{}}
	bin := idOf(textOf(doc.xml.Root().SelectElement("Meta"), "RecycleBinUUID"))
	for group := range doc.root.Parent().SelectElementsSeq("Group") {
		x.addGroup(group, vault.Login{}, bin)
	}
	logins := make([]*vault.Login, len(x.items))
	for i, item := range x.items {
		logins[i] = &item.Login
	}
	vault.Resolve(logins)
	x.resolvePasswords()
	doc.indexed = x
	return x
}

// idOf returns "" for a UUID that is missing or all zeros.
func idOf(uuid string) string {
	if id := hex.EncodeToString(fromBase64(uuid)); strings.Trim(id, "0") != "" {
		return id
	}
	return ""
}

// addGroup takes the path and the state of the group above from within.
func (x *index) addGroup(group *etree.Element, within vault.Login, bin string) {
	within.Group = strings.TrimPrefix(within.Group+"/"+textOf(group, "Name"), "/")
	within.Trashed = within.Trashed || bin != "" && idOf(textOf(group, "UUID")) == bin
	for e := range group.ChildElementsSeq() {
		switch e.Tag {
		case "Group":
			x.addGroup(e, within, bin)
		case "Entry":
			x.add(entry{e}, within)
		}
	}
}

func (x *index) add(e entry, l vault.Login) {
	l.ID, l.Title, l.UserName = idOf(textOf(e.Element, "UUID")), e.get(titleField), e.get(userNameField)
	if url := e.get(urlField); url != "" {
		l.URLs = []string{url}
	}
	// KeePassXC and Keepass2Android keep further URLs in these.
	for field := range e.SelectElementsSeq("String") {
		if url := textOf(field, "Value"); url != "" && strings.HasPrefix(textOf(field, "Key"), "KP2A_URL") {
			l.URLs = append(l.URLs, url)
		}
	}
	item := &indexedItem{Item{Login: l, Pending: e.pending(), TOTP: totpOf(e), Notes: e.get(notesField), Modified: e.modified()}, e}
	x.items = append(x.items, item)
	const noOwnID = "it has no UUID of its own; clone it in KeePassXC, and delete the original"
	switch twin := x.byID[l.ID]; {
	case l.ID == "":
		item.Problem = noOwnID
	case twin != nil:
		item.Problem, twin.Problem = noOwnID, noOwnID
	default:
		x.byID[l.ID] = item
	}
}
