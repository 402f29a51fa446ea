// Package child serves the decisions of package suite to surefoot-playwright,
// which starts `surefoot cache serve` and speaks to it in lines of JSON.
// web/playwright/src/child.ts is the other end.
//
// It imports suite and flow/.
package child

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/front/suite"
)

// A page of 20,000 elements comes to a tenth of this.
const longestLine = 128 << 20

type server struct {
	getenv  func(string) string
	folders map[string]*suite.Folder

	// These belong to the test in progress.
	test   *suite.Test
	steps  map[int]*suite.Step
	ctx    context.Context
	cancel context.CancelFunc
	finds  sync.WaitGroup

	mu      sync.Mutex
	out     *json.Encoder
	waiting map[int]chan []suite.FrameView
}

// Serve answers requests until the input ends. A test that is still open then counts as failed.
func Serve(in io.Reader, out io.Writer, version string, getenv func(string) string) error {
	s := &server{getenv: getenv, folders: map[string]*suite.Folder{}, out: json.NewEncoder(out), waiting: map[int]chan []suite.FrameView{}}
	s.send(reply{Result: hello{protocol, version}})
	defer func() { _, _ = s.end(false) }()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		var r request
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			return fmt.Errorf("a request cannot be read: %w; this command is for surefoot-playwright to start", err)
		}
		s.handle(&r)
	}
	return lines.Err()
}

func (s *server) handle(r *request) {
	var result any
	var err error
	switch {
	case r.FrameViews != nil:
		s.mu.Lock()
		defer s.mu.Unlock()
		if waiter := s.waiting[r.ID]; waiter != nil {
			delete(s.waiting, r.ID)
			waiter <- *r.FrameViews
		}
		return
	case r.Begin != nil:
		result, err = s.begin(r.Begin)
	case r.Finish != nil:
		result, err = s.finish(r.Finish)
	case s.test == nil:
		err = errors.New("no test is running")
	case r.Typed != nil:
		s.test.Typed(r.Typed.Value, r.Typed.Where)
		return
	case s.steps[r.Confirm] != nil:
		s.steps[r.Confirm].Confirm()
		return
	case r.Watch != nil:
		s.steps[r.Watch.Step], _ = s.test.Step(r.Watch.ask())
		return
	case r.Observe != nil && s.steps[r.Observe.Step] != nil:
		result = s.steps[r.Observe.Step].Observe(r.Observe.FrameViews, r.Observe.Whole)
	case r.Fixed != nil && s.steps[r.Fixed.Step] != nil:
		s.steps[r.Fixed.Step].Fixed(r.Fixed.Fix)
		return
	case r.Suggest != nil:
		result = s.test.Suggest(r.Suggest.Locator, r.Suggest.Expected, r.Suggest.FrameViews)
	case r.End != nil:
		result, err = s.end(r.End.Passed)
	case r.Find != nil:
		if err = s.find(r.ID, r.Find); err == nil {
			return
		}
	default:
		err = errors.New("the request is not known")
	}
	s.send(answer(r.ID, result, err))
}

func (s *server) send(r reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.out.Encode(r) // a parent that has left closes the input too
}

func (s *server) folder(dir string) (folder *suite.Folder, err error) {
	if s.folders[dir] == nil {
		if folder, err = suite.OpenFolder(dir); err != nil {
			return nil, err
		}
		s.folders[dir] = folder
	}
	return s.folders[dir], nil
}

func (s *server) begin(b *begin) (*begun, error) {
	_, _ = s.end(false)
	settings, err := b.settings(s.getenv)
	if err != nil {
		return nil, err
	}
	folder, err := s.folder(settings.Dir)
	if err != nil {
		return nil, err
	}
	test, err := folder.Begin(b.Project, b.Test, settings, s.getenv)
	if err != nil {
		return nil, err
	}
	for _, typed := range b.Typed {
		test.TypedOutside(typed.Value, typed.Where)
	}
	s.test, s.steps = test, map[int]*suite.Step{}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return &begun{settings.Dir, test.Known()}, nil
}

// find counts the occurrence at once, so that steps begun together keep their order, and searches in the background.
func (s *server) find(id int, f *find) (err error) {
	step := s.steps[f.Step]
	if step == nil {
		if step, err = s.test.Step(f.ask()); err != nil {
			return err
		}
		s.steps[f.Step] = step
		if found := step.Predict(); found != nil {
			s.send(answer(id, foundOf(found), nil))
			return nil
		}
	}
	ctx := s.ctx
	s.finds.Go(func() {
		result, err := step.Find(ctx, reader{s, id})
		sent := foundOf(result)
		sent.Proposals = step.Proposals(result)
		s.send(answer(id, sent, err))
	})
	return nil
}

func (s *server) end(passed bool) (suite.Outcome, error) {
	test := s.test
	if test == nil {
		return suite.Outcome{}, nil
	}
	s.test = nil
	s.cancel()
	s.finds.Wait()
	return test.End(context.Background(), passed)
}

func (s *server) finish(f *finish) (string, error) {
	folder, err := s.folder(f.Dir)
	if err != nil {
		return "", err
	}
	summary, err := folder.Finish(context.Background(), f.Run, s.getenv("GITHUB_STEP_SUMMARY"))
	if err != nil {
		return "", err
	}
	return summary.String(), nil
}

// A reader asks the parent process to look at the page, for one request.
type reader struct {
	*server
	id int
}

func (e reader) Look(ctx context.Context, pause time.Duration, q suite.Query) ([]suite.FrameView, error) {
	frameViews := make(chan []suite.FrameView, 1)
	e.mu.Lock()
	e.waiting[e.id] = frameViews
	e.mu.Unlock()
	e.send(reply{ID: e.id, Look: &q, Pause: pause.Milliseconds()})
	select {
	case seen := <-frameViews:
		return seen, nil
	case <-ctx.Done():
		return nil, errors.New("the test ended while it was waiting for an element")
	}
}
