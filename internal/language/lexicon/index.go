package lexicon

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A term is one stem, word or phrase of one language. It is stored folded, with
// a space wherever it must meet the edge of a word, so matching is substring search.
type term struct {
	concept  Concept
	start    uint32 // in index.text
	next     uint32 // the next term in its bucket; 0 ends the list
	length   uint8
	language language
	mark     mark
}

// An index finds terms by a hash of their first few characters. It is three
// flat arrays, because a trie or a map takes several times as long to build.
type index struct {
	text    []byte
	terms   []term
	buckets [1 << bucketBits]uint32
}

// keyLength is the number of characters hashed: enough to keep buckets short,
// and it is also the number of look-ups per character of text.
const keyLength = 6

// bucketBits gives the Latin script, the largest, about one bucket per term.
const bucketBits = 14

func (ix *index) addFile(content string, lang language) error {
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		names, entries, ok := strings.Cut(line, ": ")
		if !ok {
			return fmt.Errorf("want \"concept: words\", got %q", line)
		}
		meaning := term{language: lang}
		for name := range strings.SplitSeq(names, " ") {
			c, ok := conceptNames[name]
			if !ok && markNames[name] == 0 {
				return fmt.Errorf("no concept is called %q", name)
			}
			meaning.concept |= c
			meaning.mark |= markNames[name]
		}
		for entry := range strings.SplitSeq(entries, " ") {
			if err := ix.add(entry, meaning); err != nil {
				return err
			}
		}
	}
	return nil
}

func (ix *index) add(entry string, t term) error {
	start := len(ix.text)
	if first, _ := utf8.DecodeRuneInString(entry); first != '*' && !isUnspaced(first) {
		ix.text = append(ix.text, ' ')
	}
	edge := len(ix.text)
	ix.text = appendFolded(ix.text, entry)
	if n := len(ix.text) - edge; n == 0 || n > 250 {
		return fmt.Errorf("%q is empty or too long", entry)
	}
	if last, _ := utf8.DecodeLastRuneInString(entry); last != '*' && !isUnspaced(last) {
		ix.text = append(ix.text, ' ')
	}

	key, n := uint32(0), 0
	for _, b := range ix.text[start:] {
		if utf8.RuneStart(b) {
			if n++; n > keyLength {
				break
			}
		}
		key = mix(key, b)
	}
	bucket := &ix.buckets[key>>(32-bucketBits)]
	t.start, t.next, t.length = uint32(start), *bucket, uint8(len(ix.text)-start)
	ix.terms = append(ix.terms, t)
	*bucket = uint32(len(ix.terms) - 1)
	return nil
}

func mix(key uint32, b byte) uint32 { return (key + uint32(b) + 1) * 0x9E3779B1 }

// match appends every term that text begins with, as a hit at start.
func (ix *index) match(hits []hit, text string, start int) []hit {
	key, n := uint32(0), 0
	for i := 0; i < len(text) && n < keyLength; i++ {
		key = mix(key, text[i])
		if i+1 < len(text) && !utf8.RuneStart(text[i+1]) {
			continue
		}
		n++
		for at := ix.buckets[key>>(32-bucketBits)]; at != 0; at = ix.terms[at].next {
			t := &ix.terms[at]
			size := int(t.length)
			if size <= len(text) && string(ix.text[t.start:int(t.start)+size]) == text[:size] {
				hits = append(hits, hit{t.concept, start, start + size, t.language, t.mark})
			}
		}
	}
	return hits
}
