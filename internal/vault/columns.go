package vault

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/page/spaces"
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
	trashedColumn
	groupColumn
	idColumn
	// fieldsColumn is the last, and is followed by any number of cells.
	fieldsColumn
	passwordColumn
)

func columnOf(header string) column {
	switch bare(header) {
	case "url", "urls", "uri", "loginuri", "loginurl", "website", "websites", "websiteurl", "websiteaddress", "webaddress", "hostname", "matchurl",
		"webseite", "siteweb", "sitioweb", "sitoweb", "webbplats", "nettsted", "stronainternetowa", "вебсайт", "сайт", "网站", "网址", "ウェブサイト", "웹사이트":
		return urlColumn
	case "site", "domain", "host":
		return siteColumn
	case "username", "username2", "username3", "loginusername", "loginname", "login", "user", "userid", "identity", "email", "emailaddress",
		"benutzername", "emailadresse", "nomdutilisateur", "identifiant", "courriel", "nombredeusuario", "usuario", "correoelectrónico",
		"nomeutente", "nomedeusuário", "gebruikersnaam", "användarnamn", "brukernavn", "nazwaużytkownika", "имяпользователя", "логин",
		"用户名", "ユーザー名", "사용자이름":
		return nameColumn
	case "title", "name", "account":
		return titleColumn
	case "type":
		return typeColumn
	case "archived", "archiveddate", "archivedat", "isarchived":
		return archivedColumn
	case "trashed", "trasheddate", "trashedat", "deleted", "deleteddate", "deletedat", "isdeleted":
		return trashedColumn
	case "group", "grouptree", "grouppath", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupp", "grupa", "группа", "群组", "グループ", "그룹":
		return groupColumn
	case "uuid":
		return idColumn
	case "rffields", "rffieldsv2", "customfields":
		return fieldsColumn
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

// openFields returns the place of a last column that any number of cells may follow, or -1.
func (h header) openFields() int {
	// A spreadsheet pads the header to the longest row.
	fields := slices.Index(h, fieldsColumn)
	if slices.ContainsFunc(h[fields+1:], func(c column) bool { return c != otherColumn }) {
		return -1
	}
	return fields
}

// misfit says why a row's cells may have slipped, or is "".
func (h header) misfit(cells []string) string {
	if len(cells) > len(h) && !blank(cells[len(h):]) && h.openFields() < 0 {
		return "it has more cells than the header"
	}
	if len(cells) <= max(slices.Index(h, urlColumn), slices.Index(h, nameColumn), slices.Index(h, passwordColumn)) {
		return "it has fewer cells than the header"
	}
	return ""
}

// entry reads a row. Where its cells may have slipped, any could be the password, so none is taken.
func (h header) entry(cells []string) (e entry) {
	if e.skipReason = h.misfit(cells); e.skipReason != "" {
		return e
	}
	for i, cell := range cells[:min(len(cells), len(h))] {
		switch h[i] {
		case urlColumn:
			e.urls = append(e.urls, cell)
		case nameColumn:
			e.names = append(e.names, unescaped(cell))
		case titleColumn:
			e.title = cmp.Or(e.title, cell)
		case typeColumn:
			e.skipByKind(bare(cell))
		case archivedColumn:
			if isSet(cell) {
				e.skipReason = isArchived
			}
		case trashedColumn:
			if isSet(cell) {
				e.skipReason = isTrashed
			}
		case groupColumn:
			e.skipReason = cmp.Or(e.skipReason, groupSkipReason(cell))
		case idColumn:
			e.id = cell
		}
	}
	if fields := h.openFields(); fields >= 0 && blank(e.names) {
		for _, field := range cells[min(fields, len(cells)):] {
			e.names = append(e.names, roboFormName(field))
		}
	}
	return e
}

// isSet reads a flag or a date. A spreadsheet writes FALSE in its own language.
func isSet(value string) bool {
	switch bare(value) {
	case "", "0", "00", "false", "f", "no", "n", "null", "nil", "none", "na", "nan", "off",
		"falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi", "fałsz", "nepravda", "hamis", "yanliş", "ложь", "nein", "non", "nee", "нет":
		return false
	}
	return true
}

// skipByKind knows what managers keep besides logins. A kind that a person made up says nothing.
func (e *entry) skipByKind(kind string) {
	switch kind {
	case "note", "securenote", "encryptednotes":
		e.skipReason = isNote
	case "alias", "card", "creditcard", "identity", "sshkey", "wifi", "custom", "bankcard", "sshkeys", "wificredentials", "contact":
		e.skipReason = isNoLogin
	}
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return spaces.Trim(cell) != "" })
}
