package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/annotation"
	"github.com/surefoot/surefoot/internal/classify"
	"github.com/surefoot/surefoot/internal/forms"
	"github.com/surefoot/surefoot/internal/mask"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/tab"
)

// A run is the state of one job.
type run struct {
	engine  *Engine
	job     Job
	started time.Time
	mask    *mask.Mask

	// What the store knew at the start. The file and the script may be nil.
	file       *script.File
	script     *script.Script
	notes      annotation.Annotation
	lastCommit time.Time
	locale     string
	limits     Limits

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

	debugger debugger

	result    report.Result
	decisions []report.Decision
	flags     []annotation.Flag
}

func newRun(e *Engine, job Job) *run {
	return &run{
		engine: e, job: job, started: time.Now(),
		mask: mask.New(job.Identity, job.Values, job.resets()),
		seen: classify.Seen{Numbers: !job.resets()},
		result: report.Result{
			RunID: uuid.NewString(), Site: job.Site.Key, Cache: report.Cache{Misses: map[report.Miss]int{}},
		},
	}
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

	named := r.notes.Selectors
	r.progress = plan.Progress{
		Hints:  forms.Hints{Address: strings.Contains(r.job.Identity, "@"), Magic: r.notes.LoginType == annotation.MagicLink},
		Values: slices.Sorted(maps.Keys(r.job.Values)),
		Named:  strings.Join(slices.DeleteFunc([]string{named.IdentityField, named.Submit, named.ForgotLink}, func(s string) bool { return s == "" }), ", "),
	}
	r.hosts = newHosts(r.job, r.file, r.mask)
}

// choosePhase sets the first guide.
func (r *run) choosePhase() error {
	if r.script != nil && r.job.Mode != Build {
		steps, err := r.stepsOf(r.script)
		if err == nil {
			r.result.ScriptID = r.script.ID
			r.begin(report.Replay, &follower{run: r, steps: steps})
			return nil
		}
		err = fmt.Errorf("script %s of %s is refused: %w", r.script.ID, r.file.Domain, err)
		if r.job.Mode != Reset || r.job.ScriptID != "" {
			return fmt.Errorf("%w; mend it, or remove it with `surefoot script delete`", err)
		}
		r.warn(err)
		r.script = nil
	}
	if r.job.Mode == Flow {
		r.begin(report.Playbook, &follower{run: r, steps: r.stepsOfPlaybook(), cold: true})
		return nil
	}
	r.begin(report.Build, newExplorer(r))
	r.log(report.Decision{Intent: "Ask for a password reset", Decision: report.Missed, Reason: report.Cold})
	return nil
}

func (r *run) begin(phase report.Phase, g guide) {
	r.guide, r.result.Phase = g, phase
	r.emit(report.Event{Kind: report.Began, Text: map[report.Phase]string{
		report.Replay: "replaying the script", report.Playbook: "following the playbook", report.Build: "learning the flow",
	}[phase]})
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
