package prompt

import (
	"context"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Pick returns the candidate that the intent means, or nil if the model names none of them.
func (a *Adviser) Pick(ctx context.Context, intent string, among []*snapshot.Element) (*snapshot.Element, error) {
	if len(among) == 0 {
		return nil, nil
	}
	among = among[:min(len(among), mostCandidates)]
	var answer struct{ Number int }
	data := map[string]any{"intent": intent, "elements": candidates(among)}
	if err := a.ask(ctx, Question{Job: "pick", Schema: object("number", "integer")}, data, &answer); err != nil {
		return nil, err
	}
	return numbered(among, answer.Number), nil
}

func numbered(elements []*snapshot.Element, number int) *snapshot.Element {
	if number < 1 || number > len(elements) {
		return nil
	}
	return elements[number-1]
}

// An Action is what a model may ask for. It can have nothing typed but the identity.
type Action string

// The actions.
const (
	TypeIdentity Action = "type_identity"
	Click        Action = "click"
	PressEnter   Action = "press_enter"
	// ClickAt is for something drawn, which is no element.
	ClickAt Action = "click_at"
)

// A Step is one action of a model's plan.
type Step struct {
	Action Action
	// Element is nil for ClickAt, which has a point in the picture and the words that the model read there.
	Element *snapshot.Element
	X, Y    int
	Words   string
}

// A Situation is where a run stands. Nothing in it may hold the identity.
type Situation struct {
	Page *snapshot.Snapshot
	// Picture is a PNG, or nil.
	Picture []byte
	// Done are the steps taken, and Notes what earlier runs found.
	Done, Notes []string
}

func (s Situation) data() (map[string]any, []*snapshot.Element) {
	page, elements := summarise(s.Page)
	return map[string]any{"page": page, "stepsTaken": s.Done[max(0, len(s.Done)-mostTexts):], "earlierNotes": s.Notes}, elements
}

// A page takes a choice, an address typed twice and a button at most.
const mostSteps = 4

// Plan returns the steps that lead on from a page towards a reset, or none. It
// ends before a step that names nothing on the page.
func (a *Adviser) Plan(ctx context.Context, s Situation) ([]Step, error) {
	data, elements := s.data()
	step := object("action", oneOf(TypeIdentity, Click, PressEnter, ClickAt), "element", "integer", "x", "integer", "y", "integer", "words", "string")
	var answer struct {
		Steps []struct {
			Action, Words string
			Element       int
			X, Y          float64
		}
	}
	q := Question{Job: "plan", Picture: s.Picture, Schema: object("steps", map[string]any{"type": "array", "items": step})}
	if err := a.ask(ctx, q, data, &answer); err != nil {
		return nil, err
	}
	var steps []Step
	for _, said := range answer.Steps[:min(len(answer.Steps), mostSteps)] {
		action, el := Action(strings.ToLower(said.Action)), numbered(elements, said.Element)
		switch {
		case action == ClickAt && s.Picture != nil:
			steps = append(steps, Step{Action: action, X: int(said.X), Y: int(said.Y), Words: short(said.Words)})
		case el != nil && (action == TypeIdentity || action == Click || action == PressEnter):
			steps = append(steps, Step{Action: action, Element: el})
		default:
			return steps, nil
		}
	}
	return steps, nil
}

// Diagnose says why a run stopped. Its suggested action is one of those given, or empty.
func (a *Adviser) Diagnose(ctx context.Context, reason string, s Situation, actions []string) (*annotation.Diagnosis, error) {
	data, _ := s.data()
	data["stoppedBecause"] = reason
	schema := object("issue", "string", "pageState", "string", "recommendation", "string", "suggestedAction", oneOf(actions...), "confidence", "number")
	var said annotation.Diagnosis
	if err := a.ask(ctx, Question{Job: "diagnose", Picture: s.Picture, Schema: schema}, data, &said); err != nil || said.Issue == "" {
		return nil, err
	}
	d := &annotation.Diagnosis{
		Issue: sentence(said.Issue), PageState: sentence(said.PageState), Recommendation: sentence(said.Recommendation),
		Confidence: min(1, max(0, said.Confidence)), Source: a.model.Name(),
	}
	for _, action := range actions {
		if strings.EqualFold(action, said.SuggestedAction) {
			d.SuggestedAction = action
		}
	}
	return d, nil
}

func sentence(text string) string {
	const longest = 400
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return string(runes[:min(len(runes), longest)])
}
