package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/site"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// A page that cannot be pictured in this time is stuck, and the snapshot must do.
const pictureLimit = 2 * time.Second

// saveEvidence leaves the result, the last snapshot and a screenshot, all without the identity.
func (r *run) saveEvidence(ctx context.Context) {
	files := map[string][]byte{}
	files["result.json"], _ = json.MarshalIndent(r.result, "", "  ")
	if r.view != nil {
		page := r.mask.Page(r.view.raw)
		blurURLs(page)
		files["snapshot.json"], _ = json.MarshalIndent(page, "", " ")

		picturing, cancel := context.WithTimeout(ctx, pictureLimit)
		defer cancel()
		harmless := func(text string) bool { return r.mask.Text(text) == text }
		if !r.tab.Activity().Navigating {
			if picture, err := r.tab.Screenshot(picturing, r.view.raw, harmless); err == nil {
				files["screenshot.png"] = picture
			}
		}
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
	for i := range page.Tucked {
		page.Tucked[i].Href = site.Blur(page.Tucked[i].Href)
	}
}
