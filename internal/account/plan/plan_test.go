package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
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
		if got := labelOf(new(Progress).Next(pageOf(controls(offered...)...), match.Spent)); got != want {
			t.Errorf("of %q it takes %q", offered, got)
		}
	}
}

func TestALeadIsTakenOnce(t *testing.T) {
	var p Progress
	page := pageOf(controls("Log in>/a", "Sign in>/a")...)
	p.Did(page, &script.Step{Method: script.Click}, p.Next(page, match.Calm).Element, false)
	if move := p.Next(page, match.Spent); move != nil {
		t.Errorf("%+v", move)
	}
}

func TestSignUpIsTheLastWay(t *testing.T) {
	for want, offered := range map[string][]string{
		"Sign up":             {"Shop>/a", "Sign up>/b"},
		"Zxq":                 {"Shop>/a", "Zxq>/register"},
		"Already registered?": {"Register>/a", "Already registered?>/login"},
		"":                    {"Sign up", "Sign up for the newsletter>/a", "Sign up with Google>/b"},
	} {
		if got := labelOf(new(Progress).Next(pageOf(controls(offered...)...), match.Spent)); got != want {
			t.Errorf("of %q it takes %q", offered, got)
		}
	}
}
