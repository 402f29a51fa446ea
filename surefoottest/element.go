package surefoottest

import (
	"errors"
	"fmt"
	"strings"
)

// An Element is one that was located. It is read anew at each call.
type Element struct {
	search *search
}

// Locate returns the element that the intent names, such as "the order total". It fails the test if there is none.
func (p *Page) Locate(intent string) *Element {
	p.t.Helper()
	s, err := p.search(intent, "")
	if err == nil {
		err = s.find()
	}
	p.must(err)
	s.note()
	return &Element{s}
}

type state struct {
	Present bool   `json:"present"`
	Text    string `json:"text"`
	Checked bool   `json:"checked"`
}

const readState = `({present: el?.checkVisibility() ?? false, checked: el?.matches(':checked, [aria-checked=true]') ?? false,
	text: el?.matches('input, textarea, select') ? el.value : el?.innerText ?? el?.textContent ?? ''})`

func (e *Element) read() (now state) {
	e.search.page.t.Helper()
	e.search.page.must(unlessUnready(e.search.with(readState, &now)))
	now.Text = strings.Join(strings.Fields(now.Text), " ")
	return now
}

func (e *Element) present() state {
	e.search.page.t.Helper()
	now := e.read()
	if !now.Present {
		e.search.page.must(errors.New(e.search.step.Intent + " is no longer on the page"))
	}
	return now
}

// Text returns what the element shows, or what a field holds, with single spaces.
func (e *Element) Text() string {
	e.search.page.t.Helper()
	return e.present().Text
}

// Checked reports whether a box is ticked or a radio button picked.
func (e *Element) Checked() bool {
	e.search.page.t.Helper()
	return e.present().Checked
}

// WantText waits until Text is want, and fails the test if it never is.
func (e *Element) WantText(want string) {
	e.search.page.t.Helper()
	if now, met := e.await(func(now state) bool { return now.Present && now.Text == want }); !met && now.Present {
		e.search.page.must(fmt.Errorf("%s reads %q, want %q", e.search.step.Intent, now.Text, want))
	} else if !met {
		e.search.page.must(fmt.Errorf("%s is no longer on the page, want %q", e.search.step.Intent, want))
	}
}

// WantGone waits until the element has left the page or is hidden, and fails the test if it stays.
func (e *Element) WantGone() {
	e.search.page.t.Helper()
	if _, met := e.await(func(now state) bool { return !now.Present }); !met {
		e.search.page.must(errors.New(e.search.step.Intent + " is still on the page"))
	}
}

func (e *Element) await(wanted func(state) bool) (now state, met bool) {
	e.search.page.t.Helper()
	e.search.restart()
	for now = e.read(); !wanted(now); now = e.read() {
		if !e.search.pause() {
			return now, false
		}
	}
	return now, true
}
