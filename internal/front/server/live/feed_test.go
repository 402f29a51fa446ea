package live

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestAStalledFollowerHoldsNothingUp(t *testing.T) {
	runs := &Runs{Max: 1, Idle: time.Hour}
	stalled, release := make(chan struct{}), make(chan struct{})
	const events = 40
	run, err := runs.start(Replay, "", func(_ context.Context, r *Run) error {
		<-stalled
		for range events {
			r.emit("progress", strings.Repeat("x", 1<<20))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	var ids []int
	followed := make(chan error)
	go func() {
		followed <- run.Follow(t.Context(), 0, false, func(event Event) error {
			if ids = append(ids, event.ID); event.ID == 1 {
				close(stalled)
				<-release
			}
			return nil
		})
	}()
	<-run.ended
	close(release)
	// The follower has missed the oldest, which the gap in the ids shows.
	if err := <-followed; err != nil || ids[1] == 2 || ids[len(ids)-1] != events+2 || run.feed.size > maxFeed {
		t.Errorf("%v, %d bytes kept, ids %v", err, run.feed.size, ids)
	}
}

func TestOnlyTheLatestRunsAreKept(t *testing.T) {
	runs := &Runs{Max: 2}
	waiting, _ := runs.start(Record, "", func(ctx context.Context, _ *Run) error { <-ctx.Done(); return nil })
	for range 3 * keptRuns {
		run, err := runs.start(Build, "", func(context.Context, *Run) error { panic("fault") })
		if err != nil || run.Refused(t.Context()) == nil {
			t.Fatal("the run's fault is not reported:", err)
		}
	}
	if all := runs.All(); len(all) > keptRuns+2 || all[len(all)-1] != waiting {
		t.Errorf("%d runs are kept", len(all))
	}
	runs.Drain(t.Context())
}
