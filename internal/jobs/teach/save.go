package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Request says how a recording is to be saved.
type Request struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Values map a name to the text that the steps used for it.
	Values          map[string]string `json:"values"`
	SuccessPatterns []string          `json:"successPatterns"`
	// Drop has the numbers of steps to leave out.
	Drop []int `json:"drop"`
}

// Saved is a flow as it was stored.
type Saved struct {
	*playbook.Playbook
	Replaced bool
	Notes    []string
}

// Save stores the steps so far as a named flow, with a script. It sends nothing, and the session goes on.
func (s *Session) Save(ctx context.Context, store storetype.Store, request Request) (Saved, error) {
	d, err := s.draft(request)
	if err != nil {
		return Saved{}, err
	}
	r, err := s.generalize(d, request)
	if err != nil {
		return Saved{}, err
	}
	if err := cmp.Or(s.checkMended(d.book), checkReplaced(ctx, store, d.book)); err != nil {
		return Saved{}, err
	}
	if !d.book.EndsInCheck() && len(d.book.SuccessPatterns) == 0 {
		d.notes = append(d.notes, playbook.NoConfirmation+"; take an expect or a read step and save again, or give successPatterns")
	}
	if err := r.Open(ctx); err != nil {
		return Saved{}, err
	}
	defer r.Close(ctx)
	saved := Saved{Playbook: d.book, Notes: d.notes}
	if saved.Replaced, err = flows.Put(ctx, store, d.book); err == nil {
		err = playbookflow.Save(ctx, r, d.script(r), s.learnedHosts())
	}
	return saved, err
}

func (s *Session) learnedHosts() []string {
	if s.byPerson != nil {
		return s.byPerson.Hosts
	}
	_, hosts := s.run.Page.Hosts.Known()
	return hosts
}

// draft copies the steps that are to be saved.
func (s *Session) draft(request Request) (*draft, error) {
	book := *s.run.Playbook
	book.Name, book.Description, book.Steps = request.Name, cmp.Or(request.Description, book.Description), nil
	if book.LearnedFromAI = s.byPerson == nil; request.SuccessPatterns != nil {
		book.SuccessPatterns = request.SuccessPatterns
	}
	book.SuccessPatterns = slices.Clone(book.SuccessPatterns)
	for _, number := range request.Drop {
		if number < 1 || number > len(s.taken) {
			return nil, fmt.Errorf("there is no step %d to drop; the steps are 1 to %d", number, len(s.taken))
		}
	}
	d := &draft{book: &book, values: map[string]string{}}
	for i, t := range s.taken {
		if !t.dropped && !slices.Contains(request.Drop, i+1) {
			book.Steps, d.taken = append(book.Steps, s.run.Playbook.Steps[i]), append(d.taken, t)
		}
	}
	if !slices.ContainsFunc(book.Steps, func(step playbook.Step) bool { return step.Action != playbook.Goto && step.Action != playbook.Wait }) {
		return nil, errors.New("no step has been taken that acts or reads; do the task first")
	}
	// The values of a run that is being mended stand for their texts again.
	maps.Copy(d.values, s.run.Job.Values)
	maps.DeleteFunc(d.values, func(name, text string) bool { return s.run.Job.Secrets[name].Text != "" || text == "" })
	for name := range d.values {
		d.inherited = append(d.inherited, mask.Placeholder(name))
	}
	for name, text := range request.Values {
		if name = strings.ToUpper(strings.Trim(name, "_")); s.run.Job.Secrets[name].Text == "" {
			d.values[name] = text
		}
	}
	d.namePasswords()
	d.markCommit()
	return d, flows.Check(&book)
}

// markCommit marks the last step that sent something, unless one is marked already. A link's page may only have reported the visit.
func (d *draft) markCommit() {
	steps := d.book.Steps
	for _, links := range []bool{false, true} {
		for i := len(steps) - 1; i >= 0 && !slices.ContainsFunc(steps, func(step playbook.Step) bool { return step.Commit }); i-- {
			el := d.taken[i].element
			steps[i].Commit = d.taken[i].wrote && !steps[i].Action.OnlyLooks() && el != nil && (links || !gate.LeadsSomewhere(el) && steps[i].Action != playbook.Type)
		}
	}
}

// generalize puts the placeholders into the draft. It returns a run of the result, with the values as they were used.
func (s *Session) generalize(d *draft, request Request) (*engine.Run, error) {
	values, err := d.list()
	if err == nil {
		err = d.putPlaceholders(values)
	}
	if err != nil {
		return nil, err
	}
	job := s.run.Job
	job.Flow, job.Playbook, job.Values, job.OnEvent, job.OnCommit = nil, d.book, d.values, nil, nil
	r, err := s.run.Engine.NewRun(job)
	if err == nil {
		err = d.bindRows(guide.Words{Book: d.book, Mask: r.Mask, Forms: forms.Reader{}}, values)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(request.Values)) {
		if name = strings.ToUpper(strings.Trim(name, "_")); !slices.Contains(d.book.Values(), name) {
			return nil, fmt.Errorf("no step has the text of the value %s, as whole words and in that case; give the text as it was typed, chosen or shown in the row", name)
		}
	}
	if d.book.Steps[0].Action == playbook.Goto {
		d.book.EntryURL = d.book.Steps[0].Target
	}
	// What is stored must read again.
	data, err := d.book.Marshal()
	if err == nil {
		_, err = playbook.Parse(data)
	}
	return r, err
}

// checkMended refuses to replace a flow by one that was not taken to its end.
func (s *Session) checkMended(book *playbook.Playbook) error {
	if s.mends == nil || s.mends.Name != book.Name {
		return nil
	}
	marked := func(step playbook.Step) bool { return step.Commit }
	lost := slices.DeleteFunc(s.mends.Outputs(), func(name string) bool { return slices.Contains(book.Outputs(), name) })
	switch {
	case slices.ContainsFunc(s.mends.Steps, marked) && !slices.ContainsFunc(book.Steps, marked):
		return errors.New("the flow had a commit, and these steps have none; take the steps that are left before you save, or save under another name")
	case len(lost) > 0:
		return fmt.Errorf("the flow returned %s, which these steps do not read; take the steps that are left before you save, or save under another name", strings.Join(lost, " and "))
	case s.mends.EndsInCheck() && !book.EndsInCheck() && len(book.SuccessPatterns) == 0:
		return errors.New("the flow ended in a check, and these steps do not; take the steps that are left before you save, or save under another name")
	}
	return nil
}

// checkReplaced refuses a name that a flow of another site has.
func checkReplaced(ctx context.Context, store storetype.Store, book *playbook.Playbook) error {
	if old, err := flows.Load(ctx, store, book.Name); err == nil && old.DomainKey != book.DomainKey {
		return fmt.Errorf("a flow for %s is named %s already; choose another name", old.DomainKey, book.Name)
	}
	return nil
}

// script returns the steps of the draft's script, with the values masked.
func (d *draft) script(r *engine.Run) []script.Step {
	said, w := guide.StepsOf(d.book, r.Mask), guide.Words{Book: d.book, Mask: r.Mask}
	var learned []script.Step
	for _, own := range said[len(said)-len(d.taken):] {
		t := d.taken[own.Index]
		for _, step := range t.learned {
			step = w.WithShortValues(gate.Restate(step, r.Mask.RestateElement), own.Index)
			if step.Element != nil && !step.OnlyLooks() {
				step.Selectors = step.Element.Selectors()
			}
			if !step.Optional {
				step.Source, step.Advances = own.Source, t.wrote && !own.Commit
			}
			if !step.Optional && t.element != nil {
				step.Instruction, step.Arguments, step.Places = own.Instruction, own.Arguments, w.Places(t.page, own.Index, t.element)
			}
			learned = append(learned, step)
		}
	}
	steps := guide.Merge(learned, said)
	for i := range steps {
		steps[i].Commit = steps[i].Commit && !d.onlyReads(steps[i].Index)
	}
	return runner.Stored(steps)
}

// onlyReads reports whether a step that is the commit only for being the last has been seen to change nothing.
func (d *draft) onlyReads(i int) bool {
	el := d.taken[i].element
	return !d.book.Steps[i].Commit && d.book.EndsInCheck() && (el == nil || !compare.NamesAction(el.Label()) && !lexicon.Concepts(el.Label()).Any(lexicon.Harmful))
}
