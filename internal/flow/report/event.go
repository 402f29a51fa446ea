package report

// An Event is one line of a run's progress.
type Event struct {
	Kind EventKind `json:"kind"`
	// Text says it in words for people.
	Text      string `json:"text"`
	Phase     Phase  `json:"phase"`
	ElapsedMs int64  `json:"elapsedMs"`
	// Decision is set when the kind is Decided.
	Decision *Decision `json:"decision,omitempty"`
}

// An EventKind is the kind of an Event. The list may grow.
type EventKind string

// The kinds of event.
const (
	// Began opens a phase.
	Began EventKind = "phase"
	// Decided carries a line of the decision log.
	Decided EventKind = "decision"
	// Acted follows an action.
	Acted EventKind = "step"
	// Waiting says what a long wait is for.
	Waiting EventKind = "waiting"
	// Reached follows a part of a rotation.
	Reached EventKind = "milestone"
	// HandedOver asks the person at the window to pass a challenge.
	HandedOver EventKind = "handover"
)
