package record

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// identities tells which fills of a recording type the identity, or something else in its place.
type identities struct {
	entries []*entry
	masks   masks
}

func (r *recording) identities() identities { return identities{r.entries, r.masks} }

// isIdentity reports whether a fill types the identity, or something else in its place.
func (r identities) isIdentity(t *entry) bool {
	text := strings.TrimSpace(t.step.Argument())
	switch masked := r.masks.job.Text(text); {
	case text == "" || text == withheld:
		return false
	case masked == script.Identity || masked == mask.Address:
		return true
	case script.Placeholder.FindString(masked) == masked:
		return false // another value of the job
	}
	// A bare field is taken to ask for the identity, unless the site has had it already.
	asks := !t.late || lexicon.Concepts(t.el.Label()+" "+t.el.NameAttr).Any(lexicon.Email|lexicon.Username)
	form := forms.Read(t.page, t.el.Form, forms.Hints{Led: true})
	return r.masks.has(text) || r.retypes(t) || asks && slices.Contains(form.Identity, t.el) && form.Purpose != forms.Search
}

// retypes reports whether a fill goes into a field that has had an identity before.
func (r identities) retypes(t *entry) bool {
	return t.identifies || slices.ContainsFunc(r.entries, func(earlier *entry) bool { return earlier.identifies && sameControl(earlier, t) })
}

// recognise masks what a fill has typed from now on, if it is an identity.
func (r identities) recognise(t *entry) {
	if r.isIdentity(t) {
		r.markAsIdentity(t)
	}
}

func (r identities) markAsIdentity(t *entry) {
	t.identifies = true
	r.masks.add(strings.TrimSpace(t.step.Argument()))
}

// fills returns the fills that type an identity. Where none plainly does, it is the first that is no search.
func (r identities) fills() (found []*entry) {
	var first *entry
	for _, t := range r.entries {
		switch text := strings.TrimSpace(t.step.Argument()); {
		case t.step.Method != script.Fill || text == "":
		case r.masks.has(text):
			found = append(found, t)
		case first == nil && !script.Placeholder.MatchString(r.masks.job.Text(text)) && forms.Read(t.page, t.el.Form, forms.Hints{}).Purpose != forms.Search:
			first = t
		}
	}
	if found == nil && first != nil {
		return []*entry{first}
	}
	return found
}

// placeholder returns that of the identity or of the job's value that a fill types, or "" for any other text.
func (r identities) placeholder(t *entry) string {
	text := strings.TrimSpace(t.step.Argument())
	switch masked := r.masks.text(text); {
	case r.masks.has(text) && !r.secondIdentity(t):
		return script.Identity
	case script.Placeholder.FindString(masked) == masked && masked != script.Identity:
		return masked
	}
	return ""
}

// secondIdentity reports whether a fill names the account in another way than the identity does,
// in a form that wants both, such as a user name and an address.
func (r identities) secondIdentity(t *entry) bool {
	var main string
	for _, other := range r.entries {
		text := strings.TrimSpace(other.step.Argument())
		together := other.step.Method == script.Fill && other.page.Frames[0].Document == t.page.Frames[0].Document &&
			t.page.ByRef(other.el.Ref) != nil && t.page.ByRef(other.el.Ref).Form == t.el.Form
		if together && r.masks.has(text) && (main == "" || r.masks.job.Text(text) == script.Identity) {
			main = text
		}
	}
	own := strings.TrimSpace(t.step.Argument())
	return r.masks.has(own) && main != "" && !strings.EqualFold(main, own)
}
