package script

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"
)

const (
	// mostOutgrown is how many earlier designs a script can recognise.
	mostOutgrown = 8
	// A site that tries out more designs than this at once is healed each time for the rest.
	mostDesigns = 4
	// retireAfter is how long only another design must have worked before it becomes the golden one.
	retireAfter = 24 * time.Hour
)

// Alike reports whether two steps do the same to what is, to a person, the same element.
func (s Step) Alike(other Step) bool { return s.signature() == other.signature() }

func (s Step) signature() string {
	signature := fmt.Sprintf("%s %s %q", s.ActionType, s.Method, s.Arguments)
	if p := s.Fingerprint; p != nil {
		signature += fmt.Sprintf(" %q %q %s", p.Role, p.Name, p.ContentHash)
	}
	return signature
}

// designOf returns a digest that identifies one design of the site. It leaves out ids, which some pages make anew at each load.
func designOf(steps []Step) string {
	hash := sha256.New()
	for _, step := range steps {
		if step.ActionType == GoToURL || step.ActionType == ActElement && !step.Optional {
			fmt.Fprintln(hash, step.signature(), step.AllSelectors().XPath)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

// OtherDesigns returns the scripts for the designs that the site shows in turns with that of s.
func (f *File) OtherDesigns(s *Script) []*Script {
	if f == nil || s == nil || s.Family == "" {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.Scripts), func(other *Script) bool { return other.ID == s.ID || other.Family != s.Family })
}

// Relearn takes the steps that a run of s ended up with. It returns the script that the run counts for, and whether that has them now.
//
// A new design replaces the steps. But when an earlier design of s comes back, the site alternates, and s
// stays as it is: that design gets a script of its own, unless s fitted it well enough.
func (f *File) Relearn(s *Script, steps []Step, fitted bool, now time.Time) (_ *Script, stored bool) {
	design, others := designOf(steps), f.OtherDesigns(s)
	shows := func(s *Script) bool { return designOf(s.ActionCache.Steps) == design }
	switch i := slices.IndexFunc(others, shows); {
	case shows(s):
	case i >= 0 && fitted:
		return s, false
	case i >= 0:
		s = others[i]
	case !slices.Contains(s.Outgrown, design):
		s.Outgrown = append(s.Outgrown[max(0, len(s.Outgrown)+1-mostOutgrown):], designOf(s.ActionCache.Steps))
	case fitted || len(others)+1 >= mostDesigns:
		return s, false
	default:
		s.Family = cmp.Or(s.Family, s.ID)
		other := New(fmt.Sprintf("%s (design %d)", s.Name, len(others)+2), s.EntryURL, now)
		other.Tenant, other.Family, other.SuccessPatterns = s.Tenant, s.Family, s.SuccessPatterns
		s = other
		f.Save(s)
	}
	s.SetSteps(steps)
	return s, true
}

// PromoteDesign makes s golden if it is another design of the golden script, which the site has stopped showing.
// Call it before the success is recorded, so that one run after a long pause decides nothing.
func (f *File) PromoteDesign(s *Script) {
	if golden := f.GoldenOf(s.Tenant); slices.Contains(f.OtherDesigns(golden), s) && !golden.Pinned && s.LastSuccessAt.Sub(golden.LastSuccessAt) > retireAfter {
		f.markGolden(s.Tenant, s)
	}
}
