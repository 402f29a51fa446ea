package tab_test

import (
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
)

func TestABadgeIsAWordOfItsOwn(t *testing.T) {
	cases := [][2]string{
		{`<span>Drafts</span><span>4</span>`, "Drafts 4"},
		{`<span>Ann Lee</span><span>Owner</span>`, "Ann Lee Owner"},
		{`Plan<span style="margin-left:6px">new</span>`, "Plan new"},
		{`Order 12<span class="badge">3</span>`, "Order 12 3"},
		{`<u>S</u>ave`, "Save"},
		{`<b>Pass</b><span>word</span>`, "Password"},
		{`<span>O</span><span>K</span>`, "OK"},
		{`<mark style="padding:3px">Ber</mark>lin`, "Berlin"},
		{`<b>ann</b><span>77@example.test</span>`, "ann77@example.test"},
	}
	html := ""
	for i, c := range cases {
		html += fmt.Sprintf(`<p><a href="/x" id="a%d">%s</a></p>`, i, c[0])
	}
	page := look(t, browsertest.Show(t, html), shows("a0"))
	for i, c := range cases {
		if el := byID(page, fmt.Sprint("a", i)); el.Name != c[1] || el.Text != c[1] {
			t.Errorf("%s: name %q, text %q", c[0], el.Name, el.Text)
		}
	}
}
