package tab

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
)

// Evaluate evaluates an expression of ours in the probe's world of a
// document, or for 0 of the top one, and decodes its value into result.
func (t *Tab) Evaluate(ctx context.Context, document int, expression string, result any) error {
	top, err := t.top()
	if err != nil {
		return err
	}
	_, w := t.frameOf(document)
	if document == 0 {
		t.mu.Lock()
		if top.loading == nil {
			w = top.world
		}
		t.mu.Unlock()
	}
	if w == nil {
		return ErrUnready
	}
	own, cancel := context.WithTimeout(ctx, pageLimit)
	defer cancel()
	got, err := send(w.session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression, UniqueContextID: w.uniqueID, ReturnByValue: new(true)})(own)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, ErrLost):
		return err
	case err != nil:
		return ErrUnready
	case got.ExceptionDetails != nil:
		return probeError{fmt.Errorf("the probe failed: %.300s", got.Result.Description)}
	}
	return jsonv2.Unmarshal(got.Result.Value, result, lenient)
}
