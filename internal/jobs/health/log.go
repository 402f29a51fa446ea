package health

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A LogSummary counts decisions.
type LogSummary struct {
	Hits     int                 `json:"hits"`
	Misses   map[report.Miss]int `json:"misses"`
	Resolved int                 `json:"resolved"`
	Refused  int                 `json:"refused"`
	// Unreadable counts the lines that are no decision.
	Unreadable int `json:"unreadable,omitempty"`
}

func (s *LogSummary) add(d report.Decision) {
	switch d.Decision {
	case report.Hit:
		s.Hits++
	case report.Missed:
		s.Misses[d.Reason]++
	case report.Resolved:
		s.Resolved++
	case report.Refused:
		s.Refused++
	}
}

// A LogQuery picks decisions.
type LogQuery struct {
	// Site and Since, if set, narrow what is counted.
	Site  string
	Since time.Time
	// Show is asked of each decision that is counted. The Last that it takes are returned.
	Show func(report.Decision) bool
	Last int
}

// ReadLog sums up the decision log, and returns its latest lines with the oldest first.
func ReadLog(ctx context.Context, from storetype.Store, q LogQuery) (summary LogSummary, shown []report.Decision, err error) {
	summary, shown = LogSummary{Misses: map[report.Miss]int{}}, []report.Decision{}
	unreadable, err := from.ReadLog(ctx, func(d report.Decision) {
		if q.Site != "" && d.Site != q.Site || d.Time.Before(q.Since) {
			return
		}
		if summary.add(d); q.Show(d) {
			shown = append(shown, d)
			shown = shown[max(0, len(shown)-q.Last):]
		}
	})
	summary.Unreadable = unreadable
	return summary, shown, err
}
