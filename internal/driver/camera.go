package driver

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/image"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Camera takes pictures of a driver's page, with every value greyed out. It acts on nothing.
type Camera struct{ d *Driver }

// A Scene is a page as evidence. Either part may be missing.
type Scene struct {
	View    *View
	Picture []byte
}

// A page that cannot be pictured in this time is stuck, and the snapshot must do.
const pictureLimit = 2 * time.Second

// Capture returns the last view with a screenshot.
func (c Camera) Capture(ctx context.Context) *Scene {
	d := c.d
	scene := &Scene{View: d.view}
	if d.view != nil && !d.page.Activity().Navigating {
		ctx, cancel := context.WithTimeout(ctx, pictureLimit)
		defer cancel()
		// A page that has had the identity may have drawn it.
		scene.Picture, _ = d.page.Screenshot(ctx, d.view.Raw, c.harmless, d.config.Hosts.given.Load())
	}
	return scene
}

func (c Camera) harmless(text string) bool { return c.d.config.Mask.Text(text) == text }

// Viewport returns what is on show in the page's own pixels, or nil. Drawings show as they are.
func (c Camera) Viewport(ctx context.Context, v *View) []byte {
	ctx, cancel := context.WithTimeout(ctx, c.d.config.Limits.Load)
	defer cancel()
	viewport, _ := c.d.page.Viewport(ctx, v.Raw)
	shot, err := c.d.page.Screenshot(ctx, v.Raw, c.harmless, false)
	if err != nil || viewport.Width < 1 {
		return nil
	}
	fitted, _ := image.Fit(shot, viewport.Width)
	return fitted
}

// A patch reaches this far from its point, so that it holds a whole button with its label.
const patchAcross, patchDown = 120, 32

// At returns the element at a point of a picture from Viewport, in a new view, or nil if nothing is there.
// If the element has no words, the spot has a patch of the picture around the point.
func (c Camera) At(ctx context.Context, picture []byte, x, y int) (*View, *snapshot.Element, *script.Spot, error) {
	d := c.d
	xpath, err := d.page.Surface(ctx, d.view.Raw, x, y)
	if xpath == "" {
		return nil, nil, nil, err
	}
	v, err := d.Look(ctx, snapshot.Query{Selectors: snapshot.Selectors{XPath: xpath}})
	if err != nil {
		return nil, nil, nil, err
	}
	i := slices.IndexFunc(v.Page.Elements, func(el snapshot.Element) bool { return len(el.Matches) > 0 && el.Frame == 0 && el.Role != "iframe" })
	if i < 0 {
		return nil, nil, nil, nil
	}
	el := &v.Page.Elements[i]
	if el.Label() != "" && el.Tag != "canvas" {
		return v, el, nil, nil // words are the better fingerprint
	}
	box, err := d.page.Show(ctx, v.Raw, el, nil)
	viewport, _ := d.page.Viewport(ctx, v.Raw)
	spot := &script.Spot{X: float64(x) - box.X, Y: float64(y) - box.Y}
	left, top := max(spot.X-patchAcross, -box.X, 0), max(spot.Y-patchDown, -box.Y, 0)
	right, bottom := min(spot.X+patchAcross, viewport.Width-box.X, box.Width), min(spot.Y+patchDown, viewport.Height-box.Y, box.Height)
	spot.Area = snapshot.Box{X: left, Y: top, Width: right - left, Height: bottom - top}
	if spot.Patch = image.Cut(picture, within(box, spot.Area)); err != nil || image.Blank(spot.Patch) {
		return nil, nil, nil, err
	}
	return v, el, spot, nil
}

// Redrawn reports whether a spot on an element no longer shows its patch. A nil spot is never redrawn.
func (c Camera) Redrawn(ctx context.Context, v *View, el *snapshot.Element, spot *script.Spot) bool {
	if spot == nil {
		return false
	}
	box, _ := c.d.page.Show(ctx, v.Raw, el, &spot.Area)
	return box.Width == 0 || !image.Same(spot.Patch, image.Cut(c.Viewport(ctx, v), within(box, spot.Area)))
}

func within(box, area snapshot.Box) snapshot.Box {
	area.X, area.Y = area.X+box.X, area.Y+box.Y
	return area
}
