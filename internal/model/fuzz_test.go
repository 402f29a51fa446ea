package model_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	"github.com/surefoot/surefoot/internal/model"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Whatever a server replies, a plan names only what is on the page, the budget shrinks, and no error holds the key.
func FuzzModelReply(f *testing.F) {
	const key, steps = "the-key-4711", `"{\"steps\": [{\"action\": \"Click\", \"element\": 1}, {\"action\": \"click_at\", \"x\": 3.5, \"words\": \"Go\"}]}"`
	f.Add(false, true, `{"choices": [{"message": {"content": `+steps+`}, "finish_reason": "stop"}], "usage": {"total_tokens": 9}}`)
	f.Add(true, true, `{"content": [{"type": "text", "text": `+steps+`}], "stop_reason": "end_turn", "usage": {"input_tokens": 9, "output_tokens": 1}}`)
	f.Add(false, false, `{"error": {"message": "no image for `+key+`"}}`)
	f.Add(true, false, `{"type": "error", "error": {"message": "`+key+`"}}`)
	f.Add(true, true, `null`)
	var answer atomic.Pointer[func(http.ResponseWriter)]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		(*answer.Load())(w)
	}))
	f.Cleanup(server.Close)
	env := map[string]string{model.KeyVariable: key, "ANTHROPIC_BASE_URL": server.URL}
	page := &snapshot.Snapshot{Frames: []snapshot.Frame{{}}, Elements: []snapshot.Element{{Role: "button"}, {Role: "iframe"}}}

	f.Fuzz(func(t *testing.T, anthropic, ok bool, body string) {
		answer.Store(new(func(w http.ResponseWriter) {
			if !ok {
				w.WriteHeader(http.StatusBadRequest)
			}
			fmt.Fprint(w, body)
		}))
		client, err := model.Open(map[bool]string{true: "anthropic", false: server.URL}[anthropic], func(name string) string { return env[name] })
		if err != nil {
			t.Fatal(err)
		}
		adviser := prompt.New(client)
		plan, err := adviser.Plan(t.Context(), prompt.Situation{Page: page, Picture: []byte("png")})
		if said := fmt.Sprint(err); strings.Contains(said, key) || strings.ContainsFunc(said, unicode.IsControl) || adviser.Spent().Tokens <= 0 {
			t.Errorf("got %q after %+v", said, adviser.Spent())
		}
		for _, step := range plan {
			if !ok || step.Element != &page.Elements[0] && (step.Element != nil || step.Action != prompt.ClickAt) {
				t.Errorf("the plan has %+v", step)
			}
		}
	})
}
