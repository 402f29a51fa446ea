package engine

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/classify"
	"github.com/surefoot/surefoot/internal/forms"
	"github.com/surefoot/surefoot/internal/lexicon"
	"github.com/surefoot/surefoot/internal/mask"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/site"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// withheld is what the probe shows of a password or a code.
const withheld = "•"

// withholds reports whether a take is part of a challenge or holds a secret, and so is not kept.
func (r *recorder) withholds(t *take) bool {
	if inChallenge(t.page, t.el) {
		if !r.paused {
			r.emit(report.Event{Kind: report.HandedOver, Text: "a challenge: nothing is recorded until it is passed"})
		}
		r.paused = true
		r.remark("What you did in the challenge was left out. A replay needs a person for it too.")
		return true
	}
	r.paused = false
	if t.step.Method != script.Fill {
		t.secret = t.sends() && slices.ContainsFunc(t.page.Members(t.el.Form), func(el *snapshot.Element) bool { return isPassword(el) && el.Value != "" })
		return false
	}
	if isPassword(t.el) {
		r.remark("A password was typed and left out.")
		return true
	}
	return r.holdsCode(t)
}

func isPassword(el *snapshot.Element) bool {
	words := lexicon.Concepts(el.Label())
	named := words.Has(lexicon.Password) && !words.Any(lexicon.Email|lexicon.Username|lexicon.Phone|lexicon.Account|lexicon.Reset) && !lexicon.LeadsToReset(el.Label())
	return el.TakesText() && (el.Type == "password" || strings.Contains(el.Autocomplete, "password") || named && el.Type != "email" && len(strings.Fields(el.Label())) <= 3)
}

// holdsCode reports whether a fill is a one-time code or another secret. A code after a submit ends the flow.
func (r *recorder) holdsCode(t *take) bool {
	text := t.step.Argument()
	told := slices.ContainsFunc(r.takes, func(earlier *take) bool { return earlier.confirmed })
	form := forms.Read(t.page, t.el.Form, r.progress.Hints)
	code := text == withheld || t.el == form.Code || strings.Contains(t.el.Autocomplete, "one-time-code")
	// Whatever its field is called, what is typed after the mail has gone may come from that mail.
	if !code && !r.isIdentity(t) {
		code = told || r.commits > 0 && regexp.MustCompile(`^[\d -]{4,9}$`).MatchString(text) && !slices.Contains(form.Wanted, t.el) ||
			r.commits > 0 && t.el.Label() == "" && t.el.Placeholder == ""
	}
	switch {
	case code && r.commits > 0:
		r.endsInCode = true
		r.remark("A code was typed. It was left out, with all that came after it.")
	case code:
		r.remark("A secret was typed and left out.")
	}
	return code
}

// inChallenge reports whether an element is part of a challenge, as against the form that it guards.
func inChallenge(page *snapshot.Snapshot, el *snapshot.Element) bool {
	// Each part is judged alone, and as if it were not yet passed.
	widget := func(part snapshot.Element) bool {
		part.Live = snapshot.Live{}
		return classify.Widget(&snapshot.Snapshot{Frames: []snapshot.Frame{{}}, Elements: []snapshot.Element{part}}, 0)
	}
	path := page.Frames[el.Frame].Path
	for _, owner := range page.Elements {
		if to := append(slices.Clone(page.Frames[owner.Frame].Path), owner.XPath); owner.Role == "iframe" && len(to) <= len(path) && slices.Equal(to, path[:len(to)]) && widget(owner) {
			return true
		}
	}
	form := forms.Read(page, el.Form, forms.Hints{})
	speaksOfOne := func(words string) bool { return lexicon.Concepts(words).Has(lexicon.Captcha) }
	switch {
	case widget(*el) || el == form.Captcha:
		return true
	case slices.Contains(form.Identity, el) || len(form.Identity) > 0 && (el == form.Submit || el.Submits):
		return false
	case el.Layer != 0 && speaksOfOne(page.Layers[el.Layer-1].Hints), speaksOfOne(el.ID + " " + el.Class), !el.Submits && speaksOfOne(el.Label()):
		return true
	}
	// A puzzle of the site's own making fills a dialog, or the page.
	around := &snapshot.Snapshot{Frames: page.Frames}
	around.Texts = slices.DeleteFunc(slices.Clone(page.Texts), func(text snapshot.Text) bool { return text.Layer != el.Layer })
	around.Elements = slices.DeleteFunc(slices.Clone(page.Elements), func(other snapshot.Element) bool {
		return other.Layer != el.Layer || other.Role == "iframe" || other.IsChoice() || form.Captcha != nil && other.Ref == form.Captcha.Ref
	})
	onlyAnswers := form.Captcha != nil && len(form.Identity)+len(form.Wanted) == 0 && el == form.Submit && el.Layer != 0
	return onlyAnswers || classify.Holds(around) == classify.Checking
}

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
	form := forms.Read(t.page, t.el.Form, forms.Hints{Led: true})
	return slices.Contains(form.Identity, t.el) && form.Purpose != forms.Search
}

// recognise masks what a fill has typed from now on, if it is an identity.
func (r *recorder) recognise(t *take) {
	if r.isIdentity(t) {
		r.standsIn(t)
	}
}

func (r *recorder) standsIn(t *take) {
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
	case r.secondIdentity(t) || strings.Contains(text, mask.Phone) || strings.Contains(text, mask.Address):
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
