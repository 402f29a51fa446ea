package lexicon

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	questionMarks = "?？؟፧՞\u037e"
	fullStops     = "!！。｡।॥۔።။។։꯫\n"
	clauseMarks   = ",;:，；：、،؛፣၊()（）—–|"
)

// A sentence is a piece of a block of text with the terms found in it.
type sentence struct {
	text     string
	folded   string
	start    int // the position of folded, as hits count it
	question bool
	clauses  [][]hit
}

var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`__IDENTITY__|\[address\]|[\w.+*•-]+@[\w*•-]+(\.[\w*•-]+)*`)
})

// parse cuts a block into sentences and clauses. The language is chosen for the
// whole block, as a clause alone is often too short to tell.
func parse(block string) []sentence {
	var (
		sentences []sentence
		hits      []hit
		ends      [][]int
		offset    int
	)
	for block != "" {
		var s sentence
		s.text, block, s.question = cutSentence(block)
		s.start = offset
		text := s.text
		if strings.ContainsAny(text, "_[@") {
			text = addressPattern().ReplaceAllString(text, " email ")
		}
		var clauseEnds []int
		var whole strings.Builder
		for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(clauseMarks, r) }) {
			folded := fold(clause)
			hits = scan(hits, folded, offset)
			offset += len(folded)
			whole.WriteString(folded)
			clauseEnds = append(clauseEnds, offset)
		}
		s.folded = whole.String()
		sentences, ends = append(sentences, s), append(ends, clauseEnds)
	}

	hits = inOneLanguage(hits, offset)
	for i := range sentences {
		for _, end := range ends[i] {
			n := 0
			for n < len(hits) && hits[n].start < end {
				n++
			}
			sentences[i].clauses = append(sentences[i].clauses, hits[:n])
			hits = hits[n:]
		}
	}
	return sentences
}

func cutSentence(block string) (text, rest string, question bool) {
	previous := ' '
	for i, r := range block {
		_, size := utf8.DecodeRuneInString(block[i:])
		rest = block[i+size:]
		question = strings.ContainsRune(questionMarks, r) || r == ';' && unicode.Is(unicode.Greek, previous)
		if question || strings.ContainsRune(fullStops, r) || r == '.' && startsSentence(rest) {
			return strings.TrimSpace(block[:i+size]), rest, question
		}
		previous = r
	}
	return strings.TrimSpace(block), "", false
}

// startsSentence tells a full stop from the dot of an abbreviation, a number or a host name.
func startsSentence(rest string) bool {
	trimmed := strings.TrimLeftFunc(rest, unicode.IsSpace)
	next, _ := utf8.DecodeRuneInString(trimmed)
	if len(trimmed) == len(rest) {
		return unicode.IsUpper(next)
	}
	return !unicode.IsLower(next) || unicode.Is(unicode.Georgian, next)
}

// claims returns what the sentence states as a fact, and that together with
// what it states under a condition. Both leave out small print: a question, and
// advice for the case that no mail comes.
func (s sentence) claims() (fact, all Concept) {
	clauses := s.clauses
	if s.question && len(clauses) > 0 {
		clauses = clauses[:len(clauses)-1]
	}
	conditional := false
	for _, clause := range clauses {
		head, tail := splitAtCondition(clause)
		if head.Any(Not) && head.Any(receive|inbox) && !head.Any(Send|sent|fail) {
			break
		}
		if !conditional {
			fact |= head
		}
		all |= head
		if tail.Any(Not | Trouble | fail | wrong) {
			break
		}
		all |= tail
		conditional = conditional || tail != 0
	}
	return fact, all
}

// splitAtCondition returns the meaning of a clause before its condition, and from there on.
func splitAtCondition(clause []hit) (head, tail Concept) {
	for i, h := range clause {
		if h.concept.Any(closesIf) {
			return 0, meaningOf(clause)
		}
		if h.concept.Any(opensIf) {
			return meaningOf(clause[:i]), meaningOf(clause[i:])
		}
	}
	return meaningOf(clause), 0
}

// precedes reports whether a word for a comes before any word for b.
func (s sentence) precedes(a, b Concept) bool {
	for _, clause := range s.clauses {
		for _, h := range clause {
			if h.concept.Any(a | b) {
				return !h.concept.Any(b)
			}
		}
	}
	return false
}

// named returns every concept in the sentence, small print included.
func (s sentence) named() (c Concept) {
	for _, clause := range s.clauses {
		c |= meaningOf(clause)
	}
	return c
}

// isBareNotFound recognises the "not found" that a form prints under its field,
// as the end of a sentence that the label begins. An error page has a capital.
func (s sentence) isBareNotFound(fact Concept) bool {
	first, _ := utf8.DecodeRuneInString(s.text)
	return fact == Not|found && unicode.IsLower(first) && len(strings.Fields(s.folded)) <= 4
}

// understood returns the share of the sentence that known terms cover.
func (s sentence) understood() float64 {
	covered, reached := 0, 0
	for _, clause := range s.clauses {
		for _, h := range clause {
			covered += max(0, h.end-max(h.start, reached))
			reached = max(reached, h.end)
		}
	}
	return float64(covered) / float64(max(1, len(s.folded)))
}
