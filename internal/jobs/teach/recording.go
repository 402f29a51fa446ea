package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Recording is a task that a person has done, in words, for them to review and save as a flow. Its steps are counted from 1.
type Recording struct {
	// Patterns are the words that confirm it.
	Patterns []string
	// Secrets are the names of the values that are passwords or codes.
	Secrets []string
	// Sent is set if the person has sent the site anything.
	Sent bool

	session *Session
	name    string
	// values are the texts that become placeholders, by name.
	values map[string]string
	// answers has the new texts after each step.
	answers [][]snapshot.Text
}

var actions = map[script.Method]playbook.Action{
	script.Click: playbook.Click, script.Fill: playbook.Type, script.Select: playbook.Select,
	script.Check: playbook.Check, script.Uncheck: playbook.Uncheck, script.Press: playbook.Press,
}

// FromTask puts a task into words, as the flow of that name. SignIn names the saved sign-in that it started from, if any.
func FromTask(task *record.Task, name, signIn string) *Recording {
	run := task.Run
	run.Playbook = &playbook.Playbook{Version: playbook.Version, DomainKey: run.Job.Site.Key, EntryURL: run.Job.Site.Entry, SignIn: signIn}
	r := &Recording{session: &Session{run: run, byPerson: task}, name: name, values: maps.Clone(run.Job.Values)}
	var overlays []script.Step
	for _, action := range task.Actions {
		r.Sent = r.Sent || action.Wrote
		t := taken{page: action.Page, element: action.Element, pointed: true, wrote: action.Wrote}
		if action.Step.Optional {
			overlays = append(overlays, action.Step)
			continue
		}
		if action.Element != nil {
			t.learned, overlays = slices.Concat(overlays, []script.Step{action.Step}), nil
		}
		run.Playbook.Steps = append(run.Playbook.Steps, r.wordsFor(action))
		r.session.taken, r.answers = append(r.session.taken, t), append(r.answers, action.Answer)
	}
	return r
}

// wordsFor returns an action's step, and names the text that it types.
func (r *Recording) wordsFor(action record.Action) playbook.Step {
	said, text := playbook.Step{Action: actions[action.Step.Method]}, action.Step.Argument()
	switch {
	case action.Element == nil:
		return playbook.Step{Action: playbook.Goto, Target: text}
	case said.Action != playbook.Type:
		said.Value = text
	case action.Withheld:
		// Each has its own name, as it is not known that two are the same.
		name := r.freeName(action.Element)
		said.Target, r.Secrets = mask.Placeholder(name), append(r.Secrets, name)
	default:
		if said.Target = text; !script.Placeholder.MatchString(text) && !slices.Contains(slices.Collect(maps.Values(r.values)), text) {
			name := r.freeName(action.Element)
			if r.values[name] = text; mask.TakesSecret(action.Element) {
				r.Secrets = append(r.Secrets, name)
			}
		}
	}
	if worded, err := r.session.WordsFor(said, action.Page, action.Element); err == nil {
		return worded
	}
	// The person has done it, and the step's fingerprint finds the element.
	said.Target = cmp.Or(said.Target, action.Element.Label(), "the "+action.Element.Role)
	return said
}

// freeName names a value after its field's label, which a person knows better than its attributes.
func (r *Recording) freeName(field *snapshot.Element) string {
	base := mask.ValueNames(&snapshot.Element{Name: field.Label()})[0]
	if base == "VALUE" || len(base) > longestLabelName {
		base = mask.ValueNames(field)[0]
	}
	name := base
	for n := 2; r.values[name] != "" || slices.Contains(r.Secrets, name); n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	return name
}

// A longer label is a sentence.
const longestLabelName = 24

// Flow returns the playbook as it would be saved.
func (r *Recording) Flow() (*playbook.Playbook, error) {
	s, request := r.session, r.request()
	s.run.Job.Values = maps.Clone(r.values)
	d, err := s.draft(request)
	if err == nil {
		_, err = s.generalize(d, request)
	}
	if err != nil {
		return nil, err
	}
	// A run has no text for a value that no step uses, so it must not stand in a fingerprint.
	maps.DeleteFunc(s.run.Job.Values, func(name, _ string) bool { return !slices.Contains(d.book.Values(), name) })
	return d.book, nil
}

func (r *Recording) request() Request { return Request{Name: r.name, SuccessPatterns: r.Patterns} }

// Unused returns the names of the values that a playbook from Flow has no step for.
func (r *Recording) Unused(book *playbook.Playbook) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.values)), func(name string) bool { return slices.Contains(book.Values(), name) })
}

// Five fit on a screen with the steps, and a longer text is no message.
const mostSuggestions, longestSuggestion = 5, 100

// Suggestions returns what the site newly said after the last step that sent something, or else after the last step. Messages come first.
func (r *Recording) Suggestions() (words []string) {
	from := len(r.answers) - 1
	for i, t := range r.session.taken {
		if t.wrote {
			from = i
		}
	}
	texts := slices.Concat(r.answers[from:]...)
	for _, messages := range []bool{true, false} {
		for _, text := range texts {
			if (text.Live != "") == messages && len(text.Text) <= longestSuggestion && len(words) < mostSuggestions && !slices.Contains(words, text.Text) {
				words = append(words, text.Text)
			}
		}
	}
	return words
}

// Delete removes all of the steps, or none.
func (r *Recording) Delete(numbers ...int) error {
	s := r.session
	for _, n := range numbers {
		if err := r.checkNumber(n); err != nil {
			return err
		}
	}
	for _, n := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(numbers)))) {
		s.run.Playbook.Steps, s.taken, r.answers = slices.Delete(s.run.Playbook.Steps, n-1, n), slices.Delete(s.taken, n-1, n), slices.Delete(r.answers, n-1, n)
	}
	return nil
}

// MarkCommit makes one step the commit.
func (r *Recording) MarkCommit(n int) error {
	err := r.checkNumber(n)
	for i := 0; i < len(r.answers) && err == nil; i++ {
		r.session.run.Playbook.Steps[i].Commit = i == n-1
	}
	return err
}

func (r *Recording) checkNumber(n int) error {
	if n == 1 {
		return errors.New("step 1 opens the site, and stays as it is")
	} else if n < 1 || n > len(r.answers) {
		return fmt.Errorf("there is no step %d; the steps are 1 to %d", n, len(r.answers))
	}
	return nil
}

// KeepText stores a value's text in the flow, so that runs need not give it.
func (r *Recording) KeepText(name string) error {
	if name = strings.ToUpper(strings.Trim(name, "_")); slices.Contains(r.Secrets, name) {
		return fmt.Errorf("%s is a secret, and is never stored", name)
	} else if r.values[name] == "" {
		return fmt.Errorf("no value is named %.40q", name)
	} else if text := r.values[name]; r.session.run.Mask.SecretsOnly().Text(text) != text {
		return fmt.Errorf("%s holds the identity, which is never stored", name)
	}
	delete(r.values, name)
	return nil
}

// Save stores the flow and its script. It sends nothing.
func (r *Recording) Save(ctx context.Context, store storetype.Store) (Saved, error) {
	if _, err := r.Flow(); err != nil {
		return Saved{}, err
	}
	return r.session.Save(ctx, store, r.request())
}
