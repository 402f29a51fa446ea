package suite

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A locator with generated text in it has a new key in each run. It is checked against the entry of
// the same locator with other text, in which the new text is put in the place of the old.

// literal finds the strings and patterns in a locator's text. A role is no data.
var literal = regexp.MustCompile(`getByRole\('\w+'|'(?:[^'\\]|\\.)*'|/(?:[^/\\]|\\.)+/`)

// variants returns the entries that the step's locator may have made in an earlier run, as they would read now.
// The caller holds the test's lock.
func (t *Test) variants(s *Step) (found []cachefile.Entry) {
	shape, texts := takeApart(s.entry.Intent)
	for _, e := range t.entries {
		taken := t.uses[e.Intent] >= e.Occurrence || slices.ContainsFunc(t.steps, func(other *Step) bool { return other.variantOf == e.Key })
		if otherShape, olds := takeApart(e.Intent); otherShape == shape && e.Occurrence == s.entry.Occurrence && e.Known() && !taken {
			if swaps, generated := differences(olds, texts, s.Files); generated {
				e.Learned = t.rules.current(reworded(e.Learned, strings.NewReplacer(swaps...)))
				found = append(found, e)
			}
		}
	}
	return found
}

func takeApart(locator string) (shape string, texts []string) {
	shape = literal.ReplaceAllStringFunc(locator, func(text string) string {
		if strings.HasPrefix(text, "getByRole") {
			return text
		}
		texts = append(texts, strings.ReplaceAll(text[1:len(text)-1], `\`, ""))
		return "''"
	})
	return shape, texts
}

// differences returns pairs of old and new words. Text that stands in the test's source was written, and not generated.
func differences(olds, news, files []string) (swaps []string, generated bool) {
	for i, old := range olds {
		if old == news[i] {
			continue
		}
		if written(old, files) || written(news[i], files) {
			return nil, false
		}
		was, is := tokens(old), tokens(news[i])
		for len(was) > 1 && len(is) > 1 && was[0] == is[0] {
			was, is = was[1:], is[1:]
		}
		for len(was) > 1 && len(is) > 1 && was[len(was)-1] == is[len(is)-1] {
			was, is = was[:len(was)-1], is[:len(is)-1]
		}
		if len(was) > 0 {
			swaps = append(swaps, strings.Join(was, ""), strings.Join(is, ""))
		}
	}
	return swaps, len(swaps) > 0
}

func written(text string, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		source, _ := os.ReadFile(file)
		return slices.ContainsFunc([]string{`'`, `"`, "`", "/"}, func(quote string) bool { return bytes.Contains(source, []byte(quote+text+quote)) })
	})
}

// tokens splits a text into its words and the characters between them.
func tokens(text string) (all []string) {
	inWord := false
	for _, r := range text {
		letter := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !letter || !inWord {
			all = append(all, "")
		}
		all[len(all)-1] += string(r)
		inWord = letter
	}
	return all
}

func reworded(l cachefile.Learned, swap *strings.Replacer) cachefile.Learned {
	edit := func(el snapshot.Element) snapshot.Element {
		for _, text := range []*string{
			&el.Name, &el.Text, &el.Caption, &el.Row, &el.Heading, &el.Near, &el.ID, &el.NameAttr, &el.Placeholder, &el.AriaLabel, &el.TestID, &el.Href, &el.Action,
		} {
			*text = swap.Replace(*text)
		}
		return el
	}
	el := edit(*l.Element)
	fingerprint := gate.Fingerprint(&el)
	fingerprint.Twins = l.Fingerprint.Twins
	l.By, l.Element, l.Fingerprint = cachefile.ByLocator, &el, &fingerprint
	return l
}

// checkVariants rules on a locator that has no entry of its own. It reports whether one of its variants has taken
// that place: one that the element passes, or the only one of a locator that names its element.
func (s *Step) checkVariants(v *view) bool {
	target := v.target()
	if target == nil || len(s.variants) == 0 {
		return false
	}
	own := s.learn(v, target, cachefile.ByLocator)
	for _, e := range s.variants {
		s.learned, s.variantOf, s.unshared = e.Learned, e.Key, &change{Learned: own}
		if verdict := s.checkLocator(v); verdict.Miss == "" || s.forgives(v) || len(s.variants) == 1 && s.naming == byWords {
			return true
		}
	}
	s.learned, s.variantOf, s.unshared = cachefile.Learned{}, cachefile.Key{}, nil
	return false
}
