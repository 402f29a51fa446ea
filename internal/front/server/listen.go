package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
)

const (
	// lastRuns is how long, at shutdown, a run that is past its commit may wait for the site's answer.
	lastRuns = engine.DefaultTimeout
	// shutdownLimit is how long clients then get to read what is left.
	shutdownLimit = 5 * time.Second
)

// Serve answers on the listener until ctx ends, and then shuts down.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// The server goes on answering meanwhile, so that a run's followers learn its result.
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastRuns)
	defer cancel()
	s.runs.Drain(draining)
	ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), shutdownLimit)
	defer cancel()
	if web.Shutdown(ctx) != nil {
		_ = web.Close() // slow readers are cut off
	}
	return err
}
