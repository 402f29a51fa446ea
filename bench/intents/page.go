package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

//go:embed select.js
var selectCode string

const probe = "globalThis[Symbol.for('surefoot.suite')]"

// A page looks and resolves as a suite's step does when nothing is in the cache.
type page struct {
	tab         *tab.Tab
	origin, now string
	step        int
}

func openPage(ctx context.Context, started *browser.Browser, origin string) (*page, error) {
	conn, err := started.NewContext(ctx)
	if err != nil {
		return nil, err
	}
	opened, err := tab.Open(ctx, conn, tab.Options{})
	return &page{tab: opened, origin: origin}, err
}

// call evaluates an expression in which each $ stands for the next argument.
func (p *page) call(ctx context.Context, result any, expression string, args ...any) error {
	parts := strings.Split(expression, "$")
	for i, arg := range args {
		text, _ := json.Marshal(arg)
		parts[i] += string(text)
	}
	return p.tab.Evaluate(ctx, 0, selectCode+";"+strings.Join(parts, ""), result)
}

// open shows the case's page, and waits until the wanted element is there and the page has stopped changing.
func (p *page) open(ctx context.Context, c testCase) error {
	const pause, tries = 200 * time.Millisecond, 50
	fresh := p.now != c.page
	if p.now = c.page; fresh {
		if err := p.tab.Go(ctx, p.origin+"/"+c.page); err != nil {
			return err
		}
	}
	var was, is struct{ Found, Size, Moving int }
	for range tries {
		const state = "({Found: bench.find($).length, Size: document.body.innerHTML.length, Moving: document.getAnimations().filter(a => a.playState === 'running').length})"
		if err := p.call(ctx, &is, state, c.wanted); err == nil && is.Found == 1 && (!fresh || is == was && is.Moving == 0) {
			return nil
		} else if err == nil && !fresh {
			break
		}
		was = is
		time.Sleep(pause)
	}
	return fmt.Errorf("%s: %s finds %d elements, and must find one", c.page, c.wanted, is.Found)
}

type answer struct {
	picked, right bool
	text          string
}

func (p *page) resolve(ctx context.Context, c testCase) (a answer, _ error) {
	p.step++
	var text string
	query := suite.Query{Step: p.step, Whole: true, Layout: true, Reading: c.method == ""}
	if err := p.tab.Evaluate(ctx, 0, suite.Probe+";0", new(int)); err != nil {
		return a, err
	}
	if err := p.call(ctx, &text, probe+".look($)", query); err != nil {
		return a, err
	}
	var view suite.FrameView
	if err := json.Unmarshal([]byte(text), &view); err != nil {
		return a, err
	}
	view.Layout.Attach(view.Elements)
	var candidates []*snapshot.Element
	for i := range view.Elements {
		if gate.Suits(&script.Step{Method: c.method}, &view.Elements[i]) {
			candidates = append(candidates, &view.Elements[i])
		}
	}
	pick := intent.Resolve(c.intent, candidates, view.Modal)
	if pick.Element == nil {
		return answer{text: strings.ReplaceAll(pick.Why, "\n", " ")}, nil
	}
	a = answer{picked: true, text: intent.Describe(pick.Element)}
	if *verbose {
		words, _ := intent.Words(&snapshot.Snapshot{Elements: view.Elements}, pick.Element)
		a.text += " → " + words
	}
	err := p.call(ctx, &a.right, "bench.holds($, "+probe+".pinned({step: $, node: $}), $)", c.wanted, p.step, pick.Element.Ref.Node, query.Reading)
	return a, err
}

func (p *page) resolveWithout(ctx context.Context, c testCase) (answer, error) {
	if err := p.call(ctx, new(bool), "bench.remove($)", c.removed); err != nil {
		return answer{}, err
	}
	a, err := p.resolve(ctx, c)
	if err == nil {
		err = p.call(ctx, new(bool), "bench.restore()")
	}
	return a, err
}
