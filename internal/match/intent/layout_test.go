package intent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const invoices = `
h2: Invoices
table
	thead
		tr
			th | th: Invoice | th @owner_head: Owner | th: Reviewer | th: Quantity | th: Status | th: Note | th: Actions
		tr
			th | th
			th
				textbox @owner_filter
			th
				textbox @reviewer_filter
	tbody
		tr @row_17
			td
				checkbox ~label=Select_row @tick_17
			td: 17 | td @ann_owns: Ann Lee | td @bo_reviews: Bo Smith | td: 7 | td @paid: Paid
			td
				textbox @note_17
			td
				button @archive_17: Archive
		tr @row_7
			td
				checkbox ~label=Select_row @tick_7
			td: 7 | td @bo_owns: Bo Smith | td: Cy Jones | td: 3 | td @overdue: Overdue
			td
				textbox @note_7
			td
				button @archive_7: Archive
		tr @row_70
			td
				checkbox ~label=Select_row @tick_70
			td: 70 | td: Di Park | td: Ed Wu | td: 2 | td @draft: Draft
			td
				textbox @note_70
			td
				button @archive_70: Archive
`

const todos = `
h2: todos
textbox ~placeholder=What_needs_to_be_done? @new
checkbox ~label=Toggle_all
ul .todo-list
	li @milk
		checkbox @tick_milk
		label: Buy milk
	li @eggs
		checkbox @tick_eggs
		label: Buy milk and eggs
		button .destroy @destroy_eggs
	li @walk
		checkbox @tick_walk
		label: Walk in the park
		button .destroy @destroy_walk
span .todo-count @counter: 3 items left
ul .filters
	li
		link @active: Active
	li
		link @completed: Completed
button @clear: Clear completed
`

const widgets = `
tablist
	tab* ~checked @general: General
	tab* @pro: Pro
	tab* @pro_plus: Pro Plus
	tab* @inbox: Inbox 3
link: General
div .field
	label: Colours
	span* .chip @red
		span: Red
		button ~label=Close @close_red
	span* .chip @dark_red
		span: Dark red
		button ~label=Close @close_dark_red
	textbox @colours
div
	p: Flavour
	div .select__control
		div: Chocolate
		combobox ~shown=Chocolate @flavour
div
	div* .setting
		span: Dark mode
		switch @dark
	div* .setting
		span: Alerts
		switch @alerts
textbox ~label=First_name @first_name
textbox ~label=Last_name @last_name
ul .pagination
	li
		button ~label=Go_to_page_2 @page_2: 2
	li
		button ~label=Go_to_page_12 @page_12: 12
	li
		button ~label=Go_to_next_page @next_page
div
	button: Save draft
	button ~submits: Cancel
	button ~submits @order: Place order
dl
	dt: Receipt number
	dd @receipt: R-1001
div
	span .description-label: Manager
	span @manager: Ann Lee
tablist .stepper
	tab* @step_general: General
	tab*: Review
div .bg-warning
	alert @warning: Your trial ends soon
`

const plans = `
div* .card
	div .card-title: Pro
	button @choose_pro: Choose
div* .card
	div .card-title: Pro Plus
	button @choose_plus: Choose
div .board
	section*
		h2: To do
		button @add_to_do: Add card
	section*
		h2: Done
		button @add_done: Add card
dialog
	h2 @title: Delete project
	button @cross: ×
	button @yes: Yes, delete it
	button @keep: Cancel
button: Cancel
`

const sidebar = `
h2: List of issues
div
	p* .block
		b: Issues
		link @new_issue: Create New
		link: Show All
	p* .block
		b: Keywords
		link @new_keyword: Create New
table
	tr
		th: Title
		td
			textbox @title
	tr
		th: Superseder
		td
			textbox @superseder
`

// Each intent finds its element, and nothing once that is gone. One that begins with # counts, so another may take the place.
func TestIntentsOfEachKind(t *testing.T) {
	for kind, c := range map[string]struct {
		page    string
		intents map[string]string
	}{
		"positions": {invoices, map[string]string{
			"the first row's Archive": "archive 17", "Archive in the last row": "archive 70", "Archive in the bottom row": "archive 70", "the checkbox in the 2nd row": "tick 7",
			"the Status cell of the second to last row": "overdue", "the first row checkbox": "tick 17", "Archive for the third invoice": "archive 70",
			"#the second Archive button": "archive 7", "#the last row": "row 70", "#the first cell in the Status column": "paid",
			"the Owner column of the first row": "ann owns", "the second cell in the first row": "ambiguous",
			"the fourth Archive button": "not_found", "Archive in the fourth row": "not_found", "Archive in row 7": "archive 7", "Archive in row 1": "not_found",
		}},
		"columns": {invoices, map[string]string{
			`"Bo Smith" in the Owner column`: "bo owns", "Bo Smith in the Reviewer column": "bo reviews", "Ann Lee in the Reviewer column": "not_found",
			"the Status cell in the row of Ann Lee": "paid", "the status of invoice 7": "overdue", "Di Park's status": "draft",
			"the Owner column header": "owner head", "the Owner header": "owner head", "the Owner of invoice 7": "bo owns",
			"the filter in the Owner column": "owner filter", "the Reviewer filter": "reviewer filter",
			"the Note field for Di Park": "note 70", "Archive in the row where Owner is Bo Smith": "archive 7", "Archive for Bo Smith": "ambiguous",
		}},
		"keys": {invoices, map[string]string{
			"Archive for invoice 7": "archive 7", "Archive for invoice 3": "not_found", "Archive for invoice 1": "not_found", "Archive for Ann Smith": "not_found",
		}},
		"next to": {todos, map[string]string{
			`the checkbox next to "Buy milk"`: "tick milk", "the checkbox beside Buy milk and eggs": "tick eggs", "the Buy milk checkbox": "tick milk",
			"the delete button next to Walk in the park": "destroy walk", "the checkbox next to Pay rent": "not_found",
		}},
		"the page's own nouns": {todos, map[string]string{
			"the checkbox of the second todo": "tick eggs", "the second todo's delete button": "destroy eggs", "#the last todo": "walk", "#the first todo item": "milk", "the checkbox for Buy milk and eggs": "tick eggs", "the checkbox in row 3": "tick walk",
			"the todo counter": "counter", "the items left counter": "counter", "the checkbox next to the Buy milk todo": "tick milk",
			"the Completed filter": "completed", "the Active filter": "active", "the first invoice": "not_found",
		}},
		"placeholders": {todos, map[string]string{
			`the "What needs to be done?" field`: "new", "the input with placeholder 'What needs to be done?'": "new", "“What needs to be done?”": "new",
			`the field with placeholder "Search"`: "not_found",
		}},
		"nouns": {widgets, map[string]string{
			"the General tab": "general", "the Pro tab": "pro", "the Inbox tab": "inbox", "#the second tab": "pro", "#tab 3": "pro plus", "the selected tab": "general",
			"the Red tag": "red", "the x on the Red chip": "close red", "the remove button of the Dark red tag": "close dark red", "the Colours tag input": "colours",
			"the submit button": "order", "page 2": "page 2", "page 1": "not_found", "the next page button": "next page",
			"the Dark mode toggle": "dark", "the switch next to Alerts": "alerts", "the first name field": "first name", "the last name": "last name", "the receipt number": "receipt",
			"the manager": "manager", "the General step": "step general", "the warning alert": "warning",
		}},
		"cards and dialogs": {plans, map[string]string{
			"Choose on the Pro card": "choose pro", "the Pro Plus card's Choose button": "choose plus", "Choose in the last card": "choose plus",
			"Add card in the Done column": "add done", "the dialog title": "title", "the dialog's close button": "cross", "the confirm button": "yes", "Cancel in the dialog": "keep",
		}},
		"titles": {sidebar, map[string]string{
			"Create New, under Issues": "new issue", "the Create New link under Keywords": "new keyword", "Create New under Users": "not_found", "the Title field": "title",
		}},
	} {
		for text, want := range c.intents {
			text, counts := strings.CutPrefix(text, "#")
			pick := Resolve(text, elementsOf(outline(c.page)), false)
			if got := nameOf(pick); got != want {
				t.Errorf("%s: %s: got %s, want %s (%s)", kind, text, got, want, pick.Why)
			} else if pick.Element != nil && !Holds(text, pick.Element) {
				t.Errorf("%s: %s does not hold for its own element", kind, text)
			}
			if other := Resolve(text, elementsOf(outline(without(c.page, want))), false); other.Element != nil && !counts {
				t.Errorf("%s: %s: without its element, got %s", kind, text, nameOf(other))
			}
		}
	}
}

func TestADropdownGoesByItsCaptionOrItsChoice(t *testing.T) {
	fields := elementsOf(outline(widgets).Filter((*snapshot.Element).TakesText))
	for text, want := range map[string]string{
		"the Flavour dropdown": "flavour", "Flavour": "flavour", `the dropdown showing "Chocolate"`: "flavour", "the Chocolate select": "flavour",
		"the dropdown next to Flavour": "flavour", "the Size dropdown": "not_found", `the dropdown showing "Vanilla"`: "not_found",
	} {
		if pick := Resolve(text, fields, false); nameOf(pick) != want {
			t.Errorf("%s: got %s, want %s (%s)", text, nameOf(pick), want, pick.Why)
		}
	}
}

func TestEveryWordCounts(t *testing.T) {
	page := elementsOf(outline("button: Place order"))
	for _, text := range []string{
		"the next button", "the back button", "the submit button", "the second button", "the Place order tab", "the Place order checkbox", "Place order in the dialog",
		"Place order in the last row", "Place order next to Tea", "the red Place order button", "the filter button", "the order icon", "the order filter", "the menu button", "the page 2 button", "the status button",
	} {
		if pick := Resolve(text, page, false); pick.Element != nil {
			t.Errorf("%s: got %s", text, nameOf(pick))
		}
	}
}

func TestACapitalQuotesTheLabelOfAnIcon(t *testing.T) {
	page := elementsOf(outline(widgets))
	if got := nameOf(Resolve("the next button", page, false)) + ", " + nameOf(Resolve("the Next button", page, false)); got != "next page, not_found" {
		t.Error(got)
	}
}

func TestNamesPosition(t *testing.T) {
	for text, want := range map[string]bool{
		"the first row's Delete": true, "Delete in row 2": true, "the 3rd tab": true, "the last todo": true, "the selected tab": true, "Click the second Edit": true,
		"the first name field": false, "Last 7 days": false, `the "Last order" link`: false, "the last page button": false, "Archive for invoice 7": false, "the Active filter": false,
	} {
		if NamesPosition(text) != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
	if NamesPosition("the last order link", &snapshot.Element{Role: "link", Name: "Last order"}) {
		t.Error("a name counts as a position")
	}
}

func TestAClickIsReadAgainstTheLayout(t *testing.T) {
	for _, c := range []struct{ page, target, instruction, want, needs string }{
		{sidebar, "Create New", "Click Create New, under Issues", "new issue", ""},
		{sidebar, "Create New", "Under Keywords, click it to add one", "new keyword", ""},
		{without(sidebar, "new issue"), "Create New", "Click Create New, under Issues", "not_found", ""},
		{invoices, "Archive", "Click Archive for invoice 7", "archive 7", ""},
		{without(without(invoices, "archive 7"), "archive 70"), "Archive", "Click Archive for invoice 7", "not_found", ""},
		{invoices, "Archive", "Click Archive in the last row, to put it away", "archive 70", "a position"},
		{invoices, "Archive", "Click the 2nd Archive", "archive 7", "a position"},
		{invoices, "Archive", "Click the first row's Archive", "archive 17", "a position"},
		{invoices, "Archive", "Archive the first invoice", "archive 17", "a position"},
		{plans, "Add card", "Click it in the Done column", "add done", "a column"},
		{without(plans, "choose pro"), "Choose", "Click Choose for Pro", "not_found", ""},
		{todos, "the checkbox next to Buy milk", "", "tick milk", "a description of the element"},
		{invoices, `Archive for "Di Park"`, "", "archive 70", "a description of the element"},
		{widgets, "Place order", "First click Place order, on the last step", "order", ""},
		{"h2: Step 2\nbutton @go: Continue", "Continue", "Click Continue on step 2", "go", ""},
	} {
		page := outline(c.page).Filter(func(el *snapshot.Element) bool { return !el.IsRead() })
		pick := ToClick(page, c.target, c.instruction)
		if got, needs := nameOf(pick), ClickRule(c.target, c.instruction).Needs; got != c.want || needs != c.needs {
			t.Errorf("%s, %q: got %s and a need for %q (%s)", c.target, c.instruction, got, needs, pick.Why)
		} else if pick.Element != nil && c.instruction != "" {
			if why := Contradicts(page, pick.Element, c.target, c.instruction); why != "" {
				t.Errorf("%q: a replay stops, as %s", c.instruction, why)
			}
		}
	}
}

func TestTypingIsReadAgainstTheLayout(t *testing.T) {
	for _, c := range []struct{ page, text, instruction, want, needs string }{
		{sidebar, "x", "Type the title", "title", ""},
		{sidebar, "x", "Type it into Superseder", "superseder", ""},
		{invoices, "x", "Type the note for invoice 7", "note 7", ""},
		{invoices, "x", "Type the note in the last row", "note 70", "a position"},
		{invoices, "x", "Type x in the second row", "note 7", "a position"},
		{invoices, "x", "Type x into the filter in the Owner column", "owner filter", "a column"},
		{invoices, "x", "Type the note for invoice 3", "not_found", ""},
		{todos, "x", `Type it into the field with placeholder "What needs to be done?"`, "new", ""},
		{widgets, "x", "Type the first name", "first name", ""},
		{sidebar, script.Identity, "Type it into the second field", "superseder", "a position"},
	} {
		pick := ToType(outline(c.page), c.text, c.instruction, nil, forms.Reader{})
		if got, needs := nameOf(pick), TypeRule(c.text, c.instruction, false).Needs; got != c.want || needs != c.needs {
			t.Errorf("%q: got %s and a need for %q (%s)", c.instruction, got, needs, pick.Why)
		}
	}
}

func TestAStepsInstructionPlacesItsTarget(t *testing.T) {
	for _, c := range []struct{ page, target, instruction, want string }{
		{invoices, "the Status cell", "Read it in the row of Ann Lee", "paid"},
		{invoices, "the checkbox", "Tick the checkbox for invoice 70, to select it", "tick 70"},
		{invoices, "checkbox", "Tick the first row's checkbox", "tick 17"},
		{widgets, "the Flavour dropdown", "Choose Vanilla in the Flavour dropdown", "flavour"},
		{widgets, "the receipt number", "Read the receipt number in order to keep it", "receipt"},
		{widgets, "the receipt number", "Read the receipt number for order 5", "not_found"},
	} {
		page := outline(c.page)
		if pick := ToFind(page, elementsOf(page), c.target, c.instruction, "Vanilla"); nameOf(pick) != c.want {
			t.Errorf("%s, %q: got %s (%s)", c.target, c.instruction, nameOf(pick), pick.Why)
		}
	}
}

func TestWordsLeadBackToTheirElement(t *testing.T) {
	twins := "button @one: Go\nbutton @two: Go"
	want := map[string]string{
		"archive 7": `Archive for "7"`, "new issue": `Create New under "Issues"`, "receipt": "Receipt number", "paid": `Status for "17"`, "order": "Place order",
		"tick milk": `the "Buy milk" checkbox`, "two": "the second Go",
	}
	for _, text := range []string{invoices, todos, widgets, plans, sidebar, twins} {
		page := outline(text)
		for _, el := range elementsOf(page) {
			if el.XPath == "" {
				continue
			}
			words, ok := Words(page, el)
			if !ok || Resolve(words, elementsOf(page), false).Element != el || want[el.XPath] != "" && words != want[el.XPath] {
				t.Errorf("%s: got %q", el.XPath, words)
			}
			if !el.IsPressable() || el.IsRead() {
				continue
			}
			controls := page.Filter(func(el *snapshot.Element) bool { return !el.IsRead() })
			if got := nameOf(ToClick(controls, words, "")); got != el.XPath {
				t.Errorf("%s: as a click's target, %q finds %s", el.XPath, words, got)
			}
			if instruction := ClickInstruction(controls, controls.ByRef(el.Ref)); el.Label() != "" && nameOf(ToClick(controls, el.Label(), instruction)) != el.XPath {
				t.Errorf("%s: %q does not find it", el.XPath, instruction)
			}
			if described := Describe(el); el.Row != "" && el.Label() != "" && nameOf(Resolve(described, elementsOf(page), false)) != el.XPath {
				t.Errorf("%s: %s does not find it", el.XPath, described)
			}
		}
	}
}

func BenchmarkALargeTable(b *testing.B) {
	var text strings.Builder
	text.WriteString("table\n\ttr\n\t\tth: Invoice | th: Owner | th: Status | th: Actions\n")
	for i := range 1000 {
		fmt.Fprintf(&text, "\ttr\n\t\ttd: Invoice %d | td: Owner number %[1]d | td: Paid\n\t\ttd\n\t\t\tbutton: Archive\n", i)
	}
	page := outline(text.String())
	for _, words := range []string{"Archive for invoice 700", "the Status cell in the last row"} {
		b.Run(words, func(b *testing.B) {
			for b.Loop() {
				if pick := Resolve(words, elementsOf(page), false); pick.Element == nil {
					b.Fatal(pick.Why)
				}
			}
		})
	}
	b.Run("Words", func(b *testing.B) {
		for b.Loop() {
			Words(page, &page.Elements[len(page.Elements)-1])
		}
	})
}
