package record

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A recording is the steps that a person has taken so far.
type recording struct {
	run      *engine.Run
	purpose  purpose
	tab      *tab.Tab
	hosts    *driver.Hosts
	progress *plan.Progress
	masks    masks
	// entries are kept unmasked until the end, as a later one may show what the identity is.
	entries []*entry
	// typing is the last entry, while it is a fill that has not been announced.
	typing *entry
	// last is when the person last did something.
	last time.Time
	// passwords are the fields that have been one, whatever they show now.
	passwords map[snapshot.Ref]bool
	// hiddenLinks are the targets of the links that were out of sight while the page rested after the last action.
	hiddenLinks map[string]bool
	// paused is set from an action in a challenge until one outside it.
	paused     bool
	endsInCode bool
	remarks    []string
}

func newRecording(run *engine.Run) *recording {
	return &recording{run: run, masks: masks{run.Mask, map[string]*mask.Mask{}}, passwords: map[snapshot.Ref]bool{}, hiddenLinks: map[string]bool{}}
}

// remark adds a note to the draft, and tells the person at once.
func (r *recording) remark(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.remarks, text) {
		r.remarks = append(r.remarks, text)
		r.run.Log.Waiting(text)
	}
}

// journal writes down a press that may be a commit, under each identity that the page has had.
func (r *recording) journal(ctx context.Context, t *entry) {
	identities := map[string]bool{}
	for _, fill := range r.identities().fills() {
		identities[strings.TrimSpace(fill.step.Argument())] = true
	}
	// A page can have the identity from its URL, without any typing.
	if r.run.Mask.Carries(t.page.URL()) {
		identities[r.run.Job.Identity] = true
	}
	if t.step.Optional = r.clearsOverlay(t); t.step.Optional || len(identities) == 0 {
		return
	}
	t.submitted = true
	for identity := range identities {
		r.run.Ledger.Observe(ctx, identity)
	}
	for _, warning := range r.run.Log.Result.Warnings {
		r.remark("%s.", capitalised(warning))
	}
}

// readAnswer reads a page as the answer to the last entry.
func (r *recording) readAnswer(page *snapshot.Snapshot, heard []snapshot.Text) {
	t := r.latest()
	if t.el == nil || t.confirmed || !t.submitted {
		return
	}
	fresh := r.run.Mask.Texts(r.fresh(page, heard))
	answer := classify.Answer{Fresh: fresh, Reply: classify.Reply{Sent: true}, Patterns: r.run.Notes.SuccessIndicators}
	verdict := reset.Read(answer, reset.HasNewCodeField(t.page, page))
	t.changed = t.changed || len(fresh) > 0
	t.confirmed = verdict.Code == report.CodeWanted || verdict.Outcome == report.Success && !verdict.Announced && !verdict.Tentative
	t.refused = t.refused || verdict.Outcome != "" && verdict.Outcome != report.Success && !t.confirmed
	r.endsInCode = r.endsInCode || verdict.Code == report.CodeWanted
}

// fresh returns the texts that no entry's page has had.
func (r *recording) fresh(page *snapshot.Snapshot, heard []snapshot.Text) []snapshot.Text {
	var seen classify.Seen
	for _, earlier := range r.entries {
		if earlier.el != nil {
			seen.Add(earlier.page.Texts)
		}
	}
	return seen.Fresh(slices.Concat(heard, page.Texts))
}

// requestsUntil counts the requests from before the entry after entry i.
func (r *recording) requestsUntil(i int) int {
	if i+1 < len(r.entries) {
		return r.entries[i+1].requests
	}
	return len(r.tab.Activity().Requests)
}

// posted reports whether the site was sent something between an entry and the request with the given number.
func (r *recording) posted(t *entry, until int) bool {
	requests := r.tab.Activity().Requests
	return slices.ContainsFunc(requests[t.requests:min(max(until, t.requests), len(requests))], func(request tab.Request) bool {
		return request.Method != "GET" && request.Kind != tab.Message && (r.hosts.Allows(request.URL) || request.Top)
	})
}

// clearsOverlay reports whether an entry only answers a question about cookies, or closes something.
func (r *recording) clearsOverlay(t *entry) bool {
	if t.el == nil || t.step.Method == script.Fill || t.step.Method == script.Press {
		return false
	}
	// A form in a dialog may mention cookies too.
	typed := func(el *snapshot.Element) bool { return el.TakesText() && el.Value != "" }
	if t.el.Form != 0 && slices.ContainsFunc(t.page.Members(t.el.Form), typed) && t.sends() {
		return false
	}
	// The planner names the best way out, and the person may have taken another.
	alone := t.page.Filter(func(el *snapshot.Element) bool { return !el.IsPressable() || el.Ref == t.el.Ref })
	var fresh overlay.Tried
	if t.el.IsPressable() && (fresh.Consent(alone) != nil || fresh.Dismiss(alone, nil) != nil) {
		return true
	}
	way := fresh.Consent(t.page)
	return way != nil && t.el.Layer != 0 && way.Element.Layer == t.el.Layer && t.el.IsChoice()
}

// learned returns an entry as a script's step, with its element on the masked page, if it has one.
func (r *recording) learned(t *entry) (script.Step, *snapshot.Snapshot, *snapshot.Element) {
	step := t.step
	argument, masks := r.valuesUpTo(t)
	if t.el == nil {
		step.Arguments = []string{masks.url(step.Argument())}
		return step, nil, nil
	}
	if step.Method == script.Fill || step.Method == script.Select {
		step.Arguments = []string{argument}
	}
	page := masks.page(t.page)
	el := page.ByRef(t.el.Ref)
	step.Instruction, step.Optional = capitalised(step.Describe(el)), r.clearsOverlay(t)
	return match.Learn(step, page, el, forms.ResetPurpose{}), page, el
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// tell reports an entry as progress.
func (r *recording) tell(t *entry) {
	step, _, el := r.learned(t)
	r.run.Log.Emit(report.Event{Kind: report.Acted, Text: step.Describe(el)})
}
