package tab

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// askTop runs a function of the probe in the top document. A page that has gone gives the zero value.
func askTop[R any](ctx context.Context, t *Tab, seen *snapshot.Snapshot, name string, args ...any) (result R, err error) {
	_, w := t.frameOf(seen.Frames[0].Document)
	if w == nil {
		return result, nil
	}
	own, cancel := context.WithTimeout(ctx, pageLimit)
	defer cancel()
	if result, err = ask[R](own, w, name, args...); ctx.Err() != nil || errors.Is(err, ErrLost) {
		return result, err
	}
	return result, nil
}

// Viewport returns the size of what a screenshot shows, in the page's pixels.
func (t *Tab) Viewport(ctx context.Context, seen *snapshot.Snapshot) (snapshot.Box, error) {
	return askTop[snapshot.Box](ctx, t, seen, "viewport")
}

// Surface returns the XPath of what is drawn at a point of the viewport, or "". A look with it makes that an element.
func (t *Tab) Surface(ctx context.Context, seen *snapshot.Snapshot, x, y int) (string, error) {
	return askTop[string](ctx, t, seen, "surface", x, y)
}

// Show returns where in the viewport an element of the top document is. An area of it, if given, is scrolled into view first.
func (t *Tab) Show(ctx context.Context, seen *snapshot.Snapshot, el *snapshot.Element, area *snapshot.Box) (snapshot.Box, error) {
	if el.Frame != 0 {
		return snapshot.Box{}, nil
	}
	return askTop[snapshot.Box](ctx, t, seen, "show", el.Ref.Node, area)
}

// At moves the aim to a spot, measured from the element's corner, or returns a Refusal.
func (a *Aim) At(ctx context.Context, x, y float64) error {
	at, err := ask[point](ctx, a.world, "spot", a.node, x, y)
	switch {
	case ctx.Err() != nil, errors.Is(err, ErrLost):
		return err
	case err != nil:
		return Gone
	case at.Refusal != "":
		return at.Refusal
	}
	a.point = at
	return nil
}
