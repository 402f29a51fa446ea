package redact

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Intent returns the words under which a step is stored, and the secrets in them. The stored are the
// intents of the test's entries. They tell of secrets that no test has typed on this machine yet.
func (s *Set) Intent(words string, stored []string) (intent string, named []string) {
	if slices.Contains(stored, words) {
		return words, nil
	}
	if intent, named = s.Checked(words, stored); intent != "" {
		return intent, named
	}
	hider := &Hider{Set: s}
	hidden := hider.Intent(words)
	if slices.Contains(stored, hidden) {
		return hidden, hider.Named
	}
	for _, one := range stored {
		if secrets, fits := s.fill(one, words); fits && all(secrets, s.likely) {
			return one, secrets
		}
	}
	return hidden, hider.Named
}

func (s *Set) likely(text string) bool {
	code := len(text) >= shortestSecret && strings.Trim(text, "0123456789") == ""
	return s.Has(text) || LooksSecret(text) || code || cardNumber.MatchString(text) || isMixed(text) && !strings.Contains(text, " ")
}

func all(texts []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !holds(text) })
}

// Restore returns what was learned with its secrets put back, and those that it took from the page.
// The named come from the step's own words. Any other is read from the element in the step's place,
// which may be nil, or else from the only text on the page that fits. One that cannot be told stays
// a placeholder, and the gate then finds a drift.
func (s *Set) Restore(l cachefile.Learned, named []string, page *snapshot.Snapshot, place *snapshot.Element) (cachefile.Learned, []string) {
	var pairs []string
	for i, secret := range named {
		pairs = append(pairs, cachefile.NamedSecret(i+1), secret)
	}
	r := restorer{Set: s, page: page, named: strings.NewReplacer(pairs...)}
	el, rivals := r.element(*l.Element, place, l.Rivals), slices.Clone(l.Rivals)
	for i, rival := range rivals {
		rivals[i] = r.element(rival, At(page, rival.XPath), append(slices.Clone(l.Rivals), *l.Element))
	}
	if holdsSecret(*l.Element) {
		l.Fingerprint = fingerprintOf(&el, l.Fingerprint)
		l.Fingerprint.FirstName = r.named.Replace(l.Fingerprint.FirstName)
	}
	l.Element, l.Rivals = &el, rivals
	return l, r.found
}

// Hidden reports whether what was learned has anything to restore.
func Hidden(l cachefile.Learned) bool {
	return l.Known() && (holdsSecret(*l.Element) || slices.ContainsFunc(l.Rivals, holdsSecret))
}

// At returns the element with an XPath, or nil.
func At(page *snapshot.Snapshot, xpath string) *snapshot.Element {
	if i := slices.IndexFunc(page.Elements, func(el snapshot.Element) bool { return el.XPath == xpath }); i >= 0 {
		return &page.Elements[i]
	}
	return nil
}

func holdsSecret(el snapshot.Element) bool {
	return slices.ContainsFunc(texts(&el), func(text *string) bool { return cachefile.HasSecret(*text) })
}

type restorer struct {
	*Set
	page  *snapshot.Snapshot
	named *strings.Replacer
	found []string
}

func (r *restorer) element(el snapshot.Element, place *snapshot.Element, others []snapshot.Element) snapshot.Element {
	for field, text := range texts(&el) {
		stored := *text
		if *text = r.named.Replace(stored); !cachefile.HasSecret(*text) {
			continue
		}
		wasAnothers := func(live string) bool {
			return slices.ContainsFunc(others, func(other snapshot.Element) bool { return *texts(&other)[field] == live })
		}
		fits := func(live string) bool {
			secrets, fits := r.fill(*text, live)
			return fits && all(secrets, r.likely) && !wasAnothers(live)
		}
		var fitting []string
		if place != nil && fits(*texts(place)[field]) {
			fitting = []string{*texts(place)[field]}
		} else if !hadTwin(&el, field, stored, others) {
			for i := range r.page.Elements {
				if live := *texts(&r.page.Elements[i])[field]; !slices.Contains(fitting, live) && fits(live) {
					fitting = append(fitting, live)
				}
			}
		}
		if len(fitting) == 1 {
			secrets, _ := cachefile.Fill(*text, fitting[0])
			// One that the test itself has typed is a placeholder on the page too.
			*text, r.found = fitting[0], append(r.found, slices.DeleteFunc(secrets, script.Placeholder.MatchString)...)
		}
	}
	return el
}

// hadTwin reports whether another element of the same role and name may have differed only by its secret.
func hadTwin(el *snapshot.Element, field int, stored string, others []snapshot.Element) bool {
	return slices.ContainsFunc(others, func(other snapshot.Element) bool {
		namesake := other.Label() == el.Label() || cachefile.HasSecret(other.Label())
		return other.XPath != el.XPath && other.Role == el.Role && namesake && *texts(&other)[field] == stored
	})
}
