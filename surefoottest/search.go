package surefoottest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const probe = "globalThis[Symbol.for('surefoot.suite')]"

// A search is one step on a page. It is that step's suite.PageReader.
type search struct {
	page     *Page
	step     *suite.Step
	deadline time.Time
	// frames are those of the last look.
	frames []snapshot.Frame
	found  *suite.Found
}

func (p *Page) search(intent string, method script.Method) (*search, error) {
	step, err := p.test.Step(suite.Ask{Number: p.run.nextStep(), Intent: intent, Within: p.scopeWords(), Method: method, Timeout: p.run.config.Timeout})
	s := &search{page: p, step: step}
	s.restart()
	return s, err
}

func (s *search) restart() {
	s.deadline = time.Now().Add(s.page.run.config.Timeout)
}

func (s *search) find() (err error) {
	s.found, err = s.step.Find(s.page.t.Context(), s)
	return err
}

func (s *search) note() {
	s.page.t.Helper()
	if s.found.Note != "" {
		s.page.t.Logf("surefoot %s: %s", s.found.Kind, s.found.Note)
	}
}

// pause waits a moment, and reports whether there is time left.
func (s *search) pause() bool {
	time.Sleep(20 * time.Millisecond)
	return time.Now().Before(s.deadline)
}

func (s *search) document() int {
	return s.frames[s.found.Element.Frame].Document
}

// element is an expression for the element that was found, which is undefined if that has changed.
func (s *search) element() string {
	return fmt.Sprintf("%s?.pinned({step: %d, node: %d})", probe, s.step.Number, s.found.Element.Ref.Node)
}

// with evaluates an expression in which el is the element that was found.
func (s *search) with(expression string, result any) error {
	return s.page.tab.Evaluate(s.page.t.Context(), s.document(), fmt.Sprintf("(el => %s)(%s)", expression, s.element()), result)
}

func (s *search) Look(ctx context.Context, pause time.Duration, q suite.Query) (frameViews []suite.FrameView, err error) {
	time.Sleep(pause)
	frames, given := []snapshot.Frame{{}}, ""
	if scope := s.page.scope; scope != nil {
		frames, given, q.Within = []snapshot.Frame{{Document: scope.document()}}, scope.element(), true
	} else if !q.Top {
		page, err := s.page.tab.Look(ctx, snapshot.Selectors{})
		if err != nil {
			return nil, unlessUnready(err)
		}
		frames = page.Frames
	}
	query, _ := json.Marshal(q)
	call := fmt.Sprintf("%s?.look(%s, [%s].filter(Boolean)) ?? ''", probe, query, given)
	for _, frame := range frames {
		var text string
		err := s.page.tab.Evaluate(ctx, frame.Document, call, &text)
		if err == nil && text == "" {
			err = s.page.tab.Evaluate(ctx, frame.Document, suite.Probe+";"+call, &text)
		}
		if err != nil {
			return nil, unlessUnready(err)
		}
		frameView := suite.FrameView{Path: frame.Path}
		if err := json.Unmarshal([]byte(text), &frameView); err != nil {
			return nil, err
		}
		frameViews = append(frameViews, frameView)
	}
	s.frames = frames
	return frameViews, nil
}

func unlessUnready(err error) error {
	if errors.Is(err, tab.ErrUnready) {
		return nil
	}
	return err
}
