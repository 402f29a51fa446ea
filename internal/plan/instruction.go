package plan

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/meaning"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// An instruction is what a step says beyond its target.
type instruction struct {
	words []string
	// names are its numbers, addresses, quotations and capitalised words. They must be on the page.
	names []string
	// place is what follows "for" or the like. It must be in the element's row, if it has one.
	place []string
}

var quoted = regexp.MustCompile(`["“«]([^"”»]+)["”»]`)

func readInstruction(text string, target []string) instruction {
	var said instruction
	telling := func(text string) []string {
		return slices.DeleteFunc(meaning.Words(text), func(word string) bool { return fillers[word] || pointers[word] || slices.Contains(target, word) })
	}
	pointed := false
	tokens := strings.Fields(text)
	for i, token := range tokens {
		words := telling(token)
		said.words = append(said.words, words...)
		capital := i > 0 && unicode.IsUpper([]rune(token)[0]) && !strings.HasSuffix(tokens[i-1], ".")
		if capital || strings.ContainsAny(token, "0123456789@_") {
			said.names = append(said.names, words...)
		}
		// "to" begins a purpose, except in "next to".
		lower := strings.ToLower(token)
		pointed = pointers[lower] || pointed && (lower != "to" || strings.EqualFold(tokens[i-1], "next")) && lower != "and"
		if pointed {
			said.place = append(said.place, words...)
		}
	}
	for _, quote := range quoted.FindAllStringSubmatch(text, -1) {
		said.names = append(said.names, telling(quote[1])...)
	}
	return said
}

// missing returns a word that the instruction puts beside the element and that is not there.
func (in instruction) missing(page *snapshot.Snapshot, el *snapshot.Element, context []string, alone bool) string {
	must := in.names
	if el.Row != "" {
		must = slices.Concat(in.names, in.place)
	}
	for _, word := range must {
		if !among(context, word) && !namedAround(page, el, word, alone) {
			return word
		}
	}
	return ""
}

// namedAround reports whether a word names the page, or stands anywhere on a page that has only this one element to offer.
func namedAround(page *snapshot.Snapshot, el *snapshot.Element, word string, alone bool) bool {
	if among(meaning.Words(page.Frames[0].Title), word) && !unicode.IsDigit([]rune(word)[0]) {
		return true
	}
	return alone && el.Row == "" && slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool { return among(meaning.Words(text.Text), word) })
}

func (in instruction) score(context []string) (shared int) {
	for _, word := range in.words {
		if among(context, word) {
			shared++
		}
	}
	return shared
}

func among(words []string, word string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return other == word || other == word+"s" || other+"s" == word })
}
