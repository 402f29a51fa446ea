package password

import (
	"math/bits"
	"strings"
)

// A charset is a set of printable ASCII characters. Its last bit stands for all other characters.
type charset [2]uint64

const otherBit = 127

var (
	upper     = setOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	lower     = setOf("abcdefghijklmnopqrstuvwxyz")
	digits    = setOf("0123456789")
	special   = setOf(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
	letters   = upper.with(lower)
	printable = letters.with(digits).with(special)
	anything  = printable.with(setOf("é"))
)

func bitOf(r rune) rune {
	if r < ' ' || r > '~' {
		return otherBit
	}
	return r
}

func setOf(characters string) (s charset) {
	for _, r := range characters {
		s[bitOf(r)/64] |= 1 << (bitOf(r) % 64)
	}
	return s
}

func (s charset) with(t charset) charset    { return charset{s[0] | t[0], s[1] | t[1]} }
func (s charset) without(t charset) charset { return charset{s[0] &^ t[0], s[1] &^ t[1]} }
func (s charset) within(t charset) charset  { return charset{s[0] & t[0], s[1] & t[1]} }
func (s charset) covers(t charset) bool     { return t.without(s).empty() }
func (s charset) empty() bool               { return s == charset{} }
func (s charset) size() int                 { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }
func (s charset) has(r rune) bool           { return s[bitOf(r)/64]>>(bitOf(r)%64)&1 == 1 }

// count returns how many characters of text are in the set.
func (s charset) count(text string) (n int) {
	for _, r := range text {
		if s.has(r) {
			n++
		}
	}
	return n
}

// characters lists the ASCII members in order.
func (s charset) characters() string {
	var list strings.Builder
	for r := ' '; r <= '~'; r++ {
		if s.has(r) {
			list.WriteRune(r)
		}
	}
	return list.String()
}

// prefer returns the part of s that is in the first of the choices to share anything with it, or else s.
func (s charset) prefer(choices ...charset) charset {
	for _, choice := range choices {
		if part := s.within(choice); !part.empty() {
			return part
		}
	}
	return s
}
