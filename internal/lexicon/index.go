package lexicon

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"
)

//go:embed words/*.txt
var files embed.FS

// A language is the number of a word file.
type language = uint8

// Two files have a role of their own, and so a fixed number.
const (
	loanwords language = iota // words that every language borrows, which say nothing about which one it is
	english                   // turns up inside other languages, and wins a tie
	firstOther
)

// A term is one stem, word or phrase of one language. It is stored folded, with
// a space wherever it must meet the edge of a word, so matching is substring search.
type term struct {
	concept  Concept
	start    uint32 // in index.text
	next     uint32 // the next term in its bucket; 0 ends the list
	length   uint8
	language language
}

// An index finds terms by a hash of their first few characters. It is three
// flat arrays, because a trie or a map takes several times as long to build.
type index struct {
	text    []byte
	terms   []term
	buckets [1 << 16]uint32
}

// keyLength is the number of characters hashed: enough to keep buckets short,
// and it is also the number of look-ups per character of text.
const keyLength = 6

var vocabulary = sync.OnceValue(func() *index {
	ix, err := load(files)
	if err != nil {
		panic(err) // The files are embedded, and a test loads them.
	}
	return ix
})

func load(fsys fs.FS) (*index, error) {
	entries, err := fs.ReadDir(fsys, "words")
	if err != nil {
		return nil, err
	}
	size := 0
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += int(info.Size())
		}
	}
	// A term takes about 12 bytes of a file. Growing the arrays would double the time to load.
	ix := &index{text: make([]byte, 0, size), terms: make([]term, 1, 1+size/11)}
	next := firstOther
	for _, entry := range entries {
		lang := next
		switch entry.Name() {
		case "mul.txt":
			lang = loanwords
		case "en.txt":
			lang = english
		default:
			next++
		}
		content, err := fs.ReadFile(fsys, "words/"+entry.Name())
		if err == nil {
			err = ix.addFile(string(content), lang)
		}
		if err != nil {
			return nil, fmt.Errorf("lexicon: %s: %w", entry.Name(), err)
		}
	}
	return ix, nil
}

func (ix *index) addFile(content string, lang language) error {
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		names, entries, ok := strings.Cut(line, ": ")
		if !ok {
			return fmt.Errorf("want \"concept: words\", got %q", line)
		}
		var concept Concept
		for name := range strings.SplitSeq(names, " ") {
			c, ok := conceptNames[name]
			if !ok {
				return fmt.Errorf("no concept is called %q", name)
			}
			concept |= c
		}
		for entry := range strings.SplitSeq(entries, " ") {
			if err := ix.add(entry, concept, lang); err != nil {
				return err
			}
		}
	}
	return nil
}

func (ix *index) add(entry string, concept Concept, lang language) error {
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
	bucket := &ix.buckets[key>>16]
	ix.terms = append(ix.terms, term{concept, uint32(start), *bucket, uint8(len(ix.text) - start), lang})
	*bucket = uint32(len(ix.terms) - 1)
	return nil
}

func mix(key uint32, b byte) uint32 { return (key + uint32(b) + 1) * 0x9E3779B1 }

// scan appends every term of every language that occurs in folded, ordered by
// where it starts. Positions count from offset.
func (ix *index) scan(hits []hit, folded string, offset int) []hit {
	for start := range folded {
		rest := folded[start:]
		key, n := uint32(0), 0
		for i := 0; i < len(rest) && n < keyLength; i++ {
			key = mix(key, rest[i])
			if i+1 < len(rest) && !utf8.RuneStart(rest[i+1]) {
				continue
			}
			n++
			for at := ix.buckets[key>>16]; at != 0; at = ix.terms[at].next {
				t := &ix.terms[at]
				size := int(t.length)
				if size <= len(rest) && string(ix.text[t.start:int(t.start)+size]) == rest[:size] {
					hits = append(hits, hit{t.concept, offset + start, offset + start + size, t.language})
				}
			}
		}
	}
	return hits
}
