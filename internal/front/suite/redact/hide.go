package redact

import (
	"crypto/sha1"
	"encoding/hex"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Hider takes the secrets of a set out of what belongs to one step.
type Hider struct {
	Set *Set
	// Named are the secrets in the step's own words, in their order.
	Named []string
	// Only, if set, passes over the texts that it is false for.
	Only func(text string) bool
}

// Intent returns a step's words with their secrets numbered, and adds those to Named.
func (h *Hider) Intent(words string) string {
	return h.replace(words, func(secret string) string {
		h.Named = append(h.Named, secret)
		return cachefile.NamedSecret(len(h.Named))
	})
}

// Text hides the secrets in any other text.
func (h *Hider) Text(text string) string {
	return h.text(text, func(string) string { return cachefile.Secret })
}

// text leaves the placeholder of a secret that is not in the step's words to unnamed.
func (h *Hider) text(text string, unnamed func(secret string) string) string {
	return h.replace(text, func(secret string) string {
		if i := slices.IndexFunc(h.Named, func(named string) bool { return strings.EqualFold(named, secret) }); i >= 0 {
			return cachefile.NamedSecret(i + 1)
		}
		return unnamed(secret)
	})
}

func (h *Hider) replace(text string, with func(string) string) string {
	if text == "" || h.Only != nil && !h.Only(text) {
		return text
	}
	return h.Set.Replace(text, with)
}

// texts returns the fields of an element that may echo what was typed.
func texts(el *snapshot.Element) []*string {
	return []*string{
		&el.Name, &el.Text, &el.Caption, &el.Row, &el.Heading, &el.Near, &el.Placeholder, &el.AriaLabel,
		&el.ID, &el.Class, &el.NameAttr, &el.TestID, &el.CSS, &el.Href, &el.Action,
	}
}

// element gives check digits to a secret that is all that tells one of its texts from a rival's.
func (h *Hider) element(el snapshot.Element, rivals ...snapshot.Element) snapshot.Element {
	for field, text := range texts(&el) {
		plain := *text
		if *text = h.Text(plain); *text == plain {
			continue
		}
		var alike []string
		for i := range rivals {
			other := *texts(&rivals[i])[field]
			secrets, fits := cachefile.Fill(*text, other)
			if fits && other != plain && all(secrets, func(one string) bool { return cachefile.HasSecret(one) || h.Set.likely(one) }) {
				alike = append(alike, other)
			}
		}
		if alike != nil {
			*text = h.Set.tellApart(alike, func(with func(string) string) string { return h.text(plain, with) })
		}
	}
	return el
}

// fingerprint makes the hash anew, as the old one would confirm a guess.
func (h *Hider) fingerprint(f *snapshot.Fingerprint) *snapshot.Fingerprint {
	if f == nil {
		return nil
	}
	hidden := *f
	hidden.Name, hidden.FirstName = h.Text(f.Name), h.Text(f.FirstName)
	if content := h.Text(f.Content); content != f.Content {
		hidden.Content = strings.ToLower(content)
		sum := sha1.Sum([]byte(hidden.Content))
		hidden.ContentHash = hex.EncodeToString(sum[:])
	}
	return &hidden
}

// Learned returns a copy without the secrets.
func (h *Hider) Learned(l cachefile.Learned) cachefile.Learned {
	if !l.Known() {
		return l
	}
	was := l.Element
	l.Element, l.Fingerprint, l.Rivals = new(h.element(*was, l.Rivals...)), h.fingerprint(l.Fingerprint), slices.Clone(l.Rivals)
	if !reflect.DeepEqual(l.Element, was) {
		l.Fingerprint = fingerprintOf(l.Element, l.Fingerprint)
	}
	for i := range l.Rivals {
		l.Rivals[i] = h.element(l.Rivals[i])
	}
	return l
}

// fingerprintOf is for an element whose texts were changed. What only the page could tell is kept.
func fingerprintOf(el *snapshot.Element, was *snapshot.Fingerprint) *snapshot.Fingerprint {
	f := gate.Fingerprint(el)
	f.FirstName, f.Twins = was.FirstName, was.Twins
	return &f
}

// Entry returns a copy without the secrets.
func (h *Hider) Entry(e cachefile.Entry) cachefile.Entry {
	was := e
	e.Intent = h.Intent(e.Intent)
	e.Learned, e.Rejected = h.Learned(e.Learned), slices.Clone(e.Rejected)
	for i := range e.Rejected {
		e.Rejected[i].Fingerprint = *h.fingerprint(&e.Rejected[i].Fingerprint)
	}
	if e.Heal != nil {
		e.Heal = &cachefile.Heal{Reason: e.Heal.Reason, Why: h.Text(e.Heal.Why), Was: h.Learned(e.Heal.Was)}
	}
	if fix := e.Fix; fix != nil && h.Text(fix.Old+" "+fix.New+" "+fix.Locator) != fix.Old+" "+fix.New+" "+fix.Locator {
		e.Fix = &cachefile.Fix{File: fix.File, Line: fix.Line, Problem: "its code or its element holds a secret that a test has typed"}
	}
	if !reflect.DeepEqual(e, was) {
		e.Replaces = "" // a digest of an earlier fingerprint, which may have had the secret too
	}
	return e
}

// Decision returns a line of the log without the secrets.
func (h *Hider) Decision(d report.Decision) report.Decision {
	d.Intent = h.Intent(d.Intent)
	d.Detail, d.OldSelector, d.NewSelector = h.Text(d.Detail), h.Text(d.OldSelector), h.Text(d.NewSelector)
	d.OldFingerprint, d.NewFingerprint = h.fingerprint(d.OldFingerprint), h.fingerprint(d.NewFingerprint)
	return d
}

// File takes secrets of the set out of a whole cache, and reports whether there were any.
func (s *Set) File(cache *cachefile.File, secrets []string) bool {
	if len(secrets) == 0 {
		return false
	}
	mentions := Mentions(secrets)
	// wordings holds, for each hidden intent of a test, the intents that come to it.
	changed, wordings := map[cachefile.Key]cachefile.Entry{}, map[cachefile.Key][]string{}
	intentOf := func(key cachefile.Key) cachefile.Key { key.Occurrence = 0; return key }
	var order []cachefile.Key
	for _, e := range cache.Entries {
		hidden := (&Hider{Set: s, Only: mentions}).Entry(e)
		if !reflect.DeepEqual(hidden, e) {
			changed[e.Key], order = hidden, append(order, e.Key)
		}
		wordings[intentOf(hidden.Key)] = append(wordings[intentOf(hidden.Key)], e.Intent)
	}
	cache.Delete(func(e *cachefile.Entry) bool { _, found := changed[e.Key]; return found })
	for _, was := range order {
		e := changed[was]
		others := slices.DeleteFunc(slices.Clone(wordings[intentOf(e.Key)]), func(words string) bool { return words == was.Intent })
		// Of steps whose words differed only in a secret, the order is not known, so each keeps a key of its own.
		if e.Key != was && len(others) > 0 {
			e.Intent = s.tellApart(others, func(with func(string) string) string { return s.Replace(was.Intent, with) })
		}
		for held := cache.Get(e.Key); held.Known() || len(held.Rejected) > 0; held = cache.Get(e.Key) {
			e.Occurrence++
		}
		cache.Put(e)
	}
	return len(changed) > 0
}
