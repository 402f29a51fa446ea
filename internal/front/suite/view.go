package suite

import (
	"context"
	_ "embed"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Probe is the bundle of web/suite, which `make web` builds. Evaluated in a
// frame, it puts itself under Symbol.for('surefoot.suite').
//
//go:embed probe.js
var Probe string

// A PageReader is how a driver reads its page.
type PageReader interface {
	// Look waits for the pause, and hands the query to the probe in each frame.
	// It returns nothing while the page is between two documents.
	Look(ctx context.Context, pause time.Duration, q Query) ([]FrameView, error)
}

// A Query says what a look is to describe.
type Query struct {
	// Step is the number under which the probe keeps the elements that it showed.
	Step int `json:"step"`
	// Whole asks for all elements. Otherwise the look has what the locator or the
	// XPath finds, and the others of that role and name.
	Whole bool   `json:"whole,omitempty"`
	XPath string `json:"xpath,omitempty"`
	Role  string `json:"role,omitempty"`
	Name  string `json:"name,omitempty"`
	// Twinned asks for full descriptions of the elements with that name, and not only for their fingerprints.
	Twinned bool `json:"twinned,omitempty"`
	// Top lets the driver leave out the frames.
	Top bool `json:"top,omitempty"`
	// Reading asks for spans of text and regions too.
	Reading bool   `json:"reading,omitempty"`
	TestID  string `json:"testId,omitempty"`
	// Layout asks for one too. It is what intents are read against.
	Layout bool `json:"layout,omitempty"`
	// Survey asks for one too, under this number.
	Survey int64 `json:"survey,omitempty"`
	// Within is the driver's. It limits the look to what is inside the element that the driver hands to the probe.
	Within bool `json:"within,omitempty"`
}

// A FrameView is the probe's answer for one frame.
type FrameView struct {
	// Path is the driver's: the XPath of each frame element on the way down.
	Path    []string `json:"path"`
	Title   string   `json:"title"`
	Origin  string   `json:"origin"`
	Loading bool     `json:"loading"`
	Modal   bool     `json:"modal"`
	// Working is set while the page shows that it is busy, or awaits an answer.
	Working bool `json:"working"`
	// Several is set when the first of several elements was taken, as page.click(selector) does.
	Several bool `json:"several"`
	// Lacks is "visible" or "enabled" while the locator's element cannot take the action.
	Lacks string `json:"lacks"`
	// Matched counts what the locator found. Targets are those of them that are among the elements.
	Matched  int                `json:"matched"`
	Targets  []int              `json:"targets"`
	Elements []snapshot.Element `json:"elements"`
	Forms    []snapshot.Form    `json:"forms"`
	Headings []string           `json:"headings"`
	Layout   *snapshot.Layout   `json:"layout"`
	Survey   *Survey            `json:"survey"`
}

// A view is one look. Raw has the page's words, for the intent rules. Page has
// the same elements masked, for the gate and for all that is kept.
type view struct {
	raw, page               *snapshot.Snapshot
	matched                 int
	targets                 []int
	lacks                   string
	whole, several          bool
	loading, working, modal bool
}

// ownOrigin stands for the origin under test, as its host and port differ from one machine to the next.
const ownOrigin = "http://app"

func join(frameViews []FrameView) *view {
	v := &view{raw: &snapshot.Snapshot{}, loading: len(frameViews) == 0}
	for frame, s := range frameViews {
		local := func(address string) string {
			if rest, ok := strings.CutPrefix(address, frameViews[0].Origin+"/"); ok {
				return ownOrigin + "/" + rest
			}
			return address
		}
		for _, target := range s.Targets {
			if target >= 0 && target < len(s.Elements) {
				v.targets = append(v.targets, len(v.raw.Elements)+target)
			}
		}
		s.Layout.Attach(s.Elements)
		for _, el := range s.Elements {
			el.Frame, el.Ref.Document, el.Href, el.Action = frame, frame, local(el.Href), local(el.Action)
			if el.Form > 0 {
				el.Form += len(v.raw.Forms)
			}
			v.raw.Elements = append(v.raw.Elements, el)
		}
		for _, form := range s.Forms {
			v.raw.Forms = append(v.raw.Forms, snapshot.Form{Frame: frame, Action: local(form.Action)})
		}
		for _, heading := range s.Headings {
			v.raw.Texts = append(v.raw.Texts, snapshot.Text{Text: heading, Frame: frame, Heading: true})
		}
		v.raw.Frames = append(v.raw.Frames, snapshot.Frame{Path: s.Path, Title: s.Title})
		v.lacks, v.several, v.working = v.lacks+s.Lacks, v.several || s.Several, v.working || s.Working
		v.matched, v.modal, v.loading = v.matched+s.Matched, v.modal || s.Modal, v.loading || s.Loading && frame == 0
	}
	return v
}

// target returns the one element that the locator finds, or nil.
func (v *view) target() *snapshot.Element {
	if v.matched != 1 || len(v.targets) != 1 {
		return nil
	}
	return &v.page.Elements[v.targets[0]]
}

// markTargets makes the locator the only selector, in the place of the XPath.
func (v *view) markTargets() {
	for i := range v.page.Elements {
		v.page.Elements[i].Matches = nil
	}
	if el := v.target(); el != nil {
		el.Matches = []snapshot.SelectorKind{snapshot.ByXPath}
	}
}

// markSelectors notes which of the stored selectors each element offers. They
// are compared here and not run in the page, as they are stored masked.
func (v *view) markSelectors(stored snapshot.Selectors) {
	inOrder := func(s snapshot.Selectors) []string {
		return []string{s.XPath, s.CSS, s.Text, s.AriaLabel, s.Name, s.Placeholder, s.TestID}
	}
	wanted := inOrder(stored)
	for i := range v.page.Elements {
		el := &v.page.Elements[i]
		el.Matches = nil
		for kind, offered := range inOrder(el.Selectors()) {
			if offered != "" && offered == wanted[kind] {
				el.Matches = append(el.Matches, snapshot.SelectorOrder[kind])
			}
		}
	}
}

// unmasked returns the raw element for one of the masked page.
func (v *view) unmasked(el *snapshot.Element) *snapshot.Element {
	return v.raw.ByRef(el.Ref)
}
