package tab

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// OpenShadowRoots looks for closed shadow roots in the documents of a snapshot, and
// reports whether the next look will show more. It costs a round trip for each
// possible host, so it is for when something was not found.
func (t *Tab) OpenShadowRoots(ctx context.Context, page *snapshot.Snapshot) (more bool) {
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

// HasNoListener reports whether no script listens for a click on the element, as before a
// page is hydrated. A listener on the window is not seen.
func (t *Tab) HasNoListener(ctx context.Context, el *snapshot.Element) bool {
	listeners, complete := t.listenersAround(ctx, el)
	hears := func(l *domdebugger.EventListener) bool { return slices.Contains(clickEvents, l.Type) }
	return complete && !slices.ContainsFunc(slices.Concat(listeners...), hears)
}

// A node that listens for more kinds of event than this is a framework's root, which listens for all of them.
const mostKinds = 30

// ListensForKeys reports whether a script follows the single keys that are typed into a field, as an input mask does.
func (t *Tab) ListensForKeys(ctx context.Context, el *snapshot.Element) bool {
	byNode, _ := t.listenersAround(ctx, el)
	for i, listeners := range byNode {
		kinds := map[string]bool{}
		for _, l := range listeners {
			kinds[l.Type] = true
		}
		// The path ends in body, html, the root and the document, where a key that goes down or up is most often a shortcut.
		near := i < len(byNode)-4
		if (kinds["keypress"] || near && (kinds["keydown"] || kinds["keyup"])) && (i == 0 || len(kinds) <= mostKinds) {
			return true
		}
	}
	return false
}

// listenersAround returns those on an element and on each node above it, and whether all could be read.
func (t *Tab) listenersAround(ctx context.Context, el *snapshot.Element) (_ [][]*domdebugger.EventListener, complete bool) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	_, w := t.frameOf(el.Ref.Document)
	if w == nil {
		return nil, false
	}
	defer w.dropHandles()
	path, _ := w.nodes(ctx, "path", el.Ref.Node)
	byNode, err := w.listeners(ctx, path)
	return byNode, len(path) > 0 && err == nil
}

// listeners returns those that the page has on each node. They are requested with handles from the page's own
// world: with the probe's handles and `pierce`, Chromium 156 crashes in a later garbage collection.
func (w *world) listeners(ctx context.Context, nodes []runtime.RemoteObjectID) ([][]*domdebugger.EventListener, error) {
	described, err := sendEach(ctx, nodes, func(node runtime.RemoteObjectID) answer[dom.DescribeNodeResult] {
		return send(w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: node})
	})
	if err != nil {
		return nil, err
	}
	resolved, err := sendEach(ctx, described, func(d dom.DescribeNodeResult) answer[dom.ResolveNodeResult] {
		return send(w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: d.Node.BackendNodeID, ObjectGroup: handles})
	})
	if err != nil {
		return nil, err
	}
	found, err := sendEach(ctx, resolved, func(r dom.ResolveNodeResult) answer[domdebugger.GetEventListenersResult] {
		return send(w.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: r.Object.ObjectID})
	})
	var all [][]*domdebugger.EventListener
	for _, some := range found {
		all = append(all, some.Listeners)
	}
	return all, err
}

// sendEach sends a command for every item before it waits for any answer.
func sendEach[T, R any](ctx context.Context, items []T, command func(T) answer[R]) ([]R, error) {
	pending := make([]answer[R], len(items))
	for i, item := range items {
		pending[i] = command(item)
	}
	results := make([]R, len(items))
	for i := range pending {
		var err error
		if results[i], err = pending[i](ctx); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Holds reports whether a field has exactly this text, which a snapshot cannot tell of a password. The next press is vetoed if that changes.
func (t *Tab) Holds(ctx context.Context, el *snapshot.Element, text string) bool {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	_, w := t.frameOf(el.Ref.Document)
	if w == nil {
		return false
	}
	holds, _ := ask[bool](ctx, w, "holds", el.Ref.Node, text)
	return holds
}
