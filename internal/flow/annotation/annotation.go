// Package annotation is what people and past runs have noted about a site:
// flags, its login type, notes and diagnoses, and hints for finding its form.
//
// It imports only page/ and flow/.
package annotation

import (
	"slices"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// An Annotation is the record of one site. The zero value says nothing.
type Annotation struct {
	Flags     []Flag    `json:"flags,omitempty"`
	LoginType LoginType `json:"loginType,omitempty"`
	Notes     Notes     `json:"notes,omitempty"`
	Selectors Selectors `json:"selectors,omitzero"`
	// SuccessIndicators are phrases that confirm a reset when they newly appear.
	SuccessIndicators []string `json:"successIndicators,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Selectors are CSS selectors, set by a person, for a form that the rules miss.
type Selectors struct {
	IdentityField string `json:"identityField,omitempty"`
	Submit        string `json:"submit,omitempty"`
	ForgotLink    string `json:"forgotLink,omitempty"`
}

// A Flag is something that was seen on a site.
type Flag string

// The flags. A file may hold others, which are kept and have no effect.
const (
	WorksPerfect    Flag = "works_perfect"
	CaptchaFound    Flag = "captcha_found"
	StepsDidNothing Flag = "steps_did_nothing"
	CloudflareBlock Flag = "cloudflare_block"
	StepsBroken     Flag = "steps_broken"
)

// Flags lists the known flags.
var Flags = []Flag{WorksPerfect, CaptchaFound, StepsDidNothing, CloudflareBlock, StepsBroken}

// A LoginType is how a site signs people in. Empty means Password.
type LoginType string

// The login types. A site with OTP or SSOOnly has no password to reset.
const (
	Password  LoginType = "password"
	OTP       LoginType = "otp"
	SSOOnly   LoginType = "sso_only"
	MagicLink LoginType = "magic_link"
)

// LoginTypes lists the known login types.
var LoginTypes = []LoginType{Password, OTP, SSOOnly, MagicLink}

// Has reports whether the flag is set.
func (a *Annotation) Has(flag Flag) bool {
	return slices.Contains(a.Flags, flag)
}

// Set sets the flag.
func (a *Annotation) Set(flag Flag) {
	if !a.Has(flag) {
		a.Flags = append(slices.Clip(a.Flags), flag)
	}
}

// Clear clears the flag.
func (a *Annotation) Clear(flag Flag) {
	a.Flags = slices.DeleteFunc(slices.Clone(a.Flags), func(f Flag) bool { return f == flag })
}
