package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Short words lie so close together that one letter makes another word (lock, look). The more often a kind
// of typo makes another real word, the longer a word must be for it to be ignored.
const (
	// Opposites mostly differ at the front (anmelden, abmelden; включить,
	// выключить), so no slip is forgiven in the first letters.
	safeFront = 3

	minForDoubling  = 6 // setings
	minForSwap      = 6 // submti; not trial, trail
	minForLostVowel = 6 // color
	minForNewVowel  = 7 // calendor; not export, expert
	minForLostOther = 9 // subcribe; not contact, contract
)

func sameWord(a, b word) bool {
	if a.text == b.text {
		return true
	}
	if a.number || b.number || a.literal || b.literal {
		return false
	}
	if lostAccents(a.text, b.text) {
		return true
	}
	if a.text[0] != b.text[0] {
		return false
	}
	short, long := []rune(a.text), []rune(b.text)
	if len(short) > len(long) {
		short, long = long, short
	}
	front := 0
	for front < len(short) && short[front] == long[front] {
		front++
	}
	if front < safeFront {
		return swapped(short, long, front) && front > 0 || doubled(short, long, front)
	}
	if front == len(short) && plurals[string(long[front:])] || doubled(short, long, front) ||
		string(short[front:]) == "y" && string(long[front:]) == "ies" {
		return true
	}
	// Marian and Marion are two people. A first word is capitalised anyway, so there only a
	// changed ending, as in Daniel and Daniele, makes two words differ.
	x, y := short[len(short)-1], long[len(long)-1]
	newEnding := x != y && (isVowel(x) || isVowel(y))
	if a.proper && b.proper || a.capital && b.capital && newEnding {
		return false
	}
	return inflected(short, long, front) || misspelt(short, long, front)
}

// inflected reports whether the words are one stem with two known endings.
func inflected(short, long []rune, front int) bool {
	for stem := front; stem > safeFront; stem-- {
		for _, set := range endings {
			if set[string(short[stem:])] && set[string(long[stem:])] {
				return true
			}
		}
	}
	return false
}

// misspelt reports whether the words are one slip apart. They first differ at i.
func misspelt(short, long []rune, i int) bool {
	switch {
	case swapped(short, long, i):
		return true
	case i >= len(long)-1:
		return false // the last letter is grammar: employer, employee
	case len(short) == len(long):
		pair := string([]rune{short[i], long[i]})
		alike := isVowel(short[i]) && isVowel(long[i]) || pair == "sz" || pair == "zs"
		return alike && len(long) >= minForNewVowel && slices.Equal(short[i+1:], long[i+1:])
	case isVowel(long[i]):
		return len(long) >= minForLostVowel && slices.Equal(short[i:], long[i+1:])
	}
	return len(long) >= minForLostOther && slices.Equal(short[i:], long[i+1:])
}

func swapped(a, b []rune, i int) bool {
	return len(a) == len(b) && len(a) >= minForSwap && i+1 < len(a) &&
		a[i] == b[i+1] && a[i+1] == b[i] && slices.Equal(a[i+2:], b[i+2:])
}

func doubled(short, long []rune, i int) bool {
	return len(long) >= minForDoubling && i > 0 && long[i] == long[i-1] && slices.Equal(short[i:], long[i+1:])
}

func isVowel(r rune) bool {
	return strings.ContainsRune("aeiouyаеиоуыэяαεηιουω", r)
}

// lostAccents reports whether one word is the other without its accents. Two
// different accents make two words, and so does any accent in a short one.
func lostAccents(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(a) == len(b) || len(b) < minForDoubling || len(a) == utf8.RuneCountInString(a) {
		return false
	}
	return b == strings.Map(func(r rune) rune {
		if r <= 0x036F && unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(a))
}
