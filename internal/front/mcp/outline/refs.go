package outline

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Refs gives controls the names by which an agent points at them. No name is ever given twice. The zero value is ready for use.
type Refs struct {
	last    int
	numbers map[control]int
	known   map[int]control
}

// A control is an element with the words that it was shown with. If a page reuses the element for another row, it is another control.
type control struct {
	ref              snapshot.Ref
	role, label, row string
}

func controlOf(el *snapshot.Element) control {
	c := control{el.Ref, el.Role, compare.Steady(el.Label()), compare.Steady(el.Row)}
	// What stands beside a form's field changes as it is filled in, and a dropdown may be named by its choice.
	if el.HasValue() && !el.InList() {
		c.row = ""
	}
	return c
}

func (r *Refs) name(el *snapshot.Element) string {
	if r.numbers == nil {
		r.numbers, r.known = map[control]int{}, map[int]control{}
	}
	c := controlOf(el)
	if r.numbers[c] == 0 {
		r.last++
		r.numbers[c], r.known[r.last] = r.last, c
	}
	return "e" + strconv.Itoa(r.numbers[c])
}

// keepOnly forgets the controls of documents that the page no longer has.
func (r *Refs) keepOnly(page *snapshot.Snapshot) {
	documents := map[int]bool{}
	for _, frame := range page.Frames {
		documents[frame.Document] = true
	}
	for number, c := range r.known {
		if !documents[c.ref.Document] {
			delete(r.known, number)
			delete(r.numbers, c)
		}
	}
}

// Forget makes all names so far those of an older page.
func (r *Refs) Forget() { r.numbers, r.known = nil, nil }

func (r *Refs) lookUp(name string) (control, error) {
	number, _ := strconv.Atoi(strings.TrimPrefix(strings.Trim(name, "[] "), "e"))
	c, known := r.known[number]
	switch {
	case known:
		return c, nil
	case number < 1 || number > r.last:
		return c, fmt.Errorf("%.20q is no ref of the outline; take one from there, or give words as the target", name)
	}
	return c, fmt.Errorf("the ref e%d is from an older page; look at the page for the one that it has now", number)
}

// Check returns an error for a name that is not of the page as it was last read.
func (r *Refs) Check(name string) error {
	_, err := r.lookUp(name)
	return err
}

// Find returns the element with that name, if the page has it still and it is still the same control.
func (r *Refs) Find(name string, page *snapshot.Snapshot) (*snapshot.Element, error) {
	c, err := r.lookUp(name)
	if err != nil {
		return nil, err
	}
	el := page.ByRef(c.ref)
	if el == nil {
		return nil, fmt.Errorf("the ref %s is from an older page, or its element is gone; use the one that the page has now", name)
	} else if controlOf(el) != c {
		return nil, fmt.Errorf("the element %s has changed since it was shown, and is now %s beside %.80q; use its new ref if you mean that", name, el, el.Row)
	}
	return el, nil
}
