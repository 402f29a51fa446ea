package record

import (
	"context"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Task is a recording of anything that a person did. It holds what they typed, but for passwords.
type Task struct {
	// Run has ended. It has the job's site, identity and values.
	Run     *engine.Run
	Actions []Action
	// Hosts and Notes are as a Draft's.
	Hosts, Notes []string
}

// An Action is one step of a task.
type Action struct {
	Step script.Step
	// Page and Element are nil when a URL was opened.
	Page    *snapshot.Snapshot
	Element *snapshot.Element
	// Withheld is set on the fill of a password or a code, whose text is not known. Wrote is set if the site was sent something.
	Withheld, Wrote bool
	// Answer has the texts that were new after it.
	Answer []snapshot.Text
}

// AnyTask is Record for any task. Every step is kept, a sign-in too, and nothing is written.
func AnyTask(ctx context.Context, e *engine.Engine, job Job, reach func(url string) error) (*Task, error) {
	run, err := e.NewRun(engine.Job{
		Site: job.Site, Identity: job.Identity, Values: job.Values, Unrecorded: true, Locale: job.Locale, Timeout: job.Timeout, OnEvent: job.OnEvent,
	})
	if err != nil {
		return nil, err
	}
	r := newRecording(run)
	r.purpose = forTask{r}
	if err := r.record(ctx, job, reach); err != nil {
		return nil, err
	}
	return forTask{r}.task(), nil
}

type forTask struct{ *recording }

func (forTask) omits(*entry) bool   { return false }
func (forTask) pressing(*entry)     {}
func (forTask) typed(*entry) bool   { return true }
func (forTask) accepts(string) bool { return false }

// pressed keeps any press but that of a link from being undone as a detour.
func (r forTask) pressed(_ context.Context, t *entry) {
	t.step.Optional = r.clearsOverlay(t)
	t.submitted = !t.step.Optional && !gate.LeadsSomewhere(t.el)
}

// More than a page's messages and headings.
const mostAnswerTexts = 200

func (r forTask) answered(page *snapshot.Snapshot, heard []snapshot.Text) {
	t := r.latest()
	if t.el == nil {
		return
	}
	for _, text := range r.run.Mask.SecretsOnly().Texts(r.fresh(page, heard)) {
		if len(t.answer) < mostAnswerTexts && !slices.ContainsFunc(t.answer, func(had snapshot.Text) bool { return had.Text == text.Text }) {
			t.answer = append(t.answer, text)
		}
	}
	t.changed = len(t.answer) > 0
}

func (r forTask) task() *Task {
	drafter(r).dropIdleEnd()
	task, secrets := &Task{Run: r.run}, r.run.Mask.SecretsOnly()
	for i, t := range r.entries {
		action := Action{Step: t.step, Answer: t.answer}
		switch text := t.step.Argument(); {
		case t.el == nil:
			action.Step.Arguments = []string{site.Stored(secrets.URL(text))}
		case t.step.Method == script.Fill && strings.TrimSpace(text) == "":
			r.remark("A field was emptied, which a flow cannot do.")
			continue
		default:
			action.Page = secrets.Page(t.page)
			action.Element = action.Page.ByRef(t.el.Ref)
			action.Withheld, action.Wrote = t.step.Method == script.Fill && text == withheld, r.posted(t, r.requestsUntil(i))
			action.Step.Optional = r.clearsOverlay(t) && (!action.Wrote || !t.sends())
			// A typed text that only contains the identity is a value of its own.
			if masked := secrets.Text(text); masked != text && (masked == script.Identity || t.step.Method != script.Fill) {
				action.Step.Arguments = []string{masked}
			}
			action.Step = match.Learn(action.Step, action.Page, action.Element, forms.ResetPurpose{})
		}
		drafter(r).checkHosts(&action.Step, action.Page, action.Element, action.Wrote || action.Withheld)
		task.Actions = append(task.Actions, action)
	}
	_, task.Hosts = r.hosts.Known()
	task.Notes = r.remarks
	return task
}
