// Package script is the action cache, version 2: the scripts of one site, with
// their steps, selectors and fingerprints.
//
// It imports only page/ and flow/.
package script

import (
	"cmp"
	"regexp"
	"time"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Version is the format version that this package writes.
const Version = 2

// Identity stands for the account's address or user name in a stored step.
const Identity = "__IDENTITY__"

// Placeholder finds Identity, and the __NAME__ that stands for any other value.
var Placeholder = regexp.MustCompile(`__[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*__`)

// A File holds what is known of one site. It outlives its last script.
type File struct {
	Version     int    `json:"version"`
	Domain      string `json:"domain"`
	ServiceName string `json:"serviceName,omitempty"`
	// Hosts are those outside the site's own domain that may see the identity.
	Hosts []string `json:"hosts,omitempty"`
	// Built is set once a reset was learned. No later build adds hosts.
	Built   bool      `json:"built,omitempty"`
	Scripts []*Script `json:"scripts"`

	Unknown jsondoc.Unknown `json:"-"`
}

// A Script is one recorded flow.
type Script struct {
	ID       string `json:"scriptId"`
	Name     string `json:"scriptName"`
	Type     string `json:"scriptType"`
	IsGolden bool   `json:"isGolden"`
	EntryURL string `json:"entryUrl"`
	// Locale is the browser language that the script was learned in.
	Locale string `json:"locale,omitempty"`
	// Playbook is the digest of the playbook that the script was learned from
	// by `run`. It is empty for a reset.
	Playbook string `json:"playbook,omitempty"`
	// SuccessPatterns are those of the reset playbook that it was learned from.
	SuccessPatterns []string `json:"successPatterns,omitempty"`
	// EndsInCode is set when the site answers with a field for an emailed code.
	EndsInCode bool   `json:"endsInCode,omitempty"`
	Pinned     bool   `json:"pinned,omitempty"`
	Notes      string `json:"notes,omitempty"`
	// Outgrown names the designs of the site that the steps were once for.
	Outgrown []string `json:"outgrown,omitempty"`
	// Family is the same in the scripts for designs that the site shows in turns.
	Family string `json:"family,omitempty"`

	CreatedAt           time.Time `json:"createdAt,omitzero"`
	LastSuccessAt       time.Time `json:"lastSuccessAt,omitzero"`
	ConsecutiveFailures int       `json:"consecutiveFailures"`
	SuccessCount        int       `json:"successCount"`
	TotalRuns           int       `json:"totalRuns"`

	ActionCache ActionCache `json:"actionCache"`

	Unknown jsondoc.Unknown `json:"-"`
}

// An ActionCache is the list of a script's steps.
type ActionCache struct {
	TaskID string `json:"taskId"`
	Status string `json:"status"`
	Steps  []Step `json:"steps"`

	Unknown jsondoc.Unknown `json:"-"`
}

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

// The methods that the runner knows. Fill, Press and Select take one argument:
// the text, the key and the option.
const (
	Click   Method = "click"
	Fill    Method = "fill"
	Press   Method = "press"
	Select  Method = "selectOptionFromDropdown"
	Check   Method = "check"
	Uncheck Method = "uncheck"
	Hover   Method = "hover"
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

	// Fingerprint is nil in a file from elsewhere, until its first success.
	Fingerprint *snapshot.Fingerprint `json:"fingerprint,omitempty"`
	// Element and Rivals are for the healer: the element as it was learned, and
	// the others most like it at the time.
	Element *snapshot.Element  `json:"element,omitempty"`
	Rivals  []snapshot.Element `json:"rivals,omitempty"`
	// Spot is set for a click on something that is only drawn on the element.
	Spot *Spot `json:"spot,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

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
