package kdbx

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beevik/etree"
)

const (
	titleField    = "Title"
	userNameField = "UserName"
	passwordField = "Password"
	urlField      = "URL"
	notesField    = "Notes"
	// A pending field has its number between these. The newest has the highest.
	pendingPrefix, pendingSuffix = "Pending password ", " (surefoot)"
)

// An entry is an Entry element.
type entry struct{ *etree.Element }

func (doc *document) entry(id string) (e entry, found bool) {
	if item := doc.index().byID[id]; item != nil {
		return item.entry, true
	}
	return e, false
}

// add puts a new entry in the root group, before its subgroups as KeePass does.
func (doc *document) add(item Item) entry {
	e := entry{etree.NewElement("Entry")}
	id, _ := hex.DecodeString(item.ID) // Ensure has made it
	e.CreateElement("UUID").SetText(base64.StdEncoding.EncodeToString(id))
	doc.addTimes(e.Element)
	for _, field := range [][2]string{{titleField, item.Title}, {userNameField, item.UserName}, {urlField, item.URLs[0]}} {
		text := strings.ToValidUTF8(field[1], "\uFFFD")
		// XML cannot hold every character, and a protected value is base64.
		e.set(field[0], text, strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }))
	}
	e.set(passwordField, item.Password, true)
	insertBefore(doc.root, "Group", e.Element)
	doc.edited, doc.indexed = true, nil
	return e
}

// revise copies the entry to its history, and marks it as changed. It removes no older item, whatever the database's limit.
func (doc *document) revise(e entry) {
	old := e.Copy()
	for _, history := range old.SelectElements("History") {
		old.RemoveChild(history)
	}
	child(e.Element, "History").AddChild(old)
	doc.touch(e)
}

func insertBefore(parent *etree.Element, tag string, e *etree.Element) {
	place := len(parent.Child)
	if next := parent.SelectElement(tag); next != nil {
		place = next.Index()
	}
	parent.InsertChildAt(place, e)
}

func (e entry) field(key string) *etree.Element {
	for field := range e.SelectElementsSeq("String") {
		if textOf(field, "Key") == key {
			return field
		}
	}
	return nil
}

func (e entry) get(key string) string { return textOf(e.field(key), "Value") }

func (e entry) set(key, text string, protected bool) {
	field := e.field(key)
	if field == nil {
		field = etree.NewElement("String")
		field.CreateElement("Key").SetText(key)
		// Some readers decrypt an entry's fields before its history, whatever their order.
		insertBefore(e.Element, "History", field)
	}
	value := child(field, "Value")
	if value.SetText(text); protected {
		value.CreateAttr("Protected", "True")
	}
}

// pendingNumber returns 0 for any other field.
func pendingNumber(field *etree.Element) int {
	rest, starts := strings.CutPrefix(textOf(field, "Key"), pendingPrefix)
	if digits, ends := strings.CutSuffix(rest, pendingSuffix); starts && ends {
		if number, err := strconv.ParseInt(digits, 10, 32); err == nil {
			return int(number)
		}
	}
	return 0
}

// pendingFields returns the oldest first.
func (e entry) pendingFields() []*etree.Element {
	fields := slices.DeleteFunc(e.SelectElements("String"), func(field *etree.Element) bool { return pendingNumber(field) <= 0 })
	slices.SortFunc(fields, func(a, b *etree.Element) int { return pendingNumber(a) - pendingNumber(b) })
	return fields
}

func (e entry) pending() (passwords []string) {
	for _, field := range e.pendingFields() {
		if password := textOf(field, "Value"); password != "" {
			passwords = append(passwords, password)
		}
	}
	return passwords
}

func (e entry) addPending(password string) {
	last := 0
	for _, field := range e.pendingFields() {
		last = pendingNumber(field)
	}
	e.set(fmt.Sprint(pendingPrefix, last+1, pendingSuffix), password, true)
}

func (e entry) removePending(unwanted func(password string) bool) {
	for _, field := range e.pendingFields() {
		if unwanted(textOf(field, "Value")) {
			e.RemoveChild(field)
		}
	}
}
