package forms

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	// sends are the words of a button that sends a form and says no more.
	sends = lexicon.Send | lexicon.Continue | lexicon.Confirm | lexicon.Reset
	// withdraws are the words of a button that leaves the form unsent.
	withdraws = lexicon.Cancel | lexicon.Close
	// harms are the words of a button that a reset must never press.
	harms = lexicon.Delete | lexicon.Buy | lexicon.Newsletter | lexicon.SignUp | lexicon.Activate

	// A form's button is among the first few controls after its last field.
	// Further on, in a form around the whole page, come the footer's.
	reach = 8
	// A button outside the form element follows at once, or after a "Cancel" and a link.
	reachOutside = 3
)

// actsOnPage reports whether a control does something other than open an address.
func actsOnPage(el *snapshot.Element) bool {
	if el.Role != "link" {
		return el.Role == "button" || el.Role == "generic"
	}
	return el.Href == "" || el.Href == "#" || strings.HasPrefix(el.Href, "javascript:") || buttonNames.in(el.Class, el.ID)
}

// chooseSubmit finds the control that sends a part.
func (r *reader) chooseSubmit(p *part) {
	candidates := p.controls
	if p.shared || len(p.leading) > reach {
		after := slices.IndexFunc(candidates, func(el *snapshot.Element) bool { return el == r.after(p) })
		candidates = candidates[:min(len(candidates), max(after, 0)+reach)]
	}
	p.Submit = r.likeliest(p, candidates)
	if p.Submit == nil && (!p.shared || len(p.fields) == 0) {
		p.Submit = r.likeliest(p, slices.DeleteFunc(slices.Clone(p.leading), func(el *snapshot.Element) bool {
			return len(p.fields) > 0 && !el.Submits
		}))
	}
	if p.Submit == nil && len(p.fields) > 0 {
		p.Submit = r.likeliest(p, r.outside(p))
	}
	p.stranded = p.Submit == nil && p.shared
	for _, el := range p.controls {
		p.stranded = p.stranded || p.Submit == nil && el.Submits
	}
}

// after returns the element that follows a part's last field, or nil.
func (r *reader) after(p *part) *snapshot.Element {
	if p.end+1 < len(r.page.Elements) {
		return &r.page.Elements[p.end+1]
	}
	return nil
}

// outside returns the sending controls that follow a part and belong to no form,
// as in the foot of a dialog, or in a table that ends the form element early.
func (r *reader) outside(p *part) []*snapshot.Element {
	var found []*snapshot.Element
	last := &r.page.Elements[p.end]
	for at := p.end + 1; at < len(r.page.Elements) && at <= p.end+reachOutside; at++ {
		el := &r.page.Elements[at]
		if el.IsField() || el.Frame != last.Frame || el.Layer != last.Layer || el.Landmark != last.Landmark && el.Layer == 0 {
			break
		}
		if el.Form == 0 && r.concepts(el.Label()).Any(sends) {
			found = append(found, el)
		}
	}
	return found
}

// likeliest returns the control that most looks like the one to send a part, the first among equals.
func (r *reader) likeliest(p *part, controls []*snapshot.Element) *snapshot.Element {
	var best *snapshot.Element
	most := 0
	for _, el := range controls {
		if score := r.sendScore(p, el); score > most {
			best, most = el, score
		}
	}
	return best
}

// sendScore is 0 for a control that cannot be the one. The steps between the
// weights matter only for the order that the comments give.
func (r *reader) sendScore(p *part, el *snapshot.Element) int {
	if el.Type == "reset" || el.Expands || !actsOnPage(el) && !r.staysHere(el) {
		return 0
	}
	label := el.Label()
	c := r.concepts(label)
	if c.Any(withdraws) && !c.Any(lexicon.Send|lexicon.Reset|lexicon.Delete) || r.redrawsCaptcha(el) {
		return 0
	}
	if el.Shunned && !p.shunned() {
		// A page that enables its button may forget to put it back in the tab order.
		if el.Submits && c.Any(lexicon.Send|lexicon.Reset) && !c.Any(harms) {
			return 1
		}
		return 0
	}
	worded := c.Any(sends | harms | lexicon.SignIn | lexicon.Search)
	score := 0
	switch {
	case el.Submits:
		score = 10
	case !actsOnPage(el):
		// A link to its own page is a button if it says "Send".
		if el.Role != "link" || !c.Any(lexicon.Send) || c.Any(harms|lexicon.Contact) {
			return 0
		}
		score = 6
	case worded:
		score = 6
	case c.Any(lexicon.Help|lexicon.Forgot|lexicon.Terms|lexicon.Menu|lexicon.Captcha|lexicon.Settings) || asideWords.in(label):
		return 0
	case el.Role == "button" || buttonNames.in(el.Class, el.ID):
		score = 5
	default:
		return 0
	}
	switch secret := p.count(password) > 0; {
	case c.Any(harms) && r.purposeOfLabel(label) != Recovery:
		// It yields to a button that sends. Otherwise it is the one, and names the form's purpose.
		if !el.Submits {
			return 4
		}
		return 7 + r.headingAgrees(p, label)
	case c.Any(lexicon.Forgot | lexicon.Trouble), providerWords.in(label), secret && c.Any(lexicon.Reset) && !el.Submits:
		// It leads from a sign-in form to a reset or to another site, and so comes after that form's own button.
		return 3
	case c.Any(lexicon.Phone) && !c.Any(lexicon.Email), r.purposeOfLabel(label) == Other,
		c.Has(lexicon.SignIn|lexicon.Link) && !c.Any(lexicon.Password|lexicon.Reset) && !r.hints.Magic:
		score -= 3 // "Text me", "Send my user name" and "Email me a sign-in link" yield to their plainer neighbour.
	case !secret && c.Any(sends):
		// Even as a plain button it beats a submit button that says "Sign in" or nothing.
		score += 2
		if c.Any(lexicon.Send|lexicon.Reset) && r.purposeOfLabel(p.heading()) == Recovery {
			score += 3
		}
	}
	return max(score, 3)
}

// redrawsCaptcha reports whether a control belongs to a captcha. An invisible
// captcha puts its name on the form's own button, which says more than that.
func (r *reader) redrawsCaptcha(el *snapshot.Element) bool {
	if !captchaNames.in(el.ID, el.Class, el.NameAttr) {
		return false
	}
	return !r.concepts(el.Label()).Any(sends|lexicon.SignIn|lexicon.Password|harms) && (!el.Submits || el.Type == "image")
}

// headingAgrees lifts "Subscribe" or "Delete" above its neighbours where the heading says the same.
func (r *reader) headingAgrees(p *part, label string) int {
	if r.concepts(label)&r.concepts(p.heading())&harms != 0 && r.purposeOfLabel(p.heading()) != Recovery &&
		r.purposeOfLabel(p.heading()) != SignIn {
		return 20
	}
	return 0
}

// staysHere reports whether a link points at its own page.
func (r *reader) staysHere(el *snapshot.Element) bool {
	target, _, _ := strings.Cut(el.Href, "#")
	here, _, _ := strings.Cut(r.frame(el.Frame).URL, "#")
	return target == here || target == ""
}

func (p *part) shunned() bool { return len(p.fields) > 0 && p.fields[0].Shunned }
