package message

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A mention is a link with the text that leads to it.
type mention struct {
	link
	before, after string     // in its own sentence, as far as the next link on either side
	earlier       []sentence // the sentences since the last link, nearest first
}

// lookBack is the number of sentences that can introduce a link or a code.
const lookBack = 3

func (b body) mentions() (all []mention) {
	var earlier []sentence
	open := false // the last sentence ended in a link
	for _, s := range b.sentences {
		pieces := strings.Split(s.text, linkMark)
		first, _ := utf8.DecodeRuneInString(s.text)
		// "Click the link above if…" has one clause, and the usual "If…, do not click the link above" has two.
		pointsBack := s.Says(lexicon.CueAbove) && s.Says(lexicon.CueIf) && !strings.ContainsFunc(s.text, lexicon.IsClauseMark)
		goesOn := open && (first == '(' || unicode.IsLower(first) || pointsBack) && !endsInColon(s.text)
		open = strings.HasSuffix(s.text, linkMark)
		if len(pieces) == 1 {
			if goesOn {
				all[len(all)-1].after = s.text
			} else if hasLetters(s.text) {
				earlier = append([]sentence{s}, earlier[:min(len(earlier), lookBack-1)]...)
			}
			continue
		}
		before := pieces[0]
		for i, after := range pieces[1:] {
			next := after
			// Between two links, the first clause goes with the first link and the rest with the second.
			if cut := strings.IndexFunc(after, lexicon.IsClauseMark); i+2 < len(pieces) && cut >= 0 && hasLetters(after[cut:]) {
				after, next = after[:cut], after[cut:]
			}
			all = append(all, mention{b.links[len(all)], before, after, earlier})
			before, earlier = next, nil
		}
	}
	return all
}

// A rank says how clearly a mention is the reset link.
type rank int

const (
	refused   rank = iota // its label or URL says that it does something else
	doubted               // the text offers it to someone who did not ask for the reset
	unrelated             // it has words of its own, and they are not about a reset
	unnamed               // nothing is said about it
	hinted                // its URL names a reset, or it is a button under a sentence that does
	spelt                 // it is named, but shows another URL than its own: a tracked copy of the button, for those who cannot press it
	named                 // its own words name a reset, or it has none and the text before it does
)

// otherPages are the concepts of the links in a mail's header and footer.
const otherPages = lexicon.Help | lexicon.Terms | lexicon.Contact | lexicon.Settings

func (m mention) rank(a address) rank {
	bare := m.label == "" || webURL.MatchString(m.label)
	var label lexicon.Phrase
	if !bare {
		label = phrase(m.label)
	} else if shown, ok := readAddress(m.label); ok {
		// A tracker hides the URL, and the label still shows it.
		if stops(shown.words) {
			return refused
		}
		if !shown.hasToken && !strings.HasSuffix(m.label, "...") && !strings.HasSuffix(m.label, "…") {
			return unrelated
		}
	}
	if stops(label) || label.Any(lexicon.Not) || stops(a.words) {
		return refused
	}
	labelled := !label.Any(lexicon.Help|lexicon.Terms|lexicon.Contact) && !label.Question && (namesReset(label) || label.Any(lexicon.Reset))
	if m.isForOthers(labelled) {
		return doubted
	}
	if labelled {
		return named
	}
	if label.Says(lexicon.CuePage) || a.path.Says(lexicon.CuePage) && !a.words.Any(lexicon.Reset|lexicon.Password) {
		return unrelated
	}

	own := phrase(m.before + " " + m.label + " " + m.after)
	if bare {
		own = phrase(m.before + " " + m.after)
	}
	wordless := bare || !label.Any(otherPages|lexicon.SignIn) &&
		(label.Says(lexicon.CueHere|lexicon.CueAct) || label.Any(lexicon.Link|lexicon.Continue|lexicon.Confirm))
	inSentence := hasLetters(m.before + m.after)
	lead := m.lead(own, inSentence)
	switch {
	case wordless && lead == named && webURL.MatchString(m.label) && m.label != m.url:
		return spelt
	case wordless && lead == named:
		return named
	case label.Any(otherPages):
		return unrelated
	case a.words.Any(lexicon.Reset|lexicon.Forgot) || namesReset(a.words), !inSentence && lead == named && hasLetters(m.label) && !label.Any(lexicon.SignIn):
		return hinted
	case wordless:
		return lead
	}
	return unrelated
}

// lead ranks a link by the nearest sentence that says what it is for.
func (m mention) lead(own lexicon.Phrase, inSentence bool) rank {
	phrases := []lexicon.Phrase{own}
	// "Our shop: URL" is complete, and "Click here: URL" is not.
	if inSentence && !namesReset(own) && !own.Any(lexicon.Reset|lexicon.Link|lexicon.Continue|lexicon.Confirm) && !own.Says(lexicon.CueHere|lexicon.CueAct) {
		return unrelated
	}
	for _, s := range m.earlier {
		phrases = append(phrases, s.Phrase)
	}
	unexplained := unnamed
	for _, p := range phrases {
		switch {
		case objects(p):
		case namesReset(p) || p.Any(lexicon.Reset) || p.Has(lexicon.Change|lexicon.SignIn):
			return named
		case p.Says(lexicon.CueIf):
			unexplained = unrelated // The condition may hold a negation that the lexicon lacks.
		case p.Any(lexicon.Trouble):
		case p.Any(otherPages | lexicon.SignIn | lexicon.Activate | lexicon.Harmful), p.Says(lexicon.CueOffer):
			return unrelated
		}
	}
	return unexplained
}

// stops reports whether words are those of a link that ends the reset, the account or a subscription.
func stops(p lexicon.Phrase) bool {
	return p.Says(lexicon.CueObject) || p.Any(lexicon.Delete|lexicon.Newsletter|lexicon.Reject) || p.Any(lexicon.Cancel) && !p.Says(lexicon.CueBack)
}

// objects reports whether words may be meant for someone who did not ask for the reset. "Can't sign in?" is not.
func objects(p lexicon.Phrase) bool {
	trouble := p.Any(lexicon.Trouble) && !p.Says(lexicon.CueIf|lexicon.CueRequest)
	return p.Any(lexicon.Not) && !trouble || stops(p)
}

// points reports whether a sentence refers to a link.
func (s sentence) points() bool { return s.Any(lexicon.Link) || s.Says(lexicon.CueHere|lexicon.CueAct) }

// isForOthers reports whether the text around a link offers it for the case that the reader did not ask for the reset.
func (m mention) isForOthers(labelled bool) bool {
	if after := phrase(m.after); objects(after) && !after.Says(lexicon.CueIgnore) {
		return true
	}
	lead, earlier := sentence{m.before, phrase(m.before)}, m.earlier
	if !hasLetters(m.before) && len(earlier) > 0 && (endsInColon(earlier[0].text) || !labelled && earlier[0].Says(lexicon.CueOtherwise)) {
		lead, earlier = earlier[0], earlier[1:]
	}
	// "Otherwise" turns round what came before it.
	if head, tail, ok := cutAtOtherwise(lead.text); ok {
		wasObjection := objects(phrase(head)) || !hasLetters(head) && len(earlier) > 0 && objects(earlier[0].Phrase)
		return !wasObjection || stops(phrase(tail))
	}
	if objects(lead.Phrase) {
		return true
	}
	explained := labelled || namesReset(lead.Phrase)
	for i, s := range earlier {
		points := s.points()
		switch {
		case !objects(s.Phrase):
			if explained || namesReset(s.Phrase) {
				// "Not you? Reset your password." is still an objection.
				return i+1 < len(earlier) && earlier[i+1].Question && objects(earlier[i+1].Phrase) && !hasLetters(m.before) && !s.Says(lexicon.CueIgnore)
			}
		case s.Question:
			return true
		case s.Says(lexicon.CueIgnore) && !points:
			return false
		case !points && !stops(s.Phrase) && i+1 < len(earlier) && earlier[i+1].points() && namesReset(earlier[i+1].Phrase) && !objects(earlier[i+1].Phrase):
			return false // It only stands between the link and the sentence that announces it.
		case explained:
			return s.Says(lexicon.CueIf) && !s.Says(lexicon.CueIgnore) && !hasLetters(m.before) && (points || namesReset(s.Phrase))
		default:
			// A warning such as "Do not share this link" has no condition.
			if stops(s.Phrase) || s.Says(lexicon.CueIf|lexicon.CueRequest) || !s.Any(lexicon.Link|lexicon.Password) {
				return true
			}
		}
	}
	return false
}

// cutAtOtherwise cuts a sentence before the clause that says "otherwise".
func cutAtOtherwise(text string) (head, tail string, ok bool) {
	const maxClauses = 20 // bounds the work on a text that is all commas
	start, clauses := 0, strings.FieldsFunc(text, lexicon.IsClauseMark)
	for _, clause := range clauses[:min(len(clauses), maxClauses)] {
		start += strings.Index(text[start:], clause)
		if phrase(clause).Says(lexicon.CueOtherwise) {
			return text[:start], text[start:], true
		}
		start += len(clause)
	}
	return "", "", false
}
