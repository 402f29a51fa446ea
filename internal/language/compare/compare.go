// Package compare tells whether two short texts say the same thing. It goes by
// the shape of words, so that it holds in languages it has no list for, and it
// errs towards "different".
//
// It imports nothing of ours.
package compare

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Same reports whether a and b differ in nothing but case, punctuation,
// spelling and inflection. A changed number, negation or word makes them differ.
func Same(a, b string) bool {
	return a == b || same(read(a), read(b))
}

func same(a, b phrase) bool {
	if len(a.words) == 0 || len(b.words) == 0 {
		return len(a.words) == len(b.words) && a.signs == b.signs
	}
	// An arrow that comes or goes is decoration. One that changes direction is not.
	if a.signs != "" && b.signs != "" && a.signs != b.signs {
		return false
	}
	return slices.EqualFunc(a.words, b.words, sameWord) || a.joined() == b.joined()
}

// Fold returns text in lower case, in one Unicode form and with single spaces.
func Fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(text))), " ")
}

// Words returns the words and numbers of text in lower case.
func Words(text string) []string {
	return texts(read(text).words)
}

// A phrase is a text taken apart.
type phrase struct {
	words []word
	signs string // arrows, icons and the like
}

type word struct {
	text    string // in lower case
	number  bool   // a number, or a sign that belongs to one
	literal bool   // part of an address or a file name, where every letter counts
	capital bool
	proper  bool // capitalised inside the text, so perhaps somebody's name
}

// joined makes "Log in", "Log-in" and "Login" equal, but not "1 2" and "12".
func (p phrase) joined() string {
	var all strings.Builder
	for _, w := range p.words {
		all.WriteString(w.text)
		if w.number {
			all.WriteByte(' ')
		}
	}
	return all.String()
}

func read(text string) phrase {
	var p phrase
	runes := []rune(norm.NFKC.String(text))
	for start, end := 0, 0; start < len(runes); start = end {
		r := runes[start]
		end = start + 1
		switch {
		case unspaced(r):
		case unicode.IsLetter(r):
			for end < len(runes) && continuesWord(runes[end]) {
				end++
			}
		case unicode.IsDigit(r) || startsNumber(runes, start):
			for end < len(runes) && continuesNumber(runes, end) {
				end++
			}
		case unicode.Is(unicode.Sc, r) || r == '%':
		default:
			if isSign(runes, start) {
				p.signs += string(r)
			}
			continue
		}
		p.words = append(p.words, word{
			text:    strings.ToLower(string(runes[start:end])),
			number:  !unicode.IsLetter(r) && !unicode.IsMark(r),
			literal: joinsIdentifier(runes, start-1) || joinsIdentifier(runes, end),
			capital: unicode.IsUpper(r),
			proper:  unicode.IsUpper(r) && len(p.words) > 0,
		})
	}
	return p
}

// unspaced reports whether r is of a script in which one character can be a
// whole word, so that each has to count as one.
func unspaced(r rune) bool {
	return r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func continuesWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unspaced(r)
}

// joinsIdentifier reports whether the rune at i joins two parts of a name for machines.
func joinsIdentifier(runes []rune, i int) bool {
	return i > 0 && i+1 < len(runes) && strings.ContainsRune("@_./", runes[i]) &&
		!unicode.IsSpace(runes[i-1]) && (unicode.IsLetter(runes[i+1]) || unicode.IsDigit(runes[i+1]))
}

// startsNumber finds the sign of "-5", but not the hyphen of "INV-5".
func startsNumber(runes []rune, i int) bool {
	return strings.ContainsRune("+-−", runes[i]) && digitAt(runes, i+1) && (i == 0 || unicode.IsSpace(runes[i-1]))
}

func continuesNumber(runes []rune, i int) bool {
	return unicode.IsDigit(runes[i]) || strings.ContainsRune(".,:", runes[i]) && digitAt(runes, i+1)
}

func digitAt(runes []rune, i int) bool {
	return i < len(runes) && unicode.IsDigit(runes[i])
}

// isSign counts a hyphen only where it stands alone, as a minus does.
func isSign(runes []rune, i int) bool {
	if runes[i] == '-' {
		return (i == 0 || unicode.IsSpace(runes[i-1])) && (i == len(runes)-1 || unicode.IsSpace(runes[i+1]))
	}
	return unicode.In(runes[i], unicode.S, unicode.Co) || strings.ContainsRune("«»‹›", runes[i])
}
