package intent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const origin = "https://alder.test"

func pageOf(elements ...snapshot.Element) *snapshot.Snapshot {
	for i := range elements {
		elements[i].Ref, elements[i].XPath = snapshot.Ref{Document: 1, Node: i + 1}, fmt.Sprint("/e", i)
	}
	return &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: origin + "/"}}, Elements: elements, Forms: make([]snapshot.Form, 2)}
}

// controls reads "Words" as a button, "Words>/path" as a link, and "Words|row" as a button in a row.
func controls(all ...string) (elements []snapshot.Element) {
	for _, one := range all {
		one, row, _ := strings.Cut(one, "|")
		label, path, isLink := strings.Cut(one, ">")
		el := snapshot.Element{Tag: "button", Role: "button", Name: label, Text: label, Row: row}
		if isLink {
			el.Tag, el.Role, el.Href = "a", "link", origin+path
		}
		elements = append(elements, el)
	}
	return elements
}

func TestToClick(t *testing.T) {
	for _, c := range []struct {
		target, instruction string
		offered             []string
		want                int
		miss                report.Miss
	}{
		{"save", "Click", []string{"Save draft", "Quick save", "SAVE"}, 2, ""},
		{"Save", "Click", []string{"Quick save", "Save draft"}, 1, ""},
		{"Save", "Click Save to keep the changes", []string{"Quick save"}, 0, ""},
		{"Subscribe", "Click", []string{"Unsubscribe", "Subscribers", "Do not subscribe"}, -1, report.NotFound},
		{"Edit", "Click Edit", []string{"Edit|Ann", "Edit|Bo"}, -1, report.Ambiguous},
		{"Edit", "Click Edit in Bo's row", []string{"Edit|Ann", "Edit|Bo"}, 1, ""},
		{"Edit", "Click Edit for order 12", []string{"Edit|Order 120"}, -1, report.NotFound},
		{"Edit", "Click Edit for the blue mug", []string{"Edit|Red mug"}, -1, report.NotFound},
		{"Edit", "Click Edit for bo@a.test", []string{"Edit|al.bo@a.test"}, -1, report.NotFound},
		{"Edit", "Click Edit for order 12", []string{"Edit|Order 11 $ 12"}, -1, report.NotFound},
		{"Edit", "Click Edit for order 12", []string{"Edit|Order 12-B", "Edit|Order #12"}, 1, ""},
		{"Stop", "Click Stop for staging", []string{"Stop"}, -1, report.NotFound},
		{"Pick", "Click Pick for Pro", []string{"Pick|Pro Max", "Pick|Pro"}, 1, ""},
		{"Help", "Open Help", []string{"Help>/help", "Help>/help"}, 0, ""},
	} {
		page := pageOf(controls(c.offered...)...)
		pick := ToClick(page, c.target, c.instruction)
		if pick.Miss != c.miss || c.want >= 0 && pick.Element != &page.Elements[c.want] {
			t.Errorf("%q among %q: %+v", c.instruction, c.offered, pick)
		}
	}
}

func TestToTypePrefersInOrderWithinTheFlowsForm(t *testing.T) {
	fields := []snapshot.Element{
		{Type: "tel"}, {Type: "text"}, {Type: "text", NameAttr: "user_login"}, {Type: "text", NameAttr: "Username"},
		{Type: "text", Autocomplete: "email"}, {Type: "text", NameAttr: "my_email"}, {Type: "email"},
	}
	for count := range len(fields) {
		all := append([]snapshot.Element{{Type: "email"}, {Type: "password"}}, fields[:count+1]...)
		for i := range all {
			all[i].Tag, all[i].Role, all[i].Form = "input", "textbox", min(i+1, 2)
		}
		page := pageOf(all...)
		if pick := ToType(page, script.Identity, "Type it", &snapshot.Element{Live: snapshot.Live{Form: 2}}, forms.Reader{}); pick.Element != &page.Elements[count+2] {
			t.Errorf("of %d fields: %+v", count+1, pick)
		}
	}
}

// fieldsOf reads "Label" as a text field of the button's form, and "Label|row" as one in a row. In front,
// "^" puts it outside that form, "=" makes it a dropdown, "-" disables it and "*" makes it a password field.
func fieldsOf(all ...string) (elements []snapshot.Element) {
	for _, one := range all {
		one, row, _ := strings.Cut(one, "|")
		el := snapshot.Element{Tag: "input", Role: "textbox", Type: "text", Name: strings.TrimLeft(one, "^=-*"), Row: row, Live: snapshot.Live{Form: 1}}
		switch one[0] {
		case '^':
			el.Form = 0
		case '=':
			el.Tag, el.Role = "select", "combobox"
		case '-':
			el.Disabled = true
		case '*':
			el.Type = "password"
		}
		elements = append(elements, el)
	}
	return elements
}

func TestTextGoesToTheNamedFieldOrNowhere(t *testing.T) {
	const absent, ambiguous = -1, -2
	for _, c := range []struct {
		text, instruction, fields string
		want                      int
	}{
		{"x", "Type the name", "Meta title, ^Name", 1},
		{"x", "Type the name", "Meta name, File name, ^Name", 2},
		{"x", "Type the name", "Title, Team name", 1},
		{"x", "Type the name", "First name, Last name", ambiguous},
		{"x", "Type the name", "^Name, Name", 1},
		{"x", "Type the name", "Name, Name", ambiguous},
		{"x", "Type the name", "Meta name, -Name", absent},
		{"New name", "Fill in the name", "Title, Name (required)", 1},
		{"x", "Type the priority", "Title", absent},
		{"x", "Type the priority", "Priority note", absent},
		{"x", "Priority", "Old priority, =Priority", absent},
		{"x", "Type the type", "Title", absent},
		{"x", "Type the last name", "First name", absent},
		{"x", "Type the meta title", "Title", absent},
		{"x", "Type the team name", "Size, Name|New team", 1},
		{"x", "Type a short description to help others", "Title, Description", 1},
		{"x", "Type the card number", "Phone number", absent},
		{"x", "Type the card number", "Holder, Card number", 1},
		{"x", "Type the phone", "Town, Phone number", 1},
		{"x", "Type the date of birth", "Date, Date of birth", 1},
		{"x", "Type the user name", "Name, Username", 1},
		{"5", "Type 5 into the quantity field", "Price", absent},
		{"5", "Type the price into the quantity field", "Price", absent},
		{"5", "Set the quantity to 5", "Price, Quantity", 1},
		{"5", "Type the quantity for order 12", "Quantity|Order 11 $ 12, Quantity|Order 12", 1},
		{"5", "Type the quantity in the Mug row", "Quantity|Cup", absent},
		{"5", "Type 5 in the Mug row", "Quantity|Cup, Quantity|Mug", 1},
		{"a b", `Type "a b" into “To”`, "From, To", 1},
		{"bo@a.test", "Type the address", "Town, Email address", 1},
		{"x", "Type the password", "Konto, *Kennwort", 1},
		{"x", "Type the password", "*Confirm password, *Password", 1},
		{"x", "Type the password again", "*Password, *Confirm password", 1},
		{"x", "Type the new password", "*Current password", absent},
		{"__TEAM_NAME__", "", "Name, ^Team name", 1},
		{"__TEAM_NAME__", "Type it", "Title", absent},
		{"__OFFICE_PIN__", "Type the PIN", "Note, *PIN", 1},
		{"__SHOP_PASSWORD__", "", "User, *Password", 1},
		{"x", "Gib den Namen ein", "Titel, ^Name", 1},
		{"x", "Gib die Priorität ein", "Titel", absent},
		{"x", "Saisissez le nom du produit", "Titre, Nom du produit", 1},
		{"x", "Введите фамилию", "Имя, Фамилия", 1},
		{"x", "Syötä nimi", "Otsikko, Nimi", 1},
		{"x", "名前を入力してください", "会社名, お名前", 1},
		{"x", "输入优先级", "标题", absent},
		{"x", "", "^Town, Title, Note", 1},
		{"x", "Type it", "^Town, Title, Note", 1},
		{"x", "Type the value", "^Town, Title, Note", 1},
		{"__TEXT__", "Enter the text to go on", "^Town, Title, Note", 1},
		{"x", "Gib den Wert ein", "^Ort, Titel", 1},
	} {
		page := pageOf(fieldsOf(strings.Split(c.fields, ", ")...)...)
		pick := ToType(page, c.text, c.instruction, &snapshot.Element{Live: snapshot.Live{Form: 1}}, forms.Reader{})
		if miss := map[int]report.Miss{absent: report.NotFound, ambiguous: report.Ambiguous}[c.want]; pick.Miss != miss || c.want >= 0 && pick.Element != &page.Elements[c.want] {
			t.Errorf("%s, %q among %s: %v %s", c.text, c.instruction, c.fields, pick.Element, pick.Why)
		}
	}
}
