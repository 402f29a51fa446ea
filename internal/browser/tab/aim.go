package tab

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Gesture is the kind of input that an aim prepares for.
type Gesture string

// The gestures. A Submit is a click that first blurs the focused field.
// After a Submit or a Key, new text is collected.
const (
	Click  Gesture = "click"
	Submit Gesture = "submit"
	Type   Gesture = "type"
	Key    Gesture = "key"
	Hover  Gesture = "hover"
	Set    Gesture = "set"
)

// A Refusal is the reason for which no input reached the page.
type Refusal string

// The refusals.
const (
	Gone     Refusal = "gone"
	Changed  Refusal = "changed"
	Covered  Refusal = "covered"
	Disabled Refusal = "disabled"
	// ReadOnly means that a field takes no text although it has the focus.
	ReadOnly Refusal = "read-only"
	// Vetoed means that the guard stopped the input at its first event.
	Vetoed Refusal = "vetoed"
)

func (r Refusal) Error() string { return "the element was " + string(r) }

// An Aim is an element that the guard in its page is armed for. It serves one input.
type Aim struct {
	tab   *Tab
	frame *frame
	world *world
	input *session
	node  int
	point point
	// Confirm judges the question of a native dialog that the input brings up.
	Confirm func(message string) bool
}

type point struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Refusal Refusal `json:"refusal,omitempty"`
}

// Aim proves that the element is as the last look showed it and can be reached,
// or returns a Refusal.
func (t *Tab) Aim(ctx context.Context, el *snapshot.Element, gesture Gesture) (*Aim, error) {
	f, w := t.frameOf(el.Ref.Document)
	if w == nil {
		return nil, Gone
	}
	own, cancel := context.WithTimeout(ctx, pageLimit)
	defer cancel()
	at, err := ask[point](own, w, "aim", el.Ref.Node, gesture)
	top := f
	for err == nil && at.Refusal == "" && top.page == nil {
		owner := top.owner
		var around *world
		if top, around = t.frameOf(owner.Document); around == nil {
			return nil, Gone
		}
		at, err = ask[point](own, around, "through", owner.Node, at)
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, ErrLost), errors.As(err, &probeError{}):
		return nil, err
	case err != nil:
		return nil, Gone
	case at.Refusal != "":
		return nil, at.Refusal
	}
	return &Aim{tab: t, frame: f, world: w, input: top.page, node: el.Ref.Node, point: at}, nil
}
