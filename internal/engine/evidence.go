package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A page that cannot be pictured in this time is stuck, and the snapshot must do.
const pictureLimit = 2 * time.Second

// A scene is a page as evidence. Its picture may be missing.
type scene struct {
	view    *view
	picture []byte
}

func (r *run) capture(ctx context.Context) *scene {
	s := &scene{view: r.view}
	if r.view != nil && !r.tab.Activity().Navigating {
		ctx, cancel := context.WithTimeout(ctx, pictureLimit)
		defer cancel()
		// A page that has had the identity may have drawn it.
		s.picture, _ = r.tab.Screenshot(ctx, r.view.raw, r.harmless, r.hosts.given.Load())
	}
	return s
}

func (r *run) harmless(text string) bool { return r.mask.Text(text) == text }

// saveEvidence leaves the result, a snapshot and a screenshot, all without the identity.
func (r *run) saveEvidence(ctx context.Context, s *scene) {
	files := map[string][]byte{}
	files["result.json"], _ = json.MarshalIndent(r.result, "", "  ")
	if s.view != nil {
		page := r.mask.Page(s.view.raw)
		blurURLs(page)
		files["snapshot.json"], _ = json.MarshalIndent(page, "", " ")
	}
	if s.picture != nil {
		files["screenshot.png"] = s.picture
	}
	dir, err := r.engine.Store.SaveEvidence(ctx, r.result.RunID, files)
	if r.result.EvidenceDir = dir; err != nil {
		r.warn(fmt.Errorf("the evidence was not all saved: %w", err))
	}
}

func blurURLs(page *snapshot.Snapshot) {
	for i := range page.Frames {
		page.Frames[i].URL = site.Blur(page.Frames[i].URL)
	}
	for i := range page.Elements {
		blur(&page.Elements[i])
	}
	for i := range page.Forms {
		page.Forms[i].Action = site.Blur(page.Forms[i].Action)
	}
	for i := range page.HiddenLinks {
		page.HiddenLinks[i].Href = site.Blur(page.HiddenLinks[i].Href)
	}
}
