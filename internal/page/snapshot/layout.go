package snapshot

// A Layout says how the elements and texts of one document nest in rows, cells and
// other boxes. Plain words are read against it. It is never stored or shown.
type Layout struct {
	// Whole is set when all texts are there. A replay's look has only those near its element.
	Whole bool `json:"whole"`
	// Parts are numbered from 1, and each comes after its parent.
	Parts []Part `json:"parts"`
}

// A Part is a text, or a box together with the wrappers that hold nothing else.
type Part struct {
	Parent int `json:"parent"`
	// Start puts the parts in reading order.
	Start int    `json:"start"`
	Text  string `json:"text"`

	// Tag is that of the outermost wrapper. Roles has the role, or else the tag, of each.
	Tag   string `json:"tag"`
	Roles string `json:"roles"`
	// Hints joins ids, test ids, classes and the names of custom elements. Icon does so for a control's picture.
	Hints string `json:"hints"`
	Icon  string `json:"icon"`
	// Label is the ARIA label, or a control's name.
	Label string `json:"label"`
	// Nodes are the Ref.Node of the elements that are this part. Control is the role of the one that is a control.
	Nodes   []int  `json:"nodes"`
	Control string `json:"-"`

	// Repeats is set on a row or an item of a list, and on a box that has a look-alike beside it.
	Repeats bool `json:"repeats"`
	// Short is set on a row that lacks a cell, so that the others may stand under the wrong heads.
	Short bool `json:"short"`
	// X, Y and Width are given for cells, and for what repeats and its children.
	X     int `json:"x"`
	Y     int `json:"y"`
	Width int `json:"width"`
}

// Attach tells each of the document's elements which part it is. The layout may be nil.
func (l *Layout) Attach(elements []Element) {
	if l == nil {
		return
	}
	numbers := map[int]int{}
	for i := range l.Parts {
		for _, node := range l.Parts[i].Nodes {
			numbers[node] = i + 1
		}
	}
	for i := range elements {
		el := &elements[i]
		if el.Part = numbers[el.Ref.Node]; el.Part == 0 {
			continue
		}
		el.Layout = l
		if part := &l.Parts[el.Part-1]; !el.IsRead() && !el.IsPlain() {
			part.Control, part.Label = el.Role, el.Name
		}
	}
}
