package forms

import (
	"github.com/surefoot/surefoot/internal/lexicon"
	"github.com/surefoot/surefoot/internal/snapshot"
)

type reader struct {
	page    *snapshot.Snapshot
	hints   Hints
	members [][]*snapshot.Element
}

type part struct {
	Form
	strength int
}

func newReader(page *snapshot.Snapshot, hints Hints) *reader {
	r := &reader{page: page, hints: hints, members: make([][]*snapshot.Element, len(page.Forms)+1)}
	for i := range page.Elements {
		if el := &page.Elements[i]; el.Form > 0 && el.Form <= len(page.Forms) {
			r.members[el.Form] = append(r.members[el.Form], el)
		}
	}
	return r
}

func (r *reader) form(number int) Form { return r.parts(number)[0].Form }

func (r *reader) parts(number int) []*part {
	p := &part{Form: Form{Number: number}}
	secret := false
	for _, el := range r.members[number] {
		c := lexicon.Concepts(el.Label() + " " + el.NameAttr + " " + el.Type)
		switch {
		case el.Shunned:
		case el.Type == "password":
			secret = true
		case !el.TakesText():
			if el.IsPressable() && p.Submit == nil && !c.Any(lexicon.Delete|lexicon.Cancel) &&
				(el.Role == "button" || c.Any(lexicon.Send)) {
				p.Submit = el
			}
		case c.Any(lexicon.Captcha):
			p.Captcha = el
		case c.Any(lexicon.Code):
			p.Code = el
		case p.Identity == nil:
			p.Identity = []*snapshot.Element{el}
		case el.Required:
			p.Wanted = append(p.Wanted, el)
		}
	}
	if p.Identity == nil {
		return []*part{p}
	}
	heading, button := p.Identity[0].Heading, ""
	if p.Submit != nil {
		button = p.Submit.Label()
	}
	switch c := lexicon.Concepts(heading) | lexicon.Concepts(button); {
	case secret:
		p.Purpose = SignIn
	case c.Any(lexicon.Newsletter):
		p.Purpose = Newsletter
	case c.Any(lexicon.Search):
		p.Purpose = Search
	case lexicon.LeadsToReset(heading) || lexicon.LeadsToReset(button):
		p.Purpose = Recovery
	case c.Any(lexicon.SignIn):
		p.Purpose = SignIn
	case c.Any(lexicon.SignUp):
		p.Purpose = SignUp
	case c.Any(lexicon.Delete | lexicon.Activate | lexicon.Forgot):
		p.Purpose = Other
	case r.hints.Led:
		p.Purpose = Recovery
	}
	return []*part{p}
}

func (r *reader) clearWinner(rivals []*part) *part {
	if len(rivals) == 1 {
		return rivals[0]
	}
	return nil
}
