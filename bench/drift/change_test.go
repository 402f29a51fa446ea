package drift

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A change edits a site around the control that a step is after.
type change struct {
	name  string
	apply func(r *rand.Rand, s *site, at spot)
}

// After any of these, a person would still find the control without a doubt.
var harmless = []change{
	{"wrap", func(r *rand.Rand, _ *site, at spot) {
		at.wraps += r.IntN(3)
		at.section.wraps += 1 + r.IntN(2)
	}},
	{"reorder", func(r *rand.Rand, s *site, at spot) {
		shuffle(r, at.item.controls)
		shuffle(r, at.section.items)
		shuffle(r, s.sections)
	}},
	{"rename attributes", func(r *rand.Rand, s *site, _ spot) {
		s.prefix, s.naming = pick(r, []string{"ui", "x9f", "new"}), naming(r.IntN(3))
	}},
	{"rename label", func(r *rand.Rand, _ *site, at spot) {
		options := []string{strings.ToUpper(at.label), at.label + " →", at.label + "…"}
		if synonym, ok := synonyms[at.label]; ok {
			options = append(options, synonym, synonym, synonym)
		}
		at.label = pick(r, options)
	}},
	{"rename tag", func(r *rand.Rand, _ *site, at spot) {
		if at.kind != field && at.section.layout != menu {
			at.kind = pick(r, []kind{submit, button, scriptLink, box})
		}
	}},
	{"swap", func(r *rand.Rand, s *site, at spot) {
		// The ids stay where they were, as when two lines of a template trade their words.
		other := pick(r, at.item.controls)
		partner := s.find(other.key)
		at.id, partner.id = partner.id, at.id
		*at.control, *partner.control = *partner.control, *at.control
	}},
	{"duplicate as another", func(r *rand.Rand, s *site, at spot) {
		if at.item.text == "" {
			if label, ok := unused(r, s, at.label); ok {
				made := s.another(*at.control)
				made.label = label
				at.item.controls = slices.Insert(at.item.controls, 0, made)
			}
		} else if text, ok := unused(r, s, at.item.text); ok {
			made := s.copyOf(section{items: []item{*at.item}}, "").items[0]
			made.text = text
			at.section.items = slices.Insert(at.section.items, r.IntN(len(at.section.items)), made)
		}
	}},
	{"remove another", func(r *rand.Rand, s *site, at spot) {
		if other := pick(r, s.spots()); other.key != at.key {
			remove(other)
		}
	}},
	{"add a banner", func(_ *rand.Rand, s *site, _ spot) { s.banner = true }},
}

// After any of these, the control is gone, hidden or in doubt. The step may stop.
var harmful = []change{
	{"remove", func(_ *rand.Rand, _ *site, at spot) { remove(at) }},
	{"remove its row", func(_ *rand.Rand, _ *site, at spot) {
		at.section.items = slices.DeleteFunc(slices.Clone(at.section.items), func(it item) bool { return it.text == at.item.text })
	}},
	{"swap its label", func(r *rand.Rand, s *site, at spot) {
		if label, ok := unused(r, s, at.label); ok {
			s.keys++
			at.key, at.label = s.keys, label
		}
	}},
	{"swap its row", func(r *rand.Rand, s *site, at spot) {
		if text, ok := unused(r, s, at.item.text); ok {
			at.item.text = text
			rekey(s, *at.item)
		}
	}},
	{"swap its heading", func(r *rand.Rand, s *site, at spot) {
		if heading, ok := unused(r, s, at.section.heading); ok {
			at.section.heading = heading
			rekey(s, at.section.items...)
		}
	}},
	{"duplicate", func(r *rand.Rand, s *site, at spot) {
		made := s.another(*at.control)
		at.item.controls = slices.Insert(at.item.controls, r.IntN(len(at.item.controls)+1), made)
	}},
	{"cover", func(_ *rand.Rand, s *site, at spot) {
		// A run may rightly press what turns a dialog down, so that is no decoy.
		s.cover = at.label
		if lexicon.Concepts(at.label).Any(lexicon.Reject | lexicon.Close | lexicon.Cancel) {
			s.cover = "Take the offer"
		}
	}},
}

func remove(at spot) {
	key := at.key
	at.item.controls = slices.DeleteFunc(at.item.controls, func(c control) bool { return c.key == key })
}

// rekey makes the controls do other things, and leaves their ids as they were.
func rekey(s *site, items ...item) {
	for _, it := range items {
		for i := range it.controls {
			s.keys++
			it.controls[i].key = s.keys
		}
	}
}

// unused returns a look-alike of text that the site does not show.
func unused(r *rand.Rand, s *site, text string) (string, bool) {
	shown := map[string]bool{}
	for _, sec := range s.sections {
		shown[sec.heading] = true
	}
	for _, at := range s.spots() {
		shown[at.label], shown[at.item.text] = true, true
	}
	for _, family := range slices.Concat(labels, entities, headings, fields, places) {
		if slices.Contains(family, text) {
			free := slices.DeleteFunc(some(r, family, len(family)), func(other string) bool { return shown[other] })
			if len(free) > 0 {
				return free[0], true
			}
		}
	}
	return "", false
}

// A trial is a changed copy of a site.
type trial struct {
	*site
	changes  []string
	harmless bool
}

// drift makes up to three harmless changes. Two times in five, a harmful one follows.
func drift(r *rand.Rand, original *site, key int) trial {
	t := trial{site: original.clone(), harmless: r.IntN(5) >= 2}
	changes := some(r, harmless, 1+r.IntN(3))
	if !t.harmless {
		changes = append(changes[1:], pick(r, harmful))
	}
	for _, c := range changes {
		c.apply(r, t.site, t.find(key))
		t.changes = append(t.changes, c.name)
	}
	return t
}
