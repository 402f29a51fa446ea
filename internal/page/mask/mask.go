// Package mask takes the identity, and the other values of a run, out of all
// that is read from a page, and puts them back into what is typed.
//
// It imports only page/ and flow/.
package mask

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// A value shorter than this would be found all over a page, and hides nothing.
const shortestValue = 3

// A Mask knows the values of one run.
type Mask struct {
	values map[string]string
	// hidden are the values that are looked for in all text.
	hidden   []*secret
	identity *secret
	// secrets are the values that must stay on the site's hosts.
	secrets atomic.Pointer[[]*secret]
	// maskOthers is set when other people's addresses and phone numbers are masked too.
	maskOthers bool
}

// New returns the mask for an identity and further values by name. In a reset,
// all else that is shaped like an address or a phone number is masked as well.
func New(identity string, values map[string]string, reset bool) *Mask {
	m := &Mask{values: map[string]string{}, maskOthers: reset}
	m.secrets.Store(new([]*secret))
	if identity != "" {
		m.identity, m.values[script.Identity] = newSecret(script.Identity, identity), identity
		m.secrets.Store(&[]*secret{m.identity})
		m.hide(m.identity)
		// Otherwise the first request that carries it would wait for this.
		go m.identity.pattern()
	}
	m.hideValues(values, nil)
	return m
}

// OfValues returns New("", values, false). It takes over what an earlier mask has compiled for the same values. That may be nil.
func OfValues(values map[string]string, earlier *Mask) *Mask {
	m := New("", nil, false)
	m.hideValues(values, cmp.Or(earlier, m).hidden)
	return m
}

func (m *Mask) hideValues(values map[string]string, known []*secret) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		placeholder, value := Placeholder(name), values[name]
		m.values[placeholder] = value
		if i := slices.IndexFunc(known, func(s *secret) bool { return s.placeholder == placeholder && s.value == value }); i >= 0 {
			m.hide(known[i])
		} else if utf8.RuneCountInString(value) >= shortestValue {
			m.hide(newSecret(placeholder, value))
		}
	}
}

func (m *Mask) hide(s *secret) {
	m.hidden = append(m.hidden, s)
	// The longer goes first, or a part of it that is another value would break it up.
	slices.SortStableFunc(m.hidden, func(a, b *secret) int { return cmp.Compare(len(b.value), len(a.value)) })
}

// Placeholder returns what stands for the value with this name.
func Placeholder(name string) string { return "__" + name + "__" }

// Text masks words that are shown to people.
func (m *Mask) Text(text string) string {
	text = m.attribute(text)
	if m.maskOthers {
		text = maskPhones(text)
	}
	return text
}

// attribute masks text in which a row of digits is no phone number.
func (m *Mask) attribute(text string) string {
	for _, s := range m.hidden {
		text = s.mask(text)
	}
	if m.maskOthers {
		text = maskAddresses(text, m.values[script.Identity])
	}
	return text
}

// URL masks all but the host, which decides where the identity may go.
func (m *Mask) URL(address string) string {
	scheme, rest, ok := strings.Cut(address, "://")
	if !ok || !strings.HasPrefix(scheme, "http") {
		return m.attribute(address)
	}
	end := strings.IndexAny(rest+"/", "/?#")
	user, host := "", rest[:end]
	if at := strings.LastIndexByte(host, '@'); at >= 0 {
		// Brackets would make it no URL.
		user, host = strings.ReplaceAll(m.attribute(host[:at]), Address, "_")+"@", host[at+1:]
	}
	return scheme + "://" + user + host + m.attribute(rest[end:])
}

// Carries reports whether text holds the identity, in any encoding.
func (m *Mask) Carries(text string) bool {
	return m.identity != nil && m.identity.mask(text) != text
}

// Missing returns the first placeholder in text that the run has no value for, or "".
func (m *Mask) Missing(text string) string {
	for _, placeholder := range script.Placeholder.FindAllString(text, -1) {
		if _, known := m.values[placeholder]; !known {
			return placeholder
		}
	}
	return ""
}

// Expand puts the values in the place of their placeholders.
func (m *Mask) Expand(text string) string {
	return m.expand(text, func(value string) string { return value })
}

// ExpandURL is Expand for any part of a URL.
func (m *Mask) ExpandURL(address string) string {
	return m.expand(address, func(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") })
}

func (m *Mask) expand(text string, encode func(string) string) string {
	return script.Placeholder.ReplaceAllStringFunc(text, func(placeholder string) string {
		if value, known := m.values[placeholder]; known {
			return encode(value)
		}
		return placeholder
	})
}
