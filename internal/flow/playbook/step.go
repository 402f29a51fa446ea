package playbook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/keys"
)

// An Action is the kind of a step.
type Action string

// The actions. The target of Goto is a URL, that of Type the text, and that of Wait milliseconds.
// Any other's target is the words for an element, which Press may leave out.
const (
	Goto    Action = "goto"
	Type    Action = "type"
	Click   Action = "click"
	Wait    Action = "wait"
	Select  Action = "select"
	Check   Action = "check"
	Uncheck Action = "uncheck"
	Hover   Action = "hover"
	Press   Action = "press"
	Upload  Action = "upload"
	Expect  Action = "expect"
	Read    Action = "read"
)

// Actions lists them all.
var Actions = []Action{Goto, Type, Click, Select, Check, Uncheck, Hover, Press, Upload, Expect, Read, Wait}

const actionNames = "goto, type, click, select, check, uncheck, hover, press, upload, expect, read or wait"

// OnlyLooks reports whether the action reads the page and leaves it as it is.
func (a Action) OnlyLooks() bool { return a == Expect || a == Read }

// TakesValue reports whether the action has a use for a step's Value.
func (a Action) TakesValue() bool { return a == Select || a == Press || a == Upload || a == Expect }

// A Step is one intent.
type Step struct {
	Instruction string `json:"instruction"`
	Action      Action `json:"action"`
	Target      string `json:"target"`
	// Value is the option to select, the key to press, the file to upload or the text to expect.
	Value string `json:"value,omitempty"`
	// As names the output of a Read.
	As string `json:"as,omitempty"`
	// Commit is what the file says. Ask IsCommit for what holds.
	Commit bool `json:"commit,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Duration returns the target of a Wait step.
func (s *Step) Duration() time.Duration {
	ms, _ := strconv.Atoi(s.Target)
	return time.Duration(ms) * time.Millisecond
}

// Input returns what the step gives the page: a URL, a text, an option, a key or a file.
func (s *Step) Input() string {
	switch s.Action {
	case Goto, Type:
		return s.Target
	case Select, Press, Upload:
		return s.Value
	}
	return ""
}

// Words returns the target if it names an element, and otherwise "".
func (s *Step) Words() string {
	if s.Action == Goto || s.Action == Type || s.Action == Wait {
		return ""
	}
	return s.Target
}

// Placeholders returns those that the step needs a value for.
func (s *Step) Placeholders() []string {
	texts := s.Target + " " + s.Instruction
	if s.Action.TakesValue() {
		texts += " " + s.Value
	}
	return script.Placeholder.FindAllString(texts, -1)
}

// String says the step in one line, as in: select "Shelf" = "Basement".
func (s *Step) String() string {
	text := string(s.Action)
	if s.Target != "" {
		text += fmt.Sprintf(" %q", s.Target)
	}
	if s.Action.TakesValue() && s.Value != "" {
		text += fmt.Sprintf(" = %q", s.Value)
	} else if s.Action == Read {
		text += " as " + s.As
	}
	if s.Instruction != "" {
		text += fmt.Sprintf(" (%q)", s.Instruction)
	}
	return text
}

var outputName = regexp.MustCompile(`^\pL[\pL\d_-]{0,63}$`)

// Check tidies the step, and returns the field that is wrong, if any.
func (s *Step) Check() (field string, err error) {
	s.Action = Action(strings.ToLower(strings.TrimSpace(string(s.Action))))
	if s.Action != Type {
		s.Target = strings.TrimSpace(s.Target)
	}
	switch {
	case s.Action == "":
		return "action", errors.New("it is missing; write " + actionNames)
	case !slices.Contains(Actions, s.Action):
		return "action", fmt.Errorf("%.40q is not an action; write %s", s.Action, actionNames)
	case len(s.Instruction) > maxText:
		return "instruction", errTooLong
	case len(s.Target) > maxText:
		return "target", errTooLong
	case s.Unknown.Named(nearCommit) != "":
		return s.Unknown.Named(nearCommit), errors.New(`this field has no effect; write "commit"`)
	case s.Commit && (s.Action == Wait || s.Action.OnlyLooks()):
		return "commit", errors.New("an expect, a read or a wait cannot be the commit; mark the step that makes the site act")
	case s.Action == Read && !outputName.MatchString(s.As):
		return "as", errors.New(`it must name the output in one word of at most 64 letters, digits, _ and -, as in "receipt"`)
	}
	if err := s.checkTarget(); err != nil {
		return "target", err
	}
	return "value", s.checkValue()
}

var errTooLong = fmt.Errorf("it is longer than the limit of %d bytes", maxText)

func (s *Step) checkTarget() error {
	switch {
	case s.Action == Goto:
		return checkURL(s.Target)
	case s.Action == Wait:
		if ms, err := strconv.Atoi(s.Target); err != nil || ms < 0 || ms > maxWaitMs {
			return fmt.Errorf(`%.40q is not a wait; give milliseconds from 0 to %d, as in "3000"`, s.Target, maxWaitMs)
		}
	case s.Action == Type && s.Target == "":
		return errors.New("it is missing; give the text to type, or __IDENTITY__")
	case s.Action == Type:
		if bare := strings.Trim(s.Target, "_{}<>$ "); strings.EqualFold(bare, "identity") && s.Target != script.Identity && s.Target != "identity" {
			return fmt.Errorf("%q would be typed as it stands; write __IDENTITY__", s.Target)
		}
	case s.Target == "" && s.Action == Click:
		return errors.New("it is missing; give the words on the button or link")
	case s.Target == "" && s.Action != Press:
		return errors.New("it is missing; give the words for the element, such as its label")
	}
	return nil
}

func (s *Step) checkValue() error {
	if !s.Action.TakesValue() {
		return nil
	}
	if s.Value != " " {
		s.Value = strings.TrimSpace(s.Value)
	}
	switch {
	case len(s.Value) > maxText:
		return errTooLong
	case s.Action == Press && !keys.Knows(s.Value) && !script.Placeholder.MatchString(s.Value):
		return fmt.Errorf("%.40q is not a key; give one such as %s", s.Value, keys.Examples)
	case s.Action == Select && s.Value == "":
		return errors.New("it is missing; give the words of the option to choose")
	case s.Action == Upload && s.Value == "":
		return errors.New("it is missing; give the path of the file")
	}
	return nil
}
