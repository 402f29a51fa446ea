package snapshot

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// A Ref is a handle on a live element. It stays the same from one look to the
// next, and means nothing once its document is gone.
type Ref struct {
	Document int `json:"document"`
	Node     int `json:"node"`
}

// A Box is a rectangle in CSS pixels, measured from the corner of its document.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// An Element is something visible that a person could use: a link, a button,
// a field, a box that takes clicks, or a frame.
type Element struct {
	Live

	Tag string `json:"tag"`
	// Role is the ARIA role. It is "generic" for a plain box that takes clicks
	// and "iframe" for a frame.
	Role string `json:"role"`
	// Name is the accessible name.
	Name string `json:"name,omitempty"`
	// Text is the visible text inside, or the caption of an input button.
	Text string `json:"text,omitempty"`
	// Caption is the text beside a field that has no label of its own.
	Caption string `json:"caption,omitempty"`

	// Row is the text of the row or card around the element, without its own
	// words and those of other buttons.
	Row string `json:"row,omitempty"`
	// Heading is the nearest heading or legend above it that it belongs under.
	Heading string `json:"heading,omitempty"`
	// Near is the text just before and after it.
	Near string `json:"near,omitempty"`
	// Landmark is the closest of header, nav, main, aside, footer, search and dialog.
	Landmark string `json:"landmark,omitempty"`

	Type         string `json:"type,omitempty"`
	ID           string `json:"id,omitempty"`
	Class        string `json:"class,omitempty"`
	NameAttr     string `json:"nameAttr,omitempty"`
	Placeholder  string `json:"placeholder,omitempty"`
	AriaLabel    string `json:"ariaLabel,omitempty"`
	TestID       string `json:"testId,omitempty"`
	Autocomplete string `json:"autocomplete,omitempty"`
	// Href is the target of a link or the source of a frame.
	Href string `json:"href,omitempty"`
	// Action is where the form goes when this element sends it.
	Action string `json:"action,omitempty"`
	// Submits is set on a button that sends its form.
	Submits bool `json:"submits,omitempty"`

	// XPath is absolute. "//" in it steps into a shadow root.
	XPath string `json:"xpath,omitempty"`
	CSS   string `json:"css,omitempty"`
	Box   Box    `json:"box,omitzero"`
}

// Live is the part of an element that holds for one look only. A script does
// not store it.
type Live struct {
	Ref   Ref `json:"ref,omitzero"`
	Frame int `json:"frame,omitempty"`
	Form  int `json:"form,omitempty"`
	Layer int `json:"layer,omitempty"`
	// Part is the element's number in the Layout of its document. They are 0 and nil if the look gave none.
	Layout *Layout `json:"-"`
	Part   int     `json:"-"`
	// Matches names the stored selectors that find this element, when the look
	// asked for any.
	Matches []SelectorKind `json:"matches,omitempty"`

	// Value is what a field holds. A password shows as one bullet.
	Value   string   `json:"value,omitempty"`
	Options []string `json:"options,omitempty"`
	// Shown is the choice that a dropdown draws beside its empty input.
	Shown string `json:"shown,omitempty"`
	// Checked is also set on a button that is pressed in, and on the tab or option that is selected.
	Checked  bool `json:"checked,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	ReadOnly bool `json:"readOnly,omitempty"`
	Required bool `json:"required,omitempty"`
	// Invalid is set when the page marks the field as wrong.
	Invalid bool `json:"invalid,omitempty"`
	// Unfit is the browser's own objection to the value, which keeps the form from being sent.
	Unfit string `json:"unfit,omitempty"`
	// Limits are those in a field's markup.
	Limits Limits `json:"limits,omitzero"`
	// Shunned is set when the page hides the element from keyboards and screen
	// readers, as it does with a trap for robots.
	Shunned bool `json:"shunned,omitempty"`
	// Expands is set on a control that says it opens something now closed.
	Expands bool `json:"expands,omitempty"`
	// Brief is set on a control of which a brief look gives only the role, the name, and the text if that differs.
	// It is no field or frame, stands in no form or layer, and no selector finds it.
	Brief bool `json:"brief,omitempty"`
}

// Limits are what a field's attributes say of the text that it takes. A length of 0 is none.
type Limits struct {
	MinLength     int    `json:"minLength,omitempty"`
	MaxLength     int    `json:"maxLength,omitempty"`
	Pattern       string `json:"pattern,omitempty"`
	PasswordRules string `json:"passwordRules,omitempty"`
}

// Stored returns the element as a script keeps it.
func (e Element) Stored() Element {
	e.Live = Live{}
	return e
}

// TakesText reports whether a person could type into the element.
func (e *Element) TakesText() bool {
	switch e.Role {
	case "textbox", "searchbox", "spinbutton":
		return true
	case "combobox":
		return e.Tag == "input"
	}
	return false
}

// IsChoice reports whether the element is ticked or picked.
func (e *Element) IsChoice() bool {
	return e.Role == "radio" || e.Role == "checkbox" || e.Role == "switch"
}

// Choice returns what a dropdown shows as chosen. One that is only a button shows that as its text.
func (e *Element) Choice() string { return cmp.Or(e.Value, e.Shown, e.Text) }

// IsField reports whether the element holds a value.
func (e *Element) IsField() bool {
	return e.TakesText() || e.IsChoice() || e.Tag == "select" || e.Role == "slider"
}

// HasValue is IsField, and also holds for a dropdown that the page draws itself.
func (e *Element) HasValue() bool { return e.IsField() || e.Role == "combobox" || e.Role == "listbox" }

// IsPressable reports whether the element is there to be clicked.
func (e *Element) IsPressable() bool {
	return !e.IsField() && e.Role != "iframe"
}

// IsRead reports whether the element is a span of text or a region, which a
// test reads. A reset's snapshot has none.
func (e *Element) IsRead() bool {
	return e.Role == "text" || e.Role == "region"
}

var listItem = regexp.MustCompile(`/(tr|li|article)\[`)

// InList reports whether the element is in a row of a table or an item of a list.
func (e *Element) InList() bool { return listItem.MatchString(e.XPath) }

// IsPlain reports whether the element is only text, which a test may still click or hover on.
func (e *Element) IsPlain() bool {
	return e.Role == "generic" && e.Type != ""
}

// Label returns the words that a person would call the element by. Those that
// are read are its content, and never its name.
func (e *Element) Label() string {
	switch {
	case e.Name != "", e.IsRead():
		return e.Name
	case e.Text != "":
		return e.Text
	}
	return e.Caption
}

// String names the element for people, as in: button "Send reset link".
func (e *Element) String() string {
	return fmt.Sprintf("%s %q", e.Role, cmp.Or(WithoutIcons(e.Label()), e.Label()))
}

var icons = regexp.MustCompile(`\s*\p{Co}+\s*`)

// WithoutIcons leaves out the characters of icon fonts, which mean nothing outside their page.
func WithoutIcons(text string) string { return strings.TrimSpace(icons.ReplaceAllString(text, " ")) }
