package tab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/surefoot/surefoot/internal/page/keys"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ErrUnsure means that some of the input may have reached the element, and the rest did not.
var ErrUnsure = errors.New("the input may not have arrived whole")

// The guard's verdict arrives separately from the browser's acknowledgement, and can come a little later.
const verdictLimit = time.Second

// Click presses and releases the left button.
func (a *Aim) Click(ctx context.Context) error {
	return a.deliver(ctx, func() []answer[cdp.Empty] {
		down := input.DispatchMouseEventParams{
			Type: input.DispatchMouseEventTypeMousePressed, X: a.point.X, Y: a.point.Y,
			Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1,
		}
		up := down
		up.Type, up.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
		return []answer[cdp.Empty]{send(a.input, input.DispatchMouseEvent, down), send(a.input, input.DispatchMouseEvent, up)}
	})
}

// Hover moves the pointer onto the element.
func (a *Aim) Hover(ctx context.Context) error {
	_, err := send(a.input, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseMoved, X: a.point.X, Y: a.point.Y,
	})(ctx)
	return err
}

// Insert replaces what the field holds all at once, as pasting does.
func (a *Aim) Insert(ctx context.Context, text string) error {
	return a.deliver(ctx, func() []answer[cdp.Empty] {
		if text == "" {
			return keyPress(a.input, deleteKey)
		}
		// Many pages look at a field only when a key comes up.
		return []answer[cdp.Empty]{send(a.input, input.InsertText, input.InsertTextParams{Text: text}), keyUp(a.input, endKey)}
	})
}

// TypeKeys replaces what the field holds key by key, for pages that count on each key.
func (a *Aim) TypeKeys(ctx context.Context, text string) error {
	return a.deliver(ctx, func() []answer[cdp.Empty] {
		for _, r := range text {
			// A mask may move the caret after a key, so the next waits until the page has taken this one.
			if err := awaitAll(ctx, keyPress(a.input, keys.Character(r))); err != nil {
				return []answer[cdp.Empty]{func(context.Context) (cdp.Empty, error) { return cdp.Empty{}, err }}
			}
		}
		return nil
	})
}

// Press presses a key, such as "Enter" or "a".
func (a *Aim) Press(ctx context.Context, name string) error {
	key, known := keys.Parse(name)
	if !known {
		return fmt.Errorf("%q is not a key", name)
	}
	return a.deliver(ctx, func() []answer[cdp.Empty] { return keyPress(a.input, key) })
}

// Set gives a native menu or date picker its value, and reports whether it took it.
func (a *Aim) Set(ctx context.Context, value string) (bool, error) {
	a.begin()
	return ask[bool](ctx, a.world, "set", a.node, value)
}

func awaitAll(ctx context.Context, acks []answer[cdp.Empty]) error {
	ctx, cancel := context.WithTimeout(ctx, pageLimit)
	defer cancel()
	for _, ack := range acks {
		if _, err := ack(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (a *Aim) begin() {
	t := a.tab
	t.mu.Lock()
	defer t.mu.Unlock()
	t.acted, t.confirm = a.frame, a.Confirm
	for len(t.verdicts) > 0 {
		<-t.verdicts
	}
}

// deliver sends the input and returns what the guard did with it: nil, Vetoed or ErrUnsure.
func (a *Aim) deliver(ctx context.Context, dispatch func() []answer[cdp.Empty]) error {
	a.begin()
	own, cancel := context.WithTimeout(ctx, pageLimit)
	defer cancel()
	for _, ack := range dispatch() {
		// A page that navigates or closes on the input does not acknowledge it.
		if _, err := ack(own); errors.Is(err, ErrLost) {
			return err
		}
	}
	select {
	case verdict := <-a.tab.verdicts:
		switch {
		case verdict.Kind == "delivered":
			return nil
		case !verdict.Touched:
			return Vetoed
		}
	case <-time.After(verdictLimit):
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return ErrUnsure
}

// LeaveField takes the focus from the text field that has it in an element's document, as a click on that element would.
func (t *Tab) LeaveField(ctx context.Context, el *snapshot.Element) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	if _, w := t.frameOf(el.Ref.Document); w != nil {
		_, _ = ask[any](ctx, w, "leaveField") // the click does the same if this has failed
	}
}
