package classify

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Seen is the text that a run has met so far, which can prove nothing any more.
type Seen struct {
	// Numbers is set where a sentence with another number in it is news. Otherwise
	// it is taken for a countdown.
	Numbers bool

	blocks    map[string]bool
	sentences map[string]bool
	// unread are the blocks that are not yet taken apart. Most never need to be.
	unread []string
}

// Add notes texts as seen.
func (s *Seen) Add(texts []snapshot.Text) {
	if s.blocks == nil {
		s.blocks, s.sentences = map[string]bool{}, map[string]bool{}
	}
	for _, text := range texts {
		if !s.blocks[text.Text] {
			s.blocks[text.Text] = true
			s.unread = append(s.unread, text.Text)
		}
	}
}

// Fresh returns the texts without the sentences that were seen, and notes the rest as seen.
func (s *Seen) Fresh(texts []snapshot.Text) []snapshot.Text {
	var fresh []snapshot.Text
	for _, text := range texts {
		if s.blocks[text.Text] {
			continue
		}
		for _, block := range s.unread {
			for _, sentence := range sentences(block) {
				s.sentences[s.key(sentence)] = true
			}
		}
		s.unread = nil
		var kept []string
		for _, sentence := range sentences(text.Text) {
			if !s.sentences[s.key(sentence)] {
				kept = append(kept, sentence)
			}
		}
		s.Add([]snapshot.Text{text})
		if text.Text = strings.Join(kept, " "); text.Text != "" {
			fresh = append(fresh, text)
		}
	}
	return fresh
}

func (s *Seen) key(sentence string) string {
	if s.Numbers {
		sentence = compare.Steady(sentence)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsMark(r) || s.Numbers && unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, sentence)
}

var sentenceEnd = regexp.MustCompile(`[.!?؟।] |[。！？]`)

func sentences(text string) []string {
	var all []string
	start := 0
	for _, end := range sentenceEnd.FindAllStringIndex(text, -1) {
		all, start = append(all, strings.TrimSpace(text[start:end[1]])), end[1]
	}
	if start < len(text) {
		all = append(all, text[start:])
	}
	return all
}
