package snapshot

import "slices"

// An index gives the position of each element by its reference.
type index struct {
	positions map[Ref]int
	// elements is the slice that was indexed, so that a snapshot whose slice was replaced is indexed again.
	elements []Element
}

// ByRef returns the element with the given reference, or nil if it is gone.
// The first call builds the index, so it is not safe for concurrent use.
func (s *Snapshot) ByRef(ref Ref) *Element {
	if n := len(s.Elements); n != len(s.index.elements) || n > 0 && &s.Elements[0] != &s.index.elements[0] {
		s.index = index{make(map[Ref]int, n), s.Elements}
		for i := n - 1; i >= 0; i-- {
			s.index.positions[s.Elements[i].Ref] = i
		}
	}
	if i, ok := s.index.positions[ref]; ok {
		return &s.Elements[i]
	}
	return nil
}

// SetRef gives one of the snapshot's elements another reference. Its other fields may be changed in place.
func (s *Snapshot) SetRef(el *Element, ref Ref) {
	el.Ref, s.index = ref, index{}
}

// Filter returns a copy with only the elements that keep accepts.
func (s *Snapshot) Filter(keep func(*Element) bool) *Snapshot {
	part := *s
	part.Elements = slices.DeleteFunc(slices.Clone(s.Elements), func(el Element) bool { return !keep(&el) })
	return &part
}
