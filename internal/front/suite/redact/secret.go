// Package redact keeps the secrets that any test has typed out of a suite's cache and log.
// They are stored as placeholders, which a later run fills from the test's words and the page.
//
// It imports page/, flow/, language/, match/ and store.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Typing is a value that a test has typed.
type Typing struct {
	Value string
	// Where is the intent, the locator's text or the selector.
	Where string
	// Field is nil if no step has seen it, as with a value sent to the keyboard.
	Field *snapshot.Element
}

// Secrets returns the parts of the value that no test may store. Other values, such as a search
// word or an invoice's number, are the page's ordinary words, and tell one row from the next.
func (t Typing) Secrets(environment []string) []string {
	words := strings.Fields(t.Value)
	value := strings.Join(words, " ")
	named := t.intoSecretField()
	// In a field that is known to take no secret, the name of a record or a file is just that.
	looksSecret := func(word string) bool {
		return LooksSecret(word) && (named || t.Field == nil || !recordName.MatchString(word) || keyPrefix.MatchString(word) || mask.NamesSecret(word))
	}
	given := len(value) >= shortestWord && slices.ContainsFunc(environment, func(variable string) bool {
		name, held, _ := strings.Cut(variable, "=")
		return held == t.Value && (!isWords(value) || secretVariable.MatchString(name))
	})
	var secrets []string
	if (named || given) && !isCommon(value) || cardNumber.MatchString(value) {
		secrets = append(secrets, value)
	}
	for _, word := range words {
		word = strings.Trim(word, `.,;:"'()<>`)
		if word != value && looksSecret(word) || word == value && secrets == nil && (looksSecret(word) || t.Field == nil && isMixed(word)) {
			secrets = append(secrets, word)
		}
	}
	return secrets
}

// intoSecretField is false for a field that only describes a secret, such as "Token name".
func (t Typing) intoSecretField() bool {
	if t.Field == nil {
		return mask.NamesSecret(t.Where)
	}
	field, where := *t.Field, t.Where
	for _, text := range append(texts(&field), &where) {
		*text = aboutSecret.ReplaceAllString(*text, "")
	}
	return mask.NamesSecret(where) || mask.TakesSecret(&field)
}

const (
	// A shorter number or word would be found all over a page.
	shortestSecret, shortestWord = 4, 6
	// The usual shortest password, and a length that few names of records reach.
	shortestPassword, shortestToken = 8, 12
)

var (
	secretVariable = regexp.MustCompile(`(?i)pass|pwd|secret|token|key|user|login`)
	cardNumber     = regexp.MustCompile(`^(\d[ -]?){12,}$`)
	address        = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)
	aboutSecret    = regexp.MustCompile(`(?i)(token|key|secret)[ _-]?(name|title|label|description)\b`)
	keyPrefix      = regexp.MustCompile(`(?i)^([spr]k|gh[pousr]|xox[a-z]|glpat|tok|key|api)[-_]`)
	// Words and short numbers, which do not alternate as they do in a key.
	recordName = regexp.MustCompile(`^(((\p{Lu}{1,12}|\p{Lu}?\p{Ll}{1,14}(\p{Lu}\p{Ll}{2,14}){0,2})\d{0,8}|\d{1,8})([-_./]|$))+$`)
	// A time, an amount, or a link with no credentials or query.
	ordinary = regexp.MustCompile(`^([\d.,:/TZ+-]*[.,:/-][\d.,:/TZ+-]*|https?://[^@?#]*)$`)
)

// LooksSecret reports whether a word is shaped like an address, a password or a key.
func LooksSecret(word string) bool {
	if strings.ContainsFunc(word, unicode.IsSpace) || ordinary.MatchString(word) {
		return false
	}
	has := func(is func(rune) bool) bool { return strings.ContainsFunc(word, is) }
	sign := has(func(r rune) bool { return r < utf8.RuneSelf && !inWord(r) && r != '-' && r != '.' && r != '\'' })
	length := utf8.RuneCountInString(word)
	return address.MatchString(word) ||
		length >= shortestToken && (has(unicode.IsDigit) || sign) && !has(unspaced) ||
		length >= shortestPassword && has(unicode.IsLower) && has(unicode.IsDigit) && (has(unicode.IsUpper) || sign) ||
		length >= shortestPassword && !isWords(word) && mask.NamesSecret(word) && !has(unspaced)
}

func isMixed(word string) bool {
	return len(word) >= shortestWord && strings.ContainsFunc(word, unicode.IsLower) && !isWords(word) && !ordinary.MatchString(word)
}

func isWords(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' })
}

// isCommon reports whether a password is one that pages say anyway, such as "admin" or
// "password". The gaps that it would leave in their labels would give it away.
func isCommon(value string) bool {
	length := utf8.RuneCountInString(value)
	word := isWords(value) && !strings.Contains(value, " ")
	return length < shortestSecret || word && (length < shortestWord || lexicon.Concepts(value) != 0 || mask.NamesSecret(value))
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unspaced(r)
}

// unspaced reports whether a letter is of the scripts that put no spaces around a word.
func unspaced(r rune) bool { return r >= 0x0E00 && unicode.IsLetter(r) }
