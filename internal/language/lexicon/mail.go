package lexicon

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Cue is a set of meanings that matter only in a mail.
type Cue uint32

// The cues. Those up to CueTimed come from the files under words/, and the rest from mail.txt.
const (
	CueNew       Cue = 1 << iota
	CueTemporary     // temporary, of a password
	CueChoose        // set, create, choose
	CueRequest       // requested, asked for
	CueIf            // a condition
	CueWill          // will, should
	CueAct           // click, follow, enter
	CueTimed         // a unit of time
	CueObject        // lock, report, revoke, unsubscribe, someone else: the words of a link that stops a reset
	CueIgnore        // ignore, disregard
	CueOtherwise
	CueBack    // the words of Cancel that mean only "back"
	CueChanged // was changed, has been reset
	CueHere    // here, below, button
	CueAbove
	CueIs      // the word before a value
	CueBecomes // two words before a value: is now, set to
	CueOld     // old, current
	CueOffer   // sale, voucher, delivery, meeting: things with codes and passwords of their own
	CueNumber  // postcode, order, reference: other numbers
	CuePage    // view in a browser, read more
	cueCode
	cuePassword
	cueReset
	cueNot
)

var cueNames = map[string]Cue{
	"temporary": CueTemporary, "request": CueRequest, "object": CueObject, "ignore": CueIgnore, "otherwise": CueOtherwise,
	"back": CueBack, "changed": CueChanged, "here": CueHere, "above": CueAbove, "is": CueIs, "becomes": CueBecomes, "old": CueOld, "offer": CueOffer, "number": CueNumber,
	"page": CuePage, "code": cueCode, "password": cuePassword, "reset": cueReset, "not": cueNot,
}

//go:embed mail.txt
var mailWords string

// cueIndex is apart from the other words, so that a word for mails cannot change how a page is read.
// Its terms keep their cue in the place of a concept.
var cueIndex = sync.OnceValue(func() *index {
	ix := &index{terms: make([]term, 1)}
	for line := range strings.Lines(mailWords) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, entries, _ := strings.Cut(line, ": ")
		for entry := range strings.FieldsSeq(entries) {
			if err := ix.add(entry, term{concept: Concept(cueNames[name])}); err != nil || cueNames[name] == 0 {
				panic(fmt.Sprintf("lexicon: mail.txt: bad line %q", line)) // The file is embedded, and a test loads it.
			}
		}
	}
	return ix
})

// A Phrase is what a sentence or a label in a mail names.
type Phrase struct {
	Concept
	cues     Cue
	Question bool
}

// Says reports whether the phrase has at least one of some cues.
func (p Phrase) Says(some Cue) bool { return p.cues&some != 0 }

// ReadPhrase returns what a sentence or a label in a mail names. Unlike Concepts, it does not take "new password" for Reset.
func ReadPhrase(text string) Phrase {
	folded := fold(text)
	hits := inOneLanguage(scan(nil, folded, 0), len(folded))
	c := meaningOf(hits)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
	p := Phrase{Concept: c & exported, Question: last != utf8.RuneError && strings.ContainsRune(questionMarks, last)}

	var cues []hit
	for start := range folded {
		cues = cueIndex().match(cues, folded[start:], start)
	}
	p.cues = Cue(meaningOf(cues))
	for cue, found := range map[Cue]bool{
		CueNew: c.Any(fresh), CueTemporary: marked(hits, temporary), CueChoose: marked(hits, choose), CueRequest: c.Any(request),
		CueIf: c.Any(anyIf), CueWill: c.Any(will), CueAct: c.Any(check | enter), CueTimed: c.Any(timeUnit),
	} {
		if found {
			p.cues |= cue
		}
	}
	for concept, found := range map[Concept]bool{
		Code: p.Says(cueCode), Password: p.Says(cuePassword), Reset: p.Says(cueReset), Not: p.Says(cueNot), Forgot: c.Has(lost | Password),
	} {
		if found {
			p.Concept |= concept
		}
	}
	return p
}

// Sentences cuts a text at its full stops and line breaks.
func Sentences(text string) (sentences []string) {
	for text != "" {
		var s string
		if s, text, _ = cutSentence(text); s != "" {
			sentences = append(sentences, s)
		}
	}
	return sentences
}

// IsClauseMark reports whether a character parts two clauses of a sentence.
func IsClauseMark(r rune) bool { return strings.ContainsRune(clauseMarks, r) }
