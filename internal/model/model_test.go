package model_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/advice"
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
			"cut off":   {modeltest.Answer{CutOff: true, Text: `{"steps": []}`}, 2, "cut off after 16000 tokens; use a model that thinks less"},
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
		"https://eu.api.openai.com/v1#x": "x needs a key",
		key:                              "write anthropic", "http://me:" + key + "@localhost/v1": "plain http", "http://localhost/v1?key=" + key: "plain http",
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

func pick(t *testing.T, adviser *prompt.Adviser) error {
	t.Helper()
	_, err := adviser.Pick(t.Context(), "go", []*snapshot.Element{&page.Elements[0]})
	return err
}

func TestAModelThatThinksLongGetsMoreRoom(t *testing.T) {
	for _, provider := range []string{"anthropic", "openai"} {
		for budget, want := range map[prompt.Budget]string{
			{}: "<nil>", {Calls: 1}: advice.RaiseLimits, {Tokens: 4000}: advice.RaiseLimits, {Tokens: 9000}: advice.RaiseLimits,
		} {
			server := modeltest.Start(t, func(call modeltest.Call) modeltest.Answer {
				return modeltest.Answer{Text: `{"number": 1}`, CutOff: !strings.Contains(call.Body, `"max_tokens":16000`)}
			})
			adviser := prompt.New(server.Open(t, provider, key))
			adviser.Budget = budget
			if err := pick(t, adviser); !strings.HasSuffix(fmt.Sprint(err), want) || adviser.Spent().Calls != len(server.Calls()) {
				t.Errorf("%s, %+v: %v after %+v", provider, budget, err, adviser.Spent())
			}
		}
	}
}

func TestEachEarlyStopHasItsOwnAdvice(t *testing.T) {
	for _, c := range []struct {
		provider string
		answer   modeltest.Answer
		says     string
	}{
		{"anthropic", modeltest.Answer{StopReason: "schema_enforcement_failed"}, "not in the form"},
		{"anthropic", modeltest.Answer{StopReason: "model_context_window_exceeded"}, "context is full"},
		{"anthropic", modeltest.Answer{StopReason: "pause_turn"}, `before the end of its answer ("pause_turn")`},
		{"openai", modeltest.Answer{CutOff: true, Written: 300}, "context is full"},
	} {
		c.answer.Text = `{"number": 1}`
		server := modeltest.Start(t, func(modeltest.Call) modeltest.Answer { return c.answer })
		if err := pick(t, prompt.New(server.Open(t, c.provider, key))); !strings.Contains(fmt.Sprint(err), c.says) || len(server.Calls()) != 1 {
			t.Errorf("%+v: %v after %d requests", c.answer, err, len(server.Calls()))
		}
	}
}

func TestAServerThatRefusesTheFieldForTheLimit(t *testing.T) {
	for refuses, requests := range map[string]int{`"max_tokens"`: 3, `"max_`: 2} {
		server := modeltest.Start(t, func(call modeltest.Call) modeltest.Answer {
			if strings.Contains(call.Body, refuses) {
				return modeltest.Answer{Status: 400, Text: "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."}
			}
			return modeltest.Answer{Text: `{"number": 1}`}
		})
		adviser := prompt.New(server.Open(t, "openai", key))
		err := errors.Join(pick(t, adviser), pick(t, adviser))
		if calls := server.Calls(); (err == nil) != (requests == 3) || len(calls) != requests || !strings.Contains(calls[1].Body, `"max_completion_tokens":4096`) {
			t.Errorf("%s: %v after %d requests", refuses, err, len(calls))
		}
	}
}

func TestAServerThatNeedsAModelsName(t *testing.T) {
	server := modeltest.Start(t, func(modeltest.Call) modeltest.Answer {
		return modeltest.Answer{Status: 404, Text: "model 'default' not found"}
	})
	m, err := model.Open(server.URL, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	if err := pick(t, prompt.New(m)); !strings.HasSuffix(fmt.Sprint(err), server.URL+`/v1#NAME (the server lists "scripted")`) {
		t.Error(err)
	}
}
