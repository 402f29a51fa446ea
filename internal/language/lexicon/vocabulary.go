package lexicon

import (
	"bytes"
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

// A scriptGroup is a group of scripts whose files are loaded together, when a text
// first uses one of them. A file belongs to one group.
type scriptGroup uint8

const (
	latin scriptGroup = iota
	greekToArabic
	indic
	otherScripts
	scriptGroups
)

// groupOf goes by the first character of a term or of folded text.
func groupOf(text string) scriptGroup {
	switch r, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " *")); {
	case r < 0x0370, r >= 0x1E00 && r < 0x1F00, r == utf8.RuneError:
		return latin
	case r < 0x0900:
		return greekToArabic
	case r < 0x0E00:
		return indic
	}
	return otherScripts
}

var vocabulary = func() (indexes [scriptGroups]func() *index) {
	for s := range scriptGroups {
		indexes[s] = sync.OnceValue(func() *index {
			ix, err := load(files, s)
			if err != nil {
				panic(err) // The files are embedded, and a test loads them.
			}
			return ix
		})
	}
	return indexes
}()

// scan appends every term of every language that occurs in folded, ordered by
// where it starts. Positions count from offset.
func scan(hits []hit, folded string, offset int) []hit {
	for start := range folded {
		rest := folded[start:]
		hits = vocabulary[groupOf(rest)]().match(hits, rest, offset+start)
	}
	return hits
}

func load(fsys fs.FS, want scriptGroup) (*index, error) {
	chosen, size, err := filesOf(fsys, want)
	if err != nil {
		return nil, err
	}
	// A term takes 9 bytes of a file or more, so the arrays need not grow.
	ix := &index{text: make([]byte, 0, size), terms: make([]term, 1, 1+size/8)}
	for _, file := range chosen {
		content, err := fs.ReadFile(fsys, file.name)
		if err == nil {
			err = ix.addFile(string(content), file.language)
		}
		if err != nil {
			return nil, fmt.Errorf("lexicon: %s: %w", file.name, err)
		}
	}
	return ix, nil
}

type wordFile struct {
	name     string
	language language
}

// filesOf returns the files of a script group, and their size in bytes.
func filesOf(fsys fs.FS, want scriptGroup) (chosen []wordFile, size int, err error) {
	entries, err := fs.ReadDir(fsys, "words")
	if err != nil {
		return nil, 0, err
	}
	head := make([]byte, 128) // holds the title and the first term
	for i, entry := range entries {
		file := wordFile{"words/" + entry.Name(), firstOther + language(i)}
		switch entry.Name() {
		case "mul.txt":
			file.language = loanwords
		case "en.txt":
			file.language = english
		}
		opened, err := fsys.Open(file.name)
		if err != nil {
			return nil, 0, err
		}
		n, _ := opened.Read(head)
		opened.Close()
		if _, first, _ := bytes.Cut(head[:n], []byte(": ")); groupOf(string(first)) != want {
			continue
		}
		if info, err := entry.Info(); err == nil {
			size += int(info.Size())
		}
		chosen = append(chosen, file)
	}
	return chosen, size, nil
}
