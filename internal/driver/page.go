package driver

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Page is what a driver needs of a tab. The methods of tab.Tab say what each does.
type Page interface {
	LookFor(ctx context.Context, q snapshot.Query) (*snapshot.Snapshot, error)
	OpenShadowRoots(ctx context.Context, page *snapshot.Snapshot) bool
	HasNoListener(ctx context.Context, el *snapshot.Element) bool
	ListensForKeys(ctx context.Context, el *snapshot.Element) bool
	Holds(ctx context.Context, el *snapshot.Element, text string) bool
	LeaveField(ctx context.Context, el *snapshot.Element)
	Activity() tab.Activity
	Listen() tab.Heard
	Changed() <-chan struct{}

	Go(ctx context.Context, url string) error
	// Aim arms the page's guard for one input. Confirm judges a native dialog that the input brings up.
	Aim(ctx context.Context, el *snapshot.Element, gesture tab.Gesture, confirm func(question string) bool) (Input, error)
	Release(toPerson bool)
	Close()

	Screenshot(ctx context.Context, seen *snapshot.Snapshot, harmless func(text string) bool, drawings bool) ([]byte, error)
	Viewport(ctx context.Context, seen *snapshot.Snapshot) (snapshot.Box, error)
	Surface(ctx context.Context, seen *snapshot.Snapshot, x, y int) (string, error)
	Show(ctx context.Context, seen *snapshot.Snapshot, el *snapshot.Element, area *snapshot.Box) (snapshot.Box, error)
}

// An Input goes to the element that was aimed at. The methods of tab.Aim say what each does.
type Input interface {
	At(ctx context.Context, x, y float64) error
	Click(ctx context.Context) error
	Hover(ctx context.Context) error
	Insert(ctx context.Context, text string) error
	TypeKeys(ctx context.Context, text string) error
	Press(ctx context.Context, key string) error
	Upload(ctx context.Context, file tab.File) error
	Set(ctx context.Context, value string) (bool, error)
}

type tabPage struct {
	*tab.Tab
	conn tab.Conn
}

func (p tabPage) Close() { p.conn.Close() }

func (p tabPage) Aim(ctx context.Context, el *snapshot.Element, gesture tab.Gesture, confirm func(string) bool) (Input, error) {
	aim, err := p.Tab.Aim(ctx, el, gesture)
	if err != nil {
		return nil, err
	}
	aim.Confirm = confirm
	return aim, nil
}

// A Clock is all that a driver knows of time, so that a test can run its waits at once.
type Clock interface {
	Now() time.Time
	After(d time.Duration) <-chan time.Time
}

type systemClock struct{}

func (systemClock) Now() time.Time                         { return time.Now() }
func (systemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }
