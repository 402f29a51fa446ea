package heal

import (
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestButtons(t *testing.T) {
	one := func(was, is string, why string) change {
		star := map[bool]string{true: "*"}[why == ""]
		return change{was + " to " + is, of("*button " + was + " | id=go | action=/do"), of(star + "button " + is + " | id=go | action=/do"), why}
	}
	try(t, true, []change{
		one("Sign in", "Log in", ""),
		one("Save", "Save changes", ""),
		one("Next", "Continue →", ""),
		one("Pay", "Pay now", ""),
		one("Subscribe", "Unsubscribe", "does not mean"),
		one("Follow", "Following", `"following" is not "follow"`),
		one("Submit", "Submit all", "does not mean"),
		one("Save", "Save draft", "does not mean"),
		one("Pay $10", "Pay $100", `"100" is not "10"`),
		one("Renew", "Do not renew", "negated"),
		one("Move Ann to Bo", "Move Bo to Ann", "does not mean"),
		one("Hyväksy lasku", "Hylkää lasku", "does not mean"),
		{"new attributes", of("*button Save | id=a | class=x"), of("link Home | href=/", "*button Save | id=b | class=y"), "same name"},
		{"becomes a link", of("*button Save | action=/do"), of("*link Save | href=# | action=/do"), "different role"},
		{"moves into a frame", of("*button Save"), of("*button Save | framed"), ""},
		{"ids trade places", of("*button Send | id=a", "button Send all | id=b"), of("button Send all | id=a", "*button Send | id=b"), ""},
		{"a synonym was there already", of("*button Submit", "button Send"), of("button Send"), "was there as another element"},
		{"a plural was there already", of("*button Delete file", "button Delete files"), of("button Delete files"), "was there"},
		{"only the menu has the name", of("*button Export | action=/do | in=main"), of("link Export | href=/export | in=nav"), "sends no form"},
		{"a new card has the name", of("*button Submit | action=/order"), of("button Submit | row=Rate our shop | action=/rate"), "belongs to"},
		{"an empty page", of("*button Save"), nil, "nothing on the page"},
	})
}

func TestIcons(t *testing.T) {
	try(t, true, []change{
		{"a label becomes an icon", of("*button Search | action=/s"), of("*button | class=search-btn | action=/s"), ""},
		{"new classes", of("*button | id=edit | class=a"), of("*button | id=edit | class=b"), ""},
		{"another icon", of("*button | id=go | class=icon-edit"), of("button | id=go | class=icon-trash"), "another action"},
		{"a label gives way to a neighbour's icon", of("*button Filter | class=btn"), of("button | class=btn"), "no attribute in common"},
		{"nothing in common", of("*button | class=i-pen"), of("button | class=i-star"), "no attribute in common"},
	})
}

func TestLinks(t *testing.T) {
	try(t, false, []change{
		{"renamed", of("*link Pricing | href=https://a.example/plans?utm_source=a", "link Blog | href=/blog"), of("link Blog | href=/blog", "*link Plans | href=https://www.a.example/plans/"), ""},
		{"new target", of("*link Jobs | href=/jobs"), of("*link Jobs | href=https://careers.example/"), ""},
		{"copied", of("*link Jobs | href=/jobs"), of("*link Jobs | href=/jobs", "link Jobs | href=/jobs"), ""},
		{"a menu button grows a word", of("*button Menu | id=m"), of("*button Main menu | id=m"), ""},
		{"a box that runs a script", of("*generic Hyväksy | row=Tilaus"), of("generic Hyväksy kaikki | row=Tilaus"), "does not mean"},
		{"an action grows a word", of("*generic Save"), of("generic Save draft"), "does not mean"},
		{"a row's link grows a word", of("*link Save | row=Ann | id=a | href=/do?key=1"), of("link Save draft | row=Ann | id=a | href=/do?key=2"), "does not mean"},
		{"replaced", of("*link Pricing | href=/plans"), of("link Careers | href=/jobs"), "does not mean"},
		{"the next of a list", of("*link Team red | href=/t/red"), of("link Team blue | href=/t/blue"), "does not mean"},
		{"another record", of("*link Open | href=/t?id=7"), of("link Open | href=/t?id=8"), "another record"},
		{
			"a record behind a token",
			of("*link Open | row=Atlas | href=https://a.example/p/_/edit"),
			of("link Open | row=Birch | href=https://a.example/p/9f86d081884c7d659a2feaa0/edit"), "in the row",
		},
		{
			"an icon for another host",
			of("*link | class=shop | href=https://a.example/app"), of("link | class=shop | href=https://b.example/app"), "leads elsewhere",
		},
		{"a letter more, and another target", of("*link Good | href=/good"), of("link Goods | href=/goods"), "does not mean"},
		{"a letter more, and another query", of("*link Good | href=/l"), of("link Goods | href=/l?of=goods"), "does not mean"},
		{"a letter more, and no target", of("*link Good | href=#"), of("link Goods | href=#"), "does not mean"},
		{"a letter more, and the same target", of("*link Setting | href=/s"), of("*link Settings | href=/s?ref=menu"), ""},
		{"a synonym with a new target", of("*link Sign in | href=/signin"), of("*link Log in | href=/login"), ""},
		{"other words and a parameter", of("*link Add a tall shelf | href=/add"), of("link Add a tall lamp | href=/add?what=lamp"), "does not mean"},
		{"fewer words and no parameter", of("*link Closed tickets | href=/t?is=closed"), of("link Tickets | href=/t"), "does not mean"},
		{"more words and a page below", of("*link Reports | id=r | href=/reports"), of("link Tax reports | href=/reports/tax"), "does not mean"},
		{"more words and a new folder", of("*link Gifts | href=/gifts"), of("*link Gifts and cards | href=/shop/gifts"), ""},
		{"more words and no target", of("*link Reports | href=#"), of("link Tax reports | href=#"), "does not mean"},
		{"only the id is left", of("*link Bonds | id=item | href=/bonds"), of("link Funds | id=item | href=/all/funds"), "does not mean"},
		{"more words for the new folder", of("*link Members | href=/members"), of("link Blue members | href=/blue/members"), "does not mean"},
		{
			"the next icon of a list", of("*link | class=tile | href=/shop/sale/toys"),
			of("link | class=tile | href=/shop/sale/pens", "link | class=tile | href=/shop/sale/cups"), "leads elsewhere",
		},
		{"an icon with its target", of("*link Cart | href=/cart"), of("*link | href=/cart"), ""},
		{"an icon with another query", of("*link Cart | href=/shop"), of("link | href=/shop?show=saved"), "leads elsewhere"},
		{"an icon with its test id", of("*link Cart | test=nav | href=/cart"), of("link | test=nav | href=/bell"), "leads elsewhere"},
		{"an icon that runs a script", of("*link Cart | class=nav | href=#"), of("link | class=nav | href=#"), "no attribute in common"},
		{"a toggle", of("*link Subscribe | href=/toggle"), of("link Unsubscribe | href=/toggle"), "does not mean"},
		{"reset link reworded", of("*link Forgot password? | href=/forgot"), of("*link Can't sign in? | href=/r"), "purpose"},
		{"the other forgot link", of("*link Forgot your password? | href=/f"), of("link Forgot your username? | href=/f"), "does not mean"},
	})
}

func TestFields(t *testing.T) {
	try(t, false, []change{
		{"new name attribute", of("*textbox City | name=city"), of("textbox Street | name=a", "*textbox City | name=b"), ""},
		{"new example", of("*textbox Shoes | placeholder=Shoes | name=q"), of("*textbox Hats | placeholder=Hats | name=q"), ""},
		{"longer label", of("*textbox City | name=c"), of("*textbox City or town | name=c"), ""},
		{"another label", of("*textbox Quantity | name=a"), of("textbox Price | name=a"), "does not mean"},
		{"another date", of("*textbox Start date | name=d"), of("textbox Due date | name=d"), "does not mean"},
		{"its name attribute goes to another", of("*textbox City | name=c"), of("textbox Home city | name=c", "*textbox City | name=d"), ""},
		{"the other name", of("*textbox First name | name=f"), of("textbox Last name | name=l"), "does not mean"},
		{"becomes a phone field", of("*textbox Contact | type=email"), of("textbox Contact | type=tel"), "another kind of value"},
		{"only a trap is left", of("*textbox Email | name=e"), of("textbox Email | name=e | shunned"), "hides it"},
		{"another choice", of("*radio Monthly | name=p | id=p"), of("radio Yearly | name=p | id=p"), "does not mean"},
	})
}

func TestRows(t *testing.T) {
	rows := func(star int, texts ...string) []string {
		var lines []string
		for i, text := range texts {
			lines = append(lines, fmt.Sprintf("%sbutton Stop | row=%s | id=r%d", map[bool]string{true: "*"}[i == star], text, i))
		}
		return lines
	}
	const none = -1
	try(t, true, []change{
		{"sorted anew", rows(1, "Job 71", "Job 72", "Job 73"), rows(0, "Job 72", "Job 73", "Job 71"), ""},
		{"gone", rows(1, "Job 71", "Job 72", "Job 73"), rows(none, "Job 71", "Job 73"), `not "Job 72"`},
		{"the only row is another", rows(0, "Maria Lind"), rows(none, "Mario Lind"), "in the row"},
		{"a column is added", rows(0, "Atlas", "Birch"), rows(1, "Birch 4 GB", "Atlas 2 GB"), ""},
		{"only a copy is left", rows(0, "Atlas", "Birch"), rows(none, "Atlas (copy)", "Birch"), "in the row"},
		{"time passes", rows(0, "Atlas 3 minutes ago", "Birch"), rows(1, "Birch", "Atlas 9 minutes ago"), ""},
		{"departures move up", rows(1, "10:07", "11:23"), rows(0, "11:23", "12:41"), ""},
		{"the departure is gone", rows(1, "10:07", "11:23"), rows(none, "10:07", "12:41"), "in the row"},
		{"another time slot", rows(0, "10:00"), rows(none, "10:30"), "in the row"},
		{"a lone departure is another", rows(0, "Leeds 10:07"), rows(none, "Leeds 11:23"), "in the row"},
		{"a lone key is another", rows(0, "Key 9f86d081884c7d659a2feaa0"), rows(none, "Key 60303ae22b998861bce3b28f"), "in the row"},
		{"another departure with a sentence", rows(0, "Leeds 10:07"), rows(none, "Leeds 11:23 This may take a minute."), "in the row"},
		{"a clock ticks", rows(0, "Atlas updated 10:07"), rows(0, "Atlas updated 11:23"), ""},
		{"a sentence is added", rows(0, "Atlas"), rows(0, "Atlas This may take a minute."), ""},
		{
			"the status changes",
			of("*button Open | row=Order 4410 packed | action=/o/4410"), of("*button Open | row=Order 4410 sent | action=/o/4410"), "",
		},
		{
			"the amount changes",
			of("*button Pay | row=Order 4410 $20 | action=/o/4410"), of("button Pay | row=Order 4410 $90 | action=/o/4410"), "in the row",
		},
	})
}

func TestHeadings(t *testing.T) {
	form := func(star, heading string) []string {
		return of("textbox Text | action=/do | under="+heading, star+"button Go | action=/do | under="+heading)
	}
	signIn := func(heading string) []string {
		return of("textbox Password | type=password | action=/in | under="+heading, "*button Sign in | action=/in | under="+heading)
	}
	try(t, true, []change{
		{"wholly new over a sign-in", signIn("Staff portal"), signIn("Hello again"), ""},
		{"wholly new", form("*", "Invite a colleague"), form("", "Hand over ownership"), "stands under"},
		{"another key", form("*", "Key 9f86d081884c7d659a2feaa0"), form("", "Key 60303ae22b998861bce3b28f"), "stands under"},
		{"a clock ticks", form("*", "Queue as of 10:07"), form("*", "Queue as of 11:23"), ""},
		{"longer", form("*", "Profile"), form("*", "Public profile"), ""},
		{"another stage", form("*", "Staging"), form("", "Production"), "stands under"},
		{"another thing", form("*", "Restart staging"), form("", "Restart production"), "stands under"},
		{"another person", form("*", "Ann Lind"), form("", "Bo Berg"), "stands under"},
		{"another number", form("*", "Order 12"), form("", "Order 13"), "stands under"},
		{
			"the namesake is left",
			of("*button Save | under=Plan", "button Save | under=Plan options"), of("button Save | under=Plan options"), "stands under",
		},
		{
			"moved with its id",
			of("*button Print | id=print | under=Top", "link Up | href=/ | under=End"),
			of("link Up | href=/ | under=Top", "*button Print | id=print | under=End"), "",
		},
	})
}

func TestTwins(t *testing.T) {
	try(t, true, []change{
		{"a copy takes its place", of("*button Save | id=a"), of("button Save | id=copy", "*button Save | id=a"), ""},
		{"a copy takes its number", of("*button Save | id=b1"), of("button Save | id=b1", "button Save | id=b2"), "more than one"},
		{
			"a copy pushes it into its neighbour's number",
			of("*textbox City | name=f1", "textbox Zip | name=f2"),
			of("textbox City: | name=f1", "textbox City: | name=f2", "textbox Zip | name=f3"), "more than one",
		},
		{"a perfect copy", of("*button Save"), of("button Save", "button Save"), "more than one"},
		{"they trade places", of("*button Save | id=a", "button Save | id=b"), of("button Save | id=b", "*button Save | id=a"), ""},
		{"the twin is left", of("*button Save | id=a", "button Save | id=b"), of("button Save | id=b"), "was there"},
		{"one of two is left", of("*button Save", "button Save"), of("button Save"), "was there"},
	})
}

// reset returns a form with a star on its field (0) or its button (1).
func reset(star int, heading, field, button, action string) []string {
	lines := of("textbox "+field+" | type=email", "button "+button)
	for i := range lines {
		lines[i] += fmt.Sprintf(" | action=%s | under=%s", action, heading)
	}
	if star >= 0 {
		lines[star] = "*" + lines[star]
	}
	return lines
}

func TestResetForms(t *testing.T) {
	const none, title = -1, "Reset your password"
	for star, part := range []string{"field", "button"} {
		plain := reset(star, title, "Email", "Send reset link", "/a")
		password := reset(star, "Forgot your password?", "Email", "Send", "/a")
		username := reset(none, "Forgot your username?", "Email", "Send", "/b")
		news := reset(none, "Join our newsletter", "Email", "Subscribe", "/a")
		t.Run(part, func(t *testing.T) {
			try(t, true, []change{
				{
					"a word of the heading", reset(star, "Forgotten staff password", "Email", "Send", "/a"),
					reset(star, "Forgotten owner password", "Email", "Send", "/c"), "",
				},
				{"all reworded", plain, reset(star, "Trouble signing in?", "Your address", "Email me instructions", "/a"), "purpose"},
				{"a newsletter takes its place", plain, append(news, reset(star, title, "Email", "Send reset link", "/c")...), ""},
				{"only a newsletter is left", plain, news, "but it"},
				{"an unnamed newsletter is left", plain, reset(none, "Stay in the loop", "Email", "Send me the news", "/b"), "but it"},
				{"twin forms swap", append(password, username...), append(username, password...), ""},
				{"the twin form is left", append(password, username...), username, "stands under"},
				{"it becomes the other form", password, reset(none, "Forgot your username?", "Email", "Send", "/a"), "stands under"},
			})
		})
	}
	plain := reset(1, title, "Email", "Send reset link", "/a")
	try(t, true, []change{
		{"the button deletes", plain, reset(none, title, "Email", "Delete my account", "/a"), "does not mean"},
		{"the button sends a text", plain, reset(none, title, "Email", "Send SMS", "/a"), "does not mean"},
		{"the button cancels", plain, reset(none, title, "Email", "Cancel reset", "/a"), "does not mean"},
		{"two reworded buttons", plain, append(reset(none, title, "Email", "Email me", "/a"), "button Send code | action=/a | under="+title), "but it"},
	})
}

func TestStepsFromOtherTools(t *testing.T) {
	for _, tt := range []struct {
		name   string
		method script.Method
		said   snapshot.Selectors
		page   []string
	}{
		{"by name", script.Fill, snapshot.Selectors{Name: "email", XPath: "/html/form/input"}, of("textbox Find | name=q", "*textbox Email | name=email | framed")},
		{"by CSS", script.Fill, snapshot.Selectors{CSS: `form > input#mail[type="email"]`, Placeholder: "Email"}, of("*textbox Email | placeholder=Email | id=mail | type=email")},
		{"by placeholder", script.Fill, snapshot.Selectors{CSS: "input[name=a]", Name: "a", Placeholder: "Your email"}, of("*textbox Your email | placeholder=Your email | name=b")},
		{"by text", script.Click, snapshot.Selectors{CSS: "#old", Text: "Send"}, of("button Back", "*button Send | id=new")},
		{"by test id", script.Click, snapshot.Selectors{XPath: "/html/button", TestID: "go"}, of("button Back", "*button Send | test=go")},
		{"other text", script.Click, snapshot.Selectors{CSS: "button#go", Text: "Send"}, of("button Delete | id=go")},
		{"which row?", script.Click, snapshot.Selectors{Text: "Stop", XPath: "/html[1]/body[1]/div[1]/button[1]"}, of("button Stop | row=A", "button Stop | row=B")},
		{"only a path", script.Click, snapshot.Selectors{XPath: "/html[1]/body[1]/p[1]/button[1]"}, of("button Delete")},
	} {
		t.Run(tt.name, func(t *testing.T) {
			expect(t, &script.Step{Method: tt.method, Selectors: tt.said}, tt.page, "")
		})
	}
}

func TestRivalsAreFewAndTheLikeliest(t *testing.T) {
	lines := of("*button Submit")
	for i := range 20 {
		lines = append(lines, fmt.Sprintf("button Submit part %d", i))
	}
	p, el := page(append(lines, "button Send")...)
	rivals := Rivals(p, el, forms.ResetPurpose{})
	if len(rivals) != mostRivals || rivals[0].Name != "Send" || rivals[0].Ref != (snapshot.Ref{}) {
		t.Errorf("got %d rivals, the first %+v", len(rivals), rivals[0])
	}
}

func TestWithoutRivalsTheFootersCopyIsNotTheMenusLink(t *testing.T) {
	before, el := page("*link Plans | href=/plans")
	for links, want := range map[int]string{8: "*", 40: ""} {
		var lines []string
		for i := range links {
			lines = append(lines, fmt.Sprintf("link Page %d | href=/p/%d", i, i))
		}
		expect(t, learn(before, el, false), append(lines, want+"link Plans | href=/plans"), "")
	}
}
