package plan

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Lead is the kind of a link or button on the way to the form. The lower, the more direct.
type Lead int

// The kinds of lead.
const (
	NoLead Lead = iota
	Forgot
	// ByEmail picks the password among several ways to sign in.
	ByEmail
	SignIn
	// SignInHelp is a "need help?" beside a sign-in form.
	SignInHelp
	Account
	Menu
	// SignUp is a link to the page for new accounts, which often links to the sign-in.
	SignUp
)

// Vouches reports whether the site, by offering this lead, names its target as the place where one signs in.
func (l Lead) Vouches() bool { return l >= Forgot && l <= SignIn }

// A longer text is an article's headline, not the name of a link.
const longestLead = 60

// leads returns the moves towards the form that have not been tried, the best first.
func (p *Progress) leads(page *snapshot.Snapshot) []Move {
	var moves []Move
	atSignIn := hasPasswordField(page)
	usable := func(lead Lead, key string) bool {
		// A small sign-in form in a page's header often lacks the link that the full one has.
		needless := atSignIn && lead > SignInHelp && !p.atSignUp || lead == SignUp && p.atSignUp
		return lead != NoLead && !p.tried[key] && key != page.URL() && !needless
	}
	for i := range page.Elements {
		el := &page.Elements[i]
		if lead := p.LeadOf(page, el); usable(lead, overlay.Key(page, el)) && !el.Disabled {
			// After the first page of a sign-in, the site has the identity already.
			if lead == Forgot && len(p.submits) == 0 && p.needsIdentity(page, el) != nil {
				continue
			}
			move := click(el)
			move.Lead = lead
			moves = append(moves, *move)
		}
	}
	for _, link := range page.HiddenLinks {
		if lead := leadOf(link.Text, link.Href, page); usable(lead, link.Href) && lead <= SignIn && strings.HasPrefix(link.Href, "http") {
			moves = append(moves, Move{URL: link.Href, Lead: lead, Instruction: fmt.Sprintf("Follow %q", link.Text)})
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Or(cmp.Compare(a.Lead, b.Lead), rank(b)-rank(a)) })
	return moves
}

// rank orders leads of one kind: those on show first, then those that say so in words, then the plainest.
func rank(move Move) int {
	if move.Element == nil {
		return -1000
	}
	label := move.Element.Label()
	score := -len(compare.Words(label))
	if lexicon.Concepts(label).Any(lexicon.Password | lexicon.SignIn) {
		score += 50
	}
	if move.Lead == Forgot && lexicon.Concepts(label).Has(lexicon.Password) {
		score += 50
	}
	if move.Element.Layer != 0 {
		score += 20
	}
	return score
}

// LeadOf returns the kind of lead that an element is.
func (p *Progress) LeadOf(page *snapshot.Snapshot, el *snapshot.Element) Lead {
	if !el.IsPressable() || el.Href != "" && !strings.HasPrefix(el.Href, "http") && !strings.HasPrefix(el.Href, "javascript:") && el.Href != "#" {
		return NoLead
	}
	lead := leadOf(el.Label(), el.Href, page)
	switch {
	case p.isNamed(el):
		lead = Forgot
	// "Forgot your password? Click here" and an icon say it elsewhere than in their name.
	case lead == NoLead && len(el.Row) < longestLead && lexicon.LeadsToReset(el.Row) && lexicon.Concepts(el.Label())&^(lexicon.Reset|lexicon.Link) == 0:
		lead = Forgot
	case lead == NoLead && len(compare.Words(el.Label())) == 0:
		lead = leadOf(el.ID+" "+el.TestID+" "+el.Class, "", page)
	case lead == NoLead && len(el.Label()) < longestLead && lexicon.Concepts(el.Label()).Any(lexicon.Help|lexicon.Trouble) &&
		inFocus(el) && hasPasswordField(page):
		lead = SignInHelp
	case lead == NoLead && opensSignUp(page, el):
		lead = SignUp
	}
	if lead == NoLead || !page.HasOpenField(el.Form) {
		return lead
	}
	// The button that sends a form leads nowhere, however it is worded.
	form := forms.Read(page, el.Form, p.Hints)
	ofSignIn := hasPassword(page, el.Form) || form.Purpose == forms.SignIn && form.Submit != el
	if (el.Submits || form.Submit == el) && (lead != Forgot || !ofSignIn) {
		return NoLead
	}
	return lead
}

// opensSignUp reports whether an element is a plain link to the site's own page for new accounts. A button might make one.
func opensSignUp(page *snapshot.Snapshot, el *snapshot.Element) bool {
	about := lexicon.Concepts(el.Label()) | lexicon.Concepts(pathOf(el.Href))
	return about.Has(lexicon.SignUp) && !about.Any(forms.Unrelated&^lexicon.SignUp|lexicon.Terms) && len(el.Label()) < longestLead &&
		strings.HasPrefix(el.Href, "http") && site.Domain(site.KeyOf(el.Href)) == site.Domain(site.KeyOf(page.URL())) &&
		!namesProvider(el.Label()+" "+pathOf(el.Href), page.URL())
}

func leadOf(label, href string, page *snapshot.Snapshot) Lead {
	if len([]rune(label)) > longestLead {
		return NoLead
	}
	words, place := lexicon.Concepts(label), lexicon.Concepts(pathOf(href))
	// "Sign in or sign up" is a way in.
	const elsewhere = forms.Unrelated&^lexicon.SignUp | lexicon.Terms
	lead := NoLead
	switch {
	case lexicon.LeadsToReset(label):
		lead = Forgot
	// "Already registered?" is told from "Register" by where it leads.
	case words.Any(elsewhere), words.Has(lexicon.SignUp) && !words.Has(lexicon.SignIn) && place&(lexicon.SignIn|lexicon.SignUp) != lexicon.SignIn,
		words.Has(lexicon.Forgot | lexicon.Username):
	case !words.Has(lexicon.SignIn) && saysReset(href):
		lead = Forgot
	case words.Has(lexicon.SignIn | lexicon.Help):
		lead = SignInHelp
	case words.Any(lexicon.Link | lexicon.Code | lexicon.Phone):
	case words.Any(lexicon.SignIn|lexicon.Continue) && words.Any(lexicon.Email|lexicon.Password):
		lead = ByEmail
	case words.Has(lexicon.SignIn), place.Has(lexicon.SignIn) && !place.Any(lexicon.SignUp):
		lead = SignIn
	case words.Has(lexicon.Account) && len(compare.Words(label)) <= 4:
		lead = Account
	case words.Has(lexicon.Menu) && !strings.HasPrefix(href, "http"):
		lead = Menu
	}
	// A plain "Sign in" may well go through such a service. Then it is the site's own way.
	if lead != NoLead && (namesProvider(label, page.URL()) || words == 0 && namesProvider(pathOf(href), page.URL())) {
		return NoLead
	}
	return lead
}

func namesProvider(text, ownURL string) bool {
	own, err := url.Parse(ownURL)
	return err == nil && slices.ContainsFunc(compare.Words(text), func(word string) bool {
		return providers[word] && !strings.Contains(own.Host, word)
	})
}

// pathOf returns the part of a URL that names a page. A parameter that holds another URL says where one goes later.
func pathOf(href string) string {
	u, err := url.Parse(href)
	if err != nil || !strings.HasPrefix(href, "http") {
		return ""
	}
	parts := []string{u.Path, strings.SplitN(u.Fragment, "?", 2)[0]}
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, _ := strings.Cut(pair, "=")
		value, _ = url.QueryUnescape(value)
		if !strings.Contains(value, "/") && !strings.Contains(strings.ToLower(name), "return") {
			parts = append(parts, value)
		}
	}
	return strings.Join(parts, " ")
}

// saysReset reports whether a URL is named like a reset page, and not like an article on one.
func saysReset(href string) bool {
	path := pathOf(href)
	concepts := lexicon.Concepts(path)
	named := concepts.Has(lexicon.Password) && concepts.Any(lexicon.Forgot|lexicon.Reset) || concepts.Has(lexicon.Forgot) && !concepts.Has(lexicon.Username)
	return named && strings.Count(path, "-") < 4
}

func hasPasswordField(page *snapshot.Snapshot) bool {
	return slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.Type == "password" && !el.Shunned })
}
