package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"hash"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// longestWhole bounds the search. A longer secret is known by its ends, or by its words in threes.
	longestWhole, wordsInPiece = 64, 3
	// A page may show only one end of a key. Fewer characters would be shared by other keys of its kind.
	endLength = 16
	// mostDigests bounds a suite that makes up new addresses in every run. The oldest go.
	mostDigests = 20_000
)

// The kinds of digest.
const (
	whole byte = iota
	beginning
	ending
)

var placeholder = regexp.MustCompile(`(?i)__(SECRET|TYPED)(_[0-9A-F]+)*__`)

// A Set recognises secrets by keyed digests, and does not hold them. It serves one goroutine.
type Set struct {
	mac     hash.Hash
	digests []uint64
	known   map[uint64]bool
}

// NewSet returns an empty set.
func NewSet(key []byte) *Set {
	return &Set{mac: hmac.New(sha256.New, key), known: map[uint64]bool{}}
}

func (s *Set) digest(kind byte, text []rune) uint64 {
	var sum [sha256.Size]byte
	s.mac.Reset()
	s.mac.Write(append([]byte{kind}, string(text)...))
	return binary.BigEndian.Uint64(s.mac.Sum(sum[:0]))
}

func (s *Set) add(digest uint64) (added bool) {
	if added = !s.known[digest]; added {
		s.known[digest], s.digests = true, append(s.digests, digest)
	}
	return added
}

// Add reports whether the secret is new.
func (s *Set) Add(secret string) (added bool) {
	for _, form := range forms(secret) {
		text := lower(form)
		added = s.add(s.digest(whole, text)) || added
		if len(text) > endLength && !strings.Contains(form, " ") && !strings.Contains(secret, "@") || len(text) > longestWhole {
			s.add(s.digest(beginning, text[:endLength]))
			s.add(s.digest(ending, text[len(text)-endLength:]))
		}
	}
	return added
}

// Has reports whether a text is one of the secrets.
func (s *Set) Has(text string) bool {
	return s.known[s.digest(whole, lower(text))]
}

// forms returns a secret as pages and links spell it.
func forms(secret string) []string {
	all := []string{secret, url.QueryEscape(secret), url.PathEscape(secret), strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")}
	if len(secret) >= shortestWord {
		all = append(all, base64.RawStdEncoding.EncodeToString([]byte(secret)), base64.RawURLEncoding.EncodeToString([]byte(secret)))
	}
	// The probe cuts a long text between words.
	if words := strings.Fields(secret); len(words) > wordsInPiece {
		for i := 0; i < len(words); i += wordsInPiece {
			all = append(all, strings.Join(words[min(i, len(words)-wordsInPiece):][:wordsInPiece], " "))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// lower keeps each character in its place, which strings.ToLower does not promise for bytes.
func lower(text string) []rune {
	return []rune(strings.Map(unicode.ToLower, text))
}

// Replace puts what with returns in the place of each secret in a text.
func (s *Set) Replace(text string, with func(secret string) string) string {
	if len(s.digests) == 0 || len(text) < shortestSecret {
		return text
	}
	runes, hidden, done := []rune(text), s.findEscaped([]rune(text), deepestEscape), 0
	// A password such as "secret_1" is also a part of a placeholder.
	for _, at := range placeholder.FindAllStringIndex(text, -1) {
		clear(hidden[utf8.RuneCountInString(text[:at[0]]):utf8.RuneCountInString(text[:at[1]])])
	}
	var result strings.Builder
	for slices.Contains(hidden[done:], true) {
		start := done + slices.Index(hidden[done:], true)
		end := start + slices.Index(hidden[start:], false)
		result.WriteString(string(runes[done:start]) + with(s.spelled(string(runes[start:end]))))
		done = end
	}
	if done == 0 {
		return text
	}
	return result.String() + string(runes[done:])
}

// find marks the characters that belong to a secret. A last, unmarked one is added.
func (s *Set) find(text []rune) []bool {
	hidden := make([]bool, len(text)+1)
	hide := func(start, end int) {
		for i := start; i < end; i++ {
			hidden[i] = true
		}
	}
	edge := func(i int) bool { return i == 0 || i == len(text) || !inWord(text[i-1]) || !inWord(text[i]) }
	// A key ends at a space, or at the quote of a locator or a selector around it.
	inKey := func(i int) bool {
		return i >= 0 && i < len(text) && !unicode.IsSpace(text[i]) && !strings.ContainsRune(`'"`, text[i])
	}
	for start := range text {
		if end := start + endLength; end <= len(text) {
			if s.known[s.digest(beginning, text[start:end])] {
				for inKey(end) {
					end++
				}
				hide(start, end)
			} else if from := start; s.known[s.digest(ending, text[start:end])] {
				for !hidden[start] && inKey(from-1) {
					from--
				}
				hide(from, end)
			}
		}
		afterEscape := start >= 3 && text[start-3] == '%'
		if !edge(start) && !afterEscape || unicode.IsSpace(text[start]) {
			continue
		}
		for end := start + shortestSecret; end <= min(len(text), start+longestWhole); end++ {
			// An address is too particular to be part of another word.
			ends := edge(end) || slices.Contains(text[start:end], '@')
			if ends && !unicode.IsSpace(text[end-1]) && s.known[s.digest(whole, text[start:end])] {
				hide(start, end)
			}
		}
	}
	return hidden
}

// Mentions returns a quick test for the texts that may hold one of these secrets.
func Mentions(secrets []string) func(text string) bool {
	var stems []string
	longest := func(text []rune) {
		words := strings.FieldsFunc(string(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		stems = append(stems, slices.MaxFunc(append(words, ""), func(a, b string) int { return len(a) - len(b) }))
	}
	for _, secret := range secrets {
		for _, form := range forms(secret) {
			text := lower(form)
			if longest(text[:min(len(text), endLength)]); len(text) > endLength && !strings.Contains(secret, "@") {
				longest(text[len(text)-endLength:])
			}
		}
	}
	slices.Sort(stems)
	stems = slices.Compact(stems)
	return func(text string) bool {
		text = strings.Map(unicode.ToLower, text)
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(text, stem) })
	}
}
