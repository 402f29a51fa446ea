package mask

import (
	"slices"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Plain returns the values that are no secrets, by their placeholders.
func (m *Mask) Plain() map[string]string {
	plain := map[string]string{}
	for placeholder, value := range m.values {
		if !m.isSecret(value) {
			plain[placeholder] = value
		}
	}
	return plain
}

func (m *Mask) isSecret(value string) bool {
	return slices.ContainsFunc(m.guarded(), func(s *secret) bool { return s.value == value })
}

// SecretsOnly returns a mask that hides the secrets that are known by now and leaves the plain values
// to be read. It expands only the plain values.
func (m *Mask) SecretsOnly() *Mask {
	only := &Mask{values: m.Plain(), identity: m.identity, maskOthers: m.maskOthers}
	only.secrets.Store(m.secrets.Load())
	only.hidden = slices.DeleteFunc(slices.Clone(m.hidden), func(s *secret) bool { return !m.isSecret(s.value) })
	return only
}

// Reveal returns the page with its plain values to be read. Masked is the same page under this mask.
func (m *Mask) Reveal(raw, masked *snapshot.Snapshot) *snapshot.Snapshot {
	if only := m.SecretsOnly(); len(only.hidden) < len(m.hidden) {
		return only.Page(raw)
	}
	return masked
}

// Restate returns a learned text as this run's page would show it: with the run's values, and masked again.
// A short value then stands as it is, and one that is also a word of the page is masked in both.
func (m *Mask) Restate(text string) string { return m.Text(m.SecretsOnly().Expand(text)) }

// RestateElement is Restate for a learned element.
func (m *Mask) RestateElement(el snapshot.Element) snapshot.Element {
	only := m.SecretsOnly()
	for _, text := range []*string{&el.Name, &el.Text, &el.Caption, &el.Row, &el.Heading, &el.Near, &el.Placeholder, &el.AriaLabel, &el.ID, &el.Class, &el.NameAttr, &el.TestID} {
		*text = only.Expand(*text)
	}
	el.Href, el.Action = only.ExpandURL(el.Href), only.ExpandURL(el.Action)
	m.element(&el)
	return el
}
