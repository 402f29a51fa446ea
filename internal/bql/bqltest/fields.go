package bqltest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
)

// fieldArguments are those of all fields together.
type fieldArguments struct {
	URL, Content, Selector, Text, WaitUntil string
	Time, Timeout, IdleTime                 float64
	// Type is a list of resource types, or one word.
	Type          any
	Method, Regex []string
	Headers       []struct{ Name, Value string }
}

func (a *fieldArguments) types() []string {
	return strings.Fields(strings.Trim(fmt.Sprint(a.Type), "[]"))
}

func (p *page) resolve(ctx context.Context, name string, args fieldArguments) (any, error) {
	switch name {
	case "reject":
		return object{"enabled": true}, p.reject(ctx, args)
	case "setExtraHTTPHeaders":
		headers := object{}
		for _, header := range args.Headers {
			headers[header.Name] = header.Value
		}
		return object{}, p.call(ctx, "Network.setExtraHTTPHeaders", object{"headers": headers}, nil)
	case "goto":
		return p.visit(ctx, args)
	case "evaluate":
		value, err := p.evaluate(ctx, args.Content)
		return object{"value": value}, err
	case "if":
		found, err := p.evaluate(ctx, "document.querySelector("+literal(args.Selector)+") !== null")
		return found == "true", err
	case "click":
		return object{}, p.click(ctx, args.Selector)
	case "type":
		return object{}, p.write(ctx, args.Selector, args.Text)
	case "waitForTimeout":
		began := time.Now()
		return object{}, p.until(ctx, func() bool { return time.Since(began) >= millis(args.Time) })
	case "waitForNetworkIdle":
		began, idle := time.Now(), millis(args.IdleTime)
		return object{}, p.until(ctx, func() bool { return len(p.open) == 0 && min(time.Since(began), time.Since(p.changed)) >= idle })
	case "screenshot":
		var shot struct{ Data string }
		err := p.call(ctx, "Page.captureScreenshot", object{"optimizeForSpeed": true}, &shot)
		return object{"base64": shot.Data}, err
	case "text":
		text, err := p.evaluate(ctx, "document.documentElement.innerText")
		return object{"text": text}, err
	case "url":
		url, err := p.evaluate(ctx, "location.href")
		return object{"url": url}, err
	case "request":
		return p.ofType(&p.requests, args.types()), nil
	case "response":
		return p.ofType(&p.responses, args.types()), nil
	}
	return nil, fmt.Errorf("%s is not implemented", name)
}

// reject replaces the rules. A request is rejected if any one of them matches.
func (p *page) reject(ctx context.Context, args fieldArguments) error {
	var patterns []*regexp2.Regexp
	for _, source := range args.Regex {
		pattern, err := regexp2.Compile(source, regexp2.ECMAScript)
		if err != nil {
			return err
		}
		patterns = append(patterns, pattern)
	}
	p.mu.Lock()
	p.rejects = func(kind, method, url string) bool {
		return slices.Contains(args.types(), kind) || slices.Contains(args.Method, method) || slices.ContainsFunc(patterns, func(pattern *regexp2.Regexp) bool {
			matches, _ := pattern.MatchString(url) // it fails only on a timeout, and has none
			return matches
		})
	}
	p.mu.Unlock()
	return p.call(ctx, "Fetch.enable", object{}, nil)
}

func (p *page) visit(ctx context.Context, args fieldArguments) (any, error) {
	event := map[string]string{"load": "Page.loadEventFired", "domContentLoaded": "Page.domContentEventFired"}[args.WaitUntil]
	p.mu.Lock()
	before := p.events[event]
	p.mu.Unlock()
	var began struct{ ErrorText, LoaderID string }
	if err := p.call(ctx, "Page.navigate", object{"url": args.URL}, &began); err != nil {
		return nil, err
	}
	if began.ErrorText != "" {
		return nil, fmt.Errorf("%s at %s", began.ErrorText, args.URL)
	}
	// Without a loader, only the fragment has changed.
	err := p.until(ctx, func() bool { return began.LoaderID == "" || p.events[event] > before })
	result := object{}
	if documents := p.ofType(&p.responses, []string{"document"}); len(documents) > 0 {
		result["status"] = documents[len(documents)-1]["status"]
	}
	return result, err
}

// evaluate runs an expression, or else the body of an async function. A navigation ends it with an error.
func (p *page) evaluate(ctx context.Context, content string) (any, error) {
	params := object{"awaitPromise": true, "returnByValue": true}
	if p.isolated {
		var world struct{ ExecutionContextID int }
		if err := p.call(ctx, "Page.createIsolatedWorld", object{"frameId": p.frame}, &world); err != nil {
			return nil, err
		}
		params["contextId"] = world.ExecutionContextID
	}
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails *struct {
			Exception struct{ ClassName, Description string }
			Text      string
		}
	}
	for _, wrapper := range []string{"(async () => (\n%s\n))()", "(async () => {\n%s\n})()"} {
		params["expression"], reply.ExceptionDetails = fmt.Sprintf(wrapper, content), nil
		if err := p.call(ctx, "Runtime.evaluate", params, &reply); err != nil {
			return nil, err
		}
		if thrown := reply.ExceptionDetails; thrown == nil || thrown.Text != "Uncaught" || thrown.Exception.ClassName != "SyntaxError" {
			break
		}
	}
	if reply.ExceptionDetails != nil {
		return nil, errors.New(reply.ExceptionDetails.Exception.Description)
	}
	switch value := reply.Result.Value.(type) {
	case nil, string:
		return value, nil
	default:
		return literal(value), nil
	}
}

// click presses the mouse at the middle of the element, whatever lies there.
func (p *page) click(ctx context.Context, selector string) error {
	box, err := p.evaluate(ctx, `const el = document.querySelector(`+literal(selector)+`)
		if (!el) throw new Error('no element matches the selector')
		el.scrollIntoViewIfNeeded()
		const { x, y, width, height } = el.getClientRects()[0]
		return { x: x + width / 2, y: y + height / 2 }`)
	var point struct{ X, Y float64 }
	if err == nil {
		err = json.Unmarshal([]byte(fmt.Sprint(box)), &point)
	}
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		if err == nil {
			err = p.call(ctx, "Input.dispatchMouseEvent", object{"type": kind, "x": point.X, "y": point.Y, "button": "left", "clickCount": 1}, nil)
		}
	}
	return err
}

// write clicks the element and sends a key for each character. It clears nothing, and a line break is Enter.
func (p *page) write(ctx context.Context, selector, text string) error {
	err := p.click(ctx, selector)
	for _, r := range text {
		key := object{"type": "keyDown", "key": string(r), "text": string(r)}
		if r == '\n' || r == '\r' {
			key["key"], key["code"], key["text"], key["windowsVirtualKeyCode"] = "Enter", "Enter", "\r", 13
		}
		if err == nil {
			err = p.call(ctx, "Input.dispatchKeyEvent", key, nil)
		}
		if err == nil {
			err = p.call(ctx, "Input.dispatchKeyEvent", object{"type": "keyUp", "key": key["key"]}, nil)
		}
	}
	return err
}

func literal(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
