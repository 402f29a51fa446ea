package message

import (
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A topic is what a mail as a whole is about.
type topic struct {
	subject lexicon.Phrase
	reset   bool // a password is to be reset, or was
	notice  bool // it says that the password has been changed already
	other   bool // its subject names another matter, and no password
}

// opening is the number of sentences, with the greeting, in which a mail comes to its point.
const opening = 4

func (m mail) topic() topic {
	s := phrase(m.subject)
	t := topic{subject: s, reset: namesReset(s)}
	t.other = s.Says(lexicon.CueOffer) && !t.reset || !s.Any(lexicon.Password|lexicon.Reset|lexicon.Forgot) &&
		(s.Any(lexicon.Harmful|lexicon.Activate) && !s.Any(lexicon.Code) || s.Any(lexicon.Delete|lexicon.Buy) ||
			s.Has(lexicon.Confirm|lexicon.Email) && !s.Any(lexicon.Code) || s.Has(lexicon.SignIn|lexicon.Link))
	var changed, wasReset, requested, toChoose bool
	for _, b := range m.bodies {
		for i, s := range b.sentences {
			switch {
			case i >= opening || !namesReset(s.Phrase) && !saysChanged(s.Phrase):
			case saysChanged(s.Phrase):
				wasReset, changed = true, changed || !s.Any(lexicon.Reset)
			case !s.Any(lexicon.Not) && !s.Question && !s.Says(lexicon.CueIf|lexicon.CueChanged):
				requested = requested || s.Says(lexicon.CueRequest)
				toChoose = toChoose || s.Says(lexicon.CueChoose) && s.Says(lexicon.CueNew)
			}
			// Footers and security alerts mention a reset too, but late, or as advice in case of trouble.
			stated := !s.Any(lexicon.Not) && (i < opening && !s.Question || s.Says(lexicon.CueRequest) || t.subject.Any(lexicon.Password))
			t.reset = t.reset || !t.other && stated && namesReset(s.Phrase)
		}
	}
	// A reset mail may call the password "reset" already, and then asks for a new one.
	t.notice = changed || wasReset && !toChoose || saysChanged(s) && !requested && (!toChoose || !s.Any(lexicon.Reset))
	return t
}

func namesReset(p lexicon.Phrase) bool {
	if p.Any(lexicon.Password) {
		return p.Any(lexicon.Reset|lexicon.Forgot|lexicon.Change) || p.Says(lexicon.CueNew|lexicon.CueChoose|lexicon.CueBack|lexicon.CueTemporary)
	}
	return p.Any(lexicon.Reset) && p.Any(lexicon.Account|lexicon.SignIn|lexicon.Link|lexicon.Code)
}

func saysChanged(p lexicon.Phrase) bool {
	return p.Any(lexicon.Password) && p.Says(lexicon.CueChanged) && !p.Any(lexicon.Not|lexicon.Link|lexicon.Code) &&
		!p.Says(lexicon.CueIf|lexicon.CueWill|lexicon.CueRequest)
}
