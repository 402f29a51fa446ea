package plan

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Progress is what a run has done so far, whoever chose its moves. So a build
// can go on from where a script stopped.
type Progress struct {
	Hints forms.Hints
	// Values names the values that the run has besides the identity.
	Values []string
	// Named is the CSS of the controls that a person has named. Look with it.
	Named string
	// Alerted is set when the last action brought up an alert box.
	Alerted bool
	// Silent is set while no request has followed the last submit.
	Silent bool
	// Announced is set while the answer to it only says what the site will send, and Told once it says to look for the mail.
	Announced, Told bool

	tried map[string]bool
	// typed is set from when the identity is typed until it is sent.
	typed   bool
	submits []submit
	// offered holds the labels of the controls that were there at a submit.
	offered map[string]bool
	// forgot is the last "forgot" control that was pressed.
	forgot        snapshot.Ref
	textsAtForgot map[string]bool
}

// A submit is a press that may have been a commit.
type submit struct {
	// fields and control say what was sent, apart from where the page put it.
	fields, control string
	// signIn marks the first page of a sign-in, and forgot a "forgot" link pressed after one.
	signIn, forgot bool
	// sends is set when the control's words promised a mail.
	sends bool
}

// Opened notes that a URL was opened.
func (p *Progress) Opened(url string, lead Lead) {
	p.try(url)
	p.Hints.Led, p.typed = lead == Forgot, false
}

// Did notes an action on an element.
func (p *Progress) Did(page *snapshot.Snapshot, step *script.Step, el *snapshot.Element, submitted bool) {
	p.try(page.URL())
	p.Alerted = false
	switch {
	case step.Method == script.Fill:
		p.typed = p.typed || strings.Contains(step.Argument(), script.Identity)
		return
	case step.Optional || el.IsField() && !submitted:
		p.try(keyOf(page, el))
		return
	}
	p.try(keyOf(page, el))
	lead := p.LeadOf(page, el)
	if submitted {
		p.submits, p.typed = append(p.submits, p.submitOf(page, el)), false
		for i := range page.Elements {
			p.offer(page.Elements[i].Label())
		}
	}
	if lead == Forgot {
		p.forgot, p.textsAtForgot = el.Ref, map[string]bool{}
		for _, text := range page.Texts {
			p.textsAtForgot[text.Text] = true
		}
	}
	// A choice of method on the way does not undo what the link said.
	p.Hints.Led = lead == Forgot || p.Hints.Led && !submitted && (lead == NoLead || lead == ByEmail)
}

// Repeats reports whether pressing the element would send what was sent before.
func (p *Progress) Repeats(page *snapshot.Snapshot, el *snapshot.Element) bool {
	next := p.submitOf(page, el)
	return slices.ContainsFunc(p.submits, func(done submit) bool {
		return done.fields == next.fields && done.control == next.control && done.signIn == next.signIn
	})
}

// AtPassword reports whether the last submit was the first page of a sign-in, and the second has come.
func (p *Progress) AtPassword(page *snapshot.Snapshot) bool {
	return p.SigningIn() && slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.Type == "password" })
}

// SigningIn reports whether the last submit was the first page of a sign-in, which cannot have asked for a reset.
func (p *Progress) SigningIn() bool {
	return len(p.submits) > 0 && p.submits[len(p.submits)-1].signIn
}

func (p *Progress) submitOf(page *snapshot.Snapshot, el *snapshot.Element) submit {
	form := forms.Read(page, el.Form, p.Hints)
	forgot := p.LeadOf(page, el) == Forgot
	return submit{
		fields: fieldsOf(page, el.Form), control: compare.Fold(el.Label() + " " + el.Row),
		signIn: form.Purpose == forms.SignIn && !forgot, forgot: forgot,
		sends: lexicon.Concepts(el.Label()).Any(lexicon.Send | lexicon.Reset | lexicon.Link | lexicon.Email),
	}
}

func fieldsOf(page *snapshot.Snapshot, form int) string {
	var fields []string
	for _, el := range page.Members(form) {
		if form != 0 && el.IsField() && !el.Shunned {
			fields = append(fields, el.NameAttr+"="+compare.Fold(el.Name))
		}
	}
	return strings.Join(fields, "&")
}

func (p *Progress) try(key string) {
	if p.tried == nil {
		p.tried = map[string]bool{}
	}
	p.tried[key] = true
}

func (p *Progress) offer(label string) {
	if p.offered == nil {
		p.offered = map[string]bool{}
	}
	p.offered[label] = true
}

// Tried reports whether the URL has been opened.
func (p *Progress) Tried(url string) bool { return p.tried[url] }

// keyOf names a link by where it leads, and any other control by where it is.
func keyOf(page *snapshot.Snapshot, el *snapshot.Element) string {
	if strings.HasPrefix(el.Href, "http") {
		return el.Href
	}
	return page.Frames[el.Frame].URL + " " + el.Role + " " + el.Label() + " " + el.XPath
}
