package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/teach"
	"github.com/surefoot/surefoot/internal/store"
)

// A flowRecorder is `record --flow`.
type flowRecorder struct {
	app          *app
	flags        *runFlags
	name, signIn string
}

// record lets the person do the task, and reviews it with them. It closes the client.
func (r flowRecorder) record(ctx context.Context, c *client.Client) error {
	defer c.Close()
	a, f, in := r.app, r.flags, r.app.listen()
	job, err := r.begin(ctx, c)
	if err != nil {
		return err
	}
	task, err := watchPerson(ctx, in, job, "Do the task in the window.", c.RecordTask)
	if c.Close(); ctx.Err() != nil {
		return printDiscarded(a, f.job.Site.Key, true)
	} else if err != nil {
		return err
	}
	for _, note := range task.Notes {
		a.err.line("%s %s", a.err.paint(yellow, "note:"), note)
	}
	if len(task.Hosts) > 0 {
		a.err.line("%s Saving lets %s see the flow's values from now on.", a.err.paint(yellow, "note:"), strings.Join(task.Hosts, " and "))
	}
	return (&flowReview{app: a, store: f.store, site: f.job.Site.Key, recording: teach.FromTask(task, r.name, r.signIn)}).run(ctx, in)
}

// begin refuses what saving would, and gets the sign-in, so that no work is lost.
func (r flowRecorder) begin(ctx context.Context, c *client.Client) (job record.Job, _ error) {
	f, book := r.flags, &playbook.Playbook{Name: r.name, SignIn: r.signIn}
	if err := flows.Check(book); err != nil {
		return job, err
	}
	if old, err := flows.Load(ctx, f.store, book.Name); err == nil && old.DomainKey != f.job.Site.Key {
		return job, fmt.Errorf("a flow for %s is named %s already; choose another name", old.DomainKey, book.Name)
	} else if err == nil {
		r.app.err.warn("saving will replace the flow %s", book.Name)
	}
	if job = f.recordJob(); r.signIn == "" {
		return job, nil
	}
	start, err := c.Flows().Start(ctx, r.signIn, f.job)
	if err != nil {
		return job, err
	}
	if signsIn, err := flows.Load(ctx, f.store, r.signIn); err == nil {
		job.Values = maps.Clone(job.Values)
		maps.DeleteFunc(job.Values, func(name, _ string) bool { return slices.Contains(signsIn.Values(), strings.ToUpper(name)) })
	} else if job.SignIn, err = start.Saved(ctx); job.SignIn != nil || err != nil {
		return job, err
	}
	// A flow signs in afresh, or the person might meet a sign-in that has run out.
	signIn, result, err := start.Renew(ctx, f.job.Site.Key)
	if job.SignIn = signIn; signIn == nil && err == nil {
		err = errors.New(result.Reason)
	}
	return job, err
}

// A flowReview shows a recorded task, takes edits, and saves it if the person says so.
type flowReview struct {
	app       *app
	store     store.Store
	site      string
	recording *teach.Recording
	// settled is set once the person has said what confirms the flow.
	settled bool
}

const flowReviewHelp = "save, discard, confirm N|WORDS, delete N, commit N, keep NAME"

func (v *flowReview) run(ctx context.Context, in *answers) error {
	for v.show(); ; {
		answer, ok := in.askVerbatim(ctx, flowReviewHelp+":")
		verb, rest, _ := strings.Cut(answer, " ")
		var err error
		switch verb = strings.ToLower(verb); {
		case !ok, slices.Contains([]string{"discard", "q", "quit"}, verb):
			return printDiscarded(v.app, v.site, v.recording.Sent)
		case verb == "":
		case slices.Contains([]string{"save", "s", "y", "yes"}, verb):
			if err = v.save(ctx); err == nil {
				return nil
			}
		default:
			if err = v.edit(verb, strings.TrimSpace(rest)); err == nil {
				v.show()
			}
		}
		if err != nil {
			v.app.err.line("%s", v.app.err.paint(red, err.Error()))
		}
	}
}

func (v *flowReview) edit(verb, rest string) error {
	var numbers []int
	for word := range strings.FieldsSeq(strings.ReplaceAll(rest, ",", " ")) {
		n, _ := strconv.Atoi(word)
		numbers = append(numbers, n)
	}
	switch {
	case rest == "":
	case verb == "confirm":
		return v.confirm(rest)
	case verb == "keep":
		return v.recording.KeepText(rest)
	case slices.Contains(numbers, 0):
	case verb == "delete" || verb == "d":
		return v.recording.Delete(numbers...)
	case verb == "commit" && len(numbers) == 1:
		return v.recording.MarkCommit(numbers[0])
	}
	return errors.New("give one of: " + flowReviewHelp)
}

func (v *flowReview) confirm(words string) error {
	suggestions := v.recording.Suggestions()
	switch n, err := strconv.Atoi(words); {
	case strings.EqualFold(words, "none"):
		v.recording.Patterns = nil
	case err != nil:
		v.recording.Patterns = []string{strings.Trim(words, `"“”`)}
	case n < 1 || n > len(suggestions):
		return fmt.Errorf("there is no text %d; give the words that confirm the task", n)
	default:
		v.recording.Patterns = suggestions[n-1 : n]
	}
	v.settled = true
	return nil
}

func (v *flowReview) show() {
	s := v.app.err
	book, err := v.recording.Flow()
	if err != nil {
		s.line("%s", s.paint(red, err.Error()))
		return
	}
	printSteps(s, book)
	s.field("values", strings.Join(book.Values(), ", "))
	s.field("in no step", strings.Join(v.recording.Unused(book), ", "))
	s.field("confirmed by", strings.Join(book.SuccessPatterns, "\n"))
	if suggestions := v.recording.Suggestions(); !v.settled && len(suggestions) > 0 {
		s.line("Which words show that the task is done? The site said:")
		for i, words := range suggestions {
			s.line("  %d  %s", i+1, words)
		}
	}
}

func (v *flowReview) save(ctx context.Context) error {
	if !v.settled {
		return errors.New("first say which words confirm the task: confirm N, or confirm WORDS; with `confirm none`, a run ends as unconfirmed unless the site says that it has sent a mail")
	}
	saved, err := v.recording.Save(ctx, v.app.audited(v.store, "record"))
	if err == nil {
		v.app.print(recorded{Site: v.site, Saved: true, Committed: v.recording.Sent, Flow: saved.Name, Values: saved.Values()},
			"Saved the flow %s. Run it with: %s", saved.Name, howToRun(ctx, v.store, saved.Playbook, v.recording.Secrets))
	}
	return err
}
