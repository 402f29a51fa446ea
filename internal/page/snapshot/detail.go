package snapshot

// A Detail says how much of a page a look describes.
type Detail string

// The details.
const (
	// Full describes every control.
	Full Detail = ""
	// Brief gives most controls of a large page only a role and a name, and takes a third of the time there.
	Brief Detail = "brief"
	// WithTexts also lists the spans of text and the regions as elements, so that words can name one.
	WithTexts Detail = "texts"
)
