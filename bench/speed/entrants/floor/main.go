// Floor does the flow with trusted input and no checks, in the fewest protocol messages: one to
// navigate, one to find the form, three of input that do not wait for each other, and one to
// read the answer. It has surefoot's pipe and browser flags, and enables no domain.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/surefoot/surefoot/bench/speed/lane"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

type entrant struct{ browser *browser.Browser }

func main() {
	lane.Run(func(path string) (lane.Entrant, error) {
		b, err := browser.Open(context.Background(), browser.Options{Location: path})
		return entrant{b}, err
	})
}

func (e entrant) Quit() { e.browser.Close() }

type page struct {
	*browser.Context
	session, url string
}

type object = map[string]any

func (e entrant) Open(url string, _ bool) (lane.Page, error) {
	c, err := e.browser.NewContext(context.Background())
	if err != nil {
		return nil, err
	}
	sessions := make(chan string, 1)
	err = c.Attach(context.Background(), func(event tab.Event) {
		var attached struct{ SessionID string }
		if event.Method == "Target.attachedToTarget" && json.Unmarshal(event.Params, &attached) == nil {
			sessions <- attached.SessionID
		}
	})
	if err != nil {
		return nil, err
	}
	p := &page{c, <-sessions, url}
	return p, (<-p.send("Runtime.runIfWaitingForDebugger", object{})).Err
}

func (p *page) send(method string, params object) <-chan tab.Reply {
	data, _ := json.Marshal(params)
	return p.Send(p.session, method, data)
}

func (p *page) Reset() error {
	if reply := <-p.send("Page.navigate", object{"url": p.url}); reply.Err != nil {
		return reply.Err
	}
	var at struct{ X, Y float64 }
	aim := fmt.Sprintf(`(document.querySelector(%q).focus(), el.getBoundingClientRect().toJSON())`, lane.Field)
	if err := p.await(lane.Button, aim, &at); err != nil {
		return err
	}
	p.send("Input.insertText", object{"text": lane.Identity})
	click := object{"type": "mousePressed", "x": at.X + 5, "y": at.Y + 5, "button": "left", "clickCount": 1}
	p.send("Input.dispatchMouseEvent", click)
	click["type"] = "mouseReleased"
	<-p.send("Input.dispatchMouseEvent", click)
	return p.await(lane.Confirmation, "el.textContent", new(string))
}

// await evaluates an expression as soon as the element is there. It asks again if the document is replaced meanwhile.
func (p *page) await(selector, expression string, value any) (err error) {
	script := fmt.Sprintf(`new Promise(done => {
		const look = () => { const el = document.querySelector(%q); if (el) { watcher.disconnect(); done(%s) } }
		const watcher = new MutationObserver(look)
		watcher.observe(document, {childList: true, subtree: true})
		look()
	})`, selector, expression)
	for range 2 {
		reply := <-p.send("Runtime.evaluate", object{"expression": script, "awaitPromise": true, "returnByValue": true})
		if err = errors.Join(err, reply.Err); reply.Err == nil {
			answer := struct{ Result struct{ Value any } }{}
			answer.Result.Value = value
			return json.Unmarshal(reply.Result, &answer)
		}
	}
	return err
}
