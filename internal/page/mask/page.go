package mask

import (
	"slices"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Page returns a masked copy of a snapshot, with everything in the same position.
func (m *Mask) Page(raw *snapshot.Snapshot) *snapshot.Snapshot {
	layouts := map[*snapshot.Layout]*snapshot.Layout{nil: nil}
	layout := func(raw *snapshot.Layout) *snapshot.Layout {
		if _, done := layouts[raw]; !done {
			layouts[raw] = m.layout(raw)
		}
		return layouts[raw]
	}
	return &snapshot.Snapshot{
		Frames: each(raw.Frames, func(f *snapshot.Frame) {
			f.URL, f.Title, f.Layout = m.URL(f.URL), m.Text(f.Title), layout(f.Layout)
			f.Hidden = each(f.Hidden, func(h *snapshot.HiddenField) { h.Name = m.attribute(h.Name) })
		}),
		Elements: each(raw.Elements, func(el *snapshot.Element) {
			m.element(el)
			el.Layout = layout(el.Layout)
		}),
		Forms: each(raw.Forms, func(f *snapshot.Form) {
			f.Action, f.Hints, f.Intro = m.URL(f.Action), m.attribute(f.Hints), m.Text(f.Intro)
		}),
		Layers:      each(raw.Layers, func(l *snapshot.Layer) { l.Hints = m.attribute(l.Hints) }),
		Partial:     raw.Partial,
		Texts:       m.Texts(raw.Texts),
		BareTexts:   each(raw.BareTexts, func(t *snapshot.BareText) { t.Text = m.Text(t.Text) }),
		HiddenLinks: each(raw.HiddenLinks, func(l *snapshot.Link) { l.Text, l.Href = m.Text(l.Text), m.URL(l.Href) }),
	}
}

// Texts returns a masked copy of blocks of text.
func (m *Mask) Texts(raw []snapshot.Text) []snapshot.Text {
	return each(raw, func(t *snapshot.Text) { t.Text, t.Hints = m.Text(t.Text), m.attribute(t.Hints) })
}

func (m *Mask) layout(raw *snapshot.Layout) *snapshot.Layout {
	return &snapshot.Layout{Whole: raw.Whole, Parts: each(raw.Parts, func(p *snapshot.Part) {
		p.Text, p.Label, p.Hints, p.Icon = m.Text(p.Text), m.Text(p.Label), m.attribute(p.Hints), m.attribute(p.Icon)
	})}
}

func (m *Mask) element(el *snapshot.Element) {
	for _, words := range []*string{
		&el.Name, &el.Text, &el.Caption, &el.Row, &el.Heading, &el.Near, &el.Placeholder, &el.AriaLabel, &el.Unfit, &el.Shown, &el.Limits.Pattern, &el.Limits.PasswordRules,
	} {
		*words = m.Text(*words)
	}
	for _, attribute := range []*string{&el.ID, &el.Class, &el.NameAttr, &el.TestID, &el.CSS} {
		*attribute = m.attribute(*attribute)
	}
	el.Value, el.Href, el.Action = m.fieldValue(el.Value), m.URL(el.Href), m.URL(el.Action)
	el.Options = each(el.Options, func(option *string) { *option = m.Text(*option) })
}

func each[T any](items []T, change func(*T)) []T {
	changed := slices.Clone(items)
	for i := range changed {
		change(&changed[i])
	}
	return changed
}

// BlurURLs takes the tokens out of every URL of a masked snapshot, before it is stored or shown.
func BlurURLs(page *snapshot.Snapshot) *snapshot.Snapshot {
	// One of these may be part of an address, which the mask does not know.
	page.BareTexts = nil
	for i := range page.Frames {
		page.Frames[i].URL = site.Blur(page.Frames[i].URL)
	}
	for i := range page.Elements {
		BlurElement(&page.Elements[i])
	}
	for i := range page.Forms {
		page.Forms[i].Action = site.Blur(page.Forms[i].Action)
	}
	for i := range page.HiddenLinks {
		page.HiddenLinks[i].Href = site.Blur(page.HiddenLinks[i].Href)
	}
	return page
}

// BlurElement takes the tokens out of an element's URLs.
func BlurElement(el *snapshot.Element) {
	el.Href, el.Action = site.Blur(el.Href), site.Blur(el.Action)
}
