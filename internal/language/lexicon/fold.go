package lexicon

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A class says how a character joins its neighbours.
type class uint8

const (
	unknown class = iota
	gap           // spaces, punctuation and symbols
	silent        // accents, vowel points and invisible controls, which writers often leave out
	lower         // also letters that have no case
	upper
	digit
	unspaced // letters of scripts that do not put spaces between words
)

type character struct {
	base  rune
	class class
}

// fold reduces text to lower-case words without accents, with one space around
// each. It splits identifiers such as forgotPassword.
func fold(text string) string {
	folded := make([]byte, 1, len(text)+8)
	folded[0] = ' '
	return string(append(appendFolded(folded, norm.NFC.String(text)), ' '))
}

// appendFolded appends the words of text with single spaces between them.
func appendFolded(to []byte, text string) []byte {
	table := characters()
	last, apart := unknown, false
	for _, r := range text {
		if 'a' <= r && r <= 'z' && last == lower && !apart { // by far the most common case
			to = append(to, byte(r))
			continue
		}
		var c character
		if int(r) < len(table) {
			c = table[r]
		} else {
			c = describe(r)
		}
		if c.class == gap {
			apart = true
		}
		if c.class == gap || c.class == silent {
			continue
		}
		switch {
		case last == unknown, last == unspaced && c.class == unspaced:
		case apart, c.class != last && (last != upper || c.class != lower):
			to = append(to, ' ')
		}
		to = utf8.AppendRune(to, c.base)
		last, apart = c.class, false
	}
	return to
}

// characters describes the alphabets from Latin to Arabic, which saves several table searches per letter.
var characters = sync.OnceValue(describeAlphabets)

func describeAlphabets() *[0x700]character {
	var table [0x700]character
	for r := range table {
		table[r] = describe(rune(r))
	}
	return &table
}

func describe(r rune) character {
	switch {
	case isUnspaced(r):
		return character{r, unspaced}
	case r >= 0x1200 && r <= 0x135A, r >= 0x10D0 && r <= 0x10FA: // Ethiopic and Georgian need no folding
		return character{r, lower}
	case isSilent(r):
		return character{r, silent}
	case r >= 0x0900 && r < 0x0E00 && r&0x7F < 0x58 && r != 0x0A33 && r != 0x0A36: // Indic letters that hold no nukta
		return character{r, lower}
	case r >= 0xFF01 && r <= 0xFF5E: // full-width ASCII
		return describe(r - 0xFF01 + '!')
	case r >= 0x02B9 && r <= 0x02BF: // apostrophes that Unicode counts as letters
		return character{' ', gap}
	case unicode.IsUpper(r):
		return character{baseLetter(unicode.ToLower(r)), upper}
	case unicode.IsLetter(r):
		return character{baseLetter(r), lower}
	case unicode.IsMark(r):
		return character{r, lower}
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return character{'0' + (r-zero)%10, digit}
	}
	return character{' ', gap}
}

// isUnspaced includes Korean, where particles join the word and spacing varies by writer.
func isUnspaced(r rune) bool {
	if r < 0x0E01 {
		return false
	}
	return r <= 0x0EFF || // Thai, Lao
		r >= 0x0F40 && r <= 0x0FBC || // Tibetan
		r >= 0x1000 && r <= 0x103F || // Myanmar
		r >= 0x1780 && r <= 0x17D3 || // Khmer
		r >= 0x3041 && r <= 0x30FF && r != '・' || // Kana
		r >= 0x3400 && r <= 0x9FFF || // Han
		r >= 0xAC00 && r <= 0xD7A3 // Hangul
}

func isSilent(r rune) bool {
	return r >= 0x0300 && r <= 0x036F || // combining accents
		r >= 0x0591 && r <= 0x05C7 && r != '־' || // Hebrew points
		r >= 0x064B && r <= 0x065F || r == 0x0640 || r == 0x0670 || // Arabic vowels and the stretch
		r >= 0x0900 && r < 0x0D00 && r&0x7F == 0x3C || // the nukta of each Indic script
		r >= 0x200C && r <= 0x200F || r >= 0x202A && r <= 0x202E || r >= 0x2060 && r <= 0x2069 || // joiners, direction
		r == 0x00AD || r == 0xFEFF
}

// lookalikes are letters that keyboards swap, and that Unicode does not decompose.
var lookalikes = map[rune]rune{
	'ı': 'i', 'ł': 'l', 'đ': 'd', 'ø': 'o', 'ħ': 'h', 'ə': 'e', 'ɗ': 'd', 'ƙ': 'k', 'ɓ': 'b', 'ς': 'σ',
	'ى': 'ي', 'ی': 'ي', 'ک': 'ك', 'ة': 'ه', 'ہ': 'ه', 'ە': 'ه',
}

func baseLetter(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	var room [utf8.UTFMax]byte
	if parts := norm.NFD.Properties(utf8.AppendRune(room[:0], r)).Decomposition(); parts != nil {
		r, _ = utf8.DecodeRune(parts)
	}
	if same, ok := lookalikes[r]; ok {
		return same
	}
	return r
}
