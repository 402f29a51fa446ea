package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/model"
	"github.com/surefoot/surefoot/internal/model/modeltest"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const key = "hush-4711"

var (
	page    = &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: "https://example.com/r?token=abc"}}, Elements: []snapshot.Element{{Role: "button", Name: "Go"}}}
	picture = []byte("\x89PNG\r\n\x1a\n\x00 and so on")
)

func TestBothProtocols(t *testing.T) {
	for _, provider := range []string{"anthropic", "openai"} {
		for name, c := range map[string]struct {
			answer   modeltest.Answer
			requests int
			says     string
		}{
			"an answer": {modeltest.Answer{Text: `{"steps": [{"action": "Click", "element": 1}]}`}, 1, ""},
			"a refusal": {modeltest.Answer{Refused: true}, 1, "declined to answer"},
			"cut off":   {modeltest.Answer{CutOff: true, Text: `{"steps": []}`}, 1, "cut off"},
			"prose":     {modeltest.Answer{Text: "Sure! Click Go."}, 1, "not in the form"},
			"429":       {modeltest.Answer{Status: 429}, 3, "try again later"},
			"a bad key": {modeltest.Answer{Status: 401, Text: "no such key: " + key}, 1, "check SUREFOOT_MODEL_KEY"},
			"an echo":   {modeltest.Answer{Status: 400, Text: "bad header " + key + " sk-ab**yz"}, 1, `"bad header … …"`},
		} {
			t.Run(provider+" "+name, func(t *testing.T) {
				t.Parallel()
				server := modeltest.Start(t, func(modeltest.Call) modeltest.Answer { return c.answer })
				adviser := prompt.New(server.Open(t, provider, key))
				steps, err := adviser.Plan(t.Context(), prompt.Situation{Page: page, Picture: picture})
				if said := fmt.Sprint(err); (err == nil) != (c.says == "") || !strings.Contains(said, c.says) || strings.Contains(said, key) {
					t.Fatalf("got %v", err)
				}
				if err == nil && (len(steps) != 1 || steps[0].Element.Name != "Go" || adviser.Spent() != prompt.Budget{Calls: 1, Tokens: modeltest.Tokens}) {
					t.Errorf("got %+v for %+v", steps, adviser.Spent())
				}
				calls := server.Calls()
				if first := calls[0]; len(calls) != c.requests || string(first.Picture) != string(picture) || strings.Contains(first.Body, "abc") ||
					first.Header.Get("Authorization") != "Bearer "+key || adviser.Ready() != (err == nil) {
					t.Errorf("%d requests: %+v", len(calls), first)
				}
			})
		}
	}
}

func TestAModelThatReadsOnlyText(t *testing.T) {
	server := modeltest.Start(t, func(call modeltest.Call) modeltest.Answer {
		if call.Picture != nil {
			return modeltest.Answer{Status: 500, Text: "image input is not supported"}
		}
		return modeltest.Answer{Text: `{"steps": []}`}
	})
	adviser := prompt.New(server.Open(t, "openai", ""))
	for range 2 {
		if _, err := adviser.Plan(t.Context(), prompt.Situation{Page: page, Picture: picture}); err != nil {
			t.Fatal(err)
		}
	}
	if n := len(server.Calls()); n != 3 {
		t.Errorf("%d requests", n)
	}
}

func TestBudget(t *testing.T) {
	for _, budget := range []prompt.Budget{{Calls: 2}, {Tokens: modeltest.Tokens + 1}} {
		server := modeltest.Start(t, func(modeltest.Call) modeltest.Answer { return modeltest.Answer{Text: `{"number": 7}`} })
		adviser := prompt.New(server.Open(t, "openai", ""))
		adviser.Budget = budget
		for i := range 4 {
			if el, err := adviser.Pick(t.Context(), "go", []*snapshot.Element{&page.Elements[0]}); el != nil || (err != nil) != (i >= 2) {
				t.Errorf("call %d: %v, %v", i, el, err)
			}
		}
		if n := len(server.Calls()); n != 2 {
			t.Errorf("%+v: %d requests", budget, n)
		}
	}
}

func TestOpen(t *testing.T) {
	for spec, want := range map[string]string{
		"anthropic": "set ANTHROPIC_API_KEY", "claude-haiku-5-5": "claude-haiku-5-5 needs a key", "openai:x": "set OPENAI_API_KEY", "openai": "openai:ID",
		key: "write anthropic", "http://me:" + key + "@localhost/v1": "plain http", "http://localhost/v1?key=" + key: "plain http",
		"http://localhost:11434/v1#qwen:7b": "= qwen:7b", "http://localhost:8080": "= localhost:8080",
	} {
		m, err := model.Open(spec, func(string) string { return "" })
		got := fmt.Sprint(err)
		if err == nil {
			got = "= " + m.Name()
		}
		if !strings.Contains(got, want) || strings.Contains(got, key) {
			t.Errorf("%q gives %s", spec, got)
		}
	}
}
