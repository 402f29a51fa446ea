package gate

import "testing"

func TestAnEarlierReleasesFingerprintStillHits(t *testing.T) {
	for name, c := range map[string]struct {
		learned, live element
		hits          bool
	}{
		"a badge in the name":    {button("Drafts4"), button("Drafts 4"), true},
		"a badge in the row":     {inRow("Ann LeeOwner"), inRow("Ann Lee Owner"), true},
		"a badge in the heading": {under("StagingNew"), under("Staging New"), true},
		"another row":            {inRow("Ann LeeOwner"), inRow("Bo Lee Owner"), false},
		"other numbers":          {inRow("Order 123"), inRow("Order 12 3"), false},
	} {
		step := learnFirst(c.learned)
		if verdict := (Gate{}).Check(&step, look(step.AllSelectors(), c.live)); (verdict.Miss == "") != c.hits {
			t.Errorf("%s: %+v", name, verdict)
		}
	}
}

func TestAFieldMayGainItsHostsNames(t *testing.T) {
	for xpath, hits := range map[string]bool{"/x-text[1]//input[1]": true, "/input[1]": false} {
		learned := element{Role: "textbox", Caption: "Address", XPath: xpath}
		page := look(learnFirst(learned).Selectors, learned)
		step := Learn(learnFirst(learned), page, &learned)
		live := with(learned, func(el *element) { el.Name, el.NameAttr = "Your email", "email" })
		if miss := (Gate{}).drift(&step, &live); (miss == "") != hits {
			t.Errorf("%s: %q", xpath, miss)
		}
	}
}
