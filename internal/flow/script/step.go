package script

import (
	"cmp"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/keys"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An ActionType is the kind of a step.
type ActionType string

// The kinds of step that the runner knows.
const (
	Wait       ActionType = "wait"
	GoToURL    ActionType = "goToUrl"
	ActElement ActionType = "actElement"
	Complete   ActionType = "complete"
)

// A Method is what an ActElement step does to its element.
type Method string

// The methods that the runner knows. Fill, Press, Select and Upload take one argument: the text, the key,
// the option and the file. Expect and Read leave the page as it is, and run only beside their playbook.
const (
	Click   Method = "click"
	Fill    Method = "fill"
	Press   Method = "press"
	Select  Method = "selectOptionFromDropdown"
	Check   Method = "check"
	Uncheck Method = "uncheck"
	Hover   Method = "hover"
	Upload  Method = "upload"
	Expect  Method = "expect"
	Read    Method = "read"
)

// Awaited is what a page has been seen to need time for before it can take a press.
type Awaited string

// The things that a step waits for. A value that is not known counts as Requests.
const (
	Socket   Awaited = "socket"
	Proof    Awaited = "proof"
	Requests Awaited = "requests"
	// Listener marks a click that the page has missed while it was starting. It may be made again.
	Listener Awaited = "listener"
	// Text marks a read whose element has shown another text first.
	Text Awaited = "text"
)

// A Step is one action of a script.
type Step struct {
	Index       int                `json:"stepIndex"`
	ActionType  ActionType         `json:"actionType"`
	Instruction string             `json:"instruction,omitempty"`
	Method      Method             `json:"method,omitempty"`
	XPath       string             `json:"xpath,omitempty"`
	Selectors   snapshot.Selectors `json:"selectors,omitzero"`
	Arguments   []string           `json:"arguments,omitempty"`
	Success     *bool              `json:"success,omitempty"`
	BoundingBox snapshot.Box       `json:"boundingBox,omitzero"`
	DurationMs  float64            `json:"durationMs,omitempty"`

	// Frame is the XPath of each frame element on the way to the element.
	Frame []string `json:"frame,omitempty"`
	// Commit marks the step that makes the site act.
	Commit bool `json:"commit,omitempty"`
	// Advances marks a submit that has been seen to lead only to a further step.
	Advances bool `json:"advances,omitempty"`
	// Optional marks a step that only clears an overlay.
	Optional bool `json:"optional,omitempty"`
	// KeyByKey marks a fill whose field needs real keystrokes.
	KeyByKey bool `json:"keyByKey,omitempty"`
	// WaitsFor is set on a press that the page was not ready for at once.
	WaitsFor Awaited `json:"waitsFor,omitempty"`

	// Fingerprint is nil in a file from elsewhere, until its first success.
	Fingerprint *snapshot.Fingerprint `json:"fingerprint,omitempty"`
	// Element and Rivals are for the healer: the element as it was learned, and
	// the others most like it at the time.
	Element *snapshot.Element  `json:"element,omitempty"`
	Rivals  []snapshot.Element `json:"rivals,omitempty"`
	// Spot is set for a click on something that is only drawn on the element.
	Spot *Spot `json:"spot,omitempty"`
	// Source is a digest of the playbook's step that it was learned from, if any.
	Source string `json:"playbookStep,omitempty"`
	// Places say where each value that chose the element stood with it.
	Places []Place `json:"valuePlaces,omitempty"`
	// Answer is set on the last step, once the script has succeeded.
	Answer *Answer `json:"answer,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// A Place is where a value stood in the words around an element. Another run's value must stand in the same.
type Place struct {
	Placeholder string `json:"placeholder"`
	// In is "name", "row" or "heading".
	In string `json:"in"`
	// Before is the word or sign that introduced the value in its cell, "*" for any, or "" for none.
	Before string `json:"before,omitempty"`
	// Ends is set if no word followed directly.
	Ends bool `json:"ends,omitempty"`
	// Last is set if nothing at all followed in its cell.
	Last bool `json:"last,omitempty"`
	// NumbersBefore and NumbersAfter count the row's other numbers.
	NumbersBefore int `json:"numbersBefore,omitempty"`
	NumbersAfter  int `json:"numbersAfter,omitempty"`
}

// OnlyLooks reports whether the step reads the page and leaves it as it is.
func (s Step) OnlyLooks() bool { return s.Method == Expect || s.Method == Read }

// Acts reports whether the step opens a URL or acts on an element.
func (s Step) Acts() bool { return s.ActionType == GoToURL || s.ActionType == ActElement }

// Argument returns the step's first argument, or "".
func (s *Step) Argument() string {
	if len(s.Arguments) == 0 {
		return ""
	}
	return s.Arguments[0]
}

// AllSelectors returns the selectors with the step's own XPath among them.
func (s *Step) AllSelectors() snapshot.Selectors {
	all := s.Selectors
	all.XPath = cmp.Or(s.XPath, all.XPath)
	return all
}

// Visit returns the step that opens a URL.
func Visit(url string) Step { return Step{ActionType: GoToURL, Arguments: []string{url}} }

// IsVisit reports whether a step opens a URL.
func IsVisit(s Step) bool { return s.ActionType == GoToURL }

// HasIdentity reports whether the identity is in what a step types or opens.
func HasIdentity(s Step) bool { return strings.Contains(s.Argument(), Identity) }

// Presses reports whether the step, done to the element, clicks a control or presses Enter.
func (s *Step) Presses(el *snapshot.Element) bool {
	return s.Method == Click && el.IsPressable() || s.Method == Press && keys.IsEnter(s.Argument())
}
