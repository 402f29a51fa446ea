package browserless

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/flow/playbook"
)

// Whatever the service replies, no error holds the token, a sight has no stray position,
// and a click counts as not made only where the reply has a word on it.
func FuzzBQLReply(f *testing.F) {
	const token = "the+token"
	f.Add(200, `{"data": {"b_find": {"value": "{\"marked\": true, \"page\": {\"frames\": [{}], \"forms\": [{}], \"elements\": [{\"form\": 1}], \"texts\": [{}]}, \"heard\": [{}]}"},
		"b_guard": {"b_click": {}}, "b_requests": [{}], "a_veiled": {"a_screenshot": {"base64": "AA=="}}, "final_requests": [{"url": "u"}], "final_responses": [{"url": "u", "status": 200}]}}`)
	f.Add(200, `{"data": {"b_guard": null}, "errors": [{"message": "`+token+`", "path": ["b_guard", 0]}]}`)
	f.Add(200, `{"errors": [{"message": "the%2Btoken"}]}`)
	f.Add(401, token)
	f.Add(429, `{"data": {"a_nav": {}`)
	service, _ := New("http://127.0.0.1/bql", token, false)
	plan := new(bql.Plan)
	for _, step := range []bql.Step{{Name: "a", Action: playbook.Goto}, {Name: "b", Action: playbook.Click, Submits: true}, {Name: "final", Action: bql.End}} {
		plan.Add(step)
	}
	f.Fuzz(func(t *testing.T, status int, body string) {
		reply, err := service.read(&http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(body))})
		if err != nil {
			failure, ok := errors.AsType[*bql.Failure](err)
			if !ok || strings.Contains(failure.Message+failure.Said, token) || failure.Unsent && status >= http.StatusInternalServerError {
				t.Errorf("got %#v", err)
			}
			return
		}
		traces := reply.Traces(plan)
		if _, answered := reply.Data["b_guard"]; !traces[1].Taken && !answered && traces[1].Observation == nil {
			t.Error("the click is ruled out without proof")
		}
		for _, trace := range traces {
			if strings.Contains(trace.Error, token) {
				t.Errorf("got %q", trace.Error)
			}
			if trace.Observation != nil && trace.Observation.Page != nil {
				page := trace.Observation.Page
				for _, el := range page.Elements {
					_ = fmt.Sprint(page.Frames[el.Frame], page.Forms[:el.Form:len(page.Forms)], page.Layers[:el.Layer:len(page.Layers)]) // a stray one panics
				}
			}
		}
		for _, exchange := range reply.Exchanges() {
			exchange.Header("Retry-After")
		}
	})
}
