package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/jobs/queue"
)

type databaseStatus struct {
	Database string         `json:"database"`
	Sites    int            `json:"sites"`
	Limits   map[string]int `json:"limits"`
	// Queue is nil without a secret.
	Queue *queue.Stats `json:"queue,omitempty"`
}

func statusCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Bring the tables up to date, and show the sites, their limits and the queue",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, status := cmd.Context(), databaseStatus{}
			database, err := a.openDatabase()
			if err != nil {
				return err
			}
			if status.Database, err = database.Describe(ctx); err != nil {
				return err
			}
			keys, err := database.Domains(ctx)
			if status.Sites = len(keys); err == nil {
				status.Limits, err = database.Limits(ctx)
			}
			if err != nil {
				return err
			}
			q, err := openQueue(ctx, a)
			if err == nil {
				defer q.Close()
				status.Queue = new(queue.Stats)
				*status.Queue, err = q.Stats(ctx)
			}
			if err != nil && !errors.Is(err, queue.ErrNoSecret) {
				return err
			}
			printStatus(a, status)
			return nil
		},
	}
}

func printStatus(a *app, status databaseStatus) {
	s, stats := a.out, status.Queue
	if a.json {
		s.json(status)
		return
	}
	s.line("%s", status.Database)
	s.field("sites", fmt.Sprint(status.Sites))
	s.field("runs at once", countsOf(status.Limits))
	if stats == nil {
		s.field("queue", "not shown without SUREFOOT_SECRET")
		return
	}
	s.field("queue", fmt.Sprintf("%d queued, %d running", stats.Queued, stats.Running))
	if stats.Queued+stats.Running > 0 {
		s.field("oldest job", (time.Duration(stats.OldestSeconds) * time.Second).String())
	}
	s.field("last hour", countsOf(stats.LastHour))
}

func countsOf[K ~string](counts map[K]int) string {
	var lines strings.Builder
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&lines, "%s: %d\n", key, counts[key])
	}
	return lines.String()
}
