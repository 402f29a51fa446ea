package tab

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/page"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Screenshot returns a PNG in which every text field, and all text but what
// harmless accepts, is greyed out. So is a frame that could not be read,
// and with drawings set every canvas and picture.
func (t *Tab) Screenshot(ctx context.Context, seen *snapshot.Snapshot, harmless func(text string) bool, drawings bool) ([]byte, error) {
	top, err := t.top()
	if err != nil {
		return nil, err
	}
	for i, frame := range seen.Frames {
		_, w := t.frameOf(frame.Document)
		if w == nil {
			return nil, ErrUnready
		}
		texts, nodes := redactions(seen, i, harmless)
		defer w.call("unredact")
		if _, err := w.call("redact", texts, nodes, drawings)(ctx); err != nil {
			return nil, err
		}
	}
	shot, err := send(top.page, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})(ctx)
	for _, frame := range seen.Frames {
		if _, w := t.frameOf(frame.Document); w == nil {
			return nil, ErrUnready // the picture may be of the next document
		}
	}
	return shot.Data, err
}

// redactions returns the texts of a frame that may show, and its elements that must not.
func redactions(seen *snapshot.Snapshot, frame int, harmless func(string) bool) (texts []string, nodes []int) {
	for _, text := range seen.Texts {
		if text.Frame == frame && harmless(text.Text) {
			texts = append(texts, text.Text)
		}
	}
	for _, el := range seen.Elements {
		if el.Frame != frame {
			continue
		}
		path := append(slices.Clone(seen.Frames[frame].Path), el.XPath)
		unread := el.Role == "iframe" && !slices.ContainsFunc(seen.Frames, func(f snapshot.Frame) bool { return slices.Equal(f.Path, path) })
		if unread || !harmless(el.Name) || !harmless(el.Text) || !harmless(el.Value) {
			nodes = append(nodes, el.Ref.Node)
		}
	}
	return texts, nodes
}
