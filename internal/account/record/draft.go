package record

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A drafter turns a recording that has ended into a draft.
type drafter struct{ *recording }

// commitEntry returns the entry that most likely made the site send the mail, or -1.
func (r drafter) commitEntry() int {
	best, top := -1, 0
	for i, t := range r.entries {
		if t.confirmed {
			return i
		}
		weight := 1
		if r.posted(t, r.requestsUntil(i)) {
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

// dropIdleEnd drops a last click on what is no control, if nothing came of it.
func (r drafter) dropIdleEnd() {
	if last := r.latest(); last.unmarked && !last.changed && !r.posted(last, len(r.tab.Activity().Requests)) {
		r.entries = r.entries[:len(r.entries)-1]
	}
}

// trim drops the entries that a replay cannot or need not make.
func (r drafter) trim() {
	r.dropIdleEnd()
	if i := r.commitEntry(); i >= 0 && r.entries[i].confirmed && i+1 < len(r.entries) {
		r.entries = r.entries[:i+1]
		r.remark("What you did after the site's confirmation was left out.")
	}
	// A try at signing in is no part of a reset that was asked for in another way.
	if slices.ContainsFunc(r.entries, func(t *entry) bool { return t.submitted && !t.secret && (t.sends() || t.confirmed) }) {
		r.entries = slices.DeleteFunc(r.entries, func(t *entry) bool { return t.secret && !t.confirmed })
	}
	r.entries = slices.DeleteFunc(r.entries, func(t *entry) bool { return t.step.Method == script.Fill && strings.TrimSpace(t.step.Argument()) == "" })
}

// draft masks and learns the entries, under the guards that a replay of them will meet.
func (r drafter) draft() *Draft {
	for _, t := range r.identities().fills() {
		r.identities().markAsIdentity(t)
	}
	r.trim()
	d := &Draft{Site: r.run.Job.Site.Key, Locale: r.run.Locale(), Committed: r.run.Ledger.Committed(), EndsInCode: r.endsInCode}
	commit, given := r.commitEntry(), false
	for i, t := range r.entries {
		step, page, el := r.learned(t)
		step.Index, step.Success, step.Commit = i, new(true), i == commit
		// Only the site's word on a later step shows that this one sent no mail.
		step.Advances = t.submitted && !t.refused && i < commit && r.entries[commit].confirmed && !slices.ContainsFunc(r.entries[i:commit], (*entry).isVisit)
		r.checkHosts(&step, page, el, given && (t.submitted || t.presses()))
		given = given || script.HasIdentity(step)
		r.checkValue(&step)
		d.Steps = append(d.Steps, step)
	}
	if commit >= 0 && !r.entries[commit].confirmed {
		r.remark("No confirmation was recognised, so check which step is the commit.")
	}
	_, d.Hosts = r.hosts.Known()
	d.Notes = r.remarks
	return d
}

// checkHosts learns the hosts that a first build would, and names those at which a replay will stop.
func (r drafter) checkHosts(step *script.Step, page *snapshot.Snapshot, el *snapshot.Element, sends bool) {
	var stop *report.Verdict
	switch {
	case step.Optional:
	case el == nil:
		if r.hosts.Follow("", false); !r.hosts.MayStay(step.Argument()) {
			stop = driver.Foreign(step.Argument())
		}
	default:
		stop = r.hosts.Admit(page, el, sends || step.Method == script.Fill && script.Placeholder.MatchString(step.Argument()))
		if el.IsPressable() {
			r.hosts.Follow(page.Frames[el.Frame].URL, r.progress.LeadOf(page, el).Vouches())
		}
	}
	if stop != nil {
		r.remark("%s is not known to belong to this site. A replay stops there unless it has "+advice.HostAllowed+".", stop.BlockedHost, stop.BlockedHost)
	}
}

func (r drafter) checkValue(step *script.Step) {
	if text := step.Argument(); step.Method == script.Fill && text != script.Identity {
		r.remark("The text for %s is not kept. A replay needs %s.", step.Element, engine.HowToGive(text))
	}
}
