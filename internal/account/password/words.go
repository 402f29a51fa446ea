package password

import (
	"embed"
	"strconv"
	"strings"
	"sync"

	"github.com/surefoot/surefoot/internal/language/stems"
)

//go:embed words/*.txt
var wordFiles embed.FS

// words/en.txt explains the meanings.
var vocabulary = sync.OnceValue(func() *stems.Vocabulary {
	return stems.Load(wordFiles, "password not username email code phone seconds minutes hours")
})

// FromWords returns the rules that a hint or a refusal states. It leaves out what it does not understand.
func FromWords(text string) Rules {
	said := read(text)
	if said.tooLong && said.rules.maxLength == 0 && said.rules.minLength <= commonLimits[0] {
		said.rules.maxLength = commonLimits[0]
	}
	return said.rules
}

// A reading has the rules that a text states, and its complaints that name no limit.
type reading struct {
	rules                                    Rules
	tooLong, tooShort, tooWeak, badCharacter bool
}

func read(text string) (said reading) {
	text, lists := cutSymbolLists(text[:min(len(text), stems.MaxText)])
	classes := classReader{lists: lists}
	for _, sentence := range vocabulary().Read(text) {
		words := sentence.Words()
		if len(words) == 0 || aboutAnotherField(words) {
			continue
		}
		said.rules = said.rules.merge(lengthsIn(sentence)).merge(classes.read(sentence))
		said.tooLong = said.tooLong || words.Match("toolong !tooshort")
		said.tooShort = said.tooShort || words.Match("tooshort !toolong")
		said.tooWeak = said.tooWeak || words.Match("weak")
		said.badCharacter = said.badCharacter || words.Match("characters|special invalid|forbidden")
	}
	if !said.rules.possible() {
		said.rules = Rules{} // the words were misread
	}
	return said
}

// aboutAnotherField recognises "User names have 3 to 12 characters" and "Enter the 6-digit code".
func aboutAnotherField(words stems.Words) bool {
	other := words.Index("username|email|code|phone")
	if other < 0 || words[other].Is("password") {
		return false
	}
	if words.Match("code|phone !must|min|max") {
		return true
	}
	return !words.Match("password") && !words[:other].Match("must|not|forbidden|min|max|characters")
}

// numberOf returns the value of digits or of a word such as "two", or 0.
func numberOf(w stems.Word) int {
	for _, text := range append([]string{w.Text}, w.Meanings...) {
		if n, err := strconv.ParseUint(strings.TrimPrefix(text, "="), 10, 16); err == nil {
			return int(n)
		}
	}
	return 0
}
