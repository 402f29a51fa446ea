// Package server is the HTTP API and the console of `surefoot serve`: one file for each group of routes.
//
// It may import any package but front/cli, which starts it.
package server

import (
	"cmp"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/front/server/live"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store"
)

// Config says what a server serves, and to whom.
type Config struct {
	Store  store.Store
	Client *client.Client
	// Queue is behind /api/resets. Where there is none, those routes say why.
	Queue *queue.Queue
	// QueuedFlows are the names of those that the queue's token may run. A flow can act as its signed-in owner, so the default is none.
	QueuedFlows []string
	// Dir keeps what is the server's own: the authenticator's secret.
	Dir    string
	Tokens access.Tokens
	// Names are the host names that the server answers to, besides localhost and IP addresses.
	Names []string
	// BehindProxy takes the client's address from the last entry of X-Forwarded-For.
	BehindProxy bool
	// MaxRuns is how many runs may be live at once. 0 means DefaultMaxRuns.
	MaxRuns int
	// Idle is how long a recording, a review or the debugger waits for its person. 0 means DefaultIdle.
	Idle    time.Duration
	Version string
	// Log, if set, is told of faults of the server's own.
	Log *slog.Logger
	// Now, if set, is the clock of codes, grants and rate limits.
	Now func() time.Time
}

// The defaults. A run is a browser context, of about 100 MB.
const (
	DefaultMaxRuns = 4
	DefaultIdle    = 10 * time.Minute
)

// A Server is an http.Handler.
type Server struct {
	router
	config  Config
	store   store.Store
	now     func() time.Time
	mux     *http.ServeMux
	metrics *metrics
	runs    *live.Runs

	stepUp *access.StepUp
	// requests limits all that a client asks for, and guesses its wrong tokens.
	requests, guesses access.Limiter
}

// New checks the configuration and returns a server that is ready to serve.
func New(config Config) (*Server, error) {
	if err := config.Tokens.Check(); err != nil {
		return nil, err
	}
	s := &Server{
		config: config, store: config.Store, router: router{log: cmp.Or(config.Log, slog.New(slog.DiscardHandler))}, now: config.Now,
		mux: http.NewServeMux(), metrics: newMetrics(),
		requests: access.Limiter{PerSecond: requestsPerSecond, Burst: requestBurst},
		guesses:  access.Limiter{PerSecond: guessesPerSecond, Burst: guessBurst},
	}
	if s.now == nil {
		s.now = time.Now
	}
	s.stepUp = access.NewStepUp(config.Dir, s.now)
	if _, err := s.Enrolled(); err != nil {
		return nil, err
	}
	s.runs = &live.Runs{
		Client: config.Client, OnResult: s.metrics.count,
		Max: cmp.Or(config.MaxRuns, DefaultMaxRuns), Idle: cmp.Or(config.Idle, DefaultIdle),
	}
	s.metrics.watch(s.runs)
	s.api = s.newAPI()
	s.addRoutes()
	return s, nil
}

// addRoutes gives each group of routes the parts that it needs.
func (s *Server) addRoutes() {
	changes := auditor{router: s.router, store: s.store, stepUp: s.stepUp, now: s.now}
	s.addMonitoring()
	extensionRoutes{router: s.router, store: s.store, now: s.now, manifests: semaphore.NewWeighted(1)}.add()
	accessRoutes{router: s.router, changes: changes, stepUp: s.stepUp}.add()
	auditRoutes{router: s.router, store: s.store}.add()
	siteRoutes{router: s.router, store: s.store}.add()
	editRoutes{router: s.router, store: s.store, changes: changes}.add()
	annotationRoutes{router: s.router, store: s.store, changes: changes}.add()
	playbookRoutes{router: s.router, store: s.store, changes: changes}.add()
	flowRoutes{router: s.router, store: s.store, changes: changes}.add()
	logRoutes{router: s.router, store: s.store}.add()
	runRoutes{router: s.router, store: s.store, changes: changes, runs: s.runs}.add()
	queued := queueRoutes{router: s.router, changes: changes, queue: s.config.Queue, queuedFlows: s.config.QueuedFlows, metrics: s.metrics}
	queued.addResets()
	queued.addQueue()
	s.addConsole()
}

// Enrolled reports whether an authenticator is set up. Until then the admin token alone can set one up.
func (s *Server) Enrolled() (bool, error) { return s.stepUp.Enrolled() }
