package vault

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/spaces"
)

// readList reads lines of a site and an identity, in either order if the identity is an address.
// Nothing says what a cell is, so one that could be a password is neither taken nor shown.
func (v *Vault) readList(text []byte, address string) error {
	rows := 0
	for line := range bytes.Lines(text) {
		if rest := bytes.TrimLeft(line, delimiters+" \"\r\n"); len(rest) > 0 && rest[0] != '#' {
			rows++
		}
	}
	if rows > maxRows {
		return errTooManyRows
	}
	// Once a line has a third cell, the file may be a table of any layout, with cells left empty.
	strict := false
	for line := range bytes.Lines(text) {
		parts, delimited := partsOf(string(line))
		if strict = len(parts) > 2 && (delimited || slices.ContainsFunc(parts, hasKnownEnding)); strict {
			break
		}
	}
	number, anySite := 0, false
	for line := range bytes.Lines(text) {
		number++
		if parts, delimited := partsOf(string(line)); len(parts) > 0 {
			e := listEntry(parts, address, delimited, strict)
			e.row, anySite = number, anySite || len(e.urls) > 0
			v.add(e)
		}
	}
	if !anySite {
		return errors.New("it is neither a known export nor a list of sites and identities; " +
			"give it a header with url and username, or write lines such as: example.com me@example.com")
	}
	return nil
}

func listEntry(parts []string, address string, delimited, strict bool) entry {
	if len(parts) == 2 && IsAddress(parts[0]) && !IsAddress(parts[1]) && !strict {
		slices.Reverse(parts)
	}
	const unsure = "it could hold a password; give the file a header with url and username"
	_, noSite := siteIn(parts[0])
	switch {
	case noSite != "":
		return entry{skipReason: noSite}
	case len(parts) > 2:
		return entry{skipReason: "it holds more than a site and an identity"}
	case !hasScheme(parts[0]) && !hasKnownEnding(parts[0]):
		return entry{skipReason: "its website has no known ending; write https:// before it"}
	case len(parts) == 1 && strict && !hasScheme(parts[0]):
		return entry{skipReason: unsure}
	case len(parts) == 1:
		return entry{urls: parts, names: []string{address}}
	}
	e, name := entry{urls: parts[:1], names: parts[1:]}, parts[1]
	// A program parts cells with delimiters, and may have written a password. A person types spaces.
	plain := !strict && (isWords(name) || !delimited && isUserName(name))
	if _, noName := identityIn(e.names); noName == "" && !plain && !isPublicAddress(name) {
		e.skipReason = unsure
	}
	return e
}

// partsOf splits a line at its delimiters, or else at its spaces. It drops a comment, and empty cells at both ends.
func partsOf(line string) (parts []string, delimited bool) {
	line, _, _ = strings.Cut(" "+spaces.Trim(line), " #")
	if i := strings.IndexAny(line, delimiters); i >= 0 {
		parts, delimited = strings.Split(line, line[i:i+1]), true
	} else {
		parts = strings.Fields(line)
	}
	for i := range parts {
		parts[i] = spaces.Trim(strings.Trim(spaces.Trim(parts[i]), `"`))
	}
	// Tabs also line up the columns of a list.
	if strings.Contains(line, "\t\t") && isPublicAddress(parts[len(parts)-1]) {
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	}
	for len(parts) > 0 && parts[0] == "" {
		parts = parts[1:]
	}
	for len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts, delimited
}
