package tab

import (
	"bytes"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

// A Picture is one frame of a screencast. Nothing in it is masked, so it is for showing and not for keeping.
type Picture struct {
	JPEG []byte
	// Width and Height are those of the viewport in CSS pixels, in which Input counts.
	Width, Height float64
	URL           string
}

// A cast is the one screencast that all viewers share.
type cast struct {
	// Each viewer's channel holds the newest picture that it has not yet taken.
	viewers map[chan Picture]bool
	from    *frame
	last    Picture
	rest    *time.Timer
}

const (
	// Small print stays legible, and a picture of a form is about 30 kB.
	castQuality = 70
	// The browser drops frames while we are busy, perhaps the last. After this long without a frame it is asked for one more.
	castIdle = 300 * time.Millisecond
)

// Screencast shows the page in use whenever it changes, beginning with how it looks now. A
// viewer that is slow misses pictures. It returns nil when the tab ends, or else the context's error.
func (t *Tab) Screencast(ctx context.Context, show func(Picture)) error {
	pictures := make(chan Picture, 1)
	t.mu.Lock()
	t.cast.viewers[pictures] = true
	if t.cast.last.JPEG != nil {
		pictures <- t.cast.last
	}
	t.retargetCast()
	t.mu.Unlock()
	defer func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.cast.viewers, pictures)
		t.retargetCast()
	}()
	for {
		select {
		case picture := <-pictures:
			show(picture)
		case <-t.gone:
			return nil
		case <-t.conn.Lost():
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// retargetCast turns the screencast to the page in use, or off if nobody is looking.
func (t *Tab) retargetCast() {
	c := &t.cast
	var wanted *frame
	if len(c.viewers) > 0 && len(t.pages) > 0 {
		wanted = t.pages[len(t.pages)-1]
	}
	if wanted == c.from {
		return
	}
	if c.from != nil {
		send(c.from.page, page.StopScreencast, cdp.Empty{})
		c.rest.Stop()
	}
	if c.from, c.last = wanted, (Picture{}); wanted != nil {
		c.rest = time.AfterFunc(castIdle, t.refreshCast)
		c.start()
	}
}

func (c *cast) start() {
	send(c.from.page, page.StartScreencast, page.StartScreencastParams{Format: page.StartScreencastFormatJpeg, Quality: new(int64(castQuality))})
}

func (t *Tab) refreshCast() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if c := &t.cast; c.from != nil {
		send(c.from.page, page.StopScreencast, cdp.Empty{})
		c.start()
		// A page that is still loading refuses the command.
		if c.last.JPEG == nil {
			c.rest.Reset(3 * castIdle)
		}
	}
}

func (t *Tab) handleCast(s *session, event Event) {
	c := &t.cast
	if c.from == nil || c.from.page != s {
		return
	}
	if event.Method == page.FrameNavigated.Method || event.Method == page.NavigatedWithinDocument.Method {
		c.rest.Reset(castIdle)
	}
	on(event, page.ScreencastFrame, func(e *page.EventScreencastFrame) {
		send(s, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: e.SessionID})
		if e.Metadata == nil || bytes.Equal(e.Data, c.last.JPEG) && c.from.url == c.last.URL {
			return
		}
		c.last = Picture{JPEG: e.Data, Width: e.Metadata.DeviceWidth, Height: e.Metadata.DeviceHeight, URL: c.from.url}
		c.rest.Reset(castIdle)
		for viewer := range c.viewers {
			select {
			case <-viewer:
			default:
			}
			viewer <- c.last
		}
	})
}
