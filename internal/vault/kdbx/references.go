package kdbx

import (
	"regexp"
	"strings"
)

// placeholder finds {REF:wanted@searched:text}, and the names of the entry's own fields.
var placeholder = regexp.MustCompile(`(?i)\{(?:REF:([A-Z])@([A-Z]):([^{}]*)|S:([^{}]+)|(TITLE|USERNAME|URL|NOTES))\}`)

// fieldKeys has each standard field by its letter in a reference, and by its placeholder.
var fieldKeys = map[string]string{
	"T": titleField, "U": userNameField, "P": passwordField, "A": urlField, "N": notesField,
	"TITLE": titleField, "USERNAME": userNameField, "URL": urlField, "NOTES": notesField,
}

// mostReferences bounds those that are followed for one password, as they may form a circle.
const mostReferences = 20

func (x *index) resolvePasswords() {
	for _, item := range x.items {
		left := mostReferences
		if password := x.expand(item, item.entry.get(passwordField), &left); left >= 0 {
			item.Password = password
		} else {
			item.Unresolved = true
		}
	}
}

// expand counts left down for each placeholder, and makes it negative if a reference cannot be followed.
func (x *index) expand(item *indexedItem, text string, left *int) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		wanted, searched, sought, custom, own := strings.ToUpper(parts[1]), strings.ToUpper(parts[2]), parts[3], parts[4], strings.ToUpper(parts[5])
		from, key := item, fieldKeys[own]
		switch {
		case *left < 0:
			return ""
		case wanted != "":
			from, key = x.target(searched, sought), fieldKeys[wanted]
		case custom != "" && item.entry.field(custom) == nil:
			return found
		case custom != "":
			key = custom
		}
		if *left--; from == nil || key == "" {
			*left = -1
			return ""
		}
		return x.expand(from, from.entry.get(key), left)
	})
}

// target returns the entry that a reference means. KeePass takes the first that contains the text, and
// KeePassXC the first that equals it. Where they could differ it returns nil, and marks each candidate,
// since a change to one of them could give the referring entry a wrong password.
func (x *index) target(searched, sought string) *indexedItem {
	if sought = strings.ToLower(sought); searched == "I" {
		return x.byID[sought]
	}
	var candidates []*indexedItem
	for _, item := range x.items {
		for field := range item.entry.SelectElementsSeq("String") {
			// O searches the custom fields.
			if (searched == "O" || textOf(field, "Key") == fieldKeys[searched]) && strings.Contains(strings.ToLower(textOf(field, "Value")), sought) {
				candidates = append(candidates, item)
				break
			}
		}
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	for _, item := range candidates {
		item.Problem = "another entry's password may refer to it by a search that fits several; make that reference by UUID"
	}
	return nil
}

// detachFollowers gives their old password as text to the entries of other accounts that had it by a reference to changed.
func (doc *document) detachFollowers(before *index, changed *indexedItem) {
	for _, item := range before.items {
		if item == changed || item.Unresolved {
			continue
		}
		left := mostReferences
		if now := before.expand(item, item.entry.get(passwordField), &left); now != item.Password && !sameAccount(&changed.Item, &item.Item) {
			doc.revise(item.entry)
			item.entry.set(passwordField, item.Password, true)
		}
	}
}
