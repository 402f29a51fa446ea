// Package teach lets a caller take a flow one step at a time, and saves what was done as a named flow with its script.
//
// It imports the client, the engine and playbookflow, and no front.
package teach

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A Session is one browser context, and the steps that were taken in it. It holds the site's lock only
// while it takes a step. It serves one goroutine at a time.
type Session struct {
	// The run's playbook has the steps so far, and taken has one entry for each.
	run   *engine.Run
	taken []taken
	// byPerson is set if the steps are from a person's recording. The run then has no page.
	byPerson *record.Task
	// mends is the flow whose run stopped on this page, if any.
	mends *playbook.Playbook
	// doubtful is the last step, if it sent something that the site has not plainly answered.
	doubtful string
}

// taken is what a session knows of one step beyond its words.
type taken struct {
	// learned are its steps in a script: any that cleared an overlay, and then its own.
	learned []script.Step
	// page and element are where it went. They are nil for a step that has no element, or that is inherited.
	page    *snapshot.Snapshot
	element *snapshot.Element
	// pointed is set if its words are ours, and dropped if a later step has undone it.
	pointed, wrote, dropped bool
	// inherited is set if the run that stopped took it. It has its placeholders already.
	inherited bool
}

// Hooks are what the caller hears of a step. Either may be nil.
type Hooks struct {
	OnEvent  func(report.Event)
	OnCommit func(ctx context.Context, runID string) error
}

// An Outcome is what has come of a step.
type Outcome struct {
	// Step is as it was taken. Number counts it from 1, and is 0 if it is not recorded.
	Step   playbook.Step
	Number int
	// Stop is nil if all went well.
	Stop *report.Verdict
	// Sent is set if it may have changed something at the site.
	Sent bool
	// Did says what was done, and Output what was read.
	Did    []string
	Output string
	// Notes are for whoever will save the flow.
	Notes []string
}

// Resume takes over the page on which the run of a playbook has stopped, with the steps that it took.
func Resume(r *engine.Run) *Session {
	r.TakePage()
	whole, done := r.Playbook, len(r.Playbook.Steps)
	for _, step := range r.Page.Guide.Remaining() {
		if !step.Optional {
			done = max(0, done-1)
		}
	}
	// A submit whose form is still there was most likely refused, and is left to be taken again.
	entries, doubtful := r.Page.Trail.Entries, ""
	if last := len(entries) - 1; done > 0 && last >= 0 && entries[last].Submitted && entries[last].Element != nil && !ledOn(r.Page.Driver) {
		if done--; r.Log.Result.Outcome == report.Unconfirmed {
			doubtful = whole.Steps[done].String()
		}
	}
	s := &Session{doubtful: doubtful, run: r, mends: whole, taken: slices.Repeat([]taken{{inherited: true}}, done)}
	r.Playbook, r.Job.DryRun, r.Job.OnEnd = new(*whole), false, nil
	r.Playbook.Steps = slices.Clone(whole.Steps[:done])
	var learned []script.Step
	for _, entry := range r.Page.Trail.Entries {
		if learned = append(learned, entry.Step); entry.Step.Source != "" && entry.Step.Index < done {
			s.taken[entry.Step.Index], learned = taken{learned: learned, wrote: entry.Step.Advances, inherited: true}, nil
			r.Playbook.Steps[entry.Step.Index].Commit = entry.Step.Commit
		} else if !entry.Step.Optional {
			learned = nil
		}
	}
	return s
}

// Done counts the steps so far, and returns the positions of those that sent something.
func (s *Session) Done() (count int, sent []int) {
	for i, t := range s.taken {
		if t.wrote || s.run.Playbook.Steps[i].Commit {
			sent = append(sent, i)
		}
	}
	return len(s.taken), sent
}

// Masked returns a step of a playbook without a password that it may hold.
func (s *Session) Masked(said playbook.Step) playbook.Step {
	if said.Action == playbook.Type && !script.Placeholder.MatchString(said.Target) && (said.Instruction == "" || mask.NamesSecret(said.Instruction)) {
		said.Target, said.Instruction = "…", strings.ReplaceAll(said.Instruction, said.Target, "…")
	}
	return said
}

// Lacks returns an error if a step names a value, a secret or a file that the session does not have.
func (s *Session) Lacks(said playbook.Step) error {
	if missing := s.run.Mask.Missing(strings.Join(said.Placeholders(), " ")); missing != "" {
		return fmt.Errorf("%s is not one of the secrets %q; use the text itself, and name it when you save", missing, slices.Sorted(maps.Keys(s.run.Job.Secrets)))
	}
	if said.Action != playbook.Upload {
		return nil
	}
	_, err := s.run.Job.ReadUpload(s.run.Mask.SecretsOnly().Expand(said.Value))
	return err
}

// Close ends the browser context.
func (s *Session) Close() { s.run.LeavePage() }

// Look returns the page as it is now, with only its secrets masked.
func (s *Session) Look(ctx context.Context) (*snapshot.Snapshot, error) {
	if s.run.Page == nil {
		return nil, errors.New("the browser has no page")
	}
	d := s.run.Page.Driver
	d.RestartWait()
	v, err := d.Settle(ctx, snapshot.Selectors{}, func(*driver.View) bool { return true })
	if err == nil && d.OpenShadowRoots(ctx, v) {
		v, err = d.Look(ctx, snapshot.Query{})
	}
	if err != nil {
		return nil, err
	}
	return s.run.Mask.Reveal(v.Raw, v.Page), nil
}

// Take takes a step that has been checked, and records it unless it was not taken or the site refused it.
// Pointed, if set, is its element, as WordsFor has named it. An error means that nothing was done.
func (s *Session) Take(ctx context.Context, said playbook.Step, pointed snapshot.Ref, hooks Hooks) (Outcome, error) {
	r, out := s.run, Outcome{Step: said}
	if err := s.admit(said); err != nil {
		return out, err
	}
	r.Playbook.Steps = append(r.Playbook.Steps, said)
	defer func() { r.Playbook.Steps = r.Playbook.Steps[:len(s.taken)] }()
	if out.Stop = playbookflow.Lacks(r, len(s.taken)); out.Stop != nil {
		return out, nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, r.Job.Limit()+said.Duration(), runner.ErrTimeout)
	defer cancel()
	r.Job.OnCommit, r.Log = hooks.OnCommit, runner.NewLog(r.Job.Site.Key, hooks.OnEvent)
	if err := r.Open(ctx); err != nil {
		return out, err
	}
	defer r.Close(ctx)
	r.Log.Begin(report.Playbook, said.String())
	single, err := playbookflow.TakeLast(ctx, r, pointed)
	if err != nil {
		return out, err
	}
	out.Sent, out.Did, out.Output = r.Ledger.Sent(), r.Log.Phase().Steps, r.Log.Result.Outputs[said.As]
	if s.doubtful = ""; single.Verdict.Stopped() {
		out.Stop = single.Verdict
		if out.Sent && single.Verdict.Outcome == report.Unconfirmed {
			s.doubtful = said.String()
		}
		// A submit that has led to another page was taken, whatever that page says.
		if r.Page == nil || !single.Taken || !ledOn(r.Page.Driver) {
			return out, nil
		}
	}
	out.Notes = s.record(single, pointed != snapshot.Ref{})
	out.Step, out.Number = r.Playbook.Steps[len(s.taken)-1], len(s.taken)
	return out, nil
}

func ledOn(d *driver.Driver) bool {
	answer := d.History().Answer
	return answer != nil && d.View() != nil && answer.LedOn(d.View().Page)
}

func (s *Session) admit(said playbook.Step) error {
	switch {
	case len(s.taken) >= playbook.MaxSteps:
		return fmt.Errorf("the recording has reached the limit of %d steps; save it, or start a new one", playbook.MaxSteps)
	case s.doubtful == said.String():
		s.doubtful = ""
		return errors.New("this step has just sent something, and it is not known whether the site took it; see on the page that it did not before you repeat it")
	}
	return nil
}

// record keeps the step that was just taken.
func (s *Session) record(single playbookflow.Single, pointed bool) (notes []string) {
	steps, last := s.run.Playbook.Steps, len(s.taken)
	t := taken{page: single.Page, element: single.Element, pointed: pointed, wrote: s.run.Ledger.Writes() > 0}
	for _, entry := range s.run.Page.Trail.Entries {
		t.learned = append(t.learned, entry.Step)
	}
	for i := last - 1; i >= 0; i-- {
		earlier, same := &s.taken[i], false
		switch steps[last].Action {
		case playbook.Read:
			same = steps[i].Action == playbook.Read && steps[i].As == steps[last].As
		case playbook.Type:
			between := slices.ContainsFunc(steps[i:last], func(step playbook.Step) bool { return step.Action != playbook.Type && step.Action != playbook.Wait })
			same = steps[i].Action == playbook.Type && !between && earlier.element != nil && earlier.element.Ref == t.element.Ref
		}
		if same && !earlier.dropped {
			earlier.dropped, notes = true, append(notes, fmt.Sprintf("it replaces step %d", i+1))
		}
	}
	if steps[last].Action == playbook.Read && !renameRead(s.words(), last, t) {
		notes = append(notes, "its target is the text itself, so a run finds it only if the text is the same; name its caption, column or heading if it has one")
	}
	if said := steps[last]; said.Action == playbook.Expect && numbered.MatchString(said.Target+" "+said.Value) {
		notes = append(notes, "each run must show this very number; if the site makes it, expect the words without it and drop this step")
	}
	s.taken = append(s.taken, t)
	return notes
}
