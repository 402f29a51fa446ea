package intent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An instruction is what a playbook's step says beyond its target.
type instruction struct {
	Words []string `json:"words,omitempty"`
	// Keys, and Names such as quotations and capitalised words, must be with the element.
	Keys  []key    `json:"keys,omitempty"`
	Names []string `json:"names,omitempty"`
	// Subject is what follows "for" or "under". It must be there too.
	Subject []string `json:"subject,omitempty"`
	// Place is what follows "in" or the like. It must be in the element's row, if it has one.
	Place []string `json:"place,omitempty"`
}

var quoted = regexp.MustCompile(`["“«]([^"”»]+)["”»]`)

func readInstruction(text, target string) (said instruction) {
	targetWords := compare.Words(target)
	ownWords := func(text string) []string {
		return slices.DeleteFunc(compare.Words(text), func(w string) bool { return IsFiller(w) || is("step pointers", w) || slices.Contains(targetWords, w) })
	}
	pointer := "" // the pointer whose phrase has not ended yet
	tokens := strings.Fields(text)
	for i, token := range tokens {
		words := ownWords(token)
		said.Words = append(said.Words, words...)
		capital := i > 0 && unicode.IsUpper([]rune(token)[0]) && !strings.HasSuffix(tokens[i-1], ".")
		if whole := tokensOf(token); len(words) > 0 && len(whole) == 1 && strings.ContainsAny(token, digits+"@") {
			noun := tokensOf(tokens[max(i-1, 0)])
			said.Keys = append(said.Keys, key{strings.Join(noun, ""), whole[0]})
		} else if capital || strings.Contains(token, "_") {
			said.Names = append(said.Names, words...)
		}
		// "to" begins a purpose, except in "next to".
		switch lower := strings.ToLower(token); {
		case is("step pointers", lower):
			pointer = lower
		case lower == "and", lower == "to" && !strings.EqualFold(tokens[max(i-1, 0)], "next"):
			pointer = ""
		}
		if is("subject pointers", pointer) {
			said.Subject = append(said.Subject, words...)
		} else if pointer != "" {
			said.Place = append(said.Place, words...)
		}
	}
	for _, quote := range quoted.FindAllStringSubmatch(text, -1) {
		said.Names = append(said.Names, ownWords(quote[1])...)
	}
	return said
}

// missing returns what the instruction puts beside the element and is not there, or "".
// The whole page counts for an element that is in no row and has no rival.
func (in instruction) missing(page *snapshot.Snapshot, el *snapshot.Element, alone bool) string {
	if len(in.Keys)+len(in.Names)+len(in.Subject)+len(in.Place) == 0 {
		return ""
	}
	context := contextOf(el)
	if alone && el.Row == "" {
		for _, text := range page.Texts {
			context += " | " + text.Text
		}
	}
	tokens := tokensOf(context)
	for _, key := range in.Keys {
		if !steps.hasKey(tokens, key) {
			return key.String()
		}
	}
	must := slices.Concat(in.Names, in.Subject)
	if el.Row != "" {
		must = append(must, in.Place...)
	}
	words := compare.Words(context + " " + page.Frames[0].Title)
	for _, word := range must {
		if !steps.has(words, word) {
			return word
		}
	}
	return ""
}

func contextOf(el *snapshot.Element) string {
	return strings.Join([]string{el.Label(), el.Row, el.Heading, el.Landmark}, " | ")
}

// Contradicts returns why an element that was found by its fingerprint is not the one that the instruction names, or "".
func Contradicts(page *snapshot.Snapshot, el *snapshot.Element, target, instruction string) string {
	said := readInstruction(instruction, target)
	missing := said.missing(page, el, true)
	if el.Layout != nil && len(said.Words) > 0 {
		s := newScene([]*snapshot.Element{el}, false)
		before, after := s.placeWords(asName(el.Label()), instruction)
		if s.holdsPlace(s.candidates[0], after) {
			missing = said.without(slices.Concat(onlyIf(layoutNeed(before) != "", before), after)).missing(page, el, true)
		} else if missing == "" {
			missing = s.misplaces(s.candidates[0], after)
		}
	}
	if missing != "" {
		return fmt.Sprintf("the instruction names %q, which does not stand with %s", missing, el)
	}
	return ""
}

// shared returns how many words of the instruction are in the texts.
func (in instruction) shared(texts ...string) int {
	return steps.count(wordsOf(texts...), in.Words)
}

func wordsOf(texts ...string) []string { return compare.Words(strings.Join(texts, " ")) }
