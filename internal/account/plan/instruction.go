package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An instruction is what a step says beyond its target.
type instruction struct {
	words []string
	// keys, and names such as quotations and capitalised words, must be with the element.
	keys  []key
	names []string
	// subject is what follows "for" or "under". It must be there too.
	subject []string
	// place is what follows "in" or the like. It must be in the element's row, if it has one.
	place []string
}

var quoted = regexp.MustCompile(`["“«]([^"”»]+)["”»]`)

func readInstruction(text string, target []string) instruction {
	var said instruction
	telling := func(text string) []string {
		return slices.DeleteFunc(compare.Words(text), func(word string) bool { return fillers[word] || pointers[word] || slices.Contains(target, word) })
	}
	pointed, pointer := false, ""
	tokens := strings.Fields(text)
	for i, token := range tokens {
		words := telling(token)
		said.words = append(said.words, words...)
		capital := i > 0 && unicode.IsUpper([]rune(token)[0]) && !strings.HasSuffix(tokens[i-1], ".")
		if whole := tokensOf(token); len(words) > 0 && len(whole) == 1 && strings.ContainsAny(token, digits+"@") {
			noun := tokensOf(tokens[max(i-1, 0)])
			said.keys = append(said.keys, key{strings.Join(noun, ""), whole[0]})
		} else if capital || strings.Contains(token, "_") {
			said.names = append(said.names, words...)
		}
		// "to" begins a purpose, except in "next to".
		lower := strings.ToLower(token)
		pointed = pointers[lower] || pointed && (lower != "to" || strings.EqualFold(tokens[i-1], "next")) && lower != "and"
		if pointers[lower] {
			pointer = lower
		}
		if pointed && (pointer == "for" || pointer == "under") {
			said.subject = append(said.subject, words...)
		} else if pointed {
			said.place = append(said.place, words...)
		}
	}
	for _, quote := range quoted.FindAllStringSubmatch(text, -1) {
		said.names = append(said.names, telling(quote[1])...)
	}
	return said
}

// missing returns what the instruction puts beside the element and is not there, or "".
// The whole page counts for an element that is in no row and has no rival.
func (in instruction) missing(page *snapshot.Snapshot, el *snapshot.Element, alone bool) string {
	context := contextOf(el)
	if alone && el.Row == "" {
		for _, text := range page.Texts {
			context += " | " + text.Text
		}
	}
	tokens := tokensOf(context)
	for _, key := range in.keys {
		if !key.in(tokens) {
			return strings.TrimSpace(key.noun + " " + key.token)
		}
	}
	must := slices.Concat(in.names, in.subject)
	if el.Row != "" {
		must = append(must, in.place...)
	}
	words := compare.Words(context + " " + page.Frames[0].Title)
	for _, word := range must {
		if !among(words, word) {
			return word
		}
	}
	return ""
}

func contextOf(el *snapshot.Element) string {
	return strings.Join([]string{el.Label(), el.Row, el.Heading, el.Landmark}, " | ")
}

// A key is a number, a version or an address, which counts only as a whole, with the word before it.
type key struct{ noun, token string }

// in reports whether the key is among the tokens, and its noun does not stand with another number only.
func (k key) in(tokens []string) bool {
	paired, other := false, false
	for i := 1; i < len(tokens); i++ {
		if tokens[i-1] == k.noun {
			paired, other = paired || tokens[i] == k.token, other || strings.ContainsAny(tokens[i], digits)
		}
	}
	return paired || !other && slices.Contains(tokens, k.token)
}

const digits = "0123456789"

func tokensOf(text string) (tokens []string) {
	for token := range strings.FieldsSeq(compare.Fold(text)) {
		if token = strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// Contradicts returns why an element that was found by its fingerprint is not the one that the instruction names, or "".
func Contradicts(page *snapshot.Snapshot, el *snapshot.Element, target, instruction string) string {
	if missing := readInstruction(instruction, compare.Words(target)).missing(page, el, true); missing != "" {
		return fmt.Sprintf("the instruction names %q, which does not stand with %s", missing, el)
	}
	return ""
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
