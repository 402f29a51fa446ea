package gate

import (
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Fingerprint returns the role, name and content hash of an element. Twins is
// left at 0, as only Learn sees the page.
func Fingerprint(el *snapshot.Element) snapshot.Fingerprint {
	text := content(el)
	sum := sha1.Sum([]byte(text))
	return snapshot.Fingerprint{Role: el.Role, Name: el.Label(), ContentHash: hex.EncodeToString(sum[:]), Content: text}
}

// content is what tells an element from its twins and gives it its purpose.
// The heading counts beside the row, as the same row can stand under
// "Production" and under "Staging".
func content(el *snapshot.Element) string {
	if el.IsRead() {
		return compare.Steady(el.Text)
	}
	parts := []string{el.Heading, el.Row}
	if el.IsField() {
		// A placeholder that serves as the name is compared as the name, within the band.
		if el.Placeholder != el.Label() {
			parts = append(parts, el.Placeholder)
		}
		parts = append(parts, el.NameAttr)
	} else if el.Label() == "" {
		// Nothing else tells one bare icon from the next.
		parts = append(parts, el.Class, el.TestID)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return compare.Steady(strings.Join(parts, " | "))
}

// Learn returns the step with all that is needed to find el again and to prove
// that it is el. The step's other fields are kept.
func Learn(step script.Step, page *snapshot.Snapshot, el *snapshot.Element) script.Step {
	fingerprint, stored := Fingerprint(el), el.Stored()
	fingerprint.Twins = len(twins(page, el))
	step.XPath, step.Selectors, step.BoundingBox = el.XPath, el.Selectors(), el.Box
	step.Frame = slices.Clone(framePath(page, el))
	step.Fingerprint, step.Element = &fingerprint, &stored
	return step
}

// Refresh is Learn after a hit. It keeps the name that was first learned, from
// which the band is measured.
func Refresh(step script.Step, page *snapshot.Snapshot, el *snapshot.Element) script.Step {
	fresh := Learn(step, page, el)
	if step.Fingerprint != nil && firstName(step.Fingerprint) != fresh.Fingerprint.Name && !gainedName(step.Element, el) {
		fresh.Fingerprint.FirstName = firstName(step.Fingerprint)
	}
	return fresh
}

func firstName(f *snapshot.Fingerprint) string { return cmp.Or(f.FirstName, f.Name) }

func framePath(page *snapshot.Snapshot, el *snapshot.Element) []string {
	if el.Frame >= len(page.Frames) {
		return nil
	}
	return page.Frames[el.Frame].Path
}

// FormFingerprint names a form by its fields, wherever the page puts it. Number 0 is no form.
func FormFingerprint(page *snapshot.Snapshot, form int) string {
	var fields []string
	for _, el := range page.Members(form) {
		if form != 0 && el.IsField() && !el.Shunned {
			fields = append(fields, el.NameAttr+"="+compare.Fold(el.Name))
		}
	}
	return strings.Join(fields, "&")
}
