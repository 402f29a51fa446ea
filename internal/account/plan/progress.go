package plan

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/overlay"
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
	// Followed is the kind of lead that the last action took.
	Followed Lead
	// Alerted is set when the last action brought up an alert box.
	Alerted bool
	// Silent is set while no request has followed the last submit.
	Silent bool
	// Announced is set while the answer to it only says what the site will send, and Told once it says to look for the mail.
	Announced, Told bool

	tried overlay.Tried
	// typed is set from when the identity is typed until it is sent.
	typed   bool
	submits []submit
	// offered holds the labels of the controls that were there at a submit.
	offered map[string]bool
	// boxes holds what was last done to each box.
	boxes map[snapshot.Ref]script.Method
	// atSignUp is set from a link to the sign-up until the next lead. Its first page can look like that of a sign-in.
	atSignUp bool
	// forgot is the last "forgot" control that was pressed.
	forgot        snapshot.Ref
	textsAtForgot map[string]bool
}

// A submit is a press that may have been a commit.
type submit struct {
	// fields is the fingerprint of its form.
	fields string
	// label is that of its control.
	label string
	// signIn marks the first page of a sign-in, and forgot a "forgot" link pressed after one.
	signIn, forgot bool
	// sends is set when the control's words promised a mail.
	sends bool
}

// Opened notes that a URL was opened.
func (p *Progress) Opened(url string, lead Lead) {
	p.try(url)
	p.Hints.Led, p.typed, p.atSignUp = lead == Forgot, false, false
}

// Did notes an action on an element.
func (p *Progress) Did(page *snapshot.Snapshot, step *script.Step, el *snapshot.Element, submitted bool) {
	p.try(page.URL())
	if el.IsChoice() {
		p.setBox(el, step.Method)
	}
	switch {
	case step.Method == script.Fill:
		p.typed = p.typed || strings.Contains(step.Argument(), script.Identity)
		return
	case step.Optional || el.IsField() && !submitted:
		p.try(overlay.Key(page, el))
		return
	}
	p.try(overlay.Key(page, el))
	lead := p.LeadOf(page, el)
	if submitted {
		p.submits, p.typed = append(p.submits, p.submitOf(page, el)), false
		for i := range page.Elements {
			p.offer(page.Elements[i].Label())
		}
	}
	p.atSignUp = lead == SignUp || p.atSignUp && lead != Forgot && lead != SignIn && lead != Account
	if lead == Forgot {
		p.forgot, p.textsAtForgot = el.Ref, map[string]bool{}
		for _, text := range page.Texts {
			p.textsAtForgot[text.Text] = true
		}
	}
	// A choice of method on the way does not undo what the link said.
	p.Hints.Led = lead == Forgot || p.Hints.Led && !submitted && (lead == NoLead || lead == ByEmail)
}

// AtPassword reports whether the last submit was the first page of a sign-in, and the second has come.
func (p *Progress) AtPassword(page *snapshot.Snapshot) bool {
	return p.SigningIn() && slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.Type == "password" })
}

// SigningIn reports whether the last submit was the first page of a sign-in, which cannot have asked for a reset.
func (p *Progress) SigningIn() bool {
	return len(p.submits) > 0 && p.submits[len(p.submits)-1].signIn
}

// SignsIn reports whether pressing the element would send a page of a sign-in.
func (p *Progress) SignsIn(page *snapshot.Snapshot, el *snapshot.Element) bool {
	return forms.Read(page, el.Form, p.Hints).Purpose == forms.SignIn && p.LeadOf(page, el) != Forgot
}

func (p *Progress) submitOf(page *snapshot.Snapshot, el *snapshot.Element) submit {
	return submit{
		fields: gate.FormFingerprint(page, el.Form), signIn: p.SignsIn(page, el), forgot: p.LeadOf(page, el) == Forgot,
		label: el.Label(), sends: lexicon.Concepts(el.Label()).Any(lexicon.Send | lexicon.Reset | lexicon.Link | lexicon.Email),
	}
}

func (p *Progress) try(key string) {
	if p.tried == nil {
		p.tried = map[string]bool{}
	}
	p.tried[key] = true
}

// setBox notes an action on a box.
func (p *Progress) setBox(el *snapshot.Element, method script.Method) {
	if p.boxes == nil {
		p.boxes = map[snapshot.Ref]script.Method{}
	}
	p.boxes[el.Ref] = method
}

func (p *Progress) offer(label string) {
	if p.offered == nil {
		p.offered = map[string]bool{}
	}
	p.offered[label] = true
}

// Tried reports whether the URL has been opened.
func (p *Progress) Tried(url string) bool { return p.tried[url] }
