package tab

import (
	"context"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A frame is a page or a frame in one. It outlasts its documents.
type frame struct {
	id     cdp.FrameID
	parent *frame
	// page is set on a top frame, and takes the input for all frames below.
	page     *session
	prepared answer[page.AddScriptToEvaluateOnNewDocumentResult]
	// world is nil between two documents.
	world *world
	// owner is the frame's element in the parent document, once it is known.
	owner snapshot.Ref
	// asked is when the page last asked to leave, and loading the request that is on its way.
	asked   time.Time
	loading *Request
	url     string
	// scripted is set while the next navigation was started by the page or by us, and not by a
	// person. destination is the URL that the navigation first asked for.
	scripted    bool
	destination string
}

// A page that asks to navigate sends its request within this time, or has cancelled the navigation.
const navigationGrace = 500 * time.Millisecond

func (f *frame) navigating() bool {
	return f.loading != nil || time.Since(f.asked) < navigationGrace
}

func (t *Tab) frame(id cdp.FrameID) *frame {
	if t.frames[id] == nil {
		t.frames[id] = &frame{id: id}
	}
	return t.frames[id]
}

func (t *Tab) handleFrames(s *session, event Event) {
	on(event, page.FrameAttached, func(e *page.EventFrameAttached) { t.frame(e.FrameID).parent = t.frame(e.ParentFrameID) })
	on(event, page.FrameDetached, func(e *page.EventFrameDetached) {
		if f := t.frames[e.FrameID]; f != nil && e.Reason == page.FrameDetachedReasonRemove {
			f.loading = nil
			t.traffic.abandon(f.id, "")
			delete(t.frames, f.id)
		}
	})
	on(event, page.FrameRequestedNavigation, func(e *page.EventFrameRequestedNavigation) {
		if e.Disposition == page.ClientNavigationDispositionCurrentTab {
			t.frame(e.FrameID).asked = time.Now()
		}
	})
	on(event, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) {
		f := t.frame(e.FrameID)
		f.asked, f.url = time.Time{}, e.URL
		t.signal()
	})
	on(event, page.FrameNavigated, func(e *page.EventFrameNavigated) {
		f := t.frame(e.Frame.ID)
		f.asked, f.loading, f.url = time.Time{}, nil, e.Frame.URL+e.Frame.URLFragment
		t.traffic.abandon(f.id, e.Frame.LoaderID)
		t.signal()
	})
	on(event, runtime.ExecutionContextCreated, func(e *runtime.EventExecutionContextCreated) { t.worldCreated(s, e.Context) })
	on(event, runtime.ExecutionContextDestroyed, func(e *runtime.EventExecutionContextDestroyed) {
		t.forgetWorlds(func(w *world) bool { return w.uniqueID == e.ExecutionContextUniqueID })
	})
	if event.Method == runtime.ExecutionContextsCleared.Method {
		t.forgetWorlds(func(w *world) bool { return w.session == s })
	}
	on(event, runtime.BindingCalled, func(e *runtime.EventBindingCalled) { t.handleProbeMessage(s, e) })
}

// loadExistingFrames learns what a page or frame did before it was attached to. No event announces the frames
// that it already has, or a document that finished loading before the attachment.
func (t *Tab) loadExistingFrames(asked answer[page.GetFrameTreeResult]) {
	present, err := asked(context.Background())
	if err != nil || present.FrameTree == nil {
		return // it has closed again
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.addFrameTree(present.FrameTree)
	t.signal()
}

func (t *Tab) addFrameTree(tree *page.FrameTree) *frame {
	f := t.frame(tree.Frame.ID)
	if r := f.loading; r != nil && r.loader == tree.Frame.LoaderID {
		// The event for the end of its body may have been missed too. A look tells whether it is still being parsed.
		r.Done, f.loading, f.url = true, nil, tree.Frame.URL+tree.Frame.URLFragment
	}
	for _, child := range tree.ChildFrames {
		t.addFrameTree(child).parent = f
	}
	return f
}

func (t *Tab) worldCreated(s *session, context *runtime.ExecutionContextDescription) {
	var place struct {
		FrameID cdp.FrameID `json:"frameId"`
	}
	if context.Name != worldName || jsonv2.Unmarshal(context.AuxData, &place) != nil {
		return
	}
	t.documents++
	w := &world{session: s, id: context.ID, uniqueID: context.UniqueID, document: t.documents}
	if t.blank && !strings.HasPrefix(context.Origin, "http") {
		w.call("warmUp")
		return
	}
	t.frame(place.FrameID).world = w
	if t.released {
		w.call("release", true)
	}
	t.signal()
}

func (t *Tab) forgetWorlds(gone func(*world) bool) {
	for _, f := range t.frames {
		if f.world != nil && gone(f.world) {
			f.world = nil
		}
	}
}

// frameOf returns the frame that still shows the given document, or nil.
func (t *Tab) frameOf(document int) (*frame, *world) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range t.frames {
		if f.world != nil && f.world.document == document {
			return f, f.world
		}
	}
	return nil, nil
}
