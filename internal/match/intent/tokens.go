package intent

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
)

// A token is one word of an intent, or a sign such as + that stands alone.
type token struct {
	word string
	// quote numbers the quotation that it is in, from 1. Nothing in a quotation is grammar.
	quote int
	// capital is set on a word that begins with one, unless it begins the intent.
	capital    bool
	possessive bool
	// ordinal is 1 for "first" and -1 for "last", where the word counts elements.
	ordinal int
}

type tokens []token

var (
	quotation     = regexp.MustCompile("[\"“«`]([^\"”»`]+)[\"”»`]|(?:^|\\s)['‘](.+?)['’](?:$|[\\s.,;])")
	numberedPlace = regexp.MustCompile(`^(\d+)(?:st|nd|rd|th)$`)
)

func tokenize(text string) (all tokens) {
	add := func(text string, quote int) {
		for field := range strings.FieldsSeq(strings.ReplaceAll(text, "’", "'")) {
			words := split(field)
			if sign := compare.Fold(field); len(words) == 0 && (quote > 0 || !strings.ContainsAny(sign, ",;:.")) {
				words = []string{sign}
			}
			if field == "'s" && len(all) > 0 {
				all[len(all)-1].possessive, words = true, nil
			}
			for i, word := range words {
				t := token{word: word, quote: quote, capital: i == 0 && len(all) > 0 && unicode.IsUpper([]rune(field)[0])}
				t.possessive = quote == 0 && i == len(words)-1 && (strings.HasSuffix(field, "'s") || strings.HasSuffix(field, "s'"))
				if t.ordinal = slices.Index(grammar["ordinals"], word) + 1; word == "last" {
					t.ordinal = -1
				} else if numberedPlace.MatchString(strings.Trim(compare.Fold(field), ",.")) {
					t.ordinal, _ = strconv.Atoi(word)
				}
				t.ordinal = onlyIf(quote == 0, t.ordinal)
				all = append(all, t)
			}
		}
	}
	at := 0
	for i, match := range quotation.FindAllStringSubmatchIndex(text, -1) {
		add(text[at:match[0]], 0)
		add(text[max(match[2], match[4]):max(match[3], match[5])], i+1)
		at = match[1]
	}
	add(text[at:], 0)
	return all
}

func (ts tokens) words() []string {
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = t.word
	}
	return words
}

// is reports whether the token is a word of the grammar's list.
func (t token) is(list string) bool { return t.quote == 0 && is(list, t.word) }

// wordAt returns the word at i if it may be grammar, or else "".
func (ts tokens) wordAt(i int) string {
	if i < 0 || i >= len(ts) || ts[i].quote > 0 {
		return ""
	}
	return ts[i].word
}

// withoutArticles drops those at the start. The A of "plan A" is none.
func (ts tokens) withoutArticles() tokens {
	for len(ts) > 0 && ts[0].is("articles") {
		ts = ts[1:]
	}
	return ts
}

// partsQuote reports whether a cut before i would fall inside a quotation.
func (ts tokens) partsQuote(i int) bool {
	return i > 0 && i < len(ts) && ts[i].quote > 0 && ts[i].quote == ts[i-1].quote
}

// lastKind returns the noun of one or two words with which the tokens end, and what stands before it.
func (ts tokens) lastKind() (*kind, tokens) {
	n := len(ts)
	if k := kinds[ts.wordAt(n-2)+" "+ts.wordAt(n-1)]; k != nil {
		return k, ts[:n-2]
	}
	if k := kinds[ts.wordAt(n-1)]; k != nil {
		return k, ts[:n-1]
	}
	return nil, ts
}

// pointerAt returns the pointer that begins at i, such as "in" or "next to", and the number of its words.
func (ts tokens) pointerAt(i int) (pointer string, length int) {
	const longestPointer = 5
	for length = min(longestPointer, len(ts)-i); length > 0; length-- {
		var words []string
		for at := range length {
			words = append(words, ts.wordAt(i+at))
		}
		if meaning := grammar["pointer "+strings.Join(words, " ")]; meaning != nil {
			return meaning[0], length
		}
	}
	return "", 0
}

// points reports whether there is a pointer among the tokens.
func (ts tokens) points() bool {
	for i := range ts {
		if pointer, _ := ts.pointerAt(i); pointer != "" {
			return true
		}
	}
	return false
}

// settleOrdinals keeps only the ordinals that count elements: "first" is part of a name in "the first name field".
// It reads "row 3" and "second to last" as one ordinal each.
func (s *scene) settleOrdinals(ts tokens) tokens {
	ts = slices.Clone(ts)
	for i := 0; i < len(ts); i++ {
		t, k := &ts[i], kinds[ts.wordAt(i)]
		if number, err := strconv.Atoi(strings.TrimPrefix(ts.wordAt(i+1), "#")); err == nil && k.is("numbered") && s.counts(k, number) {
			ts[i], ts[i+1] = token{word: ts[i+1].word, ordinal: number}, token{word: t.word, possessive: ts[i+1].possessive}
			i++
			continue
		}
		if next := kinds[ts.wordAt(i+1)]; next.is("listed") && next.is("holds") && t.quote == 0 && !t.capital && t.ordinal == 0 {
			t.ordinal = oneIf(t.is("first")) - oneIf(t.is("last"))
		}
		if end := i + 1 + oneIf(ts.wordAt(i+1) == "to" || ts.wordAt(i+1) == "from"); t.ordinal > 0 && ts.wordAt(end) == "last" {
			t.ordinal = -t.ordinal
			ts = slices.Delete(ts, i+1, end+1)
		} else if t.ordinal != 0 && s.isName(ts[i:]) {
			t.ordinal = 0
		}
	}
	return ts
}

// counts reports whether "row 3" means the third, and not the row that says 3.
func (s *scene) counts(k *kind, number int) bool {
	const mostCounted = 99
	named := s.says(func(text []string) bool { return len(text) > 1 && text[0] == k.noun && hasDigit(text[1]) })
	keyed := k.noun != "step" && s.anyTree(func(t *tree) bool {
		return slices.ContainsFunc(t.all(k), func(n *node) bool { return n.firstProse() != nil && hasDigit(n.firstProse().words()[0]) })
	})
	return number > 0 && number <= mostCounted && !named && !keyed
}

// isName reports whether the ordinal with which the tokens begin is part of a name.
func (s *scene) isName(ts tokens) bool {
	if pointer, _ := ts.pointerAt(1); len(ts) == 1 || pointer != "" {
		return true
	}
	k := kinds[ts.wordAt(1)]
	switch {
	case ts[0].capital, ts[1].is("after ordinals"), hasDigit(ts.wordAt(1)), ts.wordAt(1) == "day" && hasDigit(ts[0].word):
		return true
	case k.is("pressed"):
		return s.says(func(text []string) bool { return slices.Equal(text, []string{ts[0].word}) && !hasDigit(text[0]) })
	}
	return k == nil && !hasDigit(ts[0].word) && s.saysInOrder(ts[0].word, ts[1].word)
}
