package forms

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A reader reads the forms of one snapshot, each at most once.
type reader struct {
	page  *snapshot.Snapshot
	hints Hints
	// members holds, for each form, the positions of its elements in the page.
	members [][]int
	split   [][]*part
	known   map[string]lexicon.Concept
	// topics holds what each frame is about, and searches counts the intros looked for.
	topics   map[int]Purpose
	searches int
	// showsPassword reports whether the body of the page has a password field.
	showsPassword func() bool
}

func newReader(page *snapshot.Snapshot, hints Hints) *reader {
	r := &reader{
		page: page, hints: hints, known: map[string]lexicon.Concept{}, topics: map[int]Purpose{},
		members: make([][]int, len(page.Forms)), split: make([][]*part, len(page.Forms)),
	}
	r.showsPassword = sync.OnceValue(func() bool {
		return slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool {
			return el.Type == "password" && !el.Shunned && !outlying(&el)
		})
	})
	for i := range page.Elements {
		if form := page.Elements[i].Form; form > 0 && form <= len(page.Forms) {
			r.members[form-1] = append(r.members[form-1], i)
		}
	}
	return r
}

func (r *reader) concepts(text string) lexicon.Concept {
	c, ok := r.known[text]
	if !ok && text != "" {
		c = lexicon.Concepts(text)
		r.known[text] = c
	}
	return c
}

// parts returns the parts of a form, each judged by itself. There is at least one.
func (r *reader) parts(number int) []*part {
	if r.split[number-1] == nil {
		parts := r.divide(number)
		for _, p := range parts {
			r.assignFields(p)
			r.chooseSubmit(p)
			r.judge(p)
			r.wantBoth(p)
		}
		r.split[number-1] = parts
	}
	return r.split[number-1]
}

// recoveries returns the parts that ask for a reset. The page's title and the
// link that led to it vouch for one form only, so a part that has no more than
// their word yields to one that speaks for itself.
func (r *reader) recoveries() []*part {
	var found []*part
	for i := range r.page.Forms {
		for _, p := range r.parts(i + 1) {
			if p.Purpose == Recovery {
				found = append(found, p)
			}
		}
	}
	if !slices.ContainsFunc(found, func(p *part) bool { return !p.presumed }) {
		return found
	}
	return slices.DeleteFunc(found, func(p *part) bool {
		if p.presumed {
			p.Purpose = Unknown
		}
		return p.presumed
	})
}

// incidental reports whether a reset is an untitled corner of a sign-in's form
// element, on a page that is not about resets. Sending it sends the sign-in's
// fields too, so a link to a form of its own is the better way.
func (r *reader) incidental(p *part) bool {
	return !r.vouched(p) && r.purposeOfLabel(p.heading()) != Recovery &&
		slices.ContainsFunc(r.parts(p.Number), func(other *part) bool { return other.Purpose == SignIn })
}

// closeness ranks the parts of one form by their use to a reset.
var closeness = map[Purpose]int{Recovery: 3, SignIn: 2, Search: -1}

// form returns the part that stands for a whole form.
func (r *reader) form(number int) Form {
	return slices.MaxFunc(r.parts(number), func(a, b *part) int {
		return cmp.Or(cmp.Compare(closeness[a.Purpose], closeness[b.Purpose]), r.compare(a, b))
	}).Form
}

// clearWinner returns the rival that a person would take, or nil if they would have to guess.
func (r *reader) clearWinner(rivals []*part) *part {
	if len(rivals) == 0 {
		return nil
	}
	best := slices.MaxFunc(rivals, r.compare)
	for _, other := range rivals {
		if other != best && r.compare(best, other) == 0 && !r.copies(best, other) {
			return nil
		}
	}
	return best
}

func (r *reader) compare(a, b *part) int {
	return cmp.Or(cmp.Compare(r.nearness(a), r.nearness(b)), cmp.Compare(a.strength, b.strength))
}

// nearness puts a dialog before the page, and the page before what it has set
// aside. A field for the wrong kind of identity comes after one for the right kind.
func (r *reader) nearness(p *part) int {
	if len(p.Identity) == 0 {
		return math.MinInt
	}
	n := 0
	switch field := p.Identity[0]; {
	case r.inDialog(field):
		n = 2
	case field.Shunned:
		n = -2
	}
	if p.misfit {
		n--
	}
	return n
}

func (r *reader) inDialog(el *snapshot.Element) bool {
	return el.Landmark == "dialog" || el.Layer > 0 && el.Layer <= len(r.page.Layers) && r.page.Layers[el.Layer-1].Dialog
}

// copies reports whether two parts are one form shown twice, as in a side bar and in the page.
func (r *reader) copies(a, b *part) bool {
	x, y := a.Identity[0], b.Identity[0]
	return a.Number != b.Number && !a.presumed && x.NameAttr == y.NameAttr && x.NameAttr != "" &&
		x.Heading == y.Heading && r.action(a) == r.action(b) && r.action(a) != ""
}
