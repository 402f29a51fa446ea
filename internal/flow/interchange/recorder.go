package interchange

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

type recorderStep struct {
	Type      string  `json:"type"`
	URL       string  `json:"url"`
	Value     string  `json:"value"`
	Key       string  `json:"key"`
	Button    string  `json:"button"`
	Selectors []chain `json:"selectors"`
	// Target is "main", or the URL of a cross-site frame or a popup. Frame leads on from there.
	Target string `json:"target"`
	Frame  []int  `json:"frame"`
}

func (r *recorderStep) framePath() (path []string) {
	if key := site.KeyOf(r.Target); strings.HasPrefix(r.Target, "http") && key != "" {
		path = []string{script.FrameOf(key)}
	} else if r.Target == "about:srcdoc" {
		path = []string{script.AnyFrame}
	}
	for _, position := range r.Frame {
		path = append(path, script.FrameAt(position))
	}
	return path
}

// A recording follows a Chrome Recorder flow from step to step.
type recording struct {
	*draft
	// focus is the element that takes key presses, while that is known.
	focus *script.Step
}

func readRecorder(doc *jsondoc.Doc, d *draft) error {
	var file struct {
		Title string         `json:"title"`
		Steps []recorderStep `json:"steps"`
	}
	if err := doc.Decode(&file); err != nil {
		return err
	}
	d.script.Name = cmp.Or(strings.TrimSpace(file.Title), "From Chrome Recorder")
	r := recording{draft: d}
	for i, step := range file.Steps {
		if err := r.read(i, step); err != nil {
			return doc.Errorf(fmt.Sprint("/steps/", i), "%v", err)
		}
	}
	return nil
}

func (r *recording) read(at int, step recorderStep) error {
	// A password manager's menu is such a frame.
	if strings.HasPrefix(step.Target, "chrome-extension:") {
		r.remember(step.Value, "")
		r.note(at, "left out a step in a browser extension")
		return nil
	}
	switch step.Type {
	case "navigate":
		// A recording begins on whatever page was open.
		if len(r.steps) == 0 && (strings.HasPrefix(step.URL, "chrome:") || strings.HasPrefix(step.URL, "about:")) {
			r.note(at, "left out the browser's own start page")
			return nil
		}
		r.add(at, goTo(step.URL))
		r.focus = nil
	case "click", "doubleClick", "hover", "change":
		return r.act(at, step)
	case "keyDown":
		return r.press(at, step.Key)
	case "keyUp":
	case "waitForElement":
		r.add(at, script.Step{ActionType: script.Wait})
		r.note(at, "waitForElement became a wait for the page to settle")
	case "scroll":
		r.note(at, "left out scroll: %s", scrollsItself)
	case "setViewport", "emulateNetworkConditions", "close":
		r.note(at, "left out %s, which is no part of the flow", step.Type)
	case "waitForExpression":
		return errors.New("waitForExpression runs arbitrary code, so the file is refused; delete that step")
	case "customStep":
		return errors.New("only the extension that recorded a customStep knows what it does; delete that step")
	default:
		return fmt.Errorf("%.40q is not a type of step that Chrome Recorder writes", step.Type)
	}
	return nil
}

func (r *recording) act(at int, from recorderStep) error {
	step, isSelect := from.element()
	switch {
	case from.Type == "hover":
		step.Method = script.Hover
	case from.Type == "change":
		step.Method, step.Arguments = script.Fill, []string{from.Value}
		if isSelect {
			step.Method = script.Select
		}
		// The clicks that gave the field its focus, and its half-typed values, are all one fill.
		for r.lastIsOn(&step, script.Click, step.Method) {
			if last := r.steps[len(r.steps)-1]; last.Method == script.Fill && !strings.HasPrefix(from.Value, last.Argument()) {
				r.remember(last.Argument(), "")
			}
			r.steps = r.steps[:len(r.steps)-1]
		}
	case from.Button != "" && from.Button != "primary":
		r.note(at, "left out a click with another button than the main one")
		return nil
	case r.lastIsOn(&step, script.Fill):
		return nil
	default:
		step.Method = script.Click
		if from.Type == "doubleClick" {
			r.note(at, "the double click became one click, so that nothing is sent twice")
			if r.lastIsOn(&step, script.Click) {
				return nil
			}
		}
	}
	if step.Method != script.Hover {
		r.focus = &step
	}
	r.add(at, step)
	return step.Runnable()
}

func (r *recording) lastIsOn(step *script.Step, methods ...script.Method) bool {
	return len(r.steps) > 0 && slices.Contains(methods, r.steps[len(r.steps)-1].Method) && sameElement(&r.steps[len(r.steps)-1].Step, step)
}

// press keeps the keys that act. Those that only edit a field show in its
// next change, and are not even named, as they may spell a password.
func (r *recording) press(at int, key string) error {
	typing := r.focus != nil && r.focus.Method != script.Select && key == " "
	switch {
	case key == "Tab":
		r.focus = nil
	case key == "Escape":
		r.note(at, "left out Escape, as the file does not say what it closed")
	case key != "Enter" && key != " " || typing:
	case r.focus == nil:
		return errors.New("the file does not say which element this key was pressed on; record the step again with a click")
	default:
		step := *r.focus
		step.Method, step.Arguments = script.Press, []string{key}
		r.add(at, step)
	}
	return nil
}

func sameElement(a, b *script.Step) bool {
	x, y := a.AllSelectors(), b.AllSelectors()
	if !slices.Equal(a.Frame, b.Frame) {
		return false
	}
	if x.XPath != "" && y.XPath != "" {
		// Two pages of a flow often have their field in the same place.
		return x.XPath == y.XPath && (x.AriaLabel == y.AriaLabel || x.AriaLabel == "" || y.AriaLabel == "")
	}
	return x == y || x.CSS != "" && x.CSS == y.CSS && x.AriaLabel == y.AriaLabel
}
