package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

// A cold start on a busy machine takes some seconds. One that takes this long is stuck.
const startLimit = 30 * time.Second

var (
	errStuck     = fmt.Errorf("it gave no answer in %s", startLimit)
	errNoSandbox = errors.New("the system does not let it use its sandbox")
)

// A failure is a program that did not start.
type failure struct {
	program string
	err     error
}

// Open connects to a remote browser, or starts one. Unless one is named, it goes on to the next
// installed one when a start fails.
func Open(ctx context.Context, options Options) (*Browser, error) {
	if IsRemote(options.Location) {
		return openRemote(ctx, options)
	}
	var failures []failure
	for path, err := range programs(options.Location, options.Headed) {
		if err != nil {
			return nil, err
		}
		b, err := openProgram(ctx, path, options)
		if err == nil {
			b.program, b.passedOver = path, failures
			return b, nil
		}
		if errors.Is(err, errNoProfile) {
			return nil, err
		}
		if failures = append(failures, failure{path, err}); ctx.Err() != nil {
			break
		}
	}
	return nil, noneStarted(failures)
}

func openRemote(ctx context.Context, options Options) (*Browser, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, errStuck)
	defer cancel()
	conn, err := dial(ctx, options)
	if err != nil {
		return nil, err
	}
	b, err := attach(ctx, conn)
	if err != nil {
		return nil, fmt.Errorf("the browser did not start: %w; "+advice.CheckBrowser, err)
	}
	return b, nil
}

func openProgram(ctx context.Context, path string, options Options) (*Browser, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, errStuck)
	defer cancel()
	p, err := launch(path, options)
	if err != nil {
		return nil, err
	}
	b, err := attach(ctx, p)
	switch {
	case err == nil:
		return b, nil
	case p.lacksSandbox():
		return nil, errNoSandbox
	}
	return nil, fmt.Errorf("%w%s", err, p.stderrNote())
}

// noneStarted returns the error of a start in which each program failed.
func noneStarted(failures []failure) error {
	next := advice.CheckBrowser
	var causes error
	for _, f := range failures {
		if errors.Is(f.err, errNoSandbox) {
			next = "surefoot does not run a browser without one, so install Chrome or Chromium from the system's packages, or in a container allow user namespaces"
		}
		if causes == nil {
			causes = fmt.Errorf("%s: %w", f.program, f.err)
		} else {
			causes = fmt.Errorf("%w; nor did %s: %w", causes, f.program, f.err)
		}
	}
	return fmt.Errorf("the browser did not start: %w; %s", causes, next)
}

// Program returns the path that was started, or "" for a remote browser.
func (b *Browser) Program() string { return b.program }

// Fallback says which programs did not start and which one is used in their place. It is "" if the first one started.
func (b *Browser) Fallback() string {
	if len(b.passedOver) == 0 {
		return ""
	}
	var note strings.Builder
	fmt.Fprintf(&note, "the browser in use is %s", b.program)
	for _, f := range b.passedOver {
		fmt.Fprintf(&note, "; %s did not start: %v", f.program, f.err)
	}
	return note.String() + "; to skip the search, " + advice.NameBrowser
}
