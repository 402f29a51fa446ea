package report

import (
	"time"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Miss is the reason for which the gate did not let a step through.
type Miss string

// The reasons, in the order of the gate's checks.
const (
	Cold         Miss = "cold"
	NotFound     Miss = "not_found"
	Ambiguous    Miss = "ambiguous"
	RoleDrift    Miss = "role_drift"
	NameDrift    Miss = "name_drift"
	ContentDrift Miss = "content_drift"
	// TTLExpired is for the entries of test suites only.
	TTLExpired Miss = "ttl_expired"
)

// A Ruling is the kind of a Decision: hit, miss, resolved or refused.
type Ruling string

// The gate gives Hit or Missed. After a miss the element is found again
// (Resolved) or the run declines to act (Refused).
const (
	Hit      Ruling = "hit"
	Missed   Ruling = "miss"
	Resolved Ruling = "resolved"
	Refused  Ruling = "refused"
)

// A Decision is one line of cache.log.
type Decision struct {
	Time     time.Time `json:"time"`
	RunID    string    `json:"runId,omitempty"`
	Site     string    `json:"site,omitempty"`
	ScriptID string    `json:"scriptId,omitempty"`
	// A test suite's decision has a project, a test and an occurrence in place of a site.
	Project    string `json:"project,omitempty"`
	Test       string `json:"test,omitempty"`
	Intent     string `json:"intent"`
	Occurrence int    `json:"occurrence,omitempty"`
	Decision   Ruling `json:"decision"`
	Reason     Miss   `json:"reason,omitempty"`
	// Detail explains a heal or a refusal in words.
	Detail         string                `json:"detail,omitempty"`
	OldSelector    string                `json:"oldSelector,omitempty"`
	NewSelector    string                `json:"newSelector,omitempty"`
	OldFingerprint *snapshot.Fingerprint `json:"oldFingerprint,omitempty"`
	NewFingerprint *snapshot.Fingerprint `json:"newFingerprint,omitempty"`
}
