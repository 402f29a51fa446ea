// Package modeltest is a scripted model server on loopback. It speaks both Anthropic's protocol and OpenAI's.
package modeltest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/model"
)

// A Call is one request, as the model would see it.
type Call struct {
	// Job is pick, plan or diagnose.
	Job string
	// Body is the whole request, and Data the message in it.
	Body, Data string
	Picture    []byte
	Header     http.Header
}

// Number returns the number of the element whose name holds the words, or 0.
func (c Call) Number(words string) int {
	type elements []struct {
		Number int
		Name   string
	}
	var data struct {
		Elements elements
		Page     struct{ Elements elements }
	}
	_ = json.Unmarshal([]byte(c.Data), &data)
	for _, el := range append(data.Elements, data.Page.Elements...) {
		if strings.Contains(el.Name, words) {
			return el.Number
		}
	}
	return 0
}

// An Answer is what the server does. With a Status, Text is the error's message.
type Answer struct {
	Text            string
	Status          int
	Refused, CutOff bool
	// StopReason, if set, is Anthropic's.
	StopReason string
	// Written, if set, is the number of tokens that OpenAI's protocol gives for the answer alone.
	Written int
}

// Tokens is what every answer is said to have cost.
const Tokens = 100

// A Server answers each call by its script.
type Server struct {
	// URL, given as the model, selects OpenAI's protocol.
	URL    string
	script func(Call) Answer
	mu     sync.Mutex
	calls  []Call
}

// Start returns a server that lasts as long as the test.
func Start(t testing.TB, script func(Call) Answer) *Server {
	s := &Server{script: script}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Open returns a model of this server, from "anthropic" or "openai".
func (s *Server) Open(t testing.TB, provider, key string) *model.Client {
	t.Helper()
	env := map[string]string{"ANTHROPIC_BASE_URL": s.URL, "OPENAI_BASE_URL": s.URL + "/v1", model.KeyVariable: key}
	m, err := model.Open(provider+":scripted", func(name string) string { return env[name] })
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Calls returns the requests so far.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

type object = map[string]any

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/v1/models" {
		_ = json.NewEncoder(w).Encode(object{"object": "list", "data": []object{{"id": "scripted"}}})
		return
	}
	call, anthropic := read(r), r.URL.Path == "/v1/messages"
	s.mu.Lock()
	s.calls = append(s.calls, call)
	s.mu.Unlock()
	answer := Answer{Status: http.StatusNotFound}
	if call.Job != "" && (anthropic || r.URL.Path == "/v1/chat/completions") {
		answer = s.script(call)
	}
	stop, finish, refusal := "end_turn", "stop", ""
	if answer.Refused {
		stop, refusal = "refusal", "No."
	} else if answer.CutOff {
		stop, finish = "max_tokens", "length"
	}
	reply := object{
		"choices": []object{{"message": object{"content": answer.Text, "refusal": refusal}, "finish_reason": finish}},
		"usage":   object{"total_tokens": Tokens, "completion_tokens": answer.Written},
	}
	if anthropic {
		reply = object{
			"type": "message", "role": "assistant", "stop_reason": cmp.Or(answer.StopReason, stop), "usage": object{"input_tokens": Tokens - 1, "output_tokens": 1},
			"content": []object{{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": answer.Text}},
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if answer.Status != 0 {
		w.WriteHeader(answer.Status)
		reply = object{"type": "error", "error": object{"type": "api_error", "message": answer.Text}}
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func read(r *http.Request) Call {
	body, _ := io.ReadAll(r.Body)
	call := Call{Body: string(body), Header: r.Header}
	type format struct {
		Schema struct{ Required []string }
	}
	var request struct {
		Messages []struct{ Content any }
		Output   struct{ Format format } `json:"output_config"`
		Response struct {
			Format format `json:"json_schema"`
		} `json:"response_format"`
	}
	if json.Unmarshal(body, &request) != nil || len(request.Messages) == 0 {
		return call
	}
	if required := slices.Concat(request.Output.Format.Schema.Required, request.Response.Format.Schema.Required); len(required) > 0 {
		call.Job = map[string]string{"number": "pick", "steps": "plan", "issue": "diagnose"}[required[0]]
	}
	content := request.Messages[len(request.Messages)-1].Content
	if parts, ok := content.([]any); ok {
		content = parts[len(parts)-1].(object)["text"]
	}
	call.Data, _ = content.(string)
	if png := regexp.MustCompile(`iVBORw0KGgo[\w+/=]+`).Find(body); png != nil {
		call.Picture, _ = base64.StdEncoding.DecodeString(string(png))
	}
	return call
}
