package server

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/server/live"
)

// metrics name no site, as they are open to anyone.
type metrics struct {
	registry           *prometheus.Registry
	requests           *prometheus.CounterVec
	latency            *prometheus.HistogramVec
	results, decisions *prometheus.CounterVec
	durations          *prometheus.HistogramVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	return &metrics{
		registry:  registry,
		requests:  with.NewCounterVec(prometheus.CounterOpts{Name: "surefoot_http_requests_total", Help: "Requests, by route and status."}, []string{"route", "code"}),
		latency:   with.NewHistogramVec(prometheus.HistogramOpts{Name: "surefoot_http_response_seconds", Help: "Time until the answer began."}, []string{"route"}),
		results:   with.NewCounterVec(prometheus.CounterOpts{Name: "surefoot_runs_total", Help: "Results of this server's runs."}, []string{"action", "outcome"}),
		decisions: with.NewCounterVec(prometheus.CounterOpts{Name: "surefoot_decisions_total", Help: "Hits, misses and heals in those runs."}, []string{"decision", "reason"}),
		durations: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "surefoot_run_seconds", Help: "How long they took.", Buckets: prometheus.ExponentialBuckets(0.125, 2, 11),
		}, []string{"action"}),
	}
}

func (m *metrics) watch(runs *live.Runs) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "surefoot_live_runs", Help: "Runs that have not ended."}, func() float64 { return float64(runs.Live()) })
}

func (m *metrics) count(action live.Action, result report.Result) {
	outcome := string(result.Outcome)
	if result.Outcome == report.Failed && result.ReasonCode == report.Interrupted {
		outcome = "cancelled"
	}
	m.results.WithLabelValues(string(action), outcome).Inc()
	m.durations.WithLabelValues(string(action)).Observe(float64(result.DurationMs) / 1000)
	m.decisions.WithLabelValues("hit", "").Add(float64(result.Cache.Hits))
	m.decisions.WithLabelValues("heal", "").Add(float64(result.Cache.Healed))
	for reason, n := range result.Cache.Misses {
		m.decisions.WithLabelValues("miss", string(reason)).Add(float64(n))
	}
}

// observe counts a request as its answer begins, since a stream may never end.
func (m *metrics) observe(pattern string, w http.ResponseWriter, serve func(http.ResponseWriter)) {
	began, route := time.Now(), cmp.Or(pattern, "none")
	serve(&observed{ResponseWriter: w, began: func(status int) {
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		m.latency.WithLabelValues(route).Observe(time.Since(began).Seconds())
	}})
}

type observed struct {
	http.ResponseWriter
	began func(status int)
}

func (o *observed) Unwrap() http.ResponseWriter { return o.ResponseWriter }

func (o *observed) WriteHeader(status int) {
	if o.began != nil {
		o.began(status)
		o.began = nil
	}
	o.ResponseWriter.WriteHeader(status)
}

func (o *observed) Write(data []byte) (int, error) {
	if o.began != nil {
		o.WriteHeader(http.StatusOK)
	}
	return o.ResponseWriter.Write(data)
}

type liveness struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Server) addMonitoring() {
	route(s.router, operation(anyone, "GET /healthz", "healthz", "Say whether the store can be read"), func(ctx context.Context, _ *struct{}) (*reply[liveness], error) {
		// Any key serves: the question is whether an answer comes.
		if _, err := s.store.Get(ctx, "healthz.invalid"); err != nil {
			s.log.Error("the store cannot be read", "error", err)
			return nil, problem(http.StatusServiceUnavailable, "", "the store cannot be read; the server's log says why")
		}
		return &reply[liveness]{liveness{"ok"}}, nil
	})
	scrape := promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
	route(s.router, operation(anyone, "GET /metrics", "metrics", "Give Prometheus its metrics"), func(context.Context, *struct{}) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humago.Unwrap(ctx)
			scrape.ServeHTTP(w, r)
		}}, nil
	})
}
