package forms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// vouched reports whether the page, or the link that led to it, is about a reset.
func (r *reader) vouched(p *part) bool {
	return r.hints.Led || r.topic(p.anchor().Frame) == Recovery
}

// presumable reports whether a part that does not say what it is for may be
// taken as the recovery form on the word of the page or of the link that led there.
func (r *reader) presumable(p *part, v votes) bool {
	if !r.bare(p) || outlying(p.anchor()) {
		return false
	}
	rival, against := v.rival()
	findsAccount := rival == Search && against <= byMention && length(p.button()) == 1 && p.count(email, username, either) > 0
	if against > 0 && !findsAccount && (rival != SignIn || against > byHint) {
		return false
	}
	switch r.topic(p.anchor().Frame) {
	case Recovery:
	case Unknown, SignIn:
		// While the sign-in form is still on show, the link may have done nothing.
		if !r.hints.Led || r.showsPassword() && !r.inDialog(p.anchor()) {
			return false
		}
	default:
		return false
	}
	return !r.offTopic(p) && (r.readable(p) || r.postsToReset(p))
}

// readable reports whether enough of a part's words are understood that a mailing list would have shown itself.
// A label of "Email" is not enough beside a heading or a button that is not understood.
func (r *reader) readable(p *part) bool {
	const known = (onTopic | sends | lexicon.Search | lexicon.Code) &^ borrowed
	heading, button, frame := p.heading(), p.button(), p.anchor().Frame
	title := r.frame(frame).Title
	all := r.concepts(heading) | r.concepts(button) | r.concepts(wording(p.anchor()))
	if (all | r.concepts(r.intro(p))).Any(known) || r.advances(p) && len(button) > len("OK") || r.purposeOfLabel(title) == Recovery || r.headlinesReset(frame) {
		return true
	}
	strange := func(text string) bool {
		return strings.ContainsFunc(text, unicode.IsLetter) && !strings.Contains(title, text) && !lexicon.OnlyNames(text, borrowed)
	}
	return all != 0 && !strange(heading) && !strange(button)
}

// postsToReset reports whether the address that gets a part's fields is that of a reset, as when a form posts to its own page there.
func (r *reader) postsToReset(p *part) bool {
	return r.page.Forms[p.Number-1].Method == "post" && r.purposeOfPlace(wordsOfURL(r.action(p))) == Recovery
}

// bare reports whether a part asks for an identity and little else.
func (r *reader) bare(p *part) bool {
	switch {
	case len(p.Identity) == 0, p.count(email) > len(p.Identity):
		return false
	case p.count(email, username, either) == 0:
		// Nothing says what the field is for, so it must be empty and alone, and have a button.
		return (p.Identity[0].Value == "" || p.Identity[0].Value == identityMark) && len(p.Wanted) == 0 && p.Submit != nil
	}
	// A name and an address make a mailing list.
	return p.count(unnamed, detail) < len(p.Identity) && !slices.ContainsFunc(p.Wanted, func(el *snapshot.Element) bool { return p.ValueName(el) == "" })
}

// outlying reports whether an element is in the margins, which are the same on every page of a site.
func outlying(el *snapshot.Element) bool {
	switch el.Landmark {
	case "header", "footer", "nav", "aside", "search":
		return true
	}
	return false
}

const (
	// onTopic is what the heading of a reset form may be about.
	onTopic = lexicon.Password | lexicon.Forgot | lexicon.Reset | lexicon.Trouble | lexicon.Help |
		lexicon.Account | lexicon.SignIn | lexicon.Username | lexicon.Email | lexicon.Link | lexicon.Captcha
	// borrowed are the words that many languages take from English, so that knowing them proves nothing.
	borrowed = lexicon.Email | lexicon.Link | lexicon.Username | lexicon.SignIn | lexicon.Captcha | lexicon.Continue | lexicon.Phone
)

// offTopic reports whether a heading, button or label, in a language that is understood,
// speaks of something that has nothing to do with an account. No list could hold
// every way to say "Keep me posted", but none of them mentions a password.
func (r *reader) offTopic(p *part) bool {
	heading, button, title := p.heading(), p.button(), r.frame(p.anchor().Frame).Title
	siteName := length(heading) < 3 && strings.Contains(title, heading)
	strayHeading := length(heading) > 1 && !siteName && !r.concepts(heading).Any(onTopic)
	strayButton := length(button) > 1 && !r.concepts(button).Any(onTopic|sends|lexicon.Search|lexicon.Code)
	strayLabel := p.count(email, username, either) == 0 && length(p.anchor().Name) > 1 && !r.concepts(p.anchor().Name).Any(onTopic)
	if !strayHeading && !strayButton && !strayLabel {
		return false
	}
	understood := r.concepts(button) | r.concepts(wording(p.anchor())) | r.concepts(title)&(lexicon.Forgot|lexicon.Password)
	return understood&^borrowed != 0 || commonWords.in(heading, button)
}

// length counts words. In a script without spaces, a word has about three characters.
func length(text string) int {
	words := len(strings.Fields(text))
	if runes := utf8.RuneCountInString(text); words == 1 && len(text) == 3*runes {
		return max(1, runes/3)
	}
	return words
}
