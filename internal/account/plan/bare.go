package plan

import (
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A link has at most this many words. More make a sentence about the reset.
const mostBareWords = 6

// BareLead returns the XPath of a plain text that reads like a "forgot" link, or "". It returns each only once.
// A look at the XPath makes the text an element, which Next then follows as it does any lead.
func (p *Progress) BareLead(page *snapshot.Snapshot) string {
	for _, text := range page.BareTexts {
		key := "bare " + page.URL() + " " + text.XPath
		if !text.Heading && !p.tried[key] && len(compare.Words(text.Text)) <= mostBareWords && lexicon.LeadsToReset(text.Text) {
			p.try(key)
			return text.XPath
		}
	}
	return ""
}
