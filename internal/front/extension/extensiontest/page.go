package extensiontest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A Page is a tab or the popup. It is found anew when it has closed, as the popup does when a run opens its tab.
type Page struct {
	person *Person
	// prefix is what its URL starts with.
	prefix  string
	session string
}

type target struct{ TargetID, Type, URL string }

func (c *chromium) targets() []target {
	var list struct{ TargetInfos []target }
	_ = c.call("", "Target.getTargets", nil, &list) // none are then found
	return list.TargetInfos
}

func (p *Page) call(method string, with params, out any) error {
	c := p.person.chromium
	for _, t := range c.targets() {
		if p.session == "" && strings.HasPrefix(t.URL, p.prefix) {
			var attached struct{ SessionID string }
			_ = c.call("", "Target.attachToTarget", params{"targetId": t.TargetID, "flatten": true}, &attached)
			p.session = attached.SessionID
		}
	}
	if p.session == "" {
		return fmt.Errorf("no page is at %s, among %v", p.prefix, c.targets())
	}
	err := c.call(p.session, method, with, out)
	if err != nil {
		p.session = ""
	}
	return err
}

func (p *Page) eval(expression string, out any) error {
	var reply struct {
		Result struct {
			Value       json.RawMessage
			Description string
		}
		ExceptionDetails *struct{}
	}
	err := p.call("Runtime.evaluate", params{"expression": expression, "awaitPromise": true, "returnByValue": true}, &reply)
	switch {
	case err == nil && reply.ExceptionDetails != nil:
		return errors.New(reply.Result.Description)
	case err != nil || out == nil || reply.Result.Value == nil:
		return err
	}
	return json.Unmarshal(reply.Result.Value, out)
}

// Eval reads the value of an expression into out, unless that is nil.
func (p *Page) Eval(expression string, out any) {
	p.person.T.Helper()
	p.person.must(p.eval(expression, out))
}

// Until waits for an expression to be true.
func (p *Page) Until(expression string) {
	p.person.T.Helper()
	for began := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		var met bool
		err := p.eval("(async () => !!(await ("+expression+")))()", &met)
		if met {
			return
		} else if time.Since(began) > patience {
			var text string
			_ = p.eval("document.body.innerText", &text)
			p.person.T.Fatalf("never true: %s (%v); the page shows:\n%s", expression, err, text)
		}
	}
}

// Shows waits for each of the texts to be on the page.
func (p *Page) Shows(texts ...string) {
	p.person.T.Helper()
	for _, text := range texts {
		p.Until(fmt.Sprintf("document.body.innerText.includes(%q)", text))
	}
}

// Click presses the button with that text, by trusted input.
func (p *Page) Click(text string) {
	p.person.T.Helper()
	button := fmt.Sprintf("[...document.querySelectorAll('button:enabled')].find(b => b.innerText === %q)", text)
	p.Until(button)
	var box struct{ X, Y, Width, Height float64 }
	p.Eval(button+".scrollIntoView({block: 'nearest'}), "+button+".getBoundingClientRect().toJSON()", &box)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		err := p.call("Input.dispatchMouseEvent", params{"type": kind, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1}, nil)
		if !errors.Is(err, errClosed) {
			p.person.must(err)
		}
	}
}

// Type replaces what the field of that name holds, by trusted input.
func (p *Page) Type(name, text string) {
	p.person.T.Helper()
	field := fmt.Sprintf("document.getElementsByName(%q)[0]", name)
	p.Until(field)
	p.Eval(field+".focus(), "+field+".select()", nil)
	p.person.must(p.call("Input.insertText", params{"text": text}, nil))
}

// Picture returns a PNG of the page in the scheme "light" or "dark".
func (p *Page) Picture(scheme string) []byte {
	p.person.T.Helper()
	var shot struct{ Data []byte }
	p.person.must(p.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}}, nil))
	p.Until("document.documentElement.offsetHeight <= innerHeight + 1 || innerHeight >= 590")
	p.person.must(p.call("Page.captureScreenshot", nil, &shot))
	return shot.Data
}
