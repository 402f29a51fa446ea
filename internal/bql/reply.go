package bql

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Reply is the body of the service's answer.
type Reply struct {
	Data   map[string]json.RawMessage `json:"data"`
	Errors []FieldError               `json:"errors,omitempty"`
}

// A FieldError is the failure of the field at Path, or of the whole query.
type FieldError struct {
	Message string `json:"message"`
	Path    []any  `json:"path,omitempty"`
}

// A Failure is a request that brought no Reply.
type Failure struct {
	// Message names the cause and the next step. Said is the service's own message, which may repeat the query.
	Message, Said string
	// Unsent is set when it is certain that nothing of the query ran.
	Unsent     bool
	RetryAfter time.Duration
}

func (f *Failure) Error() string { return f.Message }

// An Observation is what the probe saw before a step. Nothing in it is masked.
type Observation struct {
	// Document is the same for all observations of one document.
	Document float64            `json:"document"`
	Page     *snapshot.Snapshot `json:"page"`
	// Heard is the text that has appeared in this document since the last submit.
	Heard []snapshot.Text `json:"heard"`
	// Blocked is the URL on another host that the page was kept from sending the form to.
	Blocked string `json:"blocked"`
	// Node is the step's element, and Marked is set if it was cleared for the step.
	Node   int   `json:"node"`
	Marked bool  `json:"marked"`
	Stop   *Stop `json:"stop"`
	// Withheld is set where a dry run's step has passed every check, and was not taken.
	Withheld bool `json:"withheld"`
}

// A Stop is why the probe did not clear a step. web/bql/plan.ts lists the kinds.
type Stop struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	Node   int    `json:"node"`
}

// A Trace is the result of one step.
type Trace struct {
	// Observation is nil for the first step, a wait, and where the probe did not get to answer.
	Observation *Observation
	// Taken is false only if the reply proves that the step was not.
	Taken bool
	// Error is the service's message for a field of the step that failed.
	Error string
	// Requests counts those from before the step. It is -1 if that is not known.
	Requests int
	// Screenshot is a redacted PNG of what the step led to, or nil.
	Screenshot []byte
}

// Traces returns one trace for each step of the plan.
func (r *Reply) Traces(p *Plan) []Trace {
	traces := make([]Trace, len(p.Steps))
	for at := range p.Steps {
		step, t := &p.Steps[at], &traces[at]
		t.Observation, t.Requests = r.observation(step.Name+"_find"), -1
		t.Error = r.failure(step.Name+"_find", step.Name+"_guard", step.alias())
		if requests := decode[[]struct{}](r.Data[step.Name+"_requests"]); requests != nil || at == 0 {
			t.Requests = len(requests)
		}
		t.Screenshot = decode[map[string]struct{ Base64 []byte }](r.Data[step.Name+"_veiled"])[step.Name+"_screenshot"].Base64
		if at < p.acts() && !step.Withheld && step.Action != playbook.Wait {
			t.Taken = at == 0 || r.taken(step, t.Observation)
		}
	}
	return traces
}

func (r *Reply) taken(step *Step, observation *Observation) bool {
	guard, answered := r.Data[step.Name+"_guard"]
	switch {
	case decode[map[string]*struct{}](guard)[step.alias()] != nil:
		return true
	case observation != nil && !observation.Marked:
		return false
	case step.Action == playbook.Type:
		return true // the probe may have set the field itself
	}
	// A click that failed may have been half made, and an error without a place may be any field's.
	unplaced := slices.ContainsFunc(r.Errors, func(e FieldError) bool { return len(e.Path) == 0 })
	return !answered || unplaced || r.failure(step.Name+"_guard") != ""
}

func (r *Reply) observation(alias string) *Observation {
	observation := decode[*Observation]([]byte(decode[struct{ Value string }](r.Data[alias]).Value))
	if observation == nil || observation.Page == nil {
		return observation
	}
	// The page may have tampered with the probe, so every index is checked.
	page := observation.Page
	outOfRange := func(frame, form, layer int) bool {
		return frame != 0 || form < 0 || form > len(page.Forms) || layer < 0 || layer > len(page.Layers)
	}
	textOutOfRange := func(t snapshot.Text) bool { return outOfRange(t.Frame, t.Form, t.Layer) }
	for i := range observation.Heard {
		observation.Heard[i] = snapshot.Text{Text: observation.Heard[i].Text, Control: observation.Heard[i].Control, Live: observation.Heard[i].Live, Hints: observation.Heard[i].Hints}
	}
	if len(page.Frames) != 1 || slices.ContainsFunc(page.Texts, textOutOfRange) ||
		slices.ContainsFunc(page.Forms, func(f snapshot.Form) bool { return f.Frame != 0 }) ||
		slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return outOfRange(el.Frame, el.Form, el.Layer) }) {
		return nil
	}
	return observation
}

func (r *Reply) failure(aliases ...string) string {
	for _, e := range r.Errors {
		if len(e.Path) > 0 && slices.ContainsFunc(aliases, func(alias string) bool { return e.Path[0] == alias }) {
			return cmp.Or(e.Message, "no reason given")
		}
	}
	return ""
}

// URL returns the address of the page at the end.
func (r *Reply) URL() string { return decode[struct{ URL string }](r.Data["final_url"]).URL }

// An Exchange is a request for a document or for data. Its Status is 0 if it got no answer.
type Exchange struct {
	URL, Method, Type string
	Status            int
	Headers           []struct{ Name, Value string }
	// Position counts the exchanges before it.
	Position int `json:"-"`
}

// Header returns a header of the response.
func (e *Exchange) Header(name string) string {
	for _, header := range e.Headers {
		if strings.EqualFold(header.Name, name) {
			return header.Value
		}
	}
	return ""
}

// Exchanges returns the requests of the whole run, in order, with their responses.
func (r *Reply) Exchanges() []Exchange {
	all, responses := decode[[]Exchange](r.Data["final_requests"]), decode[[]Exchange](r.Data["final_responses"])
	for i := range all {
		all[i].Position = i
		if at := slices.IndexFunc(responses, func(e Exchange) bool { return e.URL == all[i].URL && e.Method == all[i].Method }); at >= 0 {
			all[i].Status, all[i].Headers = responses[at].Status, responses[at].Headers
			responses = slices.Delete(responses, at, at+1)
		}
	}
	return all
}

// Assets returns the answered requests that are no Exchanges, such as those for scripts.
func (r *Reply) Assets() []Exchange { return decode[[]Exchange](r.Data["final_assets"]) }

// decode returns the zero value for a field that is missing, null or of another shape.
func decode[T any](data []byte) (value T) {
	if json.Unmarshal(data, &value) != nil {
		var zero T
		return zero
	}
	return value
}
