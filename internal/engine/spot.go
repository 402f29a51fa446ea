package engine

import (
	"context"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/image"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A patch reaches this far from its point, so that it holds a whole button with its label.
const patchAcross, patchDown = 120, 32

// picture returns the viewport in the page's own pixels, or nil. Drawings show as they are.
func (r *run) picture(ctx context.Context, v *view) []byte {
	ctx, cancel := context.WithTimeout(ctx, r.limits.Load)
	defer cancel()
	viewport, _ := r.tab.Viewport(ctx, v.raw)
	shot, err := r.tab.Screenshot(ctx, v.raw, r.harmless, false)
	if err != nil || viewport.Width < 1 {
		return nil
	}
	fitted, _ := image.Fit(shot, viewport.Width)
	return fitted
}

// learnSpot returns the step for a point in the picture that a model saw, or why there is none.
// The patch is cut from that picture, which was taken before the page had the identity.
func (r *run) learnSpot(ctx context.Context, said prompt.Step, picture []byte) (step script.Step, why string, err error) {
	const nothing = "nothing that could be a control is drawn there"
	xpath, err := r.tab.Surface(ctx, r.view.raw, said.X, said.Y)
	if xpath == "" {
		return step, nothing, err
	}
	v, err := r.look(ctx, snapshot.Selectors{XPath: xpath})
	if err != nil {
		return step, "", err
	}
	for i := range v.page.Elements {
		el := &v.page.Elements[i]
		if len(el.Matches) == 0 || el.Frame != 0 || el.Role == "iframe" {
			continue
		}
		if el.Label() != "" && el.Tag != "canvas" {
			return learn(stepFor(prompt.Click, el), v.page, el), "", nil // words are the better fingerprint
		}
		box, err := r.tab.Show(ctx, v.raw, el, nil)
		viewport, _ := r.tab.Viewport(ctx, v.raw)
		spot := &script.Spot{X: float64(said.X) - box.X, Y: float64(said.Y) - box.Y, Words: r.mask.Text(said.Words)}
		left, top := max(spot.X-patchAcross, -box.X, 0), max(spot.Y-patchDown, -box.Y, 0)
		right, bottom := min(spot.X+patchAcross, viewport.Width-box.X, box.Width), min(spot.Y+patchDown, viewport.Height-box.Y, box.Height)
		spot.Area = snapshot.Box{X: left, Y: top, Width: right - left, Height: bottom - top}
		if spot.Patch = image.Cut(picture, within(box, spot.Area)); err != nil || image.Blank(spot.Patch) {
			return step, nothing, err
		}
		step = script.Step{ActionType: script.ActElement, Method: script.Click, Instruction: "Click " + spot.String(), Spot: spot}
		return learn(step, v.page, el), "", nil
	}
	return step, nothing, nil
}

// redrawn reports whether a step's spot no longer shows what it learned. A step without one is never redrawn.
func (r *run) redrawn(ctx context.Context, step *script.Step, el *snapshot.Element, v *view) bool {
	if step.Spot == nil {
		return false
	}
	box, _ := r.tab.Show(ctx, v.raw, el, &step.Spot.Area)
	return box.Width == 0 || !image.Same(step.Spot.Patch, image.Cut(r.picture(ctx, v), within(box, step.Spot.Area)))
}

func within(box, area snapshot.Box) snapshot.Box {
	area.X, area.Y = area.X+box.X, area.Y+box.Y
	return area
}
