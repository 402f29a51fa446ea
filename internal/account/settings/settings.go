// Package settings finds the way from a signed-in page to the form that changes the password.
// Such a page can delete, buy and post, so only controls that plainly name a page of settings are followed.
//
// It is pure, and imports only page, flow, language, match and the pure packages of account.
package settings

import (
	"cmp"
	"embed"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/language/stems"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

//go:embed words/*.txt
var wordFiles embed.FS

var vocabulary = sync.OnceValue(func() *stems.Vocabulary { return stems.Load(wordFiles, "") })

func names(text string, rules ...string) bool {
	return slices.ContainsFunc(vocabulary().Read(text), func(s stems.Sentence) bool { return s.Words().Match(rules...) })
}

// A Rank says how directly a control leads to the form. The lower, the more direct.
type Rank int

// The ranks.
const (
	None Rank = iota
	Password
	wellKnown
	Security
	Account
	Settings
	Menu
)

const (
	// A longer label is a sentence of the page's content.
	mostWords = 5
	// acts are the words of a control that does something, or leads to where something else is changed.
	acts = lexicon.Harmful | lexicon.Send | lexicon.Forgot | lexicon.Cancel | lexicon.Close | lexicon.Accept | lexicon.Reject | lexicon.Contact |
		lexicon.Activate | lexicon.Cookie | lexicon.Terms | lexicon.Help | lexicon.Search | lexicon.Confirm | lexicon.Link | lexicon.Code
)

// RankOf returns the rank of an element, which is None unless it is safe to press.
func RankOf(el *snapshot.Element) Rank {
	if !el.IsPressable() || el.Disabled || el.Submits && el.Form != 0 && !el.Expands {
		return None
	}
	label := el.Label()
	if len(compare.Words(label)) == 0 {
		label = el.ID + " " + el.TestID
	}
	rank := rankOfLink(label, el.Href)
	switch words := lexicon.Concepts(label); {
	case isUnsafe(label, el.Href):
		return None
	// A row that is named for the password has a button that only says "Change".
	case words&^lexicon.Settings == lexicon.Change && len(compare.Words(label)) == 1 && isOwnPassword(cmp.Or(el.Row, el.Heading)):
		return Password
	case isAddress(el.Href), rank != None && (el.Role == "tab" || el.Expands || onlyNamesPage(label)):
		return rank
	case rank != None:
		return None
	case el.Expands && el.Role != "combobox" && el.Form == 0 && inBar(el),
		words.Has(lexicon.Menu) && el.Form == 0, names(label+" "+el.Class, "avatar") && inBar(el):
		return Menu
	}
	return None
}

// onlyNamesPage reports whether all the words of a button are known, and none of them is "reset". A button with another word may do anything to what it names.
func onlyNamesPage(label string) bool {
	// Articles and prepositions are this short.
	const shortWord = 3
	known := map[string]bool{}
	for _, sentence := range vocabulary().Read(label) {
		for _, word := range sentence.Words() {
			for part := range strings.FieldsSeq(word.Text) {
				known[part] = len(word.Meanings) > 0
			}
		}
	}
	return !slices.ContainsFunc(strings.Fields(lexicon.Fold(strings.ReplaceAll(label, script.Identity, ""))), func(word string) bool {
		about := lexicon.Concepts(word)
		return about&(lexicon.Reset|lexicon.Password) == lexicon.Reset || about == 0 && !known[word] && utf8.RuneCountInString(word) > shortWord
	})
}

// NamesAction reports whether the words around a form speak of doing something else than confirming a password.
func NamesAction(words ...string) bool {
	text := strings.Join(words, ". ")
	return names(text, "act") || wording.SignsOut(text) || names(text, "factor")
}

// inBar reports whether a control is in the site's own frame around the content.
func inBar(el *snapshot.Element) bool {
	const topBar = 120
	return slices.Contains([]string{"header", "nav", "aside"}, el.Landmark) || el.Landmark != "main" && el.Box.Y < topBar
}

func isAddress(href string) bool { return strings.HasPrefix(href, "http") }

func isOwnPassword(text string) bool {
	words := lexicon.Concepts(text)
	return words.Has(lexicon.Password) && !words.Any(acts) && !names(text, "other")
}

func isUnsafe(label, href string) bool {
	place := ""
	if u, err := url.Parse(href); err == nil && isAddress(href) {
		place = u.Path + " " + u.RawQuery + " " + u.Fragment
	} else if href != "" && href != "#" && !strings.HasPrefix(href, "javascript:") {
		return true
	}
	words := lexicon.Concepts(label)
	if names(label, "security") {
		words &^= lexicon.Terms // as in "Privacy and security"
	}
	if names(label, "factor") && !words.Has(lexicon.Password) {
		return true
	}
	// A link with a token of its own acts when it is opened.
	return words.Any(acts) || words.Has(lexicon.Save) && !words.Has(lexicon.Password) || lexicon.Concepts(place).Any(lexicon.Harmful|lexicon.Forgot|lexicon.Send) ||
		wording.SignsOut(label) || wording.SignsOut(place) || names(label+". "+place, "act") || names(label, "other") || site.OneTime(href)
}

func rankOfLink(label, href string) Rank {
	words, own := lexicon.Concepts(label), strings.Contains(label, script.Identity)
	switch {
	case len(compare.Words(label)) > mostWords || isUnsafe(label, href):
		return None
	case words.Has(lexicon.Password):
		return Password
	case names(label, "security"), words.Has(lexicon.SignIn) && !isAddress(href):
		return Security
	case words.Any(lexicon.Email|lexicon.Phone|lexicon.Reset) && !own:
		return None
	case words.Has(lexicon.Account), names(label, "own"), words.Has(lexicon.Username | lexicon.Settings):
		return Account
	case words.Has(lexicon.Settings) && !words.Has(lexicon.Username), own && (isAddress(href) || lexicon.Concepts(strings.ReplaceAll(label, script.Identity, "")) == 0):
		return Settings
	}
	return None
}

// IsForOther reports whether the words around a password field speak of another password than the account's, such as a mail server's.
func IsForOther(words ...string) bool { return names(strings.Join(words, ". "), "other") }

// IsStable reports whether a URL would open the same page for any account: it has no number, token or value other than the identity.
func IsStable(address string) bool {
	_, rest, _ := strings.Cut(strings.ReplaceAll(address, script.Identity, ""), "://")
	rest = rest[strings.IndexAny(rest+"/", "/?#"):]
	return isAddress(address) && !site.OneTime(address) && !strings.ContainsAny(rest, "0123456789[") && !script.Placeholder.MatchString(rest)
}
