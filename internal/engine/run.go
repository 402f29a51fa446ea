package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// A run is the state of one job.
type run struct {
	engine  *Engine
	job     Job
	started time.Time
	mask    *mask.Mask
	// adviser is nil without a model.
	adviser *prompt.Adviser

	// What the store knew at the start. The file and the script may be nil.
	file   *script.File
	script *script.Script
	// book is the playbook, once it has been looked for. It may be nil too.
	book       *playbook.Playbook
	soughtBook bool
	notes      annotation.Annotation
	lastCommit time.Time
	locale     string
	limits     Limits

	conn     tab.Conn
	tab      *tab.Tab
	guide    guide
	hosts    *hosts
	pace     pace
	view     *view
	progress plan.Progress
	seen     classify.Seen
	// trail is the steps taken, which become the script if they end well.
	trail []mark
	// fills are the fields filled since the last press.
	fills []*fill
	// pressed is the page as it was at the last press or submit.
	pressed *press
	// answer is what has come since a submit that has not yet led on.
	answer *answer
	held   *hold
	// trouble is a fault of the network or the server, which explains why nothing was found.
	trouble *ending
	// moves and commits count the actions and the submits. recorded counts the submits in the trail.
	moves, commits, recorded int
	// entries withdraw the journal's entries for the submits.
	entries []func() error
	// followed is the kind of lead that the last move took.
	followed plan.Lead
	// deadEnd is the first page on which the rules found no way on.
	deadEnd *scene
	// drift is where the script stopped fitting.
	drift *report.Drift
	// mended is set once the trail differs from the script.
	mended bool
	// advised is set once a model has named one of its steps.
	advised bool
	// lostDrawing is set when the script stopped at a drawn control. The rules' guess at Enter must not stand in for it.
	lostDrawing bool
	// withheld is the commit that a dry run did not make.
	withheld *move
	// phaseBegan is when the last of the result's phases did.
	phaseBegan time.Time

	debugger debugger

	result    report.Result
	decisions []report.Decision
	flags     []annotation.Flag
}

func newRun(e *Engine, job Job) *run {
	r := &run{
		engine: e, job: job, started: time.Now(), book: job.Playbook,
		mask: mask.New(job.Identity, job.Values, job.resets()),
		result: report.Result{
			RunID: uuid.NewString(), Site: job.Site.Key, Cache: report.Cache{Misses: map[report.Miss]int{}},
		},
	}
	if e.Model != nil {
		r.adviser = prompt.New(e.Model)
		r.adviser.Budget = job.Budget
	}
	return r
}

// configure applies what the store knows of the site.
func (r *run) configure() {
	r.locale = r.job.Locale
	if r.script != nil {
		r.locale = cmp.Or(r.locale, r.script.Locale)
	}
	r.locale = cmp.Or(r.locale, defaultLocale)

	r.limits = cmp.Or(r.engine.Limits, DefaultLimits)
	last := r.notes.LastDiagnosis()
	advised := last != nil && last.SuggestedAction == classify.WaitLonger && !r.notes.Has(annotation.WorksPerfect)
	if advised || r.notes.Has(annotation.StepsDidNothing) || r.notes.Has(annotation.CloudflareBlock) {
		r.limits = r.limits.longer()
	}
	if r.notes.Has(annotation.CaptchaFound) {
		r.limits.Challenge *= 2
	}
	r.startOver()
}

// startOver forgets the way so far, for a phase that begins in a fresh context.
func (r *run) startOver() {
	r.tab, r.view, r.trail, r.fills, r.pressed, r.held, r.trouble = nil, nil, nil, nil, nil, nil, nil
	r.moves, r.followed, r.seen = 0, plan.NoLead, classify.Seen{Numbers: !r.job.resets()}
	named := r.notes.Selectors
	r.progress = plan.Progress{
		Hints:  forms.Hints{Address: strings.Contains(r.job.Identity, "@"), Magic: r.notes.LoginType == annotation.MagicLink},
		Values: slices.Sorted(maps.Keys(r.job.Values)),
		Named:  strings.Join(slices.DeleteFunc([]string{named.IdentityField, named.Submit, named.ForgotLink}, func(s string) bool { return s == "" }), ", "),
	}
	r.hosts = newHosts(r.job, r.file, r.mask)
}

func (r *run) emit(event report.Event) {
	if r.job.OnEvent != nil {
		event.Phase, event.ElapsedMs = r.result.Phase, time.Since(r.started).Milliseconds()
		r.job.OnEvent(event)
	}
}

// log counts a decision, and keeps it for cache.log.
func (r *run) log(d report.Decision) {
	d.Time, d.RunID, d.Site, d.ScriptID = time.Now().UTC(), r.result.RunID, r.job.Site.Key, r.result.ScriptID
	switch {
	case d.Decision == report.Hit:
		r.result.Cache.Hits++
	case d.Decision == report.Missed:
		r.result.Cache.Misses[d.Reason]++
	case d.Decision == report.Resolved && d.OldSelector != "":
		r.result.Cache.Healed++
	}
	r.decisions = append(r.decisions, d)
	r.emit(report.Event{Kind: report.Decided, Text: strings.TrimSpace(string(d.Decision) + " " + string(d.Reason)), Decision: &d})
}

func (r *run) warn(err error) {
	if err != nil {
		r.result.Warnings = append(r.result.Warnings, err.Error())
	}
}
