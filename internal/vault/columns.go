package vault

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A column is what a header says of the cells below it.
type column int

const (
	otherColumn column = iota
	urlColumn
	// siteColumn is the URL in a list that a person made, and a title where there is a URL too.
	siteColumn
	nameColumn
	titleColumn
	typeColumn
	archivedColumn
	groupColumn
	passwordColumn
)

func columnOf(header string) column {
	switch bare(header) {
	case "url", "urls", "uri", "loginuri", "loginurl", "website", "websites", "websiteurl", "websiteaddress", "webaddress", "hostname":
		return urlColumn
	case "site", "domain", "host":
		return siteColumn
	case "username", "username2", "username3", "loginusername", "loginname", "login", "user", "userid", "identity", "email", "emailaddress":
		return nameColumn
	case "title", "name", "account":
		return titleColumn
	case "type":
		return typeColumn
	case "archived":
		return archivedColumn
	case "group":
		return groupColumn
	case "password", "passwords", "loginpassword", "pass", "passwd", "pwd", "pw", "secret", "pin",
		"passwort", "kennwort", "motdepasse", "contraseña", "senha", "wachtwoord", "hasło", "пароль", "密码", "パスワード":
		return passwordColumn
	}
	return otherColumn
}

// bare leaves a header's letters and digits, in lower case.
func bare(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, header)
}

// A header is the columns of a table.
type header []column

// headerOf returns nil unless the cells name both a site and an identity.
func headerOf(cells []string) header {
	h := make(header, len(cells))
	for i, cell := range cells {
		h[i] = columnOf(cell)
	}
	sites := urlColumn
	if slices.Contains(h, urlColumn) {
		sites = titleColumn
	}
	for i := range h {
		if h[i] == siteColumn {
			h[i] = sites
		}
	}
	if !slices.Contains(h, urlColumn) || !slices.Contains(h, nameColumn) {
		return nil
	}
	return h
}

// entry reads a row. Where its cells may have slipped, any could be the password, so none is taken.
func (h header) entry(cells []string) (e entry) {
	if len(cells) > len(h) && !blank(cells[len(h):]) {
		return entry{skipReason: "it has more cells than the header"}
	}
	if len(cells) <= max(slices.Index(h, urlColumn), slices.Index(h, nameColumn), slices.Index(h, passwordColumn)) {
		return entry{skipReason: "it has fewer cells than the header"}
	}
	for i, cell := range cells[:min(len(cells), len(h))] {
		switch h[i] {
		case urlColumn:
			e.urls = append(e.urls, cell)
		case nameColumn:
			e.names = append(e.names, cell)
		case titleColumn:
			e.title = cmp.Or(e.title, cell)
		case typeColumn:
			e.skipByKind(bare(cell))
		case archivedColumn:
			if slices.Contains([]string{"true", "yes", "1"}, bare(cell)) {
				e.skipReason = isArchived
			}
		case groupColumn:
			if strings.Contains(cell+"/", "/Recycle Bin/") {
				e.skipReason = isTrashed
			}
		}
	}
	return e
}

// skipByKind knows what managers keep besides logins. A kind that a person made up says nothing.
func (e *entry) skipByKind(kind string) {
	switch kind {
	case "note", "securenote":
		e.skipReason = isNote
	case "alias", "card", "creditcard", "identity", "sshkey", "wifi", "custom":
		e.skipReason = isNoLogin
	}
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return trim(cell) != "" })
}
