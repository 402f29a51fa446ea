package vault

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/page/spaces"
)

// Keeper's CSV has no header. Its cells are the folder, title, login, password, URL, notes, shared folder and
// custom fields. The title is not taken: in a layout that only resembles this one, it could be the password.
var keeperHeader = header{groupColumn, otherColumn, nameColumn, passwordColumn, urlColumn, fieldsColumn}

// keeperEvidence is positive for a row that fits Keeper's layout, and negative for one that has the login in another
// place. The second counts double, as that mistake would print passwords.
func keeperEvidence(cells []string) int {
	if len(cells) < len(keeperHeader) {
		return 0
	}
	login, password, url := spaces.Trim(cells[2]), spaces.Trim(cells[3]), spaces.Trim(cells[4])
	if _, noSite := siteIn(url); noSite != "" || login == "" || !hasScheme(url) && (!hasKnownEnding(url) || slices.ContainsFunc(cells, hasScheme)) {
		return 0
	}
	switch {
	case isPublicAddress(login):
		return 1
	case isPublicAddress(password), slices.ContainsFunc(cells[:2], isPublicAddress), isWords(password) && !isWords(login):
		return -2
	case isUserName(login) && password != "" && !isUserName(password), isWords(login) && password != "" && !isWords(password):
		return 1
	}
	return 0
}

// A keeperRecord is an item of Keeper's JSON, without its password.
type keeperRecord struct {
	Title, Login string
	LoginURL     string                    `json:"login_url"`
	Type         string                    `json:"$type"`
	CustomFields map[string]jsontext.Value `json:"custom_fields"`
}

func (r *keeperRecord) entry() entry {
	e := entry{title: r.Title, urls: []string{r.LoginURL}, names: []string{r.Login}}
	// A field's key is its type, label and number, as in "$url:Sign-in:1".
	for _, key := range slices.Sorted(maps.Keys(r.CustomFields)) {
		switch kind, _, _ := strings.Cut(key, ":"); {
		case kind == "$url":
			e.urls = append(e.urls, textOf(r.CustomFields[key]))
		case (kind == "$email" || kind == "$login") && r.Login == "":
			e.names = append(e.names, textOf(r.CustomFields[key]))
		}
		clear(r.CustomFields[key])
	}
	e.skipByKind(bare(r.Type))
	return e
}
