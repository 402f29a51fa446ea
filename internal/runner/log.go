package runner

import (
	"math"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// A Log collects what a run reports: its events as they happen, its decisions, and its result so far.
type Log struct {
	Result    report.Result
	Decisions []report.Decision
	// Flags are to be set on the site's annotation.
	Flags []annotation.Flag
	// OnEvent may be nil.
	OnEvent func(report.Event)

	started, phaseBegan time.Time
}

// NewLog begins the log of a run at a site.
func NewLog(site string, onEvent func(report.Event)) *Log {
	result := report.Result{RunID: uuid.NewString(), Site: site, Cache: report.Cache{Misses: map[report.Miss]int{}}}
	return &Log{Result: result, OnEvent: onEvent, started: time.Now()}
}

// Emit tells of an event.
func (l *Log) Emit(event report.Event) {
	if l.OnEvent != nil {
		event.Phase, event.ElapsedMs = l.Result.Phase, time.Since(l.started).Milliseconds()
		l.OnEvent(event)
	}
}

// Waiting says what a long wait is for.
func (l *Log) Waiting(text string) { l.Emit(report.Event{Kind: report.Waiting, Text: text}) }

// Warn notes an error that does not change the outcome. It may be nil.
func (l *Log) Warn(err error) {
	if err != nil {
		l.Result.Warnings = append(l.Result.Warnings, err.Error())
	}
}

// Output puts a text that was read into the result.
func (l *Log) Output(name, text string) {
	if l.Result.Outputs == nil {
		l.Result.Outputs = map[string]string{}
	}
	l.Result.Outputs[name] = text
}

// Decide counts decisions, and keeps them for the decision log.
func (l *Log) Decide(decisions ...report.Decision) {
	for _, d := range decisions {
		d.Time, d.RunID, d.Site, d.ScriptID = time.Now().UTC(), l.Result.RunID, l.Result.Site, l.Result.ScriptID
		switch {
		case d.Decision == report.Hit:
			l.Result.Cache.Hits++
		case d.Decision == report.Missed:
			l.Result.Cache.Misses[d.Reason]++
		case d.Decision == report.Resolved && d.OldSelector != "":
			l.Result.Cache.Healed++
		}
		l.Decisions = append(l.Decisions, d)
		l.Emit(report.Event{Kind: report.Decided, Text: strings.TrimSpace(string(d.Decision) + " " + string(d.Reason)), Decision: &d})
	}
}

// Begin opens a phase, and says so in these words.
func (l *Log) Begin(phase report.Phase, text string) {
	l.Result.Phase, l.Result.Phases, l.phaseBegan = phase, append(l.Result.Phases, report.Attempt{Phase: phase}), time.Now()
	l.Emit(report.Event{Kind: report.Began, Text: text})
}

// Phase returns the last that has begun.
func (l *Log) Phase() *report.Attempt { return &l.Result.Phases[len(l.Result.Phases)-1] }

// Did tells of a step that the phase has taken.
func (l *Log) Did(step string) {
	l.Phase().Steps = append(l.Phase().Steps, step)
	l.Emit(report.Event{Kind: report.Acted, Text: step})
}

// Tried tells of a step that was taken to no use.
func (l *Log) Tried(step, why string) {
	l.Phase().Steps = append(l.Phase().Steps, step)
	l.Waiting("tried to " + step + ": " + why)
}

// EndPhase notes how the phase has ended.
func (l *Log) EndPhase(v *report.Verdict) {
	a := l.Phase()
	a.Outcome, a.ReasonCode, a.Reason, a.DurationMs = v.Outcome, v.Code, v.Reason, time.Since(l.phaseBegan).Milliseconds()
}

// End puts the run's verdict into its result.
func (l *Log) End(v *report.Verdict) {
	r := &l.Result
	r.Outcome, r.ReasonCode, r.Reason, r.BlockedHost = v.Outcome, v.Code, v.Reason, v.BlockedHost
	r.Evidence, r.Conditional, r.Next = v.Evidence, v.Conditional, v.Next
	r.RetryAfter, r.DurationMs = int(math.Ceil(v.RetryAfter.Seconds())), time.Since(l.started).Milliseconds()
}
