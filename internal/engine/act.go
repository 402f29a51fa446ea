package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// make takes a step if every guard lets it.
func (r *run) make(ctx context.Context, m *move) error {
	var err error
	if m.el == nil {
		err = r.open(ctx, m)
	} else {
		err = r.act(ctx, m)
	}
	if refusal, ok := errors.AsType[tab.Refusal](err); ok {
		return r.refused(ctx, m, refusal)
	}
	if errors.Is(err, errWait) {
		return r.pause(ctx)
	}
	if !errors.Is(err, errAgain) {
		for _, decision := range m.decisions {
			r.log(decision)
		}
	}
	if err != nil {
		return err
	}
	r.debugger.did(m)
	r.did(describe(&m.step, m.el))
	if m.made != nil {
		m.made()
	}
	return nil
}

// errWait means that the move is right, and the page is not ready for it.
var errWait = errors.New("not yet")

// open goes to a URL.
func (r *run) open(ctx context.Context, m *move) error {
	address := r.mask.ExpandURL(m.step.Argument())
	gives := strings.Contains(m.step.Argument(), script.Identity) && m.lead == 0
	from := ""
	if r.view != nil {
		from = r.view.page.URL()
	}
	r.hosts.follow(from, m.lead.Vouches())
	if !r.hosts.open(address) {
		return foreign(address)
	}
	// Until a script has shown that it only fills in a form, a URL with the identity may send the mail.
	untried := gives && r.job.resets() && r.result.Phase == report.Playbook && !m.step.Commit
	if err := r.pauseBefore(ctx, m, m.step.Commit || untried); err != nil {
		return err
	}
	if (m.step.Commit || untried) && gives && r.hosts.allows(address) {
		r.hosts.given.Store(true)
	}
	var err error
	if m.step.Commit {
		_, err = r.commit(ctx, m)
	} else if untried {
		// All of a form's page would pass for its answer, so none is listened for.
		_, err = r.declare(ctx, m)
		r.answer = nil
	}
	if err != nil {
		return err
	}
	r.pace.restart(len(r.tab.Activity().Requests))
	r.progress.Opened(m.step.Argument(), m.lead)
	r.fills, r.pressed = nil, nil
	r.record(m, nil)

	loading, cancel := context.WithTimeout(ctx, r.limits.Load)
	defer cancel()
	r.pace.stalled = true
	err = r.tab.Go(loading, address)
	_, failed := errors.AsType[tab.LoadError](err)
	switch {
	case failed:
		return nil // the next look finds the failed request
	case err != nil && ctx.Err() == nil && loading.Err() != nil:
		return r.fail(unreachable("no answer in time"))
	}
	return err
}

// act does a step to its element.
func (r *run) act(ctx context.Context, m *move) error {
	v := r.view
	submits := r.submits(m)
	if err := r.guard(ctx, v, m, submits); err != nil {
		return err
	}
	if err := r.pauseBefore(ctx, m, submits); err != nil {
		return err
	}
	if done := m.step.Method == script.Check && m.el.Checked || m.step.Method == script.Uncheck && !m.el.Checked; done {
		r.record(m, v)
		return nil
	}
	aim, err := r.tab.Aim(ctx, m.el, gestureOf(m, submits))
	if spot := m.step.Spot; spot != nil && err == nil {
		err = aim.At(ctx, spot.X, spot.Y)
	}
	if err != nil {
		return err
	}
	intent := m.step.Instruction + " " + m.el.Label() + " " + m.el.Row
	aim.Confirm = func(question string) bool { return classify.Fits(r.mask.Text(question), intent, r.job.resets()) }

	withdraw := func() {}
	if submits {
		if withdraw, err = r.commit(ctx, m); err != nil {
			return err
		}
	}
	requests := len(r.tab.Activity().Requests)
	if m.el.IsPressable() && !m.step.Optional {
		r.hosts.follow(v.page.Frames[m.el.Frame].URL, m.lead.Vouches() || (!r.job.resets() || r.result.Phase != report.Replay) && r.progress.LeadOf(v.page, m.el).Vouches())
	}
	switch err = r.deliver(ctx, aim, m); {
	case errors.Is(err, tab.Vetoed):
		withdraw()
		return err
	// Half a click may have been enough for the page, so a submit counts as made. Typing is checked by its result.
	case err != nil && !errors.Is(err, tab.ErrUnsure):
		return err
	}
	r.pace.restart(requests)
	r.progress.Did(v.page, &m.step, m.el, submits)
	r.record(m, v)
	r.remember(m, v)
	return nil
}

// submits reports whether a move may make the site do something.
func (r *run) submits(m *move) bool {
	if m.step.Commit || m.step.Optional {
		return m.step.Commit
	}
	// A page can have the identity from its URL, without any typing.
	holdsIdentity := func(el *snapshot.Element) bool { return el.Value == script.Identity }
	if m.el.Form != 0 && slices.ContainsFunc(r.view.page.Members(m.el.Form), holdsIdentity) {
		r.hosts.given.Store(true)
	}
	given := r.hosts.given.Load()
	switch m.step.Method {
	case script.Click:
		return given && m.el.IsPressable()
	case script.Press:
		return given && (m.step.Argument() == "Enter" || m.el.IsPressable())
	}
	return false
}

func gestureOf(m *move, submits bool) tab.Gesture {
	switch {
	case isSet(m):
		return tab.Set
	case m.step.Method == script.Fill:
		return tab.Type
	case m.step.Method == script.Press:
		return tab.Key
	case m.step.Method == script.Hover:
		return tab.Hover
	case submits || m.el.Submits:
		return tab.Submit
	}
	return tab.Click
}

// isSet reports whether the element is a native picker, which takes no typing.
func isSet(m *move) bool {
	picker := slices.Contains([]string{"date", "time", "datetime-local", "month", "week"}, m.el.Type)
	return m.step.Method == script.Select || m.step.Method == script.Fill && picker
}

func (r *run) deliver(ctx context.Context, aim *tab.Aim, m *move) error {
	text := r.textOf(&m.step)
	if m.step.Method == script.Fill && strings.Contains(m.step.Argument(), script.Identity) {
		r.hosts.given.Store(true)
	}
	switch {
	case isSet(m):
		took, err := aim.Set(ctx, text)
		if err == nil && !took {
			return stop(report.NeedsInput, report.ValueWanted, "%s does not take the value given; a date is written as 1990-12-31", m.el)
		}
		return err
	case m.step.Method == script.Fill && r.typedBefore(m.el) > 1:
		return aim.Spell(ctx, text)
	case m.step.Method == script.Fill:
		return aim.Insert(ctx, text)
	case m.step.Method == script.Press:
		return aim.Press(ctx, text)
	case m.step.Method == script.Hover:
		return aim.Hover(ctx)
	}
	return aim.Click(ctx)
}

// describe names a step for people.
func describe(step *script.Step, el *snapshot.Element) string {
	switch {
	case el == nil:
		return "open " + site.Blur(step.Argument())
	case step.Spot != nil:
		return step.String()
	case step.Method == script.Fill && step.Argument() == script.Identity:
		return fmt.Sprintf("type the identity into %s", el)
	case step.Method == script.Select:
		return fmt.Sprintf("choose %q in %s", step.Argument(), el)
	case step.Method == script.Press:
		return fmt.Sprintf("press %s in %s", step.Argument(), el)
	}
	return fmt.Sprintf("%s %s", step.Method, el)
}
