package change

import (
	"cmp"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// pageOf has one form. A field is its label, with its name after a "|", and is for a password unless it begins with "+".
func pageOf(heading, button string, fields ...string) *snapshot.Snapshot {
	page := &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: "https://example.com/x"}}, Forms: []snapshot.Form{{Method: "post"}}}
	for _, field := range fields {
		label, name, _ := strings.Cut(field, "|")
		el := snapshot.Element{Tag: "input", Role: "textbox", Type: "password", Name: label, NameAttr: name, Heading: heading, Live: snapshot.Live{Form: 1}}
		if text, plain := strings.CutPrefix(label, "+"); plain {
			el.Type, el.Name = "text", text
		}
		page.Elements = append(page.Elements, el)
	}
	page.Elements = append(page.Elements, snapshot.Element{Tag: "button", Role: "button", Name: button, Submits: true, Heading: heading, Live: snapshot.Live{Form: 1}})
	return page
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		page *snapshot.Snapshot
		// want is the label of the current password, a ";", and those of the new one.
		want string
	}{
		{pageOf("", "Save", "New password", "Again"), ";New password,Again"},
		{pageOf("Choose a new password", "Go", "Password"), ";Password"},
		{pageOf("", "Save", "+New password"), ";New password"},
		{pageOf("Reset your password", "Save", "+Email", "Password", "Confirm password"), ";Password,Confirm password"},
		{pageOf("", "Update", "Password", "New password"), "Password;New password"},
		{pageOf("", "Speichern", "Altes Passwort", "Neues Passwort", "Wiederholen"), "Altes Passwort;Neues Passwort,Wiederholen"},
		{pageOf("", "Update", "New password", "Repeat", "Current password"), "Current password;New password,Repeat"},
		{pageOf("Log in", "Log in", "+Username", "Password|password1"), ""},
		{pageOf("Create an account", "Sign up", "+Email", "Password", "Confirm password"), ""},
		{pageOf("Close your account", "Confirm", "Password"), ""},
		{pageOf("Change your email", "Save", "+New email", "Password"), ""},
		{pageOf("Confirm your password", "Continue", "Password"), ""},
	} {
		got := ""
		if form := Find(c.page); form != nil {
			var labels []string
			for _, field := range form.New {
				labels = append(labels, field.Label())
			}
			got = cmp.Or(form.Current, &snapshot.Element{}).Label() + ";" + strings.Join(labels, ",")
		}
		if got != c.want {
			t.Errorf("%v: got %q, want %q", c.page.Elements[0].Heading+" "+c.page.Elements[0].Name, got, c.want)
		}
	}
}
