// Package prompt asks a model when the rules find no answer: to pick an element, to
// plan the steps on a page, or to say why a run failed.
//
// A model answers only with numbers and words from a fixed form. It never writes a selector
// or code, and the caller applies the usual guards to its answer.
//
// It imports only page/ and flow/, and is handed the model.
package prompt

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

// A Model answers a question in the form that the question gives.
type Model interface {
	Name() string
	// Ask makes one call. The reply's tokens are counted even if there is an error.
	Ask(ctx context.Context, q Question) (Reply, error)
}

// A Question is one call.
type Question struct {
	// Job names the kind of question: pick, plan or diagnose.
	Job string
	// Rules are ours. Data is JSON, and holds all that came from a page.
	Rules, Data string
	// Picture is a PNG, or nil.
	Picture []byte
	// Schema is the JSON Schema of the answer.
	Schema map[string]any
	// MostTokens bounds the answer, with any thinking before it.
	MostTokens int
}

// A Reply is a model's answer.
type Reply struct {
	JSON   string
	Tokens int
}

// A Budget is what one run may spend.
type Budget struct{ Calls, Tokens int }

// DefaultBudget has room for a pick, a way of five pages and a diagnosis, each with a picture.
var DefaultBudget = Budget{Calls: 8, Tokens: 60_000}

// An answer is a few dozen tokens. The rest is for models that think first.
// The first limit is one that small servers take too. The second, for an answer that the first
// cut off, is about what a hosted model writes in the time of one call.
const usualAnswer, longestAnswer = 4096, 16_000

// The errors of an answer.
var (
	// ErrCutOff means that it reached the question's MostTokens.
	ErrCutOff    = errors.New("its answer was cut off")
	ErrMalformed = errors.New("its answer is not in the form that was asked for; use a model and server that keep to a JSON schema")
)

// errSpent means that the run has used up its budget.
var errSpent = errors.New("the run has used up its model calls or tokens; " + advice.RaiseLimits)

// An Adviser is a model with the budget of one run. It serves one goroutine.
type Adviser struct {
	// Budget's fields mean their default when they are 0.
	Budget Budget
	model  Model
	spent  Budget
	// broken is the error of a call. The model has had its retries, so it is not asked again.
	broken error
}

// New returns an adviser with the default budget.
func New(m Model) *Adviser { return &Adviser{model: m} }

// Spent returns the calls and tokens used so far. A nil adviser has used none.
func (a *Adviser) Spent() Budget {
	if a == nil {
		return Budget{}
	}
	return a.spent
}

// Ready reports whether there is a model that may be called.
func (a *Adviser) Ready() bool {
	return a != nil && a.broken == nil && a.left().Calls > 0 && a.left().Tokens > 0
}

func (a *Adviser) left() Budget {
	return Budget{
		Calls:  cmp.Or(a.Budget.Calls, DefaultBudget.Calls) - a.spent.Calls,
		Tokens: cmp.Or(a.Budget.Tokens, DefaultBudget.Tokens) - a.spent.Tokens,
	}
}

//go:embed prompts/*.txt
var prompts embed.FS

// ask makes a call within the budget, and reads its answer.
func (a *Adviser) ask(ctx context.Context, q Question, data, answer any) error {
	if !a.Ready() {
		return cmp.Or(a.broken, errSpent)
	}
	job, _ := prompts.ReadFile("prompts/" + q.Job + ".txt")
	caution, _ := prompts.ReadFile("prompts/caution.txt")
	text, err := json.Marshal(data)
	if err != nil {
		return err
	}
	q.Rules, q.Data = string(job)+"\n"+string(caution), string(text)
	reply, err := a.call(ctx, q)
	if err == nil && (!strings.HasPrefix(strings.TrimSpace(reply.JSON), "{") || json.Unmarshal([]byte(reply.JSON), answer) != nil) {
		err = ErrMalformed
	}
	if err != nil {
		a.broken = fmt.Errorf("the model %s: %w", a.model.Name(), err)
	}
	return a.broken
}

// call asks the question, and once more with more room if the answer is cut off and the budget allows.
func (a *Adviser) call(ctx context.Context, q Question) (Reply, error) {
	for _, limit := range []int{usualAnswer, longestAnswer} {
		room := min(limit, a.left().Tokens)
		if !a.Ready() || room <= q.MostTokens {
			break
		}
		q.MostTokens = room
		reply, err := a.model.Ask(ctx, q)
		a.spent.Calls++
		// Some servers count nothing. Four bytes make about a token.
		a.spent.Tokens += cmp.Or(max(reply.Tokens, 0), (len(q.Rules)+len(q.Data)+len(reply.JSON))/4)
		if !errors.Is(err, ErrCutOff) {
			return reply, err
		}
	}
	if q.MostTokens == longestAnswer {
		return Reply{}, fmt.Errorf("%w after %d tokens; use a model that thinks less", ErrCutOff, longestAnswer)
	}
	return Reply{}, fmt.Errorf("%w, and %w", ErrCutOff, errSpent)
}

// object returns the schema of an object that has exactly these properties, each a type's name or a schema.
func object(pairs ...any) map[string]any {
	properties, names := map[string]any{}, []string{}
	for i := 0; i < len(pairs); i += 2 {
		name, schema := pairs[i].(string), pairs[i+1]
		if kind, ok := schema.(string); ok {
			schema = map[string]any{"type": kind}
		}
		properties[name], names = schema, append(names, name)
	}
	return map[string]any{"type": "object", "properties": properties, "required": names, "additionalProperties": false}
}

func oneOf[T ~string](values ...T) map[string]any {
	return map[string]any{"type": "string", "enum": values}
}
