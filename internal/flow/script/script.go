// Package script is the action cache, version 2: the scripts of one site, with
// their steps, selectors and fingerprints.
//
// It imports only page/ and flow/.
package script

import (
	"regexp"
	"time"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// Version is the format version that this package writes.
const Version = 2

// Identity stands for the account's address or user name in a stored step.
const Identity = "__IDENTITY__"

// Token stands for the secret parts of a link that came by mail.
const Token = "__TOKEN__"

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
	Built bool `json:"built,omitempty"`
	// Tenants are the reset forms of the host that runs have told apart.
	Tenants []Tenant  `json:"tenants,omitempty"`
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
	// Tenant names the one whose form it sends. Each tenant has a golden script.
	Tenant string `json:"tenant,omitempty"`
	// Locale is the browser language that the script was learned in.
	Locale string `json:"locale,omitempty"`
	// Playbook is the digest of the playbook that the script was learned from
	// by `run`. It is empty for a reset.
	Playbook string `json:"playbook,omitempty"`
	// Flow is the name of that playbook, if it has one. The script then serves it through edits.
	Flow string `json:"flow,omitempty"`
	// Stage names the part of a rotation that the script is for. It is empty for a reset and for a playbook.
	Stage string `json:"stage,omitempty"`
	// PasswordRules are those under which the site last took a new password, if it had refused one.
	PasswordRules string `json:"passwordRules,omitempty"`
	// SuccessPatterns are those of the reset playbook that it was learned from.
	SuccessPatterns []string `json:"successPatterns,omitempty"`
	// EndsInCode is set when the site answers with a field for an emailed code.
	EndsInCode bool `json:"endsInCode,omitempty"`
	// LoadsPictures is set once a replay without pictures, fonts and clips has not gone well.
	LoadsPictures bool   `json:"loadsPictures,omitempty"`
	Pinned        bool   `json:"pinned,omitempty"`
	Notes         string `json:"notes,omitempty"`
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

// IsReset reports whether the script asks for a reset, and is neither a playbook's nor a later part of a rotation.
func (s *Script) IsReset() bool { return s.Playbook == "" && s.Stage == "" }

// An ActionCache is the list of a script's steps.
type ActionCache struct {
	TaskID string `json:"taskId"`
	Status string `json:"status"`
	Steps  []Step `json:"steps"`

	Unknown jsondoc.Unknown `json:"-"`
}
