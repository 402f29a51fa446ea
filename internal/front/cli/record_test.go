package cli

import (
	"bytes"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/flow/script"
)

func TestReview(t *testing.T) {
	for input, want := range map[string]struct{ saved, said string }{
		"":                  {said: "Nothing was saved."},
		"\n\ndiscard\nsave": {said: "Nothing was saved."},
		"save\n":            {saved: "open #ad #field #next #send!", said: "as the golden script"},
		"\ufeffOptional 2\r\ncommit 4\r\nd 5\r\nSAVE\r\n": {saved: "open #ad? #field #next!"},
		"optional 2\no 2\ndelete 2, 4\nsave":              {saved: "open #field #send!"},
		"delete 9\nsave":                                  {saved: "open #ad #field #next #send!", said: `"9" is no step; the steps are 1 to 5`},
		"frobnicate\n":                                    {said: "give one of: save"},
		"delete 5\nsave\ncommit 4\nsave":                  {saved: "open #ad #field #next!", said: "no step sends the request"},
		"delete 3\nsave":                                  {said: "no step types the identity"},
		"commit 2\nsave":                                  {said: "the commit comes before the identity"},
		"delete 1":                                        {said: "the first step must open a page"},
		"commit 3":                                        {said: "step 3 only types"},
		"commit 2 4":                                      {said: "both marked as the commit"},
		"optional 5":                                      {said: "step 5 is the commit, so it cannot be optional"},
		"optional 3":                                      {said: "step 3 cannot be optional"},
	} {
		step := func(method script.Method, name string, args ...string) script.Step {
			return script.Step{ActionType: script.ActElement, Method: method, XPath: name, Arguments: args, Advances: name == "#next", Commit: name == "#send"}
		}
		draft := &record.Draft{Site: "alder.test", Steps: []script.Step{
			{ActionType: script.GoToURL, Arguments: []string{"https://alder.test/"}, XPath: "open"},
			step(script.Click, "#ad"), step(script.Fill, "#field", script.Identity), step(script.Click, "#next"), step(script.Click, "#send"),
		}}
		var said bytes.Buffer
		a := &app{terminal: terminal{in: strings.NewReader(input), out: &screen{w: &said}, err: &screen{w: &said}}}
		a.data = t.TempDir()
		err := reviewDraft(t.Context(), a, a.listen(), draft, "Mine")
		files, _ := a.store()
		file, _ := files.Lookup(t.Context(), "alder.test")
		var saved []string
		if s := file.Golden(); s != nil {
			for _, step := range s.ActionCache.Steps {
				saved = append(saved, step.XPath+map[bool]string{true: "?"}[step.Optional]+map[bool]string{true: "!"}[step.Commit])
				if step.Commit && step.Advances {
					t.Errorf("%q: a dry run would pass the commit", input)
				}
			}
		}
		if got := strings.TrimSpace(strings.Join(saved, " ")); got != want.saved || (err == nil) != (got != "") || !strings.Contains(said.String(), want.said) {
			t.Errorf("%q saved %q, %v\n%s", input, got, err, &said)
		}
	}
}
