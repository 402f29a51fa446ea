package plan

import (
	"fmt"
	"strings"
	"testing"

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

func labelOf(move *Move) string {
	if move == nil {
		return ""
	}
	return move.Element.Label()
}

func TestTheWayToTheForm(t *testing.T) {
	for want, offered := range map[string][]string{
		"Forgot password?":    {"Log in>/a", "Forgot your username?>/b", "Forgot password?>/c"},
		"Log in":              {"Sign up>/a", "My account>/b", "Log in>/c"},
		"Continue with email": {"Log in with Google>/a", "Continue with email", "Log in>/b"},
		"Zxq":                 {"Vrr>/shop", "Zxq>/accounts/password_reset/"},
		"Tlk":                 {"Vrr>/shop?next=/login", "Tlk>/login"},
		"ログイン":                {"新規登録>/a", "ログイン>/b"},
		"":                    {"Delete account>/a", "Email me a login link", "Zxq>/auth/google/login", "Vrr>/blog/how-to-reset-a-lost-password"},
	} {
		if got := labelOf(new(Progress).Next(pageOf(controls(offered...)...), Spent)); got != want {
			t.Errorf("of %q it takes %q", offered, got)
		}
	}
}

func TestALeadIsTakenOnce(t *testing.T) {
	var p Progress
	page := pageOf(controls("Log in>/a", "Sign in>/a")...)
	p.Did(page, &script.Step{Method: script.Click}, p.Next(page, Calm).Element, false)
	if move := p.Next(page, Spent); move != nil {
		t.Errorf("%+v", move)
	}
}

func TestDismissConsentsToLeast(t *testing.T) {
	for _, c := range []struct {
		text, want string
		offered    []string
	}{
		{"We use cookies", "Reject all", []string{"Accept all", "Settings", "×", "Reject all"}},
		{"We use cookies", "Continue without accepting", []string{"Accept", "Continue without accepting"}},
		{"Wir nutzen Cookies", "Nur notwendige", []string{"Alle akzeptieren", "Nur notwendige"}},
		{"We use cookies", "Manage preferences", []string{"Accept all", "Manage preferences", "Reject and subscribe"}},
		{"We use cookies", "OK", []string{"Cookie policy>/policy", "OK"}},
		{"Get 10% off", "No thanks", []string{"Subscribe", "No thanks"}},
		{"We have new terms", "", []string{"Accept", "Delete my account"}},
	} {
		page := pageOf(controls(c.offered...)...)
		page.Layers, page.Texts = []snapshot.Layer{{Covering: true}}, []snapshot.Text{{Text: c.text, Layer: 1}}
		for i := range page.Elements {
			page.Elements[i].Layer = 1
		}
		if got := labelOf(new(Progress).Dismiss(page, nil)); got != c.want {
			t.Errorf("of %q it takes %q", c.offered, got)
		}
	}
}
