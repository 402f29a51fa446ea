package snapshot

// A Query says what a look is for. The zero value asks for every control.
type Query struct {
	// Selectors mark the elements that they find.
	Selectors Selectors `json:"selectors"`
	Detail    Detail    `json:"detail"`
	// Words are in lower case. A focused look does not skip an item that has one of them.
	Words []string `json:"words"`
}

// A Detail says how much of a page a look describes.
type Detail string

// The details.
const (
	// Full describes every control.
	Full Detail = ""
	// Brief gives most controls of a large page only a role and a name, and takes a third of the time there.
	Brief Detail = "brief"
	// Focused is Brief, and also skips the middle of long lists.
	Focused Detail = "focused"
	// WithTexts also lists the spans of text and the regions as elements, so that words can name one.
	WithTexts Detail = "texts"
)

// Abridges reports whether a look with this detail may leave something out.
func (d Detail) Abridges() bool { return d == Brief || d == Focused }
