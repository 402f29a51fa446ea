package value

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Record says which record a page is about, and so what may differ from the page on which a step was learned.
type Record int

// The records.
const (
	// Same is the one that was learned.
	Same Record = iota
	// Made is one that the flow has made. The site has given it another number.
	Made
	// Chosen is one that a value or a position has chosen. It has its own title and data.
	Chosen
)

// A Run is what decides whether a live element is the learned one of another run.
type Run struct {
	Values []Value
	// Choosers are the placeholders of the values that choose rows. Any other value may have been learned where it only stood by chance.
	Choosers []string
	Record   Record
	URL      string
}

// Related reports whether an element that the step's words have found is the learned one, but for this run's values and record.
// The learned element has placeholders, and the live one has none.
func (r Run) Related(learned, live *snapshot.Element) bool {
	sameLink := gate.LeadsSomewhere(live) && learned.Href == live.Href
	if learned.Role != live.Role || !r.Fits(learned.Label(), live.Label(), sameLink || r.Record > Same) {
		return false
	}
	// Where a link leads says what it does, whatever stands around it.
	if sameLink {
		return true
	}
	freeRow := r.Record == Chosen && (live.IsField() || !live.InList())
	// A menu may have a link of the same name as the record's own.
	return learned.Landmark == live.Landmark && r.follows(learned.Heading, live.Heading, r.Record == Chosen) && r.follows(learned.Row, live.Row, freeRow)
}

var count = regexp.MustCompile(`\s+\(?\d+\)?$`)

// WithoutCount leaves out a number at the end of a name, as in "Issues 3", which is another in the next run.
func WithoutCount(name string) string { return count.ReplaceAllString(name, "") }

// SameTab returns the learned link as the page of this run's record has it, or nil. It is in the same place,
// has the same name but for a count, and leads to the same part of the record that the page is about.
func (r Run) SameTab(page *snapshot.Snapshot, learned *snapshot.Element) *snapshot.Element {
	i := slices.IndexFunc(page.Elements, func(el snapshot.Element) bool { return el.XPath == learned.XPath && el.Role == "link" })
	if i < 0 || r.Record != Chosen || !gate.LeadsSomewhere(learned) || WithoutCount(page.Elements[i].Label()) != WithoutCount(learned.Label()) {
		return nil
	}
	here, _, _ := strings.Cut(r.URL, "?")
	if live := &page.Elements[i]; live.Href == strings.TrimSuffix(here, "/")+"/"+path.Base(learned.Href) && !number.MatchString(path.Base(learned.Href)) {
		return live
	}
	return nil
}

// SameControl is Related for a step whose words choose its row. Named is set if they choose its name too.
func (r Run) SameControl(learned, live *snapshot.Element, named bool) bool {
	// A card's heading is the title of its record.
	titles := learned.Heading != "" && strings.Contains(learned.Row, learned.Heading) && strings.Contains(live.Row, live.Heading)
	return learned.Role == live.Role && (named || r.Fits(learned.Label(), live.Label(), true) || compare.Same(learned.Label(), live.Label())) &&
		(titles || r.Fits(learned.Heading, live.Heading, true) || r.follows(learned.Heading, live.Heading, r.Record == Chosen))
}

// follows reports whether a heading or a row differs only as the record allows. A free one may say anything that is not harmful.
func (r Run) follows(learned, live string, free bool) bool {
	switch {
	case r.Fits(learned, live, false):
		return true
	case r.Record > Same && r.Fits(learned, live, true):
		return r.Record == Chosen || r.hasValue(live) || r.numbersInURL(learned, live)
	case !free:
		return false
	}
	for _, v := range r.Values {
		if slices.Contains(r.Choosers, v.Placeholder) && strings.Contains(learned, v.Placeholder) && !StandsIn(live, v.Text) {
			return false
		}
		live = v.Replace(live)
	}
	live = script.Placeholder.ReplaceAllString(live, " ")
	return !lexicon.Concepts(live).Any(lexicon.Harmful &^ lexicon.Concepts(learned))
}

func (r Run) hasValue(text string) bool {
	return slices.ContainsFunc(r.Values, func(v Value) bool { return !isNumber(v.Text) && StandsIn(text, v.Text) })
}

// numbersInURL reports whether the page's address has each number that is new in a text.
func (r Run) numbersInURL(learned, live string) bool {
	_, address, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(r.URL, "https://"), "http://"), "/")
	known := number.FindAllString(address+" "+compare.Steady(learned), -1)
	return !slices.ContainsFunc(number.FindAllString(compare.Steady(live), -1), func(n string) bool { return !slices.Contains(known, n) })
}

// Fits reports whether a live text is the learned one with this run's values, and if anyNumbers is set, with other numbers.
func (r Run) Fits(learned, live string, anyNumbers bool) bool {
	literal := func(text string) string { return regexp.QuoteMeta(strings.ToLower(compare.Steady(text))) }
	pattern := "^"
	for i, part := range script.Placeholder.Split(learned, -1) {
		if i > 0 {
			placeholder := script.Placeholder.FindAllString(learned, i)[i-1]
			pattern += " ?(?:" + r.spellings(placeholder, literal) + ") ?"
		}
		if part = strings.TrimSpace(part); anyNumbers {
			pattern += digits.ReplaceAllLiteralString(literal(part), `\d+`)
		} else {
			pattern += literal(part)
		}
	}
	matched, _ := regexp.MatchString(pattern+"$", strings.ToLower(compare.Steady(live)))
	return matched
}

var digits = regexp.MustCompile(`\d+`)

// spellings returns the pattern for what may stand in the place of a placeholder. A secret's stands for itself.
func (r Run) spellings(placeholder string, literal func(string) string) string {
	i := slices.IndexFunc(r.Values, func(v Value) bool { return v.Placeholder == placeholder })
	switch {
	case i < 0:
		return literal(placeholder)
	case slices.Contains(r.Choosers, placeholder):
		return literal(r.Values[i].Text)
	}
	// The value that it was learned with may have been one of the page's own words.
	return literal(r.Values[i].Text) + `|\pL+`
}
