package interchange

import (
	"cmp"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// hyperStep leaves out the message and most of actionParams, which repeat what was typed.
type hyperStep struct {
	ActionType   script.ActionType `json:"actionType"`
	Instruction  string            `json:"instruction"`
	Method       script.Method     `json:"method"`
	Arguments    []string          `json:"arguments"`
	XPath        string            `json:"xpath"`
	FrameIndex   int               `json:"frameIndex"`
	Success      *bool             `json:"success"`
	ActionParams struct {
		URL string `json:"url"`
	} `json:"actionParams"`
}

func readHyperAgent(doc *jsondoc.Doc, d *draft) error {
	var file struct {
		Steps []hyperStep `json:"steps"`
	}
	if err := doc.Decode(&file); err != nil {
		return err
	}
	d.script.Name = "From HyperAgent"
	for i, h := range file.Steps {
		step := script.Step{
			ActionType: h.ActionType, Instruction: h.Instruction, Method: h.Method,
			Arguments: h.Arguments, XPath: h.XPath, Success: h.Success,
		}
		if h.Method == "type" {
			step.Method = script.Fill
		}
		// Frame 0 is the top document. The others are counted through all depths, so only the first has a known one.
		if h.FrameIndex == 1 {
			step.Frame = []string{script.FrameAt(0)}
		} else if h.FrameIndex > 1 {
			step.Frame = []string{script.AnyFrame}
		}
		switch {
		case h.Success != nil && !*h.Success:
			d.add(i, step)
		case h.ActionType == script.GoToURL:
			step.Arguments = []string{cmp.Or(step.Argument(), h.ActionParams.URL)}
			d.add(i, step)
		case h.ActionType == script.Wait || h.ActionType == script.Complete:
			d.add(i, script.Step{ActionType: h.ActionType})
		case h.ActionType == "extract" || h.ActionType == "analyzePdf":
			d.note(i, "left out %s, which only reads the page", h.ActionType)
		case h.ActionType == "refreshPage":
			d.note(i, "left out refreshPage, which could send a form again")
		case h.ActionType == script.ActElement && scrolls[h.Method]:
			d.note(i, "left out %s: %s", h.Method, scrollsItself)
		default:
			if err := step.Runnable(); err != nil {
				return doc.Errorf(fmt.Sprint("/steps/", i), "%v", err)
			}
			d.add(i, step)
		}
	}
	return nil
}

var scrolls = map[script.Method]bool{"scrollToElement": true, "scrollToPercentage": true, "scrollTo": true, "nextChunk": true, "prevChunk": true}

const scrollsItself = "surefoot scrolls to each element by itself"
