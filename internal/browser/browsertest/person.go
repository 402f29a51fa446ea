package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Person uses a released tab with trusted input, as through a screencast.
type Person struct {
	T   testing.TB
	Tab *tab.Tab
}

// Do forwards input.
func (p Person) Do(inputs ...tab.Input) {
	p.T.Helper()
	for _, in := range inputs {
		if err := p.Tab.Forward(p.T.Context(), in); err != nil {
			p.T.Fatalf("%+v: %v", in, err)
		}
	}
}

// Find waits for the control with this label, id or name, and returns a click on its middle. The page must not have scrolled.
func (p Person) Find(name string) tab.Input {
	p.T.Helper()
	named := func(el snapshot.Element) bool { return is(el, name) }
	page := Look(p.T, p.Tab, snapshot.Selectors{}, func(page *snapshot.Snapshot) bool { return slices.ContainsFunc(page.Elements, named) })
	el := page.Elements[slices.IndexFunc(page.Elements, named)]
	click := tab.Input{Kind: "click", X: el.Box.X + el.Box.Width/2, Y: el.Box.Y + el.Box.Height/2}
	for _, owner := range page.Elements {
		if depth := len(page.Frames[owner.Frame].Path); slices.Index(page.Frames[el.Frame].Path, owner.XPath) == depth {
			click.X, click.Y = click.X+owner.Box.X, click.Y+owner.Box.Y
		}
	}
	return click
}

func is(el snapshot.Element, name string) bool {
	return el.Label() == name || el.ID == name || el.NameAttr == name
}

// Click clicks the control with this label, id or name.
func (p Person) Click(name string) {
	p.T.Helper()
	p.Do(p.Find(name))
}

// Press strikes keys by their names.
func (p Person) Press(keys ...string) {
	p.T.Helper()
	for _, key := range keys {
		p.Do(tab.Input{Kind: "key", Key: key})
	}
}

// Type clicks into a field, and types over what it holds key by key.
func (p Person) Type(field, text string) {
	p.T.Helper()
	// Until a cross-site frame has been drawn, the browser gives its clicks to the page around it.
	for range 20 {
		p.Do(p.Find(field), tab.Input{Kind: "key", Key: "a", Modifiers: 2})
		p.Press(strings.Split(text, "")...)
		if !slices.ContainsFunc(Look(p.T, p.Tab, snapshot.Selectors{}).Elements, func(el snapshot.Element) bool { return is(el, field) && el.Value == "" }) {
			return
		}
	}
	p.T.Fatalf("%s takes no text", field)
}

// Read waits until the page shows the words.
func (p Person) Read(words string) {
	p.T.Helper()
	Look(p.T, p.Tab, snapshot.Selectors{}, func(page *snapshot.Snapshot) bool {
		return slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool { return strings.Contains(text.Text, words) })
	})
}
