package tab

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"

	"github.com/surefoot/surefoot/internal/snapshot"
)

// Unseal looks for closed shadow roots in the documents of a snapshot, and
// reports whether the next look will show more. It costs a round trip for each
// possible host, so it is for when something was not found.
func (t *Tab) Unseal(ctx context.Context, page *snapshot.Snapshot) (more bool) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	for _, frame := range page.Frames {
		_, w := t.frameOf(frame.Document)
		if w == nil {
			continue
		}
		hosts, _ := w.nodes(ctx, "hosts")
		var described []answer[dom.DescribeNodeResult]
		for _, host := range hosts {
			described = append(described, send(w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: host}))
		}
		for _, pending := range described {
			result, err := pending(ctx)
			if err != nil || len(result.Node.ShadowRoots) == 0 || result.Node.ShadowRoots[0].ShadowRootType != cdp.ShadowRootTypeClosed {
				continue
			}
			if _, err := w.adopt(ctx, result.Node.ShadowRoots[0].BackendNodeID); err == nil {
				more = true
			}
		}
		w.dropHandles()
	}
	return more
}

var clickEvents = []string{"click", "mousedown", "mouseup", "pointerdown", "pointerup"}

// Deaf reports whether no script listens for a click on the element, as before
// a page has come to life. A listener on the window is not seen.
func (t *Tab) Deaf(ctx context.Context, el *snapshot.Element) bool {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	_, w := t.frameOf(el.Ref.Document)
	if w == nil {
		return false
	}
	defer w.dropHandles()
	path, _ := w.nodes(ctx, "path", el.Ref.Node)
	for _, node := range path {
		// Piercing lists the listeners of the page's own world too.
		found, err := send(w.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: node, Pierce: new(true)})(ctx)
		hears := func(l *domdebugger.EventListener) bool { return slices.Contains(clickEvents, l.Type) }
		if err != nil || slices.ContainsFunc(found.Listeners, hears) {
			return false
		}
	}
	return len(path) > 0
}
