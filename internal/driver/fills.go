package driver

import (
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Fills are the texts that were typed and are not yet sent. A page whose scripts start late may wipe them.
type Fills []*fill

type fill struct {
	step        script.Step
	text, name  string
	ref         snapshot.Ref
	fingerprint snapshot.Fingerprint
	times       int
}

const (
	// A page may redraw its form once or twice as it starts. After that it may be waiting for single keys.
	typeKeysAfter = 2
	// After that too, it is rejecting the text.
	mostFills = 4
)

// Fields returns the filled fields that are still on the page.
func (fs Fills) Fields(page *snapshot.Snapshot) (fields []*snapshot.Element) {
	for _, f := range fs {
		if field := f.find(page); field != nil {
			fields = append(fields, field)
		}
	}
	return fields
}

// Lost reports whether any of the fields is there without its text.
func (fs Fills) Lost(v *View) bool {
	return slices.ContainsFunc(fs, func(f *fill) bool { return f.lost(v) })
}

func (fs Fills) index(page *snapshot.Snapshot, el *snapshot.Element) int {
	return slices.IndexFunc(fs, func(f *fill) bool { return f.find(page) == el })
}

func (fs Fills) times(page *snapshot.Snapshot, el *snapshot.Element) int {
	if i := fs.index(page, el); i >= 0 {
		return fs[i].times
	}
	return 0
}

// add notes a fill, and reports whether the field had one before.
func (fs *Fills) add(page *snapshot.Snapshot, a *Action, text string) (again bool) {
	f := &fill{step: a.Step, text: text, name: a.Element.NameAttr, ref: a.Element.Ref, fingerprint: gate.Fingerprint(a.Element), times: fs.times(page, a.Element) + 1}
	if i := fs.index(page, a.Element); i >= 0 {
		(*fs)[i] = f
		return true
	}
	*fs = append(*fs, f)
	return false
}

// retypeLast returns the action that types the last text once more, key by key, for a page at rest that seems to have missed it. It may return nil.
func (fs Fills) retypeLast(v *View) *Action {
	if len(fs) == 0 || v.Patience == match.Early || v.Busy {
		return nil
	}
	last := fs[len(fs)-1]
	field := last.find(v.Page)
	if field == nil || last.times > typeKeysAfter {
		return nil
	}
	last.times = typeKeysAfter
	return &Action{Step: last.step, Element: field}
}

// find returns the field, or the one alike that has taken its place.
func (f *fill) find(page *snapshot.Snapshot) (found *snapshot.Element) {
	if el := page.ByRef(f.ref); el != nil {
		return el
	}
	for i := range page.Elements {
		if el := &page.Elements[i]; el.TakesText() && gate.Fingerprint(el) == f.fingerprint {
			if found != nil {
				return nil
			}
			found = el
		}
	}
	return found
}

// hiddenIn reports whether the field is in its document still, with its text, and no longer on show.
func (f *fill) hiddenIn(page *snapshot.Snapshot) bool {
	return slices.ContainsFunc(page.Frames, func(frame snapshot.Frame) bool {
		return frame.Document == f.ref.Document && slices.ContainsFunc(frame.Hidden, func(h snapshot.HiddenField) bool { return h.Filled && h.Name == f.name })
	})
}

func (f *fill) lost(v *View) bool {
	field := f.find(v.Page)
	return field != nil && !f.keptIn(v.Raw.ByRef(field.Ref))
}

// keptIn reports whether a field has the text, but for the case and the separators that it may add.
func (f *fill) keptIn(raw *snapshot.Element) bool {
	if raw.Type == "password" || !script.HasIdentity(f.step) {
		return raw.Value != "" || f.text == ""
	}
	if local, domain, isAddress := strings.Cut(f.text, "@"); isAddress {
		// The browser may hand back the domain of an address in punycode.
		encoded := strings.ContainsFunc(domain, func(r rune) bool { return r > unicode.MaxASCII })
		return strings.EqualFold(raw.Value, f.text) || encoded && strings.HasPrefix(raw.Value, local+"@") && strings.Contains(raw.Value, "xn--")
	}
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()-", r) }), "")
	}
	return strings.EqualFold(bare(raw.Value), bare(f.text))
}
