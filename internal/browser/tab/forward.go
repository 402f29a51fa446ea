package tab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"github.com/surefoot/surefoot/internal/page/keys"
)

// An Input is one thing that a person does to a screencast.
type Input struct {
	// Kind is move, down, up, click (down and up), wheel, key (down and up), text (as pasted) or back.
	Kind string `json:"kind"`
	// X and Y place the pointer, in the units of a Picture's Width and Height.
	X float64 `json:"x,omitempty"`
	Y float64 `json:"y,omitempty"`
	// Button is left, middle or right. It is left by default, and in a move the one that is held, if any.
	Button string `json:"button,omitempty"`
	// Clicks is 2 in a double click.
	Clicks int     `json:"clicks,omitempty"`
	DeltaX float64 `json:"deltaX,omitempty"`
	DeltaY float64 `json:"deltaY,omitempty"`
	// Key is one character or a name such as Enter, as in KeyboardEvent.key.
	Key  string `json:"key,omitempty"`
	Text string `json:"text,omitempty"`
	// Modifiers sums Alt 1, Control 2, Meta 4 and Shift 8.
	Modifiers int `json:"modifiers,omitempty"`
}

// ErrNotReleased means that input was not forwarded, because the tab is not released to a person.
var ErrNotReleased = errors.New("the run is using the page; it takes input only while recording or at a challenge")

const (
	// No screen is larger, and no turn of a wheel goes further.
	maxCoordinate = 100_000
	longestText   = 4096
	// With Control or Meta a key is a command, and types nothing.
	commandModifiers = 2 | 4
	allModifiers     = 15
)

var (
	heldButtons = map[string]int64{"": 0, "left": 1, "right": 2, "middle": 4}
	// The clipboard is that of the browser's machine, so no command reads or fills it.
	commands = map[string]string{"a": "selectAll", "z": "undo", "y": "redo", "Backspace": "deleteWordBackward"}
)

// Check returns what is wrong with the input, beginning with the name of the field.
func (in Input) Check() error {
	within := func(numbers ...float64) bool {
		return math.Abs(numbers[0]) <= maxCoordinate && math.Abs(numbers[1]) <= maxCoordinate
	}
	_, isButton := heldButtons[in.Button]
	switch {
	case !within(in.X, in.Y):
		return fmt.Errorf("x and y must be within %d of 0", maxCoordinate)
	case !within(in.DeltaX, in.DeltaY):
		return fmt.Errorf("deltaX and deltaY must be within %d of 0", maxCoordinate)
	case !isButton:
		return errors.New("button must be left, middle or right")
	case in.Clicks < 0:
		return errors.New("clicks must not be negative")
	case in.Modifiers < 0 || in.Modifiers > allModifiers:
		return errors.New("modifiers must be a sum of Alt 1, Control 2, Meta 4 and Shift 8")
	case in.Kind == "key" && !keys.Knows(in.Key):
		return errors.New("key must be one character, or a name such as Enter, Tab, Backspace or ArrowLeft")
	case in.Kind == "text" && (in.Text == "" || len(in.Text) > longestText || !utf8.ValidString(in.Text)):
		return fmt.Errorf("text must be 1 to %d bytes of UTF-8", longestText)
	}
	switch in.Kind {
	case "move", "down", "up", "click", "wheel", "key", "text", "back":
		return nil
	}
	return errors.New("kind must be move, down, up, click, wheel, key, text or back")
}

// Forward hands a person's input to the page in use, and returns when the page has had it.
func (t *Tab) Forward(ctx context.Context, in Input) error {
	if err := in.Check(); err != nil {
		return err
	}
	top, err := t.top()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, pageLimit)
	defer cancel()
	var history page.GetNavigationHistoryResult
	if in.Kind == "back" {
		if history, err = send(top.page, page.GetNavigationHistory, cdp.Empty{})(ctx); err != nil {
			return err
		}
	}
	t.mu.Lock()
	w, first := top.world, !t.forwarded
	t.mu.Unlock()
	if first && w != nil {
		// Input can arrive before an earlier call to the probe, and the guard would then veto it.
		// An answer to this call shows that the release has arrived.
		brief, cancel := context.WithTimeout(ctx, frameLimit)
		_, _ = w.call("viewport")(brief)
		cancel()
	}
	// Under the lock, no input can follow the moment at which the run takes the tab back.
	t.mu.Lock()
	if !t.released {
		t.mu.Unlock()
		return ErrNotReleased
	}
	if t.forwarded = true; t.options.Confirm != nil {
		t.confirm = t.options.Confirm
	}
	acks := in.send(top.page, history)
	t.mu.Unlock()
	for _, ack := range acks {
		// A page that navigates or closes on the input does not acknowledge it.
		if _, err := ack(ctx); errors.Is(err, ErrLost) || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

func (in Input) send(s *session, history page.GetNavigationHistoryResult) (acks []answer[cdp.Empty]) {
	mouse := func(kind input.DispatchMouseEventType, button, held string, clicks int) {
		acks = append(acks, send(s, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: in.X, Y: in.Y, Modifiers: int64(in.Modifiers),
			Button: input.MouseButton(button), Buttons: heldButtons[held], ClickCount: int64(min(clicks, 3)),
		}))
	}
	button, clicks := cmp.Or(in.Button, "left"), max(in.Clicks, 1)
	switch in.Kind {
	case "move":
		mouse(input.DispatchMouseEventTypeMouseMoved, in.Button, in.Button, 0)
	case "wheel":
		// The browser wants both deltas, and the library's type leaves out one that is 0.
		acks = append(acks, send(s, cdp.Command[map[string]any, cdp.Empty]{Method: input.DispatchMouseEvent.Method}, map[string]any{
			"type": input.DispatchMouseEventTypeMouseWheel, "x": in.X, "y": in.Y, "deltaX": in.DeltaX, "deltaY": in.DeltaY, "modifiers": in.Modifiers,
		}))
	case "down", "up", "click":
		if in.Kind != "up" {
			mouse(input.DispatchMouseEventTypeMousePressed, button, button, clicks)
		}
		if in.Kind != "down" {
			mouse(input.DispatchMouseEventTypeMouseReleased, button, "", clicks)
		}
	case "text":
		acks = append(acks, send(s, input.InsertText, input.InsertTextParams{Text: in.Text}))
	case "key":
		acks = in.sendKey(s)
	case "back":
		// The first entry is the blank page that the tab began with.
		if i := history.CurrentIndex - 1; i >= 0 && strings.HasPrefix(history.Entries[i].URL, "http") {
			acks = append(acks, send(s, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[i].ID}))
		}
	}
	return acks
}

func (in Input) sendKey(s *session) []answer[cdp.Empty] {
	key, _ := keys.Parse(in.Key)
	if in.Key == " " {
		key, _ = keys.Parse("Space")
	}
	key.Modifiers = int64(in.Modifiers)
	// Control with Alt is how some keyboards type an @.
	if altGraph := 1 | 2; in.Modifiers&altGraph == altGraph {
		key.Modifiers &^= int64(altGraph)
	} else if in.Modifiers&commandModifiers != 0 {
		command := commands[in.Key]
		if command == "" && key.Text != "" {
			return nil
		}
		if key.Text = ""; command != "" {
			return keyPress(s, key, command)
		}
	}
	return keyPress(s, key)
}
