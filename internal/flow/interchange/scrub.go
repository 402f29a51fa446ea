package interchange

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A typedValue is text that a recording typed. Recordings repeat it in
// instructions, selectors and URLs.
type typedValue struct {
	text string
	// placeholder is its placeholder, or "" if it has none.
	placeholder string
	// distinct is set if the text is unlikely to be there by chance. A user
	// named "admin" must not cost a script its /admin/ path.
	distinct bool
	// pattern finds it, plain or URL-encoded, between groups 1 and 2.
	pattern *regexp.Regexp
}

// Each value is looked for in each step, so both its length and their number are bounded.
const (
	maxTypedLength = 1000
	maxTyped       = 100
)

func (d *draft) remember(text, placeholder string) {
	text = strings.TrimSpace(text)
	if text = strings.ToValidUTF8(text[:min(len(text), maxTypedLength)], ""); text == "" || script.Placeholder.FindString(text) == text {
		return
	}
	distinct := len(text) >= 12 || len(text) >= 6 && strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	// Each part of a URL escapes other characters, so any of them may be plain or escaped.
	var spelt strings.Builder
	for _, r := range text {
		escaped := ""
		for _, b := range []byte(string(r)) {
			escaped += fmt.Sprintf("%%(?:25)*%02x", b)
		}
		if r == ' ' {
			escaped += `|\+|%2b`
		}
		fmt.Fprintf(&spelt, "(?:%s|%s)", regexp.QuoteMeta(string(r)), escaped)
	}
	before, after := `()`, `()`
	if !distinct {
		before, after = `(^|[^\pL\pN_])`, `($|[^\pL\pN_])`
	}
	d.typed = append(d.typed, typedValue{text, placeholder, distinct, regexp.MustCompile(`(?i)` + before + spelt.String() + after)})
}

// scrub takes the typed values out of all that is left of the script.
func (d *draft) scrub() {
	// The longest first, or "mary" would leave "@example.com" behind.
	slices.SortStableFunc(d.typed, func(a, b typedValue) int {
		return cmp.Or(len(b.text)-len(a.text), len(b.placeholder)-len(a.placeholder))
	})
	s := d.script
	s.Name, s.Notes, s.EntryURL = d.replaceInText(s.Name), d.replaceInText(s.Notes), d.url(s.EntryURL)
	s.Unknown, s.ActionCache.Unknown = s.Unknown.Without(d.repeatsTyped), s.ActionCache.Unknown.Without(d.repeatsTyped)
	d.redact(s.SuccessPatterns)
	for i := range d.steps {
		step := &d.steps[i]
		step.Instruction, step.Unknown = d.replaceInText(step.Instruction), step.Unknown.Without(d.repeatsTyped)
		switch {
		case step.ActionType == script.GoToURL && step.Argument() != "":
			if clean := d.url(step.Argument()); clean != step.Argument() {
				d.note(step.at, "took tokens, tracking or typed text out of the URL")
				step.Arguments = []string{clean}
			}
		case step.Method == script.Select && d.repeatsTyped(step.Argument()):
			step.Arguments = []string{d.replaceInText(step.Argument())}
		}
		// A fill holds a placeholder by now. A URL keeps its host.
		if step.ActionType == script.GoToURL || step.Method == script.Fill {
			d.redact(step.Arguments[min(1, len(step.Arguments)):])
		} else {
			d.redact(step.Arguments)
		}
		d.scrubElement(&step.Step)
		if step.Fingerprint == nil && len(step.Frame) > 0 && !strings.HasPrefix(step.Frame[0], "/") {
			d.note(step.at, "the file does not give the path to its frame, so the first replay has to find the element anew")
		}
	}
}

func (d *draft) scrubElement(step *script.Step) {
	s := &step.Selectors
	for _, words := range []*string{&s.Text, &s.AriaLabel, &s.Placeholder} {
		if d.repeatsTyped(*words) {
			*words = ""
		}
	}
	for _, place := range []*string{&step.XPath, &s.XPath, &s.CSS, &s.Name, &s.TestID} {
		if d.selectorRepeatsTyped(*place) {
			*place = ""
		}
	}
	d.redact(step.Frame)
	if spot := step.Spot; spot != nil && d.selectorRepeatsTyped(spot.Words) {
		spot.Words, spot.Patch = d.replaceInText(spot.Words), nil
	}
	learned := slices.Clone(step.Rivals)
	if step.Element != nil {
		learned = append(learned, *step.Element)
	}
	if f := step.Fingerprint; f != nil {
		learned = append(learned, snapshot.Element{Name: f.Name, Text: f.FirstName, Row: f.Content})
	}
	if slices.ContainsFunc(learned, func(e snapshot.Element) bool {
		return e.Value != "" || d.selectorRepeatsTyped(strings.Join(append([]string{
			e.Name, e.Text, e.Caption, e.Row, e.Heading, e.Near, e.Placeholder, e.AriaLabel, e.Href, e.Action, e.ID, e.Class, e.NameAttr, e.TestID, e.CSS, e.XPath,
		}, e.Options...), "\n"))
	}) {
		// The first success learns them again, masked.
		step.Fingerprint, step.Element, step.Rivals = nil, nil, nil
	}
}

// repeatsTyped reports whether words repeat a typed value.
func (d *draft) repeatsTyped(words string) bool {
	return slices.ContainsFunc(d.typed, func(v typedValue) bool { return v.pattern.MatchString(words) })
}

// selectorRepeatsTyped is repeatsTyped for selectors, where a common word is
// there by chance unless it is given as a value.
func (d *draft) selectorRepeatsTyped(selector string) bool {
	return slices.ContainsFunc(d.typed, func(v typedValue) bool {
		return (v.distinct || strings.Contains(selector, "value=")) && v.pattern.MatchString(selector)
	})
}

// redact is replaceInText for texts in which a common word may be there by chance.
func (d *draft) redact(texts []string) {
	for i, text := range texts {
		if d.selectorRepeatsTyped(text) {
			texts[i] = d.replaceInText(text)
		}
	}
}

func (d *draft) replaceInText(text string) string {
	for _, v := range d.typed {
		text = v.pattern.ReplaceAllString(text, "${1}"+cmp.Or(v.placeholder, "…")+"${2}")
	}
	return text
}

var parameter = regexp.MustCompile(`[?&#][^?&#=]*=[^&#]*`)

func (d *draft) url(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return d.replaceInText(address) // It is refused later, and the refusal quotes it.
	}
	origin := u.Scheme + "://" + u.Host
	_, rest, _ := strings.Cut(address, "//")
	rest = parameter.ReplaceAllStringFunc(rest[strings.IndexAny(rest+"/", "/?#"):], func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		value, _ = url.QueryUnescape(value)
		if i := slices.IndexFunc(d.typed, func(v typedValue) bool { return strings.EqualFold(v.text, value) }); i >= 0 {
			return name + "=" + d.typed[i].placeholder
		}
		return pair
	})
	for _, v := range d.typed {
		if v.distinct {
			rest = v.pattern.ReplaceAllLiteralString(rest, v.placeholder)
		}
	}
	return site.Clean(origin + rest)
}
