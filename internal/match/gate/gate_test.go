package gate

import (
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

type element = snapshot.Element

func button(name string) element { return element{Role: "button", Name: name, Text: name} }

func with(el element, edit func(*element)) element {
	edit(&el)
	return el
}

func inRow(row string) element { return with(button("Stop"), func(el *element) { el.Row = row }) }
func byID(id string) element   { return with(button("Save"), func(el *element) { el.ID = id }) }

func beside(near string) element { return with(button("Stop"), func(el *element) { el.Near = near }) }

func numbered(n int) element {
	return element{Role: "textbox", Name: "Guest", NameAttr: fmt.Sprint("guest", n)}
}

func link(href string) element { return element{Role: "link", Name: "Help", Text: "Help", Href: href} }

func named(name, href string) element {
	return element{Role: "link", Name: name, Text: name, Href: href}
}

func under(heading string) element {
	return with(button("Stop"), func(el *element) { el.Heading = heading })
}

func sentTo(row, path string) element {
	return with(inRow(row), func(el *element) { el.Action = "https://a.example" + path })
}

const oneKey, otherKey = "Key 9f86d081884c7d659a2feaa0", "Key 60303ae22b998861bce3b28f"

// look lays the elements out in order and marks, as the probe does, those that
// the selectors find.
func look(said snapshot.Selectors, elements ...element) *snapshot.Snapshot {
	page := &snapshot.Snapshot{Frames: []snapshot.Frame{{}, {Path: []string{"/iframe[1]"}}}}
	for i, el := range elements {
		el.Ref.Node, el.XPath = i+1, fmt.Sprintf("/*[%d]", i+1)
		for kind, pair := range map[snapshot.SelectorKind][2]string{
			snapshot.ByXPath: {said.XPath, el.XPath}, snapshot.ByText: {said.Text, el.Text}, snapshot.ByName: {said.Name, el.NameAttr},
		} {
			if pair[0] != "" && pair[0] == pair[1] {
				el.Matches = append(el.Matches, kind)
			}
		}
		page.Elements = append(page.Elements, el)
	}
	return page
}

// learnFirst learns the first element, with the others as its rivals.
func learnFirst(elements ...element) script.Step {
	page := look(snapshot.Selectors{}, elements...)
	step := script.Step{Method: script.Click, Rivals: page.Elements[1:]}
	if elements[0].TakesText() {
		step.Method, step.Arguments = script.Fill, []string{script.Identity}
	}
	return Learn(step, page, &page.Elements[0])
}

func TestCheck(t *testing.T) {
	type all = []element
	save := button("Save changes")
	field := element{Role: "textbox", Name: "Email", NameAttr: "email"}
	icon := element{Role: "button", Class: "pen"}
	for _, tt := range []struct {
		name          string
		before, after all
		miss          report.Miss
		hit           int
	}{
		{"unchanged", all{save}, all{save}, "", 0},
		{"found by a later selector", all{save}, all{button("Back"), save}, "", 1},
		{"inside the band", all{save}, all{button("Save change")}, "", 0},
		{"gone", all{save}, nil, report.NotFound, 0},
		{"in another frame", all{save}, all{with(save, func(el *element) { el.Frame = 1 })}, report.NotFound, 0},
		{"another role", all{save}, all{with(save, func(el *element) { el.Role = "link" })}, report.RoleDrift, 0},
		{"now a password", all{field}, all{with(field, func(el *element) { el.Type = "password" })}, report.RoleDrift, 0},
		{"outside the band", all{button("Go")}, all{button("Go!!!")}, report.NameDrift, 0},
		{"near but opposite", all{button("Subscribe")}, all{button("Unsubscribe")}, report.NameDrift, 0},
		{"near but a rival", all{button("Delete file"), button("Delete files")}, all{button("Delete files")}, report.NameDrift, 0},
		{"the very name outranks a near one", all{save}, all{button("Save change"), save}, "", 1},
		{"another heading", all{save}, all{with(save, func(el *element) { el.Heading = "Billing" })}, report.ContentDrift, 0},
		{"another name attribute", all{field}, all{with(field, func(el *element) { el.NameAttr = "q" })}, report.ContentDrift, 0},
		{"another icon", all{icon}, all{{Role: "button", Class: "bin"}}, report.ContentDrift, 0},
		{"a clock ticks", all{inRow("Job at 10:00:01")}, all{inRow("Job at 10:00:02")}, "", 0},
		{"rows swap", all{inRow("Job 1"), inRow("Job 2")}, all{inRow("Job 2"), inRow("Job 1")}, "", 1},
		{"the row is gone", all{inRow("Job 1"), inRow("Job 2")}, all{inRow("Job 2")}, report.ContentDrift, 0},
		{"departures move up", all{inRow("10:07"), inRow("11:23")}, all{inRow("11:23"), inRow("12:41")}, report.ContentDrift, 0},
		{"departures stay", all{inRow("10:07"), inRow("11:23")}, all{inRow("10:07"), inRow("11:23")}, "", 0},
		{"a lone departure is another", all{inRow("Leeds 10:07")}, all{inRow("Leeds 11:23")}, report.ContentDrift, 0},
		{"a departure is late", all{sentTo("Train 4410 10:07", "/t/4410")}, all{sentTo("Train 4410 10:19", "/t/4410")}, "", 0},
		{"a clock without seconds", all{inRow("Atlas, synced 10:07")}, all{inRow("Atlas, synced 11:23")}, "", 0},
		{"a column of times", all{inRow("Atlas 10:07"), inRow("Birch 09:41")}, all{inRow("Atlas 11:23"), inRow("Birch 11:02")}, "", 0},
		{"keys stay", all{inRow(oneKey), inRow(otherKey)}, all{inRow(oneKey), inRow(otherKey)}, "", 0},
		{"a lone key is another", all{inRow(oneKey)}, all{inRow(otherKey)}, report.ContentDrift, 0},
		{"the heading's key is another", all{under(oneKey)}, all{under(otherKey)}, report.ContentDrift, 0},
		{
			"only the target shows another record",
			all{sentTo("Backup 3 hours ago", "/b/7")},
			all{sentTo("Backup 5 minutes ago", "/b/8")},
			report.ContentDrift, 0,
		},
		{
			"time passes and the target has a new token",
			all{sentTo("Backup 3 hours ago", "/b/7?csrf=a1&t=1767225600")},
			all{sentTo("Backup 4 hours ago", "/b/7?csrf=b2&t=1767229200")},
			"", 0,
		},
		{"a near name leads elsewhere", all{named("Report", "/report")}, all{named("Reports", "/reports")}, report.NameDrift, 0},
		{"a near name leads to the same page", all{named("Report", "/r")}, all{named("Reports", "/r")}, "", 0},
		{"a lone word gets an ending", all{button("Order")}, all{button("Orders")}, report.NameDrift, 0},
		{"time slots swap", all{inRow("10:00"), inRow("11:00")}, all{inRow("11:00"), inRow("10:00")}, "", 1},
		{"another time slot", all{inRow("10:00")}, all{inRow("10:30")}, report.ContentDrift, 0},
		{"a twin appears", all{save}, all{save, save}, report.Ambiguous, 0},
		{"twins stay", all{byID("a"), byID("b")}, all{byID("a"), byID("b")}, "", 0},
		{"twins swap", all{byID("a"), byID("b")}, all{byID("b"), byID("a")}, report.Ambiguous, 0},
		{"a twin is left", all{byID("a"), byID("b")}, all{byID("b")}, report.Ambiguous, 0},
		{"a twin moves up and a new one comes", all{byID("a"), byID("b")}, all{byID("b"), byID("c")}, report.Ambiguous, 0},
		{"twins get other neighbours", all{beside("Job 1"), beside("Job 2")}, all{beside("Job 3"), beside("Job 4")}, report.Ambiguous, 0},
		{"a copy takes a field's number", all{numbered(1)}, all{numbered(1), numbered(2)}, report.Ambiguous, 0},
		{"numbered fields stay", all{numbered(1), numbered(2)}, all{numbered(1), numbered(2)}, "", 0},
		{"a link is copied", all{link("/help")}, all{link("/help"), link("/help")}, "", 0},
		{"a script link is copied", all{link("#")}, all{link("#"), link("#")}, report.Ambiguous, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			step := learnFirst(tt.before...)
			page := look(step.AllSelectors(), tt.after...)
			got := Gate{}.Check(&step, page)
			if got.Miss != tt.miss || tt.miss == "" && got.Element != &page.Elements[tt.hit] {
				t.Errorf("got %+v, want miss %q or element %d", got, tt.miss, tt.hit)
			}
		})
	}
}

func TestCheckWithoutFingerprint(t *testing.T) {
	type said = snapshot.Selectors
	for _, tt := range []struct {
		name   string
		method script.Method
		said   said
		page   []element
		want   report.Miss
	}{
		{"no selectors", script.Click, said{}, []element{button("Send")}, report.Cold},
		{"all agree", script.Click, said{XPath: "/*[1]", Text: "Send"}, []element{button("Send")}, ""},
		{"the text disagrees", script.Click, said{XPath: "/*[1]", Text: "Send"}, []element{button("Delete")}, report.NameDrift},
		{"nothing to type in", script.Fill, said{XPath: "/*[1]"}, []element{button("Send")}, report.RoleDrift},
		{"another field", script.Fill, said{XPath: "/*[1]", Name: "email"}, []element{{Role: "textbox", NameAttr: "q"}}, report.ContentDrift},
		{"two with the text", script.Click, said{Text: "Stop"}, []element{inRow("A"), inRow("B")}, report.Ambiguous},
	} {
		step := script.Step{Method: tt.method, Selectors: tt.said}
		if got := (Gate{}).Check(&step, look(tt.said, tt.page...)); got.Miss != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got.Miss, tt.want)
		}
	}
}

func TestSmallEditsDoNotAddUp(t *testing.T) {
	step := learnFirst(button("Tag it"))
	page := look(step.AllSelectors(), button("Tag it!"))
	got := Gate{}.Check(&step, page)
	if got.Miss != "" || !got.Reworded {
		t.Fatalf("the first edit: %+v", got)
	}
	step = Refresh(step, page, got.Element)
	page = look(step.AllSelectors(), button("Tags it!"))
	if got := (Gate{}).Check(&step, page); got.Miss != report.NameDrift {
		t.Errorf("the second edit: %+v", got)
	}
	if got := (Gate{Band: 0.3}).Check(&step, page); got.Miss != "" {
		t.Errorf("in a wider band: %+v", got)
	}
}
