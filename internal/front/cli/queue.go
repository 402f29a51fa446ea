package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/jobs/queue"
)

const (
	// defaultRuns keeps two cores busy while other runs wait for their sites.
	defaultRuns = 4
	mostRuns    = 256
)

// openQueue returns the queue in the database if one is named, and else the one in the data folder.
func (a *app) openQueue(ctx context.Context) (*queue.Queue, error) {
	database, err := a.openDatabase()
	if err == nil {
		return queue.InDatabase(ctx, database)
	} else if !errors.Is(err, errNoDatabase) {
		return nil, err
	}
	files, err := a.files()
	if err != nil {
		return nil, err
	}
	lease, err := leaseTime()
	if err != nil {
		return nil, err
	}
	return queue.InFolder(ctx, filepath.Join(files.Dir(), "queue"), os.Getenv("SUREFOOT_SECRET"), lease)
}

// queueFlags are those of the queue behind /api/resets.
type queueFlags struct {
	runs, size int
}

func (f *queueFlags) add(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.runs, "queue-runs", defaultRuns, "the `number` of queued resets that the server does at once; 0 leaves them to workers")
	cmd.Flags().IntVar(&f.size, "queue-size", queue.DefaultSize, "the `number` of unfinished resets at which the queue is full")
}

// start gives the config its queue, and works through it until ctx ends.
// Stop is to be called once no request is served, and before the client is closed.
func (f *queueFlags) start(ctx context.Context, a *app, config *server.Config) (stop func(), err error) {
	if f.runs < 0 || f.runs > mostRuns || f.size < 1 {
		return nil, fmt.Errorf("--queue-runs must be from 0 to %d, and --queue-size above 0", mostRuns)
	}
	q, err := a.openQueue(ctx)
	// The console and the extension's routes need no secret.
	if errors.Is(err, queue.ErrNoSecret) {
		a.err.warn("/api/resets is off: %s", err)
		return func() {}, nil
	} else if err != nil {
		return nil, err
	}
	q.Size, config.Queue = f.size, q
	stopWork, err := q.Work(ctx, config.Client.Run, f.runs, config.Log)
	if err != nil {
		q.Close()
		return nil, err
	}
	return func() {
		stopWork()
		q.Close()
	}, nil
}
