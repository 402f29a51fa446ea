package script

import (
	"cmp"
	"fmt"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// String says in words what the step does, as in: click button "Send reset link".
func (s *Step) String() string {
	switch {
	case s.ActionType == GoToURL:
		return "open " + s.Argument()
	case s.ActionType == Wait:
		return "wait for the page to settle"
	case s.ActionType == Complete:
		return "done"
	case s.ActionType != ActElement:
		return fmt.Sprintf("unknown step %q", s.ActionType)
	}
	value := fmt.Sprintf("%q", s.Argument())
	if s.Argument() != "" && Placeholder.FindString(s.Argument()) == s.Argument() {
		value = s.Argument()
	}
	switch s.Method {
	case Fill:
		return fmt.Sprintf("type %s into %s", value, s.target())
	case Press:
		return fmt.Sprintf("press %s in %s", value, s.target())
	case Select:
		return fmt.Sprintf("choose %s in %s", value, s.target())
	case Upload:
		return fmt.Sprintf("upload %s with %s", value, s.target())
	}
	return fmt.Sprintf("%s %s", s.Method, s.target())
}

func (s *Step) target() string {
	if s.Spot != nil {
		return s.Spot.String()
	}
	if s.Fingerprint != nil {
		return s.Fingerprint.String()
	}
	all := s.AllSelectors()
	if words := cmp.Or(all.Text, all.AriaLabel, all.Placeholder, all.Name); words != "" {
		return fmt.Sprintf("%q", words)
	}
	return cmp.Or(all.CSS, all.TestID, all.XPath, "nothing")
}

// Describe names a step for people, with the element that was found for it, if any.
func (s *Step) Describe(el *snapshot.Element) string {
	switch {
	case el == nil:
		return "open " + site.Blur(s.Argument())
	case s.Spot != nil:
		return s.String()
	case s.Method == Fill && s.Argument() == Identity:
		return fmt.Sprintf("type the identity into %s", el)
	case s.Method == Select:
		return fmt.Sprintf("choose %q in %s", s.Argument(), el)
	case s.Method == Upload:
		return fmt.Sprintf("upload %q with %s", s.Argument(), el)
	case s.Method == Press:
		return fmt.Sprintf("press %s in %s", s.Argument(), el)
	}
	return fmt.Sprintf("%s %s", s.Method, el)
}
