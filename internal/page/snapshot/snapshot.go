// Package snapshot is plain data on what a person could see and use on a page,
// across frames and shadow roots. The probe (web/probe/types.ts) writes it and
// the decisions read it.
//
// It imports nothing of ours.
package snapshot

import "slices"

// A Snapshot is one look at a tab. Elements and texts are in reading order,
// frame by frame.
type Snapshot struct {
	// Frames holds the top document first, then every visible frame.
	Frames   []Frame   `json:"frames"`
	Elements []Element `json:"elements,omitempty"`
	Forms    []Form    `json:"forms,omitempty"`
	Layers   []Layer   `json:"layers,omitempty"`
	Texts    []Text    `json:"texts,omitempty"`
	// HiddenLinks are the links that are in the page but not on show, as in a
	// closed menu.
	HiddenLinks []Link `json:"hiddenLinks,omitempty"`
	// BareTexts is empty in a snapshot that is abridged.
	BareTexts []BareText `json:"bareTexts,omitempty"`
	// Partial is set if a focused look has skipped items of a list. Skipped has their texts, without digits, and only before the mask.
	Partial bool     `json:"partial,omitempty"`
	Skipped []string `json:"skipped,omitempty"`

	index index
}

// A Frame is one document.
type Frame struct {
	// Document is the number that the handles of its elements carry.
	Document int    `json:"document,omitempty"`
	URL      string `json:"url"`
	Title    string `json:"title,omitempty"`
	Lang     string `json:"lang,omitempty"`
	// Path is the XPath of each frame element on the way down from the top.
	Path []string `json:"path,omitempty"`
	// Status is the HTTP status that the document came with, or 0.
	Status int `json:"status,omitempty"`
	// Loading is set until the document is parsed and its deferred scripts ran.
	Loading bool `json:"loading,omitempty"`
	// Busy is set while a part of the document is marked as still to come, as a skeleton is.
	Busy bool `json:"busy,omitempty"`
	// Hidden lists the fields that are not on show, without their values.
	Hidden []HiddenField `json:"hidden,omitempty"`
	// Layout is the one that its elements have. It is nil if the look gave none.
	Layout *Layout `json:"-"`
}

// A HiddenField is a named field that a person cannot see.
type HiddenField struct {
	Name   string `json:"name"`
	Filled bool   `json:"filled,omitempty"`
	Form   int    `json:"form,omitempty"`
}

// A Form is a form element, or the smallest box around loose fields and their
// button. Others refer to it by its position in Snapshot.Forms, counted from 1.
type Form struct {
	Frame int `json:"frame,omitempty"`
	// Loose is set when there is no form element.
	Loose  bool   `json:"loose,omitempty"`
	Action string `json:"action,omitempty"`
	Method string `json:"method,omitempty"`
	// Hints joins the id, name, class, role and ARIA label of the form.
	Hints string `json:"hints,omitempty"`
	XPath string `json:"xpath,omitempty"`
	// Intro is the text between the heading and the form.
	Intro string `json:"intro,omitempty"`
}

// A Layer is a dialog or a box fixed over the page. Others refer to it by its
// position in Snapshot.Layers, counted from 1.
type Layer struct {
	Dialog bool `json:"dialog,omitempty"`
	// Covering is set on the layer that last lay in the way of an action.
	Covering bool `json:"covering,omitempty"`
	// Hints joins the id, class and ARIA label of the box.
	Hints string `json:"hints,omitempty"`
	Box   Box    `json:"box,omitzero"`
}

// A Text is one visible block of text, such as a paragraph or a table cell.
type Text struct {
	Text    string `json:"text"`
	Frame   int    `json:"frame,omitempty"`
	Form    int    `json:"form,omitempty"`
	Layer   int    `json:"layer,omitempty"`
	Heading bool   `json:"heading,omitempty"`
	// Control is set when all of the text is in links, buttons or labels.
	Control bool `json:"control,omitempty"`
	// Live is "alert" or "status" inside a region that announces its changes.
	Live string `json:"live,omitempty"`
	// Hints joins the ids and classes of the block and of the boxes close around it.
	Hints string `json:"hints,omitempty"`
}

// A BareText is a short text that nothing marks as a control, though a listener further up may take
// a click on it. A look with its XPath as the selector lists it as an element.
type BareText struct {
	Text    string `json:"text"`
	XPath   string `json:"xpath"`
	Heading bool   `json:"heading,omitempty"`
}

// A Link is the text and target of an anchor.
type Link struct {
	Text string `json:"text,omitempty"`
	Href string `json:"href"`
}

// URL returns the address of the top document.
func (s *Snapshot) URL() string {
	if len(s.Frames) == 0 {
		return ""
	}
	return s.Frames[0].URL
}

// Abridged reports whether any element is brief, or skipped.
func (s *Snapshot) Abridged() bool {
	for i := range s.Elements {
		if s.Elements[i].Brief {
			return true
		}
	}
	return s.Partial
}

// Members returns the elements of the form with the given number.
func (s *Snapshot) Members(form int) []*Element {
	var members []*Element
	for i := range s.Elements {
		if s.Elements[i].Form == form {
			members = append(members, &s.Elements[i])
		}
	}
	return members
}

// HasOpenField reports whether text can be typed into the form with the given number. Number 0 is no form.
func (s *Snapshot) HasOpenField(form int) bool {
	return form != 0 && slices.ContainsFunc(s.Members(form), func(el *Element) bool { return el.TakesText() && !el.ReadOnly && !el.Disabled })
}
