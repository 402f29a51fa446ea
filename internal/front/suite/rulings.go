package suite

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A change is what a step would write, should its test pass. A reason makes it a heal.
type change struct {
	cachefile.Learned
	reason report.Miss
	why    string
}

func (s *Step) learn(v *view, el *snapshot.Element, by cachefile.Source) cachefile.Learned {
	step := match.Learn(script.Step{}, v.page, el, forms.ResetPurpose{})
	l := cachefile.Learned{
		By: by, ResolvedAt: time.Now().UTC().Truncate(time.Second),
		Fingerprint: step.Fingerprint, Frame: step.Frame, Element: step.Element, Rivals: step.Rivals,
	}
	if by == cachefile.ByModel {
		l.Model = cmp.Or(s.test.modelName(), s.learned.Model)
	}
	for i := range l.Rivals {
		l.Rivals[i].CSS = ""
	}
	return l
}

func (s *Step) hit(v *view, verdict gate.Verdict) *Found {
	el, was := verdict.Element, s.learned
	d := s.decision(report.Hit, "", el)
	found := &Found{Element: v.unmasked(el)}
	switch {
	case verdict.Reworded:
		d.Detail = fmt.Sprintf("reworded inside the band, from %q", was.Fingerprint.Name)
		fresh := s.learn(v, el, was.By)
		fresh.Fingerprint, fresh.ResolvedAt, fresh.Model = gate.Refresh(*s.step(), v.page, el).Fingerprint, was.ResolvedAt, was.Model
		if !v.whole {
			fresh.Rivals = was.Rivals
		}
		s.change = onlyIf(s.variantOf == cachefile.Key{}, &change{Learned: fresh})
	case el.XPath != was.Element.XPath:
		d.Detail = "it has moved"
	default:
		d.OldSelector, d.OldFingerprint, d.NewFingerprint = "", nil, nil
	}
	if s.Locator && el != v.target() {
		d.Detail = strings.TrimSuffix("the locator is still broken, and an earlier heal stands in; "+d.Detail, "; ")
		found.Kind, found.Note = "healed", fmt.Sprintf("%s is still broken; an earlier heal leads to %s", s.entry.Intent, intent.Describe(el))
	}
	s.noteUse(el, was.By == cachefile.ByHealer)
	s.decisions = []report.Decision{d}
	return found
}

// take rules for an element that was found afresh.
func (s *Step) take(v *view, verdict gate.Verdict, learned cachefile.Learned, el *snapshot.Element, why string) *Found {
	resolved := s.decision(report.Resolved, verdict.Miss, el)
	resolved.Detail = why
	s.decisions = []report.Decision{s.decision(report.Missed, verdict.Miss, verdict.Element), resolved}
	found := &Found{Element: v.unmasked(el)}
	s.noteUse(el, verdict.Miss != report.Cold)
	if verdict.Miss == report.Cold || verdict.Miss == report.TTLExpired && el == verdict.Element {
		s.change = &change{Learned: learned}
		return found
	}
	found.Kind = "miss"
	found.Note = fmt.Sprintf("%s: %s is now %s (%s)", s.entry.Intent, intent.Describe(s.learned.Element), intent.Describe(el), verdict.Miss)
	if s.mode == Heal {
		s.change, found.Kind = &change{learned, verdict.Miss, why}, "healed"
	}
	return found
}

// await notes a miss that a later look may overturn.
func (s *Step) await(verdict gate.Verdict, why string) {
	s.decisions = []report.Decision{s.decision(report.Missed, cmp.Or(onlyIf(!s.learned.Known(), report.Cold), verdict.Miss), verdict.Element)}
	if !s.Locator || s.mode != Report && s.learned.Known() || s.mode == Frozen {
		refused := s.decision(report.Refused, verdict.Miss, verdict.Element)
		refused.Detail = cmp.Or(why, onlyIf(s.mode == Frozen, "the cache is frozen"))
		s.decisions = append(s.decisions, refused)
	}

	lines := []string{fmt.Sprintf("%s: %s", s.entry.Intent, missWords(verdict.Miss))}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, fmt.Sprintf("  %-9s %s", label+":", strings.ReplaceAll(text, "\n", "\n          ")))
		}
	}
	if s.learned.Known() {
		add("learned", intent.Describe(s.learned.Element))
	}
	if verdict.Element != nil {
		add("found", intent.Describe(verdict.Element))
	}
	add("why", why)
	add("try", s.remedy(verdict))
	s.doubt = strings.Join(lines, "\n")
}

func (s *Step) remedy(verdict gate.Verdict) string {
	// To forget what a broken locator once found would leave nothing to heal it by.
	switch broken := s.Locator && (verdict.Miss == report.NotFound || verdict.Miss == report.Ambiguous); {
	case s.mode == Frozen:
		return "the cache is frozen; run the test with SUREFOOT_MODE=heal, and commit cache.json"
	case !s.learned.Known():
		return ""
	case broken && s.mode == Report:
		return "mend the locator, or let it be healed with SUREFOOT_MODE=heal"
	case broken:
		return "if the page is right, mend the locator"
	}
	return "if the page is right, `surefoot cache clear " + cmp.Or(s.variantOf, s.entry.Key).ID() + "` lets it be learned anew"
}

func missWords(miss report.Miss) string {
	switch miss {
	case report.Cold:
		return "not in the cache, and not resolved (cold)"
	case report.NotFound:
		return "the learned element is not there (not_found)"
	case report.Ambiguous:
		return "more than one element fits (ambiguous)"
	case report.TTLExpired:
		return "its entry is too old, and was not resolved afresh (ttl_expired)"
	}
	return fmt.Sprintf("this is not the learned element (%s)", miss)
}

// refuse is await for a miss that waiting cannot mend.
func (s *Step) refuse(verdict gate.Verdict, why string) *Refusal {
	s.await(verdict, why)
	return &Refusal{Message: s.doubt}
}

func (s *Step) decision(ruling report.Ruling, reason report.Miss, el *snapshot.Element) report.Decision {
	key, d := s.entry.Key, match.Decision(s.step(), ruling, reason, el)
	d.Time, d.Project, d.Test, d.Intent, d.Occurrence = time.Now().UTC(), key.Project, key.Test, key.Intent, key.Occurrence
	return d
}
