package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// hear reads a page as the answer to the last take.
func (r *recorder) hear(page *snapshot.Snapshot, heard []snapshot.Text) {
	t := r.latest()
	if t.el == nil || t.confirmed || !t.submitted {
		return
	}
	var seen classify.Seen
	for _, earlier := range r.takes {
		if earlier.el != nil {
			seen.Add(earlier.page.Texts)
		}
	}
	fresh := r.mask.Texts(seen.Fresh(slices.Concat(heard, page.Texts)))
	code := asksForCode(page) && !asksForCode(t.page)
	verdict := classify.Read(classify.Answer{
		Fresh: fresh, Reply: classify.Reply{Sent: true}, Reset: true, CodeField: code, Patterns: r.notes.SuccessIndicators,
	})
	t.changed = t.changed || len(fresh) > 0
	t.confirmed = verdict.Code == report.CodeWanted || verdict.Outcome == report.Success && !verdict.Announced && !verdict.Tentative
	t.refused = t.refused || verdict.Outcome != "" && verdict.Outcome != report.Success && !t.confirmed
	r.endsInCode = r.endsInCode || verdict.Code == report.CodeWanted
}

// posted reports whether the site was sent something between a take and the request with the given number.
func (r *recorder) posted(t *take, until int) bool {
	requests := r.tab.Activity().Requests
	return slices.ContainsFunc(requests[t.requests:min(max(until, t.requests), len(requests))], func(request tab.Request) bool {
		return request.Method != "GET" && request.Kind != tab.Message && (r.hosts.allows(request.URL) || request.Top)
	})
}

// clearsOverlay reports whether a take only answers a question about cookies, or closes something.
func (r *recorder) clearsOverlay(t *take) bool {
	if t.el == nil || t.step.Method == script.Fill || t.step.Method == script.Press {
		return false
	}
	// A form in a dialog may mention cookies too.
	typed := func(el *snapshot.Element) bool { return el.TakesText() && el.Value != "" }
	if t.el.Form != 0 && slices.ContainsFunc(t.page.Members(t.el.Form), typed) && t.sends() {
		return false
	}
	// The planner names the best way out, and the person may have taken another.
	alone := *t.page
	alone.Elements = slices.DeleteFunc(slices.Clone(alone.Elements), func(el snapshot.Element) bool {
		return el.IsPressable() && el.Ref != t.el.Ref
	})
	var fresh plan.Progress
	if t.el.IsPressable() && (fresh.Consent(&alone) != nil || fresh.Dismiss(&alone, nil) != nil) {
		return true
	}
	way := fresh.Consent(t.page)
	return way != nil && t.el.Layer != 0 && way.Element.Layer == t.el.Layer && t.el.IsChoice()
}

// learned returns a take as a move on its masked page.
func (r *recorder) learned(t *take) (*move, *snapshot.Snapshot) {
	step := t.step
	if t.el == nil {
		step.Arguments = []string{r.address(step.Argument())}
		return &move{step: step}, nil
	}
	if step.Method == script.Fill || step.Method == script.Select {
		step.Arguments = []string{r.argument(t)}
	}
	page := r.masked(t.page)
	el := page.ByRef(t.el.Ref)
	words := describe(&step, el)
	step.Instruction, step.Optional = strings.ToUpper(words[:1])+words[1:], r.clearsOverlay(t)
	return &move{step: learn(step, page, el), el: el, lead: r.progress.LeadOf(page, el)}, page
}

func (r *recorder) describe(t *take) string {
	m, _ := r.learned(t)
	return describe(&m.step, m.el)
}

// commitTake returns the take that most likely made the site send the mail, or -1.
func (r *recorder) commitTake() int {
	best, top := -1, 0
	for i, t := range r.takes {
		if t.confirmed {
			return i
		}
		until := len(r.tab.Activity().Requests)
		if i+1 < len(r.takes) {
			until = r.takes[i+1].requests
		}
		weight := 1
		if r.posted(t, until) {
			weight = 3
		} else if t.sends() {
			weight = 2
		}
		if t.submitted && weight >= top {
			best, top = i, weight
		}
	}
	return best
}

// trim drops the takes that a replay cannot or need not make.
func (r *recorder) trim() {
	if last := r.latest(); last.unmarked && !last.changed && !r.posted(last, len(r.tab.Activity().Requests)) {
		r.takes = r.takes[:len(r.takes)-1]
	}
	if i := r.commitTake(); i >= 0 && r.takes[i].confirmed && i+1 < len(r.takes) {
		r.takes = r.takes[:i+1]
		r.remark("What you did after the site's confirmation was left out.")
	}
	// A try at signing in is no part of a reset that was asked for in another way.
	if slices.ContainsFunc(r.takes, func(t *take) bool { return t.submitted && !t.secret && (t.sends() || t.confirmed) }) {
		r.takes = slices.DeleteFunc(r.takes, func(t *take) bool { return t.secret && !t.confirmed })
	}
	r.takes = slices.DeleteFunc(r.takes, func(t *take) bool { return t.step.Method == script.Fill && t.step.Argument() == "" })
}

// draft masks and learns the takes, under the guards that a replay of them will meet.
func (r *recorder) draft() *record.Draft {
	for _, t := range r.identityFills() {
		r.standsIn(t)
	}
	r.trim()
	d := &record.Draft{Site: r.job.Site.Key, Locale: r.locale, Committed: r.commits > 0, EndsInCode: r.endsInCode}
	commit := r.commitTake()
	for i, t := range r.takes {
		m, page := r.learned(t)
		m.step.Index, m.step.Success, m.step.Commit = i, new(true), i == commit
		// Only the site's word on a later step shows that this one sent no mail.
		m.step.Advances = t.submitted && !t.refused && i < commit && r.takes[commit].confirmed && !slices.ContainsFunc(r.takes[i:commit], (*take).isVisit)
		r.checkHosts(m, page, t.submitted)
		r.checkValue(&m.step)
		d.Steps = append(d.Steps, m.step)
	}
	if commit >= 0 && !r.takes[commit].confirmed {
		r.remark("No confirmation was recognised, so check which step is the commit.")
	}
	d.Hosts, d.Notes = r.hosts.learned, r.remarks
	return d
}

// checkHosts learns the hosts that a first build would, and names those at which a replay will stop.
func (r *recorder) checkHosts(m *move, page *snapshot.Snapshot, submitted bool) {
	var end *ending
	switch {
	case m.step.Optional:
	case m.el == nil:
		if r.hosts.follow("", false); !r.hosts.open(m.step.Argument()) {
			end = foreign(m.step.Argument())
		}
	default:
		end = r.guardHosts(&view{page: page}, m, submitted)
		if m.el.IsPressable() {
			r.hosts.follow(page.Frames[m.el.Frame].URL, m.lead.Vouches())
		}
	}
	if strings.Contains(m.step.Argument(), script.Identity) {
		r.hosts.given.Store(true)
	}
	if end != nil {
		r.remark("%s is not known to belong to this site. A replay stops there unless it has --allow-host %[1]s.", end.blockedHost)
	}
}

func (r *recorder) checkValue(step *script.Step) {
	switch text := step.Argument(); {
	case step.Method != script.Fill || text == script.Identity:
	case script.Placeholder.FindString(text) == text:
		r.remark("A replay needs %s.", flagFor(text))
	default:
		value := fmt.Sprintf("--value %s=TEXT", plan.ValueName(step.Element))
		r.remark("The text for %s is kept as it was typed. To keep it out of the script, record with %s.", step.Element, value)
	}
}
