package intent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// outline makes a page with a layout, as the probe would report it. A line is a box, indented by a tab under its parent:
//
//	role* .class @name ~property=value: text
//
// The star marks what repeats, and the name is the test's own for the element. In a row, cells may share a line, parted by " | ".
func outline(text string) *snapshot.Snapshot {
	o := &outliner{layout: &snapshot.Layout{Whole: true, Parts: []snapshot.Part{{Roles: "body"}}}, parents: []int{1}}
	for line := range strings.Lines(strings.Trim(text, "\n")) {
		depth := len(line) - len(strings.TrimLeft(line, "\t"))
		for box := range strings.SplitSeq(strings.TrimSpace(line), " | ") {
			o.add(depth, box)
		}
	}
	page := &snapshot.Snapshot{Frames: []snapshot.Frame{{}}, Elements: o.elements, Forms: make([]snapshot.Form, 1)}
	o.layout.Attach(page.Elements)
	t := newTree(o.layout)
	for _, leaf := range t.leaves {
		page.Texts = append(page.Texts, snapshot.Text{Text: leaf.Text})
	}
	for i := range page.Elements {
		el := &page.Elements[i]
		own := &t.nodes[el.Part-1]
		if row := own.closest(func(n *node) bool { return n.Repeats && n.size() > 1 }); row != nil {
			for _, leaf := range row.leaves() {
				if leaf.isProse() && (row == own || !own.holds(leaf)) {
					el.Row = strings.TrimSpace(el.Row + " " + leaf.Text)
				}
			}
		}
		if own.closest(func(n *node) bool { return n.hasRole("dialog") }) != nil {
			el.Landmark, el.Layer = "dialog", 1
		}
	}
	return page
}

type outliner struct {
	layout   *snapshot.Layout
	elements []snapshot.Element
	parents  []int
}

func (o *outliner) add(depth int, line string) {
	head, text, _ := strings.Cut(line, ": ")
	fields := strings.Fields(head)
	role, repeats := strings.CutSuffix(fields[0], "*")
	number, parent := len(o.layout.Parts)+1, o.parents[depth]
	part := snapshot.Part{Parent: parent, Start: number, Tag: role, Roles: role, Repeats: repeats || role == "tr" || role == "li", Y: number, Width: 100}
	for _, sibling := range o.layout.Parts {
		part.X += 100 * oneIf(sibling.Parent == parent && (role == "td" || role == "th"))
	}
	el := snapshot.Element{Live: snapshot.Live{Ref: snapshot.Ref{Node: number}}, Tag: role, Role: role, Name: text, Text: text, Box: snapshot.Box{Y: float64(number)}}
	for _, field := range fields[1:] {
		key, value, _ := strings.Cut(strings.ReplaceAll(field[1:], "_", " "), "=")
		switch {
		case field[0] == '.':
			el.Class, part.Hints = field[1:], field[1:]
		case field[0] == '@':
			el.XPath = key
		case key == "label":
			el.Name, el.AriaLabel = value, value
		case key == "placeholder":
			el.Name, el.Placeholder = cmp.Or(el.Name, value), value
		case key == "shown":
			el.Shown = value
		case key == "icon":
			part.Icon = value
		default:
			el.Submits, el.Checked = key == "submits", key == "checked"
		}
	}
	switch {
	case slices.Contains([]string{"button", "link", "tab", "option", "checkbox", "switch"}, role):
	case role == "textbox" || role == "combobox":
		el.Tag, el.Type, el.Form = "input", "text", 1
	case text != "":
		el.Role, el.Name, el.Type = "text", "", cmp.Or(map[string]string{"h2": "heading", "li": "row"}[role], "plain")
	default:
		el.Role, el.Type = onlyIf(part.Repeats || role == "dialog", "region"), cmp.Or(map[string]string{"tr": "row", "li": "row", "dialog": "dialog"}[role], "plain")
	}
	if role == "dd" {
		el.Name = o.elements[len(o.elements)-1].Text
	}
	if el.Role != "" {
		part.Nodes, o.elements = []int{number}, append(o.elements, el)
	}
	o.layout.Parts, o.parents = append(o.layout.Parts, part), append(o.parents[:depth+1], number)
	if text != "" {
		o.layout.Parts = append(o.layout.Parts, snapshot.Part{Parent: number, Start: number, Text: text})
	}
}

// without returns the outline less the box with that name, and less what is in it. A cell is left empty.
func without(text, name string) string {
	named := regexp.MustCompile(` @` + strings.ReplaceAll(name, " ", "_") + `(:|$)`)
	var lines []string
	gone := "\n" // the indent of what is in the box
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, gone) {
			continue
		}
		boxes, indent := strings.Split(strings.TrimSpace(line), " | "), line[:len(line)-len(strings.TrimLeft(line, "\t"))]
		gone = "\n"
		if i := slices.IndexFunc(boxes, named.MatchString); i >= 0 && len(boxes) > 1 {
			boxes[i] = boxes[i][:2]
		} else if i >= 0 {
			boxes[i], gone = "div", indent+"\t"
		}
		lines = append(lines, indent+strings.Join(boxes, " | "))
	}
	return strings.Join(lines, "\n")
}

func elementsOf(page *snapshot.Snapshot) (all []*snapshot.Element) {
	for i := range page.Elements {
		all = append(all, &page.Elements[i])
	}
	return all
}

// nameOf returns the test's name for a pick, or its miss.
func nameOf(pick Pick) string {
	if pick.Element == nil {
		return string(pick.Miss)
	}
	return cmp.Or(pick.Element.XPath, Describe(pick.Element))
}
