package tab

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// A File is one to be uploaded. It goes to the page as bytes, so the browser needs no access to this machine's disk.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

// ErrNoChooser means that a click has arrived, and the page has not asked for a file.
var ErrNoChooser = errors.New("the click opened no file chooser")

// A page opens its chooser within the click, or a few tasks later.
const chooserLimit = 2 * time.Second

// Upload clicks the element, and answers the file chooser that this opens.
func (a *Aim) Upload(ctx context.Context, file File) error {
	t, s := a.tab, a.world.session
	opened := make(chan cdp.BackendNodeID, 1)
	t.mu.Lock()
	t.chooser = opened
	t.mu.Unlock()
	if _, err := send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})(ctx); err != nil {
		return err
	}
	defer send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	if err := a.Click(ctx); err != nil && !errors.Is(err, ErrUnsure) {
		return err
	}
	select {
	case node := <-opened:
		field, err := a.world.adopt(ctx, node)
		if err == nil {
			_, err = a.world.call("setFile", field.Node, file)(ctx)
		}
		return err
	case <-time.After(chooserLimit):
		return ErrNoChooser
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t *Tab) chooserOpened(e *page.EventFileChooserOpened) {
	select {
	case t.chooser <- e.BackendNodeID:
	default:
	}
}
