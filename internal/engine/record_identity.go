package engine

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// isIdentity reports whether a fill types the identity, or something else in its place.
func (r *recorder) isIdentity(t *take) bool {
	text := strings.TrimSpace(t.step.Argument())
	switch masked := r.mask.Text(text); {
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
	return r.masks[text] != nil || r.retypes(t) || asks && slices.Contains(form.Identity, t.el) && form.Purpose != forms.Search
}

// retypes reports whether a fill goes into a field that has had an identity before.
func (r *recorder) retypes(t *take) bool {
	return t.identifies || slices.ContainsFunc(r.takes, func(earlier *take) bool { return earlier.identifies && sameControl(earlier, t) })
}

// recognise masks what a fill has typed from now on, if it is an identity.
func (r *recorder) recognise(t *take) {
	if r.isIdentity(t) {
		r.standsIn(t)
	}
}

func (r *recorder) standsIn(t *take) {
	t.identifies = true
	if text := strings.TrimSpace(t.step.Argument()); r.masks[text] == nil {
		r.masks[text] = mask.New(text, nil, false)
	}
}

// identityFills returns the fills that type an identity. Where none plainly does, it is the first that is no search.
func (r *recorder) identityFills() (found []*take) {
	var first *take
	for _, t := range r.takes {
		switch text := strings.TrimSpace(t.step.Argument()); {
		case t.step.Method != script.Fill || text == "":
		case r.masks[text] != nil:
			found = append(found, t)
		case first == nil && !script.Placeholder.MatchString(r.mask.Text(text)) && forms.Read(t.page, t.el.Form, forms.Hints{}).Purpose != forms.Search:
			first = t
		}
	}
	if found == nil && first != nil {
		return []*take{first}
	}
	return found
}

// journal writes down a press that may be a commit, under each identity that the page has had.
func (r *recorder) journal(ctx context.Context, t *take) {
	identities := map[string]bool{}
	for _, fill := range r.identityFills() {
		identities[strings.TrimSpace(fill.step.Argument())] = true
	}
	// A page can have the identity from its URL, without any typing.
	if r.mask.Carries(t.page.URL()) {
		identities[r.job.Identity] = true
	}
	if t.step.Optional = r.clearsOverlay(t); t.step.Optional || len(identities) == 0 {
		return
	}
	t.submitted = true
	r.commits++
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storingLimit)
	defer cancel()
	for identity := range identities {
		if _, err := r.engine.Store.RecordCommit(ctx, r.account(), identity, r.result.RunID, time.Now()); err != nil {
			r.remark("The request could not be written down, so no cooldown follows it: %v", err)
		}
	}
}

// allMasks has the longer text first, or a part of it that was typed earlier would break it up.
func (r *recorder) allMasks() (all []*mask.Mask) {
	for _, text := range slices.SortedFunc(maps.Keys(r.masks), func(a, b string) int { return len(b) - len(a) }) {
		// Text that is only the start of a word was not meant, and would be found all over a page.
		if len(text) >= 3 {
			all = append(all, r.masks[text])
		}
	}
	return append(all, r.mask)
}

func (r *recorder) hide(text string) string {
	for _, m := range r.allMasks() {
		text = m.Text(text)
	}
	return text
}

func (r *recorder) address(url string) string {
	for _, m := range r.allMasks() {
		url = m.URL(url)
	}
	return site.Stored(url)
}

func (r *recorder) masked(page *snapshot.Snapshot) *snapshot.Snapshot {
	for _, m := range r.allMasks() {
		page = m.Page(page)
	}
	return page
}

// argument returns what a step types or chooses, as a script keeps it.
func (r *recorder) argument(t *take) string {
	text := r.hide(strings.TrimSpace(t.step.Argument()))
	switch {
	case t.step.Method != script.Fill:
	case r.masks[strings.TrimSpace(t.step.Argument())] != nil && !r.secondIdentity(t):
		return script.Identity
	case script.Placeholder.FindString(text) == text && text != script.Identity:
	// What a site asks for after a submit is a secret, or belongs to one account.
	case t.late || r.secondIdentity(t) || strings.Contains(text, mask.Phone) || strings.Contains(text, mask.Address):
		return mask.Placeholder(plan.ValueName(t.el))
	}
	return text
}

// secondIdentity reports whether a fill names the account in another way than the identity does,
// in a form that wants both, such as a user name and an address.
func (r *recorder) secondIdentity(t *take) bool {
	var main string
	for _, other := range r.takes {
		text := strings.TrimSpace(other.step.Argument())
		together := other.step.Method == script.Fill && other.page.Frames[0].Document == t.page.Frames[0].Document &&
			t.page.ByRef(other.el.Ref) != nil && t.page.ByRef(other.el.Ref).Form == t.el.Form
		if together && r.masks[text] != nil && (main == "" || r.mask.Text(text) == script.Identity) {
			main = text
		}
	}
	own := strings.TrimSpace(t.step.Argument())
	return r.masks[own] != nil && main != "" && !strings.EqualFold(main, own)
}
