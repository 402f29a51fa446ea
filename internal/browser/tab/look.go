package tab

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ErrUnready means that the tab is between two documents, or too busy to answer.
var ErrUnready = errors.New("the page is not ready")

const (
	// A page of 20,000 elements takes a few seconds on a slow machine.
	pageLimit = 15 * time.Second
	// A frame that is slower than this is left out, so that an advertisement cannot stall a run.
	frameLimit = 2 * time.Second
	mostFrames = 24
	// A snapshot of a half-parsed document only slows its parser, so the page gets this long to finish.
	parsingPatience = 300 * time.Millisecond
)

// Look takes a snapshot of the page in use. Its elements say which of the selectors find them.
func (t *Tab) Look(ctx context.Context, selectors snapshot.Selectors) (*snapshot.Snapshot, error) {
	return t.LookFor(ctx, snapshot.Query{Selectors: selectors})
}

// LookFor is a Look with less or more detail.
func (t *Tab) LookFor(ctx context.Context, q snapshot.Query) (*snapshot.Snapshot, error) {
	top, err := t.top()
	if err != nil {
		return nil, err
	}
	select {
	case <-t.changed:
	default:
	}
	t.mu.Lock()
	leaving := top.navigating()
	t.mu.Unlock()
	if leaving {
		return nil, ErrUnready
	}
	page := &snapshot.Snapshot{}
	err = t.lookInto(ctx, page, top, nil, q)
	switch {
	case err == nil:
		return page, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, ErrLost), errors.As(err, &probeError{}):
		return nil, err
	}
	return nil, ErrUnready
}

// lookInto adds a frame and those inside it to the page. Its owner is nil for the top.
func (t *Tab) lookInto(ctx context.Context, page *snapshot.Snapshot, f *frame, owner *snapshot.Element, q snapshot.Query) error {
	t.mu.Lock()
	w, released := f.world, t.released
	t.mu.Unlock()
	if w == nil {
		return ErrUnready
	}
	limit, patience := pageLimit, parsingPatience
	if owner != nil {
		limit, patience = frameLimit, 0
	}
	own, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	children := t.childrenOf(own, f, w)
	text, err := ask[string](own, w, "look", q, patience.Milliseconds(), released)
	if err != nil {
		return err
	}
	if t.options.Record {
		t.mu.Lock()
		w.seen = text
		t.mu.Unlock()
	}
	var part struct {
		snapshot.Snapshot
		Layout *snapshot.Layout `json:"layout"`
	}
	if err := jsonv2.Unmarshal([]byte(text), &part, lenient); err != nil {
		return probeError{err}
	}
	first := len(page.Elements)
	part.Layout.Attach(part.Elements)
	part.Frames[0].Layout = part.Layout
	merge(page, &part.Snapshot, w.document, owner)
	for _, el := range page.Elements[first:] {
		if child := children[el.Ref]; child != nil && len(page.Frames) < mostFrames {
			// A frame that cannot be read shows as its element alone.
			_ = t.lookInto(ctx, page, child, &el, q)
		}
	}
	return nil
}

// childrenOf returns the frames in a document, by their elements.
func (t *Tab) childrenOf(ctx context.Context, parent *frame, w *world) map[snapshot.Ref]*frame {
	owners := map[*frame]snapshot.Ref{}
	t.mu.Lock()
	for _, f := range t.frames {
		if f.parent == parent {
			owners[f] = f.owner
		}
	}
	t.mu.Unlock()
	children := map[snapshot.Ref]*frame{}
	for f, owner := range owners {
		if owner.Document != w.document {
			// Asked once for each document: a frame of an earlier one has no owner here.
			owner = snapshot.Ref{Document: w.document}
			if found, err := send(w.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id})(ctx); err == nil {
				if owner, err = w.adopt(ctx, found.BackendNodeID); err != nil {
					continue // the next look tries again
				}
			} else if ctx.Err() != nil {
				continue
			}
			t.mu.Lock()
			f.owner = owner
			t.mu.Unlock()
		}
		children[owner] = f
	}
	return children
}

// merge appends the snapshot of one document, and renumbers its forms and layers.
func merge(page, part *snapshot.Snapshot, document int, owner *snapshot.Element) {
	frame, forms, layers := len(page.Frames), len(page.Forms), len(page.Layers)
	around := 0
	if owner != nil {
		around = owner.Layer
		part.Frames[0].Path = append(slices.Clone(page.Frames[owner.Frame].Path), owner.XPath)
	}
	place := func(inFrame, form, layer *int) {
		*inFrame = frame
		if *form > 0 {
			*form += forms
		}
		if *layer > 0 {
			*layer += layers
		} else {
			*layer = around
		}
	}
	for i := range part.Elements {
		el := &part.Elements[i]
		el.Ref.Document = document
		place(&el.Frame, &el.Form, &el.Layer)
	}
	for i := range part.Texts {
		text := &part.Texts[i]
		place(&text.Frame, &text.Form, &text.Layer)
	}
	for i := range part.Forms {
		part.Forms[i].Frame = frame
	}
	for i := range part.Frames[0].Hidden {
		place(new(int), &part.Frames[0].Hidden[i].Form, new(int))
	}
	part.Frames[0].Document = document
	if owner == nil {
		*page = *part
		return
	}
	page.Frames = append(page.Frames, part.Frames[0])
	page.Elements = append(page.Elements, part.Elements...)
	page.Forms = append(page.Forms, part.Forms...)
	page.Layers = append(page.Layers, part.Layers...)
	page.Texts = append(page.Texts, part.Texts...)
	page.HiddenLinks = append(page.HiddenLinks, part.HiddenLinks...)
	page.Partial, page.Skipped = page.Partial || part.Partial, append(page.Skipped, part.Skipped...)
	page.BareTexts = append(page.BareTexts, part.BareTexts...)
}
