package intent

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
)

var (
	//go:embed kinds.txt
	kindList string
	//go:embed grammar.txt
	grammarList string
)

// vocabulary holds the lines of both lists, by the word before the colon.
type vocabulary struct{ kinds, grammar map[string][]string }

var words = sync.OnceValue(func() vocabulary { return vocabulary{readList(kindList), readList(grammarList)} })

func readList(list string) map[string][]string {
	entries := map[string][]string{}
	for line := range strings.Lines(list) {
		if name, rest, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			entries[name] = strings.Fields(rest)
		}
	}
	return entries
}

func is(class, word string) bool { return slices.Contains(words().grammar[class], word) }

// Points reports whether a name is to be expected after the word, as after "to" or "as".
func Points(word string) bool {
	return word == "as" || word != "in" && word != "on" && is("pointers", word)
}

// idle reports whether a word can be left unmatched, as it names nothing on the page.
func idle(word string) bool {
	return is("articles", word) || is("pointers", word) || words().kinds[word] != nil
}

// A phrase is an intent taken apart. In "the Archive button for invoice 1002",
// the head is "the archive button", and the rest says where.
type phrase struct {
	words []string
	head  int
	// fields are the words as typed, signs included.
	fields []string
}

func parse(text string) phrase {
	p := phrase{words: split(text), fields: strings.Fields(compare.Fold(text))}
	p.head = len(p.words)
	for i, word := range p.words {
		// "Next" alone is a label, and so is a first word such as "From".
		points := is("pointers", word) && (word != "next" || i+1 < len(p.words) && p.words[i+1] == "to")
		if points && slices.ContainsFunc(p.words[:i], func(w string) bool { return !is("articles", w) }) {
			p.head = i
			break
		}
	}
	return p
}

// split keeps an address, a version or a code in one piece, as only the whole of it says which row is meant.
func split(text string) (all []string) {
	for field := range strings.FieldsSeq(compare.Fold(text)) {
		field = strings.TrimFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if field = strings.TrimSuffix(field, "'s"); isKey(field) && !strings.ContainsFunc(field, unspaced) {
			all = append(all, field)
		} else {
			all = append(all, compare.Words(field)...)
		}
	}
	return all
}

func unspaced(r rune) bool { return r >= 0x0E00 && unicode.IsLetter(r) }

func isKey(word string) bool { return strings.ContainsAny(word, "0123456789@._") }

// hints returns the words of attributes, such as "order" and "total" for orderTotal.
func hints(attributes ...string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range strings.Join(attributes, " ") {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		// Numbers are left out: row-2 says where an element is, and not which.
		if last = r; !unicode.IsLetter(r) {
			r = ' '
		}
		spaced.WriteRune(r)
	}
	return split(spaced.String())
}

func alike(a, b string) bool {
	return a == b || !isKey(a) && len(a) > 2 && len(b) > 2 && (a+"s" == b || b+"s" == a || a+"es" == b || b+"es" == a)
}

func among(list []string, word string) bool {
	return slices.ContainsFunc(list, func(other string) bool { return alike(word, other) })
}

// run returns where part stands in whole, however it is spaced, or -1 and -1.
func run(whole, part []string) (from, to int) {
	wanted := strings.Join(part, "")
	for from = range whole {
		if to = from + len(part); len(part) > 0 && to <= len(whole) && slices.Equal(whole[from:to], part) {
			return from, to
		}
		joined := ""
		for to = from; to < len(whole) && len(joined) < len(wanted) && !isKey(whole[to]); to++ {
			if joined += whole[to]; joined == wanted {
				return from, to + 1
			}
		}
	}
	return -1, -1
}

func telling(list []string) []string {
	return slices.DeleteFunc(slices.Clone(list), idle)
}
