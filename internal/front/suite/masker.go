package suite

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// maskedText stands for text that a project's mask has matched. It is no word, so no mask matches it again.
const maskedText = "░"

// typed are the values that a test has typed so far.
type typed struct {
	values map[string]string
	mask   *mask.Mask
	// unusual masks only the values that a page would not have among its own words.
	unusual *mask.Mask
}

// with adds a value. Its placeholder is named for where it was typed, and so
// stays the same when the value is new in each run, or the test gains a step.
func (t typed) with(value string, at cachefile.Key) typed {
	// The probe cuts what it reads to 200 characters, and some of it to 60. Of a longer value, a piece may show.
	const whole, shown, piece = 40, 400, 3
	id, words := strings.ToUpper(at.ID()), strings.Fields(value)
	name := "TYPED_" + id[:4]
	// Of a hundred places, two share so short a name in one test of fourteen. The first value would then be forgotten.
	if _, taken := t.values[name]; taken {
		name = "TYPED_" + id
	}
	forms := []string{strings.Join(words, " ")}
	if len(forms[0]) > whole {
		for part := range slices.Chunk(words[:min(len(words), shown/piece)], piece) {
			forms = append(forms, strings.Join(part, " "))
		}
	}
	values := map[string]string{}
	for known, form := range t.values {
		values[known] = form
		forms = slices.DeleteFunc(forms, func(other string) bool { return strings.EqualFold(other, form) })
	}
	for i, form := range forms {
		if len(form) <= shown {
			values[strings.TrimSuffix(fmt.Sprint(name, "_", i), "_0")] = form
		}
	}
	unusual := maps.Clone(values)
	maps.DeleteFunc(unusual, func(_, form string) bool { return ordinary(form) })
	all := mask.OfValues(values, t.mask)
	return typed{values, all, mask.OfValues(unusual, all)}
}

// A masker takes out of a page what must not be kept, and what is not to count.
type masker struct {
	*rules
	typed     typed
	pageWords *pageWords
}

func (v masker) text(text string) string {
	return v.applyMasks(v.pageWords.maskAround(text, v.typed))
}

// maskQuotes masks a text that describes raw elements. A description is cut short,
// and half a value would escape the mask, so each is made anew from the masked element.
func (v masker) maskQuotes(raw *snapshot.Snapshot, text string) string {
	masked, swaps := v.typed.mask.Page(raw), map[string]string{}
	for i := range raw.Elements {
		if quote := intent.Describe(&raw.Elements[i]); strings.Contains(text, quote) {
			swaps[quote] = intent.Describe(&masked.Elements[i])
		}
	}
	var pairs []string
	// One description may begin with another.
	for _, quote := range slices.Backward(slices.Sorted(maps.Keys(swaps))) {
		pairs = append(pairs, quote, swaps[quote])
	}
	return v.text(strings.NewReplacer(pairs...).Replace(text))
}

func (r *rules) applyMasks(text string) string {
	for _, pattern := range r.masks {
		text = pattern.ReplaceAllLiteralString(text, maskedText)
	}
	return text
}

func (v masker) cover(raw *snapshot.Snapshot) *snapshot.Snapshot {
	page := v.typed.mask.Page(raw)
	for i := range page.Elements {
		if len(v.typed.values) > 0 {
			v.pageWords.restore(&page.Elements[i], &raw.Elements[i], v.typed.unusual)
		}
		v.element(&page.Elements[i])
	}
	for i := range page.Texts {
		page.Texts[i].Text = v.applyMasks(page.Texts[i].Text)
	}
	return page
}

func (r *rules) element(el *snapshot.Element) {
	// An icon font's glyphs are numbered anew in each release of it. They count only where there are no words.
	for _, text := range []*string{&el.Name, &el.Text} {
		if glyph := func(r rune) bool { return unicode.Is(unicode.Co, r) }; strings.ContainsFunc(*text, glyph) {
			*text = cmp.Or(strings.Join(strings.Fields(strings.Join(strings.FieldsFunc(*text, glyph), " ")), " "), *text)
		}
	}
	for _, text := range []*string{
		&el.Name, &el.Text, &el.Caption, &el.Row, &el.Heading, &el.Near, &el.Placeholder, &el.AriaLabel, &el.NameAttr, &el.Href, &el.Action,
	} {
		*text = r.applyMasks(*text)
	}
	leave := func(part string, text *string) {
		if !slices.Contains(r.Fingerprint, part) {
			*text = ""
		}
	}
	leave("heading", &el.Heading)
	leave("row", &el.Row)
	leave("placeholder", &el.Placeholder)
	leave("nameAttribute", &el.NameAttr)
	// Whether a section counts as a card depends on its neighbours. If it says only its heading, that changes nothing.
	if el.Row == el.Heading {
		el.Row = ""
	}
	if el.IsRead() {
		leave("text", &el.Text)
	}
}

// current returns what was learned as today's settings see it, so that a new mask needs no new cache.
func (r *rules) current(l cachefile.Learned) cachefile.Learned {
	if !l.Known() {
		return l
	}
	el := *l.Element
	if r.element(&el); reflect.DeepEqual(&el, l.Element) {
		return l
	}
	fingerprint := gate.Fingerprint(&el)
	fingerprint.FirstName, fingerprint.Twins = r.applyMasks(l.Fingerprint.FirstName), l.Fingerprint.Twins
	l.Element, l.Fingerprint, l.Rivals = &el, &fingerprint, slices.Clone(l.Rivals)
	for i := range l.Rivals {
		r.element(&l.Rivals[i])
	}
	return l
}
