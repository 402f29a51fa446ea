package vault

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

// readList reads lines of a site and an identity, in either order if the identity is an address.
func (v *Vault) readList(text []byte, address string) error {
	number, anySite := 0, false
	for line := range bytes.Lines(text) {
		number++
		parts := partsOf(string(line))
		if len(parts) == 0 {
			continue
		}
		if len(parts) == 2 && IsAddress(parts[0]) && !IsAddress(parts[1]) {
			slices.Reverse(parts)
		}
		e := entry{row: number, urls: parts[:1], names: parts[1:]}
		_, noSite := siteIn(parts[0])
		switch {
		case noSite != "":
			e = entry{row: number, skipReason: noSite}
		case len(parts) == 1:
			e.names = []string{address}
		case len(parts) > 2 || strings.Contains(parts[1], ":") || strings.Contains(parts[1], "@") && strings.Contains(parts[1], " "):
			e.skipReason = "it holds more than a site and an identity"
		}
		anySite = anySite || e.skipReason == ""
		if err := v.add(e); err != nil {
			return err
		}
	}
	if !anySite {
		return errors.New("it is neither a known export nor a list of sites and identities; " +
			"give it a header with url and username, or write lines such as: example.com me@example.com")
	}
	return nil
}

// partsOf splits a line at its delimiters, or else at its spaces, and drops a comment.
func partsOf(line string) []string {
	line, _, _ = strings.Cut(" "+trim(line), " #")
	parts := strings.Fields(line)
	if strings.ContainsAny(line, delimiters) {
		parts = strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(delimiters, r) })
	}
	for i := range parts {
		parts[i] = trim(strings.Trim(trim(parts[i]), `"`))
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}
