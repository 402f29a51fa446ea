package script

import (
	"cmp"
	"fmt"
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
