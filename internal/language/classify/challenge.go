package classify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

var (
	// A puzzle frame is on show only while it wants solving.
	puzzleFrame = regexp.MustCompile(`/recaptcha/\w+/bframe|frame=challenge|/fc/gc/|arkoselabs|captcha-delivery`)
	widgetFrame = regexp.MustCompile(`(?i)captcha|turnstile|challenges\.cloudflare\.com|/challenge-platform/`)
	badgeFrame  = regexp.MustCompile(`size=invisible|checkbox-invisible`)
	tokenField  = regexp.MustCompile(`(?i)(captcha|turnstile).*(response|token|solution)`)
)

// Widget reports whether a challenge that is not yet passed stands in the way
// of the form with this number. One that belongs to another form does not.
func Widget(page *snapshot.Snapshot, form int) bool {
	for i := range page.Elements {
		el := &page.Elements[i]
		if el.Role == "iframe" && puzzleFrame.MatchString(el.Href) {
			return true
		}
		if el.Form != 0 && form != 0 && el.Form != form {
			continue
		}
		framed := el.Role == "iframe" && widgetFrame.MatchString(el.Href+" "+el.Name) && !badgeFrame.MatchString(el.Href)
		// A challenge of the site's own making.
		tick := el.Role == "checkbox" && !el.Checked && !el.Shunned && (form == 0 && el.Frame == 0 || form != 0 && el.Form == form) &&
			lexicon.Concepts(el.Label()).Has(lexicon.Captcha)
		if tick || framed && !hasToken(page.Frames[el.Frame]) {
			return true
		}
	}
	return false
}

func hasToken(frame snapshot.Frame) bool {
	return slices.ContainsFunc(frame.Hidden, func(field snapshot.HiddenField) bool {
		return field.Filled && tokenField.MatchString(field.Name)
	})
}

// A Holding is the kind of a page that stands in for the real one.
type Holding int

// The kinds of holding page.
const (
	// NotHolding is a page with content of its own.
	NotHolding Holding = iota
	// Loading is a page that is blank, or asks for a moment.
	Loading
	// Checking is a page that tests whether the visitor is a person.
	Checking
)

// A holding page has a heading, a line or two, and small print.
const mostOnHoldingPage = 12

// Holds tells whether the page only stands in for the one that is to come.
func Holds(page *snapshot.Snapshot) Holding {
	if len(page.Texts) > mostOnHoldingPage || slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.TakesText() }) {
		return NotHolding
	}
	var concepts lexicon.Concept
	for _, text := range page.Texts {
		// A badge's small print names its maker, and asks for nothing.
		if text.Frame == 0 && !strings.Contains(text.Text, "reCAPTCHA") {
			concepts |= lexicon.Concepts(text.Text)
		}
	}
	switch {
	// A word such as "human" alone makes no challenge.
	case concepts.Has(lexicon.Captcha) && concepts.Any(lexicon.Waiting|lexicon.Confirm|lexicon.Not), Widget(page, 0):
		return Checking
	case concepts.Has(lexicon.Waiting) || len(page.Texts)+len(page.Elements) == 0:
		return Loading
	}
	return NotHolding
}

// OutOfOrder reports whether the page is a notice of maintenance or of an error, whatever its status.
func OutOfOrder(page *snapshot.Snapshot) bool {
	brief := len(page.Texts) <= mostOnHoldingPage && len(page.Forms) == 0
	return brief && lexicon.Read(wordsOf(page.Texts)...).Kind == lexicon.Failure
}

// AsksToWait reports whether any of the texts is a short word of patience, such as "Loading…".
func AsksToWait(texts []snapshot.Text) bool {
	return slices.ContainsFunc(texts, func(text snapshot.Text) bool {
		return len(text.Text) < 80 && lexicon.Concepts(text.Text).Has(lexicon.Waiting)
	})
}
