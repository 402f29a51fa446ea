package suite

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// pageWords are the names and headings that a page had before the test typed. A typed word that occurs in
// one of them is no echo, and to mask it there would rename a control that has nothing to do with it.
type pageWords struct {
	texts sync.Map
}

// ordinary reports whether a value could be a page's own wording by chance. Any other is masked everywhere.
func ordinary(value string) bool {
	const mostWords = 3
	return len(strings.Fields(value)) <= mostWords && !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' })
}

// note keeps an element's wording, unless it holds something that was typed before.
func (p *pageWords) note(el *snapshot.Element, typedBefore *mask.Mask) {
	// A shorter row is likely a record, such as a name that the test has made and now searches for.
	const shortestSentence = 5
	texts := []string{el.Heading}
	if listed := el.Role == "link" || el.Role == "option" || el.Role == "generic" || el.IsRead(); !listed || inMenu(el) {
		texts = append(texts, el.Label())
	}
	if len(strings.Fields(el.Row)) >= shortestSentence && strings.ContainsAny(el.Row, ".?!:") && !strings.ContainsAny(el.Row, "@0123456789") {
		texts = append(texts, el.Row)
	}
	for _, text := range texts {
		if text != "" && !p.has(text) && typedBefore.Text(text) == text {
			p.texts.Store(text, true)
		}
	}
}

// noteStored keeps the wording that an earlier run has stored. Where it was an echo, it is masked there.
func (p *pageWords) noteStored(el *snapshot.Element) {
	for _, text := range []string{el.Label(), el.Heading, el.Row} {
		if text != "" {
			p.texts.Store(text, true)
		}
	}
}

func (p *pageWords) has(text string) bool {
	_, known := p.texts.Load(text)
	return known
}

// restore gives a masked element back the wording that the page had all along.
func (p *pageWords) restore(masked, raw *snapshot.Element, unusual *mask.Mask) {
	if !p.has(raw.Label()) && !p.has(raw.Heading) && !p.has(raw.Row) {
		return
	}
	plain := unusual.Page(&snapshot.Snapshot{Elements: []snapshot.Element{*raw}}).Elements[0]
	if p.has(raw.Label()) {
		masked.Name, masked.Text, masked.Caption, masked.AriaLabel = plain.Name, plain.Text, plain.Caption, plain.AriaLabel
		masked.Placeholder, masked.NameAttr = plain.Placeholder, plain.NameAttr
		masked.ID, masked.Class, masked.TestID, masked.CSS = plain.ID, plain.Class, plain.TestID, plain.CSS
	}
	if p.has(raw.Heading) {
		masked.Heading = plain.Heading
	}
	if p.has(raw.Row) {
		masked.Row = plain.Row
	}
}

// maskAround masks an intent or a locator, but not the page's own wording in it.
func (p *pageWords) maskAround(text string, values typed) string {
	masked := values.mask.Text(text)
	if masked == text {
		return text
	}
	var inside []string
	for key := range p.texts.Range {
		if own, _ := key.(string); strings.Contains(text, own) && values.mask.Text(own) != own {
			inside = append(inside, own)
		}
	}
	if len(inside) == 0 {
		return masked
	}
	longest := slices.MaxFunc(inside, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	before, after, _ := strings.Cut(text, longest)
	return values.mask.Text(before) + values.unusual.Text(longest) + p.maskAround(after, values)
}
