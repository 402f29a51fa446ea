package driver

import (
	"context"
	"errors"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// OpenForPerson opens a URL in a tab that a person is to use. A slow site is no error, as it is for them to give up on.
func OpenForPerson(ctx context.Context, t *tab.Tab, url string) error {
	failure, failed := errors.AsType[tab.LoadError](t.Go(ctx, url))
	switch document := Document(t.Activity().Requests); {
	case document != nil && document.Refused != nil:
		return document.Refused
	case failed:
		return errors.New(Unreachable(string(failure)).Reason)
	}
	return nil
}
