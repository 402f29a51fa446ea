package driver

import (
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Rules are what one flow brings to a driver.
type Rules struct {
	Ledger *ledger.Ledger
	// Policy is DefaultPolicy if nil.
	Policy Policy
	// Texts are typed in the place of these placeholders. Unlike the mask's values, they are not looked for on the page.
	Texts map[string]string
	// ReadUpload returns the file that a step names, or refuses it.
	ReadUpload func(path string) (tab.File, error)
	// Patterns are phrases that mean something to the flow's judge, beyond the lexicon. No look skips them.
	Patterns []string
	// Exact, if set, is the placeholder whose text must be in its field letter for letter at a press. Pages may format other texts.
	Exact string
	// AnyFrame lets the flow click in another party's frame, where that types and sends no value.
	AnyFrame bool
	// FinalCommit keeps the answer to the step marked as the commit open through all later steps.
	FinalCommit bool
	// LinksMayAct makes a dry run stop at any control whose words name an action, even a plain link.
	// A real run announces each step at which a dry run would stop.
	LinksMayAct bool
	// NumbersAreNews makes a sentence count as new text when only a number in it has changed.
	NumbersAreNews bool
	// IgnoresChallengeFields leaves a field that a person must fill from a picture to the flow's own steps.
	IgnoresChallengeFields bool
}

// A Policy is what a kind of flow knows of its pages. It can add to the guards, and take none away.
type Policy interface {
	// Check returns why an action that has passed the driver's own guards must end the flow, or nil. The view is nil before the first look.
	Check(v *View, h History, a *Action, submits bool) *report.Verdict
	// Vouches reports whether pressing the element leads to a host that the site names as its own.
	Vouches(page *snapshot.Snapshot, el *snapshot.Element) bool
	// Purpose tells apart two forms that look the same, so that sending the second is no repeat.
	Purpose(page *snapshot.Snapshot, el *snapshot.Element) string
	// ChallengeField returns the field of a form that a person must fill from a picture, or nil.
	ChallengeField(page *snapshot.Snapshot, form int) *snapshot.Element
	// Topic limits what a native dialog may ask. With nil, only the step's own words do.
	Topic() *classify.Topic
	// Did is told of each action, with the page that it was taken on.
	Did(page *snapshot.Snapshot, a *Action, submitted bool)
}

// DefaultPolicy adds nothing. Embed it to implement a part of Policy.
type DefaultPolicy struct{}

//revive:disable:exported Policy describes these.

func (DefaultPolicy) Check(*View, History, *Action, bool) *report.Verdict      { return nil }
func (DefaultPolicy) Vouches(*snapshot.Snapshot, *snapshot.Element) bool       { return false }
func (DefaultPolicy) Purpose(*snapshot.Snapshot, *snapshot.Element) string     { return "" }
func (DefaultPolicy) ChallengeField(*snapshot.Snapshot, int) *snapshot.Element { return nil }
func (DefaultPolicy) Topic() *classify.Topic                                   { return nil }
func (DefaultPolicy) Did(*snapshot.Snapshot, *Action, bool)                    {}
