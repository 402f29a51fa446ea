package redact

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// deepestEscape allows for a pattern in a string in a selector.
const deepestEscape = 3

// unescape reads the backslashes of a string or a pattern. Character i of the result is text[starts[i]:starts[i+1]].
func unescape(text []rune) (plain []rune, starts []int) {
	for i := 0; i < len(text); i++ {
		r := text[i]
		if starts = append(starts, i); r == '\\' && i+1 < len(text) {
			i++
			code, err := strconv.ParseUint(string(text[i+1:min(i+3, len(text))]), 16, 8)
			switch r = text[i]; {
			case r == 'x' && err == nil:
				r, i = rune(code), i+2
			case unicode.IsLetter(r):
				r = ' ' // \b, \s and \n all end a word
			}
		}
		plain = append(plain, r)
	}
	return plain, append(starts, len(text))
}

// findEscaped is find for a text that may have its secrets escaped, up to depth times.
func (s *Set) findEscaped(text []rune, depth int) []bool {
	hidden := s.find(lower(string(text)))
	if depth == 0 || !slices.Contains(text, '\\') {
		return hidden
	}
	plain, starts := unescape(text)
	for i, found := range s.findEscaped(plain, depth-1)[:len(plain)] {
		for at := starts[i]; found && at < starts[i+1]; at++ {
			hidden[at] = true
		}
	}
	return hidden
}

// spelled returns a secret that was found in a text as it was typed.
func (s *Set) spelled(secret string) string {
	for depth := 0; depth < deepestEscape && strings.Contains(secret, `\`) && !s.Has(secret); depth++ {
		plain, _ := unescape([]rune(secret))
		secret = string(plain)
	}
	return secret
}
