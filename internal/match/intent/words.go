package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
)

// A matcher compares the words of a query with those of the page. Its exported fields are part of a Rule.
type matcher struct {
	// Plurals are the endings by which two words may differ, if both have at least minLength bytes.
	Plurals   []string `json:"plurals"`
	minLength int
	// KeyChars are the characters that make a word of the page a key.
	KeyChars string `json:"keyChars"`
	// lenient lets "INV-77" match the key 77, and "Check out" the name Checkout.
	lenient bool
}

const digits = "0123456789"

// A playbook acts on a real account, so its steps are matched more strictly than a test's intents.
var (
	steps   = matcher{Plurals: []string{"s"}, KeyChars: digits}
	intents = matcher{Plurals: []string{"s", "es"}, minLength: 3, KeyChars: digits + "@._", lenient: true}
)

func (m matcher) isKey(word string) bool { return strings.ContainsAny(word, m.KeyChars) }

// has reports whether the word is in the list, in the singular or the plural.
func (m matcher) has(list []string, word string) bool {
	return slices.ContainsFunc(list, func(other string) bool {
		return other == word || !m.isKey(word) && min(len(word), len(other)) >= m.minLength &&
			slices.ContainsFunc(m.Plurals, func(ending string) bool { return word+ending == other || other+ending == word })
	})
}

// count returns how many of the words are in the list.
func (m matcher) count(list, words []string) (found int) {
	for _, word := range words {
		found += oneIf(m.has(list, word))
	}
	return found
}

// find returns where the words of part stand together in the list, or -1 and -1.
func (m matcher) find(list, part []string) (from, to int) {
	wanted := strings.Join(part, "")
	for from = range list {
		if to = from + len(part); len(part) > 0 && to <= len(list) && slices.Equal(list[from:to], part) {
			return from, to
		}
		joined := ""
		for to = from; m.lenient && to < len(list) && len(joined) < len(wanted) && !m.isKey(list[to]); to++ {
			if joined += list[to]; joined == wanted {
				return from, to + 1
			}
		}
	}
	return -1, -1
}

// A key is a number, a code or an address, with the word before it. It matches only as a whole.
type key struct {
	Noun  string `json:"noun"`
	Token string `json:"token"`
}

func (k key) String() string { return strings.TrimSpace(k.Noun + " " + k.Token) }

// hasKey reports whether the key is in the list. If its noun is followed by any key there, it must be
// followed by this one: "Invoice 1003 replaces 1002" does not have invoice 1002.
func (m matcher) hasKey(list []string, k key) bool {
	matches := func(word string) bool {
		prefix, ok := strings.CutSuffix(word, "-"+k.Token)
		return word == k.Token || m.lenient && ok && !strings.ContainsAny(prefix, digits)
	}
	paired, other := false, false
	for i := 1; i < len(list); i++ {
		if list[i-1] == k.Noun {
			paired, other = paired || matches(list[i]), other || m.isKey(list[i])
		}
	}
	return paired || !other && slices.ContainsFunc(list, matches)
}

// tokensOf splits text at spaces only, so that a key stays in one piece.
func tokensOf(text string) (tokens []string) {
	for token := range strings.FieldsSeq(compare.Fold(text)) {
		if token = strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// split returns the keys of text whole, and the rest as words.
func split(text string) (all []string) {
	unspaced := func(r rune) bool { return r >= 0x0E00 && unicode.IsLetter(r) }
	for _, token := range tokensOf(text) {
		if token = strings.TrimSuffix(strings.TrimSuffix(token, "'s"), "’s"); intents.isKey(token) && !strings.ContainsFunc(token, unspaced) {
			all = append(all, numberedPlace.ReplaceAllString(token, "$1"))
		} else {
			all = append(all, compare.Words(token)...)
		}
	}
	return all
}

var camelCase = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// splitAttributes returns the words of attributes, such as "order" and "total" for orderTotal.
// Numbers are left out: row-2 says where an element is, and not which.
func splitAttributes(attributes ...string) []string {
	var spaced strings.Builder
	for _, attribute := range attributes {
		last := ' '
		for _, r := range attribute {
			if !unicode.IsLetter(r) {
				r = ' '
			} else if unicode.IsLower(last) && unicode.IsUpper(r) {
				spaced.WriteByte(' ')
			}
			last = r
			spaced.WriteRune(r)
		}
		spaced.WriteByte(' ')
	}
	return compare.Words(spaced.String())
}
