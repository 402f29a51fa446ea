package engine

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A fill is text that was typed and is not yet sent. A page that comes to life late may wipe it.
type fill struct {
	step        script.Step
	ref         snapshot.Ref
	fingerprint snapshot.Fingerprint
	times       int
}

// A page may redraw its form once or twice as it starts. After that it is rejecting the text.
const mostFills = 4

// find returns the field, or the one alike that has taken its place.
func (f *fill) find(page *snapshot.Snapshot) *snapshot.Element {
	if el := page.ByRef(f.ref); el != nil {
		return el
	}
	var found []*snapshot.Element
	for i := range page.Elements {
		if el := &page.Elements[i]; el.TakesText() && gate.Fingerprint(el) == f.fingerprint {
			found = append(found, el)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

func (r *run) fillOf(el *snapshot.Element) *fill {
	i := slices.IndexFunc(r.fills, func(f *fill) bool { return f.find(r.view.page) == el })
	if i < 0 {
		return nil
	}
	return r.fills[i]
}

func (r *run) typedBefore(el *snapshot.Element) int {
	if f := r.fillOf(el); f != nil {
		return f.times
	}
	return 0
}

// remember keeps what the guards of later moves need to know of this one.
func (r *run) remember(m *move, v *view) {
	r.moves++
	switch {
	case m.step.Method == script.Fill:
		f := r.fillOf(m.el)
		if f == nil {
			f = &fill{}
			r.fills = append(r.fills, f)
		}
		*f = fill{step: m.step, ref: m.el.Ref, fingerprint: gate.Fingerprint(m.el), times: f.times + 1}
	case presses(m) && !m.step.Optional:
		r.fills, r.pressed = nil, &press{page: v.page, ref: m.el.Ref, at: r.pace.began}
	}
}

func (r *run) guardFill(m *move) error {
	if r.typedBefore(m.el) >= mostFills {
		return stop(report.Failed, report.ValueNotKept, "%s does not keep what is typed into it", m.el)
	}
	if m.el.Type == "password" && strings.Contains(m.step.Argument(), script.Identity) {
		return stop(report.Failed, report.ElementChanged, "%s is a password field, where the identity does not belong", m.el)
	}
	if r.job.AddressAtHand && m.step.Argument() == script.Identity && asksForAddress(m.el) {
		return stop(report.NeedsInput, report.IdentityRejected, "%s asks for an address, and the identity is a user name", m.el)
	}
	return nil
}

func asksForAddress(field *snapshot.Element) bool {
	named := lexicon.Concepts(field.Label() + " " + field.Placeholder)
	return field.Type == "email" || named.Has(lexicon.Email) && !named.Has(lexicon.Username)
}

// checkFills types again what the page has lost, and stops where the browser would refuse to send the form.
func (r *run) checkFills(ctx context.Context, v *view, m *move) error {
	for _, f := range r.fills {
		field := f.find(v.page)
		if field == nil {
			continue
		}
		if r.lost(f, v) {
			if err := r.make(ctx, &move{step: f.step, el: field}); err != nil {
				return err
			}
			return errAgain
		}
		if field.Unfit != "" && field.Form == m.el.Form && (m.el.Submits || m.el == field) {
			return unfit(field, field.Unfit)
		}
	}
	for _, field := range v.page.Members(m.el.Form) {
		if m.el.Submits && field.Required && field.Unfit != "" && r.job.resets() && r.progress.LeadOf(v.page, m.el) == 0 {
			return wanted(field)
		}
	}
	return nil
}

// unfit passes on the browser's objection, which quotes what was typed.
func unfit(field *snapshot.Element, objection string) *ending {
	objection = strings.ReplaceAll(objection, script.Identity, "…")
	return stop(report.NeedsInput, report.IdentityRejected, "%s does not take what was given: %s", field, objection)
}

func (r *run) lostText(v *view) bool {
	return slices.ContainsFunc(r.fills, func(f *fill) bool { return r.lost(f, v) })
}

// lost reports whether the field is there without its text.
func (r *run) lost(f *fill, v *view) bool {
	field := f.find(v.page)
	return field != nil && !r.holds(v.raw.ByRef(field.Ref), &f.step)
}

// holds reports whether a field has the step's text, but for the case and the separators that it may add.
func (r *run) holds(raw *snapshot.Element, step *script.Step) bool {
	want := r.textOf(step)
	if raw.Type == "password" || !strings.Contains(step.Argument(), script.Identity) {
		return raw.Value != "" || want == ""
	}
	if strings.Contains(want, "@") {
		// The browser may hand back the domain of an address in punycode.
		local, domain, _ := strings.Cut(want, "@")
		return strings.EqualFold(raw.Value, want) || !isASCII(domain) && strings.HasPrefix(raw.Value, local+"@") && strings.Contains(raw.Value, "xn--")
	}
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()-", r) }), "")
	}
	return strings.EqualFold(bare(raw.Value), bare(want))
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
