package snapshot

import "testing"

func TestByRefFollowsChanges(t *testing.T) {
	ref := func(node int) Ref { return Ref{Document: 1, Node: node} }
	page := &Snapshot{}
	for node := range 3 {
		page.Elements = append(page.Elements, Element{Live: Live{Ref: ref(node)}})
		if page.ByRef(ref(node)) != &page.Elements[node] {
			t.Fatalf("element %d was added, and is not found", node)
		}
	}
	page.ByRef(ref(1)).Name = "Save"
	if page.SetRef(page.ByRef(ref(1)), ref(7)); page.ByRef(ref(1)) != nil || page.ByRef(ref(7)).Name != "Save" {
		t.Errorf("after SetRef: %+v", page.Elements)
	}
	part := page.Filter(func(el *Element) bool { return el.Ref != ref(0) })
	if part.ByRef(ref(0)) != nil || part.ByRef(ref(2)) != &part.Elements[1] || page.ByRef(ref(0)) == nil {
		t.Errorf("after Filter: %+v", part.Elements)
	}
}
