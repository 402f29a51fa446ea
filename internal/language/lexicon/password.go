package lexicon

import "slices"

// oneWord is the room, in bytes, for a word between "new" and "password", or for an ending that a stem leaves over.
const oneWord = 12

// mailsPassword reports whether a block says that its mail, which the given sentence confirms, holds a new password.
func mailsPassword(block []sentence, sending sentence, around context) bool {
	c := sending.named()
	if c.Any(Link|Code) || around.whole.Has(Link|Activate) || around.whole.Has(Link|Confirm) {
		return false
	}
	if sending.namesIssuedPassword() || sending.passwordIsSubject() {
		return true
	}
	if around.whole.Any(Link | Code) {
		return false
	}
	// "We sent you an email. It holds your new password."
	return slices.ContainsFunc(block, sentence.namesIssuedPassword) || sending.sendsTheNewOne(around)
}

// namesIssuedPassword reports whether the sentence speaks of a password that the site has made, and not of one to be chosen or asked for.
func (s sentence) namesIssuedPassword() bool {
	if s.question {
		return false
	}
	for _, clause := range s.clauses {
		c := meaningOf(clause)
		for i, h := range clause {
			if !h.concept.Any(Password) || c.Any(Not) {
				continue
			}
			isNew, isTemporary, compound := h.concept.Any(fresh), false, false
			for _, n := range clause {
				// In a compound, the adjective is part of the word.
				if n.overlaps(h) || gapBetween(n, h) <= oneWord && slices.Contains(neighbours(clause, i), n) {
					isNew, isTemporary = isNew || n.concept.Any(fresh), isTemporary || n.mark&temporary != 0
					// "A new password reset email"
					compound = compound || n.start > h.start && gapBetween(n, h) <= 0 && n.concept.Any(Reset|Change|request)
				}
			}
			if !compound && (isTemporary || isNew && !marked(clause, choose) && !c.Any(enter|request)) {
				return true
			}
		}
	}
	return false
}

// passwordIsSubject recognises "Your password has been reset and sent to you".
func (s sentence) passwordIsSubject() bool {
	words := slices.DeleteFunc(slices.Concat(s.clauses...), func(h hit) bool { return h.concept == 0 })
	return len(words) >= 3 && words[0].concept == Password && words[1].concept&^(Reset|Change) == 0 &&
		gapBetween(words[0], words[1]) > 0 && words[2].concept.Any(sent) && gapBetween(words[1], words[2]) > 0 &&
		!slices.ContainsFunc(words[3:], func(h hit) bool { return h.concept.Any(Reset | Password) })
}

// sendsTheNewOne recognises the second half of "Your password was changed. We mailed you the new one."
func (s sentence) sendsTheNewOne(around context) bool {
	if !around.earlier.Any(Password) || !around.earlier.Any(Change|Reset) {
		return false
	}
	for _, clause := range s.clauses {
		for i, h := range clause {
			if (h.concept.Any(fresh) || h.mark&temporary != 0) && !marked(clause, choose) &&
				!slices.ContainsFunc(neighbours(clause, i), func(n hit) bool {
					return gapBetween(n, h) <= 0 && !n.concept.Any(sent) && n.concept.Any(Email|address|message|Reset|request)
				}) {
				return true
			}
		}
	}
	return false
}
