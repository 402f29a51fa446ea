package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store"
)

const (
	// defaultRuns keeps two cores busy while other runs wait for their sites.
	defaultRuns = 4
	mostRuns    = 256
)

// openQueue returns the queue in the database if one is named, and else the one in the data folder.
func openQueue(ctx context.Context, a *app) (*queue.Queue, error) {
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

// queueFlags are those of the queue behind /api/resets and /api/flow-runs.
type queueFlags struct {
	runs, size int
	flows      queuedFlowFlags
	allowed    []string
}

// queuedFlowFlags say what a process gives the named flows that it takes from the queue. A request can add none of it.
type queuedFlowFlags struct {
	secrets, uploads, hosts, workerSecrets []string
}

func (f *queuedFlowFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.secrets, "secret", nil, "`NAME=SITE` fills __NAME__ in queued flows from the variable NAME, on that site only; may be repeated")
	flags.StringArrayVar(&f.uploads, "allow-upload", nil, "a `file` that a queued flow may upload, or a folder of such files; may be repeated")
	flags.StringSliceVar(&f.hosts, "allow-host", nil, "a `host` outside its site's domain that a queued flow may use; may be repeated")
}

func (f *queuedFlowFlags) read(files store.Store) (given queue.Flows, err error) {
	given = queue.Flows{Store: files, AllowHosts: f.hosts, WorkerSecrets: f.workerSecrets}
	if given.Secrets, err = readSecrets(f.secrets); err != nil {
		return given, err
	}
	if given.Uploads, err = flows.Uploads(f.uploads); err != nil {
		return given, err
	}
	return given, engine.Job{Secrets: given.Secrets, AllowHosts: f.hosts}.Check()
}

func (f *queueFlags) add(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.runs, "queue-runs", defaultRuns, "the `number` of queued jobs that the server does at once; 0 leaves them to workers")
	cmd.Flags().IntVar(&f.size, "queue-size", queue.DefaultSize, "the `number` of unfinished jobs at which the queue is full")
	cmd.Flags().StringSliceVar(&f.flows.workerSecrets, "worker-secret", nil, "the `name` of a --secret that only the workers have, with --queue-runs 0; may be repeated")
	cmd.Flags().StringSliceVar(&f.allowed, "allow-flow", nil, "the `name` of a flow that may be queued; may be repeated")
	f.flows.add(cmd)
}

// start gives the config its queue, and works through it until ctx ends.
// Stop is to be called once no request is served, and before the client is closed.
func (f *queueFlags) start(ctx context.Context, a *app, config *server.Config) (stop func(), err error) {
	if f.runs < 0 || f.runs > mostRuns || f.size < 1 {
		return nil, fmt.Errorf("--queue-runs must be from 0 to %d, and --queue-size above 0", mostRuns)
	}
	if f.runs > 0 && len(f.flows.workerSecrets) > 0 {
		return nil, errors.New("the server would take jobs whose --worker-secret it lacks; add --queue-runs 0, or give it the --secret")
	}
	given, err := f.flows.read(config.Store)
	if err != nil {
		return nil, err
	}
	q, err := openQueue(ctx, a)
	// The console and the extension's routes need no secret.
	if errors.Is(err, queue.ErrNoSecret) {
		a.err.warn("/api/resets is off: %s", err)
		return func() {}, nil
	} else if err != nil {
		return nil, err
	}
	q.Size, q.Flows, config.Queue, config.QueuedFlows = f.size, given, q, f.allowed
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
