package forms

import (
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Reader tells a playbook's step that types what a page's forms are for. It implements intent.Forms.
type Reader struct{}

// Asides returns lexicon.Search or lexicon.Newsletter for each form that is one, by its number.
func (Reader) Asides(page *snapshot.Snapshot) map[int]lexicon.Concept {
	asides, concepts := map[int]lexicon.Concept{}, map[Purpose]lexicon.Concept{Search: lexicon.Search, Newsletter: lexicon.Newsletter}
	for _, form := range All(page, Hints{}) {
		asides[form.Number] = concepts[form.Purpose]
	}
	return asides
}

// IdentityField returns the recovery form's field for the identity, or nil if the page has no such form.
func (Reader) IdentityField(page *snapshot.Snapshot) *snapshot.Element {
	if form := FindRecovery(page, Hints{}); form != nil {
		return form.Identity[0]
	}
	return nil
}
