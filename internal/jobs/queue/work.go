package queue

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// A Runner does a job. An error means that no run took place.
type Runner func(context.Context, engine.Job) (report.Result, error)

const (
	// stopGrace lets the runs under way end by themselves, inside the 30 s that supervisors allow.
	stopGrace = 20 * time.Second
	// finalSaveLimit is how long a stopping worker tries to store a result in an unreachable database.
	finalSaveLimit = 5 * time.Second
	// A run has a limit of its own. This one is for a worker that waits for its database.
	longestJob = time.Hour
)

// Work does up to that many jobs at once, or with 0 only tidies the queue. Stop
// takes no more, gives those under way a moment, and returns when they are settled.
func (q *Queue) Work(ctx context.Context, run Runner, runs int, log *slog.Logger) (stop func(), _ error) {
	ctx, cancel := context.WithCancel(ctx)
	var all sync.WaitGroup
	if runs > 0 {
		workers := river.NewWorkers()
		river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, t *river.Job[ticket]) error {
			return (&attempt{claim: claim{t.Args.Job, t.ID, `state = 'running'`}, q: q, log: log}).perform(ctx, run)
		}))
		client, err := river.NewClient(q.driver, &river.Config{
			Workers: workers, Queues: map[string]river.QueueConfig{riverQueue: {MaxWorkers: runs}}, Logger: slog.New(warnings{log.Handler()}),
			JobTimeout: longestJob, SoftStopTimeout: stopGrace,
			// A site's next job waits for one fetch.
			FetchCooldown: 10 * time.Millisecond, FetchPollInterval: 500 * time.Millisecond,
			CompletedJobRetentionPeriod: time.Minute, DiscardedJobRetentionPeriod: time.Hour,
		})
		if err == nil {
			err = client.Start(ctx)
		}
		if err != nil {
			cancel()
			return nil, err
		}
		all.Go(func() { <-client.Stopped() })
	}
	all.Go(func() { q.keepSweeping(ctx, log) })
	return func() {
		cancel()
		all.Wait()
	}, nil
}

// warnings drops River's log records below the level of a warning.
type warnings struct{ slog.Handler }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
