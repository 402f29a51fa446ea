package script

import (
	"fmt"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Spot is a control that is drawn, as on a canvas. Its measures are from the corner of the element that it is drawn on.
type Spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Patch is its fingerprint: a PNG of the Area around the point.
	Area  snapshot.Box `json:"area"`
	Patch []byte       `json:"patch"`
	// Words are what a model read there.
	Words string `json:"words,omitempty"`
}

// String names the spot for people.
func (s *Spot) String() string { return fmt.Sprintf("the drawn %q", s.Words) }

// Words returns those drawn at the step's spot, or "".
func (s *Step) Words() string {
	if s.Spot == nil {
		return ""
	}
	return s.Spot.Words
}
