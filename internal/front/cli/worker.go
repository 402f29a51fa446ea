package cli

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/store"
)

func workerCommand(a *app) *cobra.Command {
	var f clientFlags
	var forFlows queuedFlowFlags
	var runs int
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Take resets and flows from the queue, as one of a fleet",
		Long: "Take resets and flows from the queue that `surefoot serve` fills. Any number of workers may share a database,\n" +
			"with the same SUREFOOT_SECRET. Without --database it serves the queue in the data folder.",
		Example: "  surefoot worker --database postgres://surefoot@db.example.com/surefoot",
		Args:    takes(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return runWorker(cmd.Context(), a, &f, &forFlows, runs) },
	}
	f.addUnattended(cmd)
	forFlows.add(cmd)
	cmd.Flags().IntVar(&runs, "runs", defaultRuns, "the `number` of jobs at once")
	return cmd
}

func runWorker(ctx context.Context, a *app, f *clientFlags, forFlows *queuedFlowFlags, runs int) error {
	if runs < 1 || runs > mostRuns {
		return fmt.Errorf("--runs is %d; give a number from 1 to %d", runs, mostRuns)
	}
	config, err := f.config(a, client.Never)
	if err != nil {
		return err
	}
	config.Store = store.WithCache(config.Store)
	c, err := client.Open(config)
	if err != nil {
		return err
	}
	defer c.Close()
	q, err := openQueue(ctx, a)
	if err != nil {
		return err
	}
	defer q.Close()
	if q.Flows, err = forFlows.read(config.Store); err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(a.err.w, nil))
	if a.json {
		log = slog.New(slog.NewJSONHandler(a.err.w, nil))
	}
	stop, err := q.Work(ctx, c.Run, runs, log)
	if err != nil {
		return err
	}
	log.Info("taking jobs", "runs", runs, "version", version())
	<-ctx.Done()
	log.Info("stopping once the runs under way have ended")
	if stop(); a.json {
		a.out.json(map[string]bool{"stopped": true})
	}
	return nil
}
