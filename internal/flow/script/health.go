package script

import (
	"math"
	"time"
)

// Strikes is the number of failures in a row that deletes a script.
const Strikes = 3

// RecordSuccess counts a confirmed run. A script that is gone is ignored.
func (f *File) RecordSuccess(id string, now time.Time) {
	if s := f.Script(id); s != nil {
		s.TotalRuns++
		s.SuccessCount++
		s.ConsecutiveFailures = 0
		s.LastSuccessAt = stamp(now)
	}
}

// RecordFailure counts a run that failed through the script's own fault, and
// reports whether that was its last strike. A pinned script stays. So does a
// playbook's, because its fingerprints are what makes the playbook refuse.
func (f *File) RecordFailure(id string) (deleted bool) {
	s := f.Script(id)
	if s == nil {
		return false
	}
	s.TotalRuns++
	s.ConsecutiveFailures++
	return s.ConsecutiveFailures >= Strikes && !s.Pinned && s.Playbook == "" && f.Delete(s.ID)
}

// The weights of Health.
const (
	// untried is the score of a script that has never run.
	untried = 50
	// strikeCost brings a perfect score to 0 after four failures in a row.
	strikeCost = 25
	// Age costs nothing for a month, then grows to ageCost at a year.
	freshDays, staleDays, ageCost = 30, 365, 40
)

// Health scores the script from 0 to 100: its success rate, less its failures
// in a row and the time since it last worked. One that cannot run scores 0.
func (s *Script) Health(now time.Time) int {
	if s.Runnable() != nil {
		return 0
	}
	score := float64(untried)
	if s.TotalRuns > 0 {
		score = 100 * min(1, float64(s.SuccessCount)/float64(s.TotalRuns))
	}
	score -= strikeCost * float64(max(0, s.ConsecutiveFailures))
	since := s.LastSuccessAt
	if since.IsZero() {
		since = s.CreatedAt
	}
	if days := now.Sub(since).Hours() / 24; !since.IsZero() && days > freshDays {
		score -= ageCost * min(1, (days-freshDays)/(staleDays-freshDays))
	}
	return int(math.Round(max(0, score)))
}
