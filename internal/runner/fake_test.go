package runner_test

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

const (
	origin   = "https://alder.test"
	identity = "ann@alder.test"
	form     = "Ask for it"
	saved    = "Request saved"
)

// A world is a page, its site and the clock. Time passes only when the driver waits.
type world struct {
	driver.Page
	driver.Input
	now    time.Time
	timers []timer
	// expire ends the run's time.
	expire func()

	texts    []string
	loading  bool
	widget   bool
	value    string
	requests []tab.Request
	sockets  []tab.Socket
	workers  int
	hidden   []snapshot.HiddenField
	// first makes the press one of a first contact, and waitsFor is what its step has stored.
	first    bool
	waitsFor script.Awaited
	// onLook, onAim, onPress and onNext, if set, run before that call, and their error is its own.
	onLook, onAim, onPress, onNext func() error
	presses                        int
	released                       bool
}

type timer struct {
	at time.Time
	do func()
}

func (w *world) in(d time.Duration, do func()) { w.timers = append(w.timers, timer{w.now.Add(d), do}) }

func (w *world) Now() time.Time { return w.now }

func (w *world) After(d time.Duration) <-chan time.Time {
	w.now = w.now.Add(d)
	for i := 0; i < len(w.timers); i++ {
		if due := w.timers[i]; !due.at.After(w.now) {
			w.timers = slices.Delete(w.timers, i, i+1)
			i--
			due.do()
		}
	}
	fired := make(chan time.Time, 1)
	fired <- w.now
	return fired
}

// post sends the form, and has the server answer after the delay.
func (w *world) post(delay time.Duration, then func()) {
	i := len(w.requests)
	w.requests = append(w.requests, tab.Request{Kind: tab.Data, Method: "POST", URL: origin + "/ask", Body: "who=" + identity, Started: w.now})
	w.in(delay, func() {
		w.requests[i].Status, w.requests[i].Done, w.requests[i].Answered = 200, true, w.now
		then()
	})
}

func (w *world) say(text string) func() { return func() { w.texts = []string{form, text} } }

func (w *world) timeUp() error {
	w.expire()
	return runner.ErrTimeout
}

func call(hook func() error) error {
	if hook == nil {
		return nil
	}
	return hook()
}

func (w *world) LookFor(context.Context, snapshot.Query) (*snapshot.Snapshot, error) {
	live := func(node int) snapshot.Live {
		return snapshot.Live{Ref: snapshot.Ref{Document: 1, Node: node}, Form: 1}
	}
	page := &snapshot.Snapshot{
		Frames: []snapshot.Frame{{Document: 1, URL: origin + "/", Loading: w.loading, Hidden: slices.Clone(w.hidden)}}, Forms: make([]snapshot.Form, 1),
		Elements: []snapshot.Element{{Live: live(1), Tag: "input", Role: "textbox", Name: "Who"}, {Live: live(2), Role: "button", Name: "Go", Submits: true}},
	}
	if page.Elements[0].Value = w.value; w.widget {
		page.Elements = append(page.Elements, snapshot.Element{Live: live(3), Role: "iframe", Href: "https://w.test/captcha"})
	}
	for _, text := range w.texts {
		page.Texts = append(page.Texts, snapshot.Text{Text: text})
	}
	return page, call(w.onLook)
}

func (w *world) Activity() tab.Activity {
	return tab.Activity{Requests: slices.Clone(w.requests), Sockets: slices.Clone(w.sockets), Workers: w.workers}
}
func (w *world) Release(toPerson bool)                                  { w.released = toPerson }
func (*world) Listen() tab.Heard                                        { return tab.Heard{} }
func (*world) Changed() <-chan struct{}                                 { return nil }
func (*world) OpenShadowRoots(context.Context, *snapshot.Snapshot) bool { return false }
func (*world) Go(context.Context, string) error                         { return nil }

func (w *world) Aim(context.Context, *snapshot.Element, tab.Gesture, func(string) bool) (driver.Input, error) {
	return w, call(w.onAim)
}

func (w *world) ListensForKeys(context.Context, *snapshot.Element) bool { return false }

func (w *world) Holds(_ context.Context, _ *snapshot.Element, text string) bool {
	return w.value == text
}

func (w *world) LeaveField(context.Context, *snapshot.Element) {}

func (w *world) Insert(_ context.Context, text string) error {
	w.value = text
	return nil
}

func (w *world) Click(context.Context) error {
	err := w.onPress()
	if !errors.Is(err, tab.Vetoed) {
		w.presses++
	}
	return err
}

// A guide opens the page, types the identity, and presses the button as often as it is told to.
type guide struct {
	runner.Idle
	world   *world
	done    int
	presses int
}

func (g *guide) move(step script.Step, el *snapshot.Element) *runner.Move {
	return &runner.Move{Action: driver.Action{Step: step, Element: el}, OnDone: func() { g.done++ }}
}

func (g *guide) Ahead(runner.Situation) (*runner.Move, runner.Look) {
	if g.done == 0 {
		return g.move(script.Visit(origin), nil), runner.Look{}
	}
	return nil, runner.Look{}
}

func (g *guide) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	switch err := call(g.world.onNext); {
	case err != nil || g.done > 1+g.presses:
		return runner.Proposal{}, err
	case g.done == 1:
		return runner.Take(g.move(script.Step{Method: script.Fill, Arguments: []string{script.Identity}}, &s.Page.Elements[0])), nil
	}
	m := g.move(script.Step{Method: script.Click, WaitsFor: g.world.waitsFor}, &s.Page.Elements[1])
	m.Unlearned = g.world.first
	return runner.Take(m), nil
}

type judge struct{}

func (judge) Judge(s runner.Situation) runner.Judgement {
	return runner.Read(s.Answer.Facts(s.View, []string{saved}), s.Answer.BeforeReply, classify.Confirmation)
}
