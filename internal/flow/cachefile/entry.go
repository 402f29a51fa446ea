// Package cachefile is the cache.json of a test suite: its entries, and what
// review, merge and pruning do to them.
//
// It imports only page/ and flow/.
package cachefile

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Key names one use of an intent or a locator.
type Key struct {
	Project string `json:"project"`
	Test    string `json:"test"`
	// Intent is the intent's words, or the text of a locator.
	Intent string `json:"intent"`
	// Occurrence counts the uses of those words in the test, from 1.
	Occurrence int `json:"occurrence"`
}

// ID is a short name for the key, for people to type.
func (k Key) ID() string {
	return digest(k.Project, k.Test, k.Intent, k.Occurrence)
}

// TestFile returns the file that the test's name begins with. A Go test has none.
func (k Key) TestFile() string {
	if file, title, found := strings.Cut(k.Test, titleSeparator); found && title != "" {
		return file
	}
	return ""
}

const titleSeparator = " › "

func (k Key) compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Project, other.Project), cmp.Compare(k.Test, other.Test),
		cmp.Compare(k.Intent, other.Intent), cmp.Compare(k.Occurrence, other.Occurrence))
}

// A Source is what found an element.
type Source string

// The sources.
const (
	ByLocator Source = "locator"
	ByRules   Source = "rules"
	ByHealer  Source = "healer"
	ByModel   Source = "model"
)

// Learned is an element with all that the gate and the healer need of it.
type Learned struct {
	By Source `json:"by,omitempty"`
	// Model names the model, if one picked the element.
	Model string `json:"model,omitempty"`
	// ResolvedAt is the last time that the element was found afresh. A hit does not change it.
	ResolvedAt  time.Time             `json:"resolvedAt,omitzero"`
	Fingerprint *snapshot.Fingerprint `json:"fingerprint,omitempty"`
	Frame       []string              `json:"frame,omitempty"`
	Element     *snapshot.Element     `json:"element,omitempty"`
	Rivals      []snapshot.Element    `json:"rivals,omitempty"`
}

// Known is false for an entry that has only rejections left.
func (l *Learned) Known() bool {
	return l.Fingerprint != nil && l.Element != nil
}

// Step returns the element as a step of a script, which is what the gate takes.
func (l *Learned) Step(method script.Method) script.Step {
	if !l.Known() {
		return script.Step{Method: method}
	}
	return script.Step{
		Method: method, Selectors: l.Element.Selectors(), Frame: l.Frame,
		Fingerprint: l.Fingerprint, Element: l.Element, Rivals: l.Rivals,
	}
}

// Identity is a digest of the fingerprint, or "".
func (l *Learned) Identity() string {
	if !l.Known() {
		return ""
	}
	return digest(l.Fingerprint.Role, l.Fingerprint.Name, l.Fingerprint.ContentHash)
}

// An Entry is what the cache knows of one key.
type Entry struct {
	Key
	Learned
	// Replaces is the identity of what the entry held before. It tells merge which shard is ahead.
	Replaces string `json:"replaces,omitempty"`
	// Heal is set until a person has accepted or rejected it.
	Heal     *Heal       `json:"heal,omitempty"`
	Rejected []Rejection `json:"rejected,omitempty"`
	// Fix is set while the entry's locator is broken, and a heal stands in for it.
	Fix *Fix `json:"fix,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// A Heal is a change of element that awaits review.
type Heal struct {
	Reason report.Miss `json:"reason"`
	Why    string      `json:"why,omitempty"`
	// Was is the last element that needed no review, however many heals came since.
	Was Learned `json:"was"`
}

// A Fix is the change to a test's code that makes a heal needless.
type Fix struct {
	// File is a path from the folder of Playwright's configuration. Line and Column count characters, from 1.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Old is the code that begins there, and New is what replaces it.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Repeated is set if the file has the old code elsewhere too.
	Repeated bool `json:"repeated,omitempty"`
	// Problem says why the code cannot be replaced. Locator then finds the element, if any good one does.
	Problem string `json:"problem,omitempty"`
	Locator string `json:"locator,omitempty"`
}

// A Rejection is an element that a person has said is not the one.
type Rejection struct {
	Fingerprint snapshot.Fingerprint `json:"fingerprint"`
	XPath       string               `json:"xpath"`
}

// Rejects reports whether a person has turned this element down. It is known by
// its words or by its place, so that neither a move nor a new row brings it back.
func (e *Entry) Rejects(l *Learned) bool {
	return l.Known() && slices.ContainsFunc(e.Rejected, func(r Rejection) bool {
		was, is := r.Fingerprint, l.Fingerprint
		sameContent := was.ContentHash == is.ContentHash || HasSecret(was.Content) && fits(was.Content, is.Content)
		return was.Role == is.Role && fits(was.Name, is.Name) && (sameContent || r.XPath == l.Element.XPath)
	})
}

// Replace puts a new element in the entry. A reason makes it a heal.
func (e *Entry) Replace(l Learned, reason report.Miss, why string) {
	if l.Identity() != e.Identity() {
		e.Replaces, e.Fix = e.Identity(), nil
	}
	if reason != "" && e.Known() {
		heal := &Heal{Reason: reason, Why: why, Was: e.Learned}
		if e.Heal != nil {
			heal.Was = e.Heal.Was
		}
		if e.Heal = heal; heal.Was.Identity() == l.Identity() && heal.Was.Element.XPath == l.Element.XPath && heal.Was.By == l.By {
			e.Heal = nil // the page has changed back
		}
	}
	e.Learned = l
}

// Accept keeps the heal, and ends its review.
func (e *Entry) Accept() {
	e.Heal = nil
}

// Reject puts back what the heal replaced, and remembers never to heal to its element again.
func (e *Entry) Reject() {
	e.Rejected = append(e.Rejected, Rejection{*e.Fingerprint, e.Element.XPath})
	e.Learned, e.Heal, e.Replaces, e.Fix = e.Heal.Was, nil, "", nil
}

func digest(parts ...any) string {
	sum := sha1.Sum(fmt.Appendf(nil, "%#v", parts))
	return hex.EncodeToString(sum[:4])
}
