package record

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An entry is a step that a person made, before it is masked and learned.
type entry struct {
	// step has the method, the argument as it was typed, and the pause.
	step script.Step
	// page and el are nil when a URL was opened.
	page *snapshot.Snapshot
	el   *snapshot.Element
	at   time.Time
	// requests counts those from before it.
	requests int
	// unmarked is set on a click on what may be no control, and opened on one that opened a tab.
	unmarked, opened bool
	// identifies marks a fill of the identity, and late an entry that follows a submit.
	identifies, late bool
	// submitted marks an entry that may have been a commit, and secret one that sent a password.
	submitted, secret bool
	// changed is set once the page has shown new text after it, and confirmed if that speaks of the mail.
	changed, confirmed bool
	// refused is set if the site answered it with a complaint. With other values it might have sent the mail.
	refused bool
	// answer has the texts that were new after it, in a task.
	answer []snapshot.Text
}

const (
	// Each entry holds a snapshot, and no reset needs a tenth of this.
	mostEntries = 200
	// The two halves of a double click are closer together than this.
	doubleClick = 500 * time.Millisecond
	// A longer pause was a break, and a paced replay must still end in time.
	longestPause = 10 * time.Second
)

// takeIn turns an action into an entry, joins it to an earlier one, or drops it.
func (r *recording) takeIn(ctx context.Context, action tab.UserAction) {
	pause := min(max(action.At.Sub(r.last), 0), longestPause)
	t := &entry{page: action.Page, at: action.At, requests: action.Requests, unmarked: action.Unmarked}
	t.late = slices.ContainsFunc(r.entries, func(earlier *entry) bool { return earlier.submitted && earlier.sends() })
	t.step = script.Step{ActionType: script.ActElement, DurationMs: float64(pause.Milliseconds())}
	switch {
	case action.Kind == tab.Opened:
		r.latest().opened = true
	case action.Kind == tab.Visited || action.Kind == tab.Returned:
		t.step.ActionType, t.step.Arguments, r.last = script.GoToURL, []string{action.Value}, action.At
		r.visited(t, action.Kind == tab.Returned)
	case action.Page == nil:
		if r.last = action.At; r.typing != nil && r.typing.el.Ref == action.Ref {
			r.typing.step.Arguments = []string{action.Value}
		}
	case action.Page.ByRef(action.Ref) != nil:
		t.el = action.Page.ByRef(action.Ref)
		if t.step.Method, t.step.Arguments = methodOf(action, t.el); t.step.Method != "" {
			r.last = action.At
			r.acted(ctx, t)
		}
	case len(action.Page.Frames) == 0 || action.Page.Frames[0].Document != action.Ref.Document && action.Kind != tab.Edited:
		r.remark("Something that you did in a frame could not be placed, and is missing.")
	}
}

// methodOf returns the step for an action, or no method if a replay can do without it.
func methodOf(action tab.UserAction, el *snapshot.Element) (script.Method, []string) {
	edited := action.Kind == tab.Edited
	switch {
	case el.Disabled || el.Role == "iframe":
	case action.Kind == tab.Entered:
		return script.Press, []string{"Enter"}
	// A click is seen before its effect, and an edit after it.
	case el.IsChoice() && (el.Role == "radio" || el.Checked == edited):
		return script.Check, nil
	case el.IsChoice():
		return script.Uncheck, nil
	case edited && el.Tag == "select":
		return script.Select, []string{action.Value}
	case edited && el.TakesText():
		return script.Fill, []string{action.Value}
	// A click into a field does nothing, unless the field is the face of a menu.
	case !edited && el.Tag != "select" && (el.IsPressable() || el.ReadOnly || el.Role == "combobox"):
		return script.Click, nil
	}
	return "", nil
}

func (r *recording) latest() *entry { return r.entries[len(r.entries)-1] }

func (r *recording) acted(ctx context.Context, t *entry) {
	r.announce()
	r.purpose.answered(t.page, nil)
	r.dropDetour(t)
	defer clear(r.hiddenLinks)
	if r.pausesFor(t) || r.purpose.omits(t) {
		return
	}
	if t.presses() {
		r.purpose.pressed(ctx, t)
	}
	switch {
	case r.endsInCode:
	case r.hovered(t):
		t.step.ActionType, t.step.Method, t.step.Arguments = script.GoToURL, "", []string{t.el.Href}
		t.page, t.el = nil, nil
		r.add(t)
	case t.step.Method == script.Click || t.step.Method == script.Press:
		if last := r.latest(); last.el == nil || last.el.Ref != t.el.Ref || last.step.Method != t.step.Method || t.at.Sub(last.at) > doubleClick {
			r.purpose.pressing(t)
			r.add(t)
		}
	default:
		r.correct(t)
	}
}

func (t *entry) presses() bool { return t.el != nil && t.step.Presses(t.el) }

func (r *recording) add(t *entry) {
	if len(r.entries) >= mostEntries {
		r.remark("Only the first %d steps were kept.", mostEntries)
		return
	}
	r.entries = append(r.entries, t)
	if t.step.Method == script.Fill {
		r.typing = t
	} else if !t.unmarked {
		r.tell(t)
	}
}

// announce tells of a fill once it is complete. Half of an identity would escape the mask.
func (r *recording) announce() {
	t := r.typing
	if r.typing = nil; t == nil {
		return
	}
	if !r.purpose.typed(t) {
		r.entries = slices.DeleteFunc(r.entries, func(other *entry) bool { return other == t })
		return
	}
	r.tell(t)
}

// correct gives a field that was set since the last press its new value, in the step that first set it.
func (r *recording) correct(t *entry) {
	if last := r.latest(); last.step.Method == script.Click && sameControl(last, t) {
		r.entries = r.entries[:len(r.entries)-1]
	}
	for _, earlier := range slices.Backward(r.entries) {
		if earlier.el == nil || earlier.presses() && !earlier.unmarked {
			break
		}
		if sameControl(earlier, t) {
			earlier.step.Method, earlier.step.Arguments = t.step.Method, t.step.Arguments
			if t.step.Method == script.Fill {
				earlier.page.SetRef(earlier.el, t.el.Ref) // the page may have drawn the field anew
				r.typing = earlier
			}
			return
		}
		if t.el.Role == "radio" && earlier.el.Role == "radio" && t.el.NameAttr != "" && earlier.el.NameAttr == t.el.NameAttr {
			earlier.page, earlier.el = t.page, t.el
			return
		}
	}
	r.add(t)
}

// sameControl also knows a control on the page that a server sends back with a complaint.
func sameControl(a, b *entry) bool {
	if a.el == nil || b.el == nil {
		return false
	}
	alike := a.el.CSS == b.el.CSS && a.el.Label() == b.el.Label() && a.el.Heading == b.el.Heading
	return a.el.Ref == b.el.Ref || alike && b.page.ByRef(a.el.Ref) == nil
}
