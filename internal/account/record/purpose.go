package record

import (
	"context"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A purpose is what a recording is for: a reset, or any other task. It decides what an entry means.
type purpose interface {
	// omits reports whether an entry outside a challenge is not kept.
	omits(t *entry) bool
	// pressed is told of a press at once, and pressing just before it is added.
	pressed(ctx context.Context, t *entry)
	pressing(t *entry)
	// typed is told of a fill that is complete, and reports whether it is kept.
	typed(t *entry) bool
	// answered is told of each page that follows the last entry.
	answered(page *snapshot.Snapshot, heard []snapshot.Text)
	// accepts answers a confirm box that a live view cannot show. It is called on another goroutine.
	accepts(question string) bool
}

type forReset struct{ *recording }

func (r forReset) omits(t *entry) bool { return r.holdsSecret(t) }

func (r forReset) pressed(ctx context.Context, t *entry) {
	r.notePrefilled(t)
	r.journal(ctx, t)
}

func (r forReset) pressing(t *entry) { r.foldRetry(t) }

func (r forReset) typed(t *entry) bool {
	if r.holdsCode(t) {
		return false
	}
	r.identities().recognise(t)
	return true
}

func (r forReset) answered(page *snapshot.Snapshot, heard []snapshot.Text) { r.readAnswer(page, heard) }

func (r forReset) accepts(question string) bool {
	return classify.Fits(r.run.Mask.Text(question), "", reset.Topic)
}
