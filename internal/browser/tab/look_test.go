package tab_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestOnlyWhatAPersonSeesIsListed(t *testing.T) {
	page := look(t, browsertest.Show(t, `<input id="plain">
		<input id="left" style="position:absolute;left:-9999px"> <input id="clear" style="opacity:0">
		<div style="height:0;overflow:hidden"><input id="folded"></div> <input id="none" hidden>
		<div style="position:absolute;top:-5000px"><input id="above"></div> <input id="unseen" style="visibility:hidden">
		<div style="position:absolute;clip:rect(0,0,0,0)"><input id="clipped">Only for readers</div>
		<details><summary id="more">More</summary><a id="closed" href="/in">Inside</a></details>
		<div style="position:fixed;left:100%;width:200px"><a id="drawer" href="/side">Side</a></div>
		<label><input id="drawn" type="radio" hidden> Custom tick</label>
		<span id="pointer" style="cursor:pointer">Box <b>link</b></span>
		<div style="margin-top:3000px"><button id="below">Far down</button></div>`))
	var ids []string
	for _, el := range page.Elements {
		ids = append(ids, el.ID)
	}
	if want := []string{"plain", "more", "drawn", "pointer", "below"}; !slices.Equal(ids, want) {
		t.Errorf("listed %q, want %q", ids, want)
	}
	if says("Only for readers")(page) || len(page.HiddenLinks) != 2 {
		t.Errorf("texts %+v, hidden links %+v", page.Texts, page.HiddenLinks)
	}
}

func TestRowAndHeading(t *testing.T) {
	for _, c := range []struct{ name, html, row, heading string }{
		{"table row", `<table><tr><td>Order 1<td><button>Edit</button><tr><td>Order <a href="/2">2</a><td><button id="it">Edit</button><button>Drop</button></table>`, "Order 2", ""},
		{"a link in the same cell", `<table><tr><td>Order 1<td><a href="/1">Open</a> <button id="it">Edit</button></table>`, "Order 1 Open", ""},
		{"column", `<table><tr><th>Small<th>Large<tr><td><button>Pick</button><td><button id="it">Pick</button></table>`, "Large", ""},
		{"card", `<div><p>Plan A</p><div><button>Pick</button></div></div><div><p>Plan B</p><div><button id="it">Pick</button></div></div>`, "Plan B", ""},
		{"lone card", `<h1>Cart</h1><div><span>Blue mug</span><button id="it">Remove</button></div>`, "Blue mug", "Cart"},
		{"actions in a list", `<article><p>Draft 7</p><ul><li><button id="it">Publish</button></ul></article>`, "Draft 7", ""},
		{"menu", `<nav><a href="/a">Pricing</a> <a id="it" href="/b">Sign in</a></nav>`, "", ""},
		{"form", `<div><div><h1>Reset</h1><a href="/">Back</a></div><p>Visitors: 7</p><form><label>Email <input></label><button id="it">Send</button></form></div>`, "", "Reset"},
		{"another section's heading", `<h1>Help</h1><section><h2>News</h2><form><input><button>Join</button></form></section><form><input id="it"></form>`, "", "Help"},
		{"dialog", `<h1>Behind</h1><div role="dialog"><input id="it"></div>`, "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			el := byID(look(t, browsertest.Show(t, c.html)), "it")
			if el.Row != c.row || el.Heading != c.heading {
				t.Errorf("row %q under %q, want %q under %q", el.Row, el.Heading, c.row, c.heading)
			}
		})
	}
}

func TestLooseFieldsAreGroupedWithTheirButton(t *testing.T) {
	page := look(t, browsertest.Show(t, `<header><input id="query"></header>
		<div><div><input id="who"></div><div><input id="secret" type="password"></div><button id="enter">Sign in</button></div>
		<div>Address: <input id="news"><button id="join">Join</button></div>`))
	form := func(id string) int { return byID(page, id).Form }
	if form("who") != form("enter") || form("secret") != form("enter") || form("news") != form("join") ||
		form("news") == form("who") || form("query") == form("who") {
		t.Errorf("grouped wrongly: %+v", page.Elements)
	}
	if caption := byID(page, "news").Caption; caption != "Address:" {
		t.Errorf("caption %q", caption)
	}
}

func TestEachSelectorFindsItsElement(t *testing.T) {
	in := browsertest.Show(t, `<form><input name="action"><input name="id"></form><my-box><template shadowrootmode="open">
		<div><button>Other</button><button id="1 it's" name="a[b]" placeholder="P" aria-label="L" data-test="t&quot;">Words</button></div>
		</template></my-box>`)
	learned := byID(look(t, in), "1 it's")
	for _, el := range browsertest.Look(t, in, learned.Selectors()).Elements {
		want := 0
		if el.Ref == learned.Ref {
			want = len(snapshot.SelectorOrder)
		}
		if len(el.Matches) != want {
			t.Errorf("%s is found by %v", &el, el.Matches)
		}
	}
	for _, el := range browsertest.Look(t, in, snapshot.Selectors{XPath: "//[", CSS: "a[[') + alert(1"}).Elements {
		if len(el.Matches) > 0 {
			t.Errorf("a malformed selector found %s", &el)
		}
	}
}

func TestAPasswordStaysInThePage(t *testing.T) {
	if held := byID(look(t, browsertest.Show(t, `<input id="it" type="password" value="hunter2">`)), "it").Value; held != "•" {
		t.Errorf("the snapshot holds %q", held)
	}
}

func TestThePageCannotMisleadTheProbe(t *testing.T) {
	page := look(t, browsertest.Show(t, `<button id="it">Real</button><p id="surefoot">x</p>
		<script>window.surefoot = 1; Element.prototype.getAttribute = JSON.stringify = () => 'forged'</script>`))
	if el := byID(page, "it"); el == nil || el.Name != "Real" {
		t.Errorf("saw %+v", page.Elements)
	}
}

func TestAGlanceIsBriefOnlyAboutBystanders(t *testing.T) {
	crowd := strings.Repeat(`<p><a href="/goods">Kettle</a></p>`, 60)
	shown := browsertest.Show(t, crowd+`<form><input id="field"><button id="member">Go</button></form>
		<button id="1st">One</button><button id="2nd">Two</button>`+crowd+`<button id="placed">Three</button>
		<button id="worded">Send</button><button id="named" name="n">Four</button><iframe id="frame"></iframe>
		<div style="position:fixed;top:0"><button id="layered">Close</button></div>`)
	selectors := snapshot.Selectors{CSS: "#placed", Text: "Send", Name: "n"}
	whole := browsertest.Look(t, shown, selectors)
	glance, err := shown.LookFor(t.Context(), snapshot.Query{Selectors: selectors, Detail: snapshot.Brief})
	if err != nil || whole.Abridged() || len(glance.Elements) != len(whole.Elements) || !slices.Equal(glance.Texts, whole.Texts) {
		t.Fatalf("the glance lists other things than the look: %v", err)
	}
	var full []string
	for i, el := range glance.Elements {
		want := whole.Elements[i]
		if el.Brief {
			want = snapshot.Element{Live: snapshot.Live{Ref: want.Ref, Brief: true}, Role: want.Role, Name: want.Name}
		} else {
			full = append(full, el.ID)
			// A glance lays out only what is near the step's element.
			want.Layout, want.Part = el.Layout, el.Part
		}
		if !reflect.DeepEqual(el, want) {
			t.Errorf("got %+v, want %+v", el, want)
		}
	}
	if want := []string{"field", "member", "1st", "2nd", "placed", "worded", "named", "frame", "layered"}; !slices.Equal(full, want) {
		t.Errorf("described %q in full, want %q", full, want)
	}
}

func TestFieldsThatAreNamedAfterPropertiesHideNothing(t *testing.T) {
	page := look(t, browsertest.Show(t, `<form><input id="a" name="firstChild"><input id="b" name="nextSibling">
		<input id="c" name="localName"><input id="d" name="hasAttributes"></form><button id="e">After</button>`))
	if len(page.Elements) != 5 {
		t.Errorf("listed %+v", page.Elements)
	}
}
