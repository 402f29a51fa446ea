package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/queue"
)

const (
	// fullWait is about what a worker needs for some dozens of jobs.
	fullWait = 30 * time.Second
	// maxResetBody is far above an address and a few values.
	maxResetBody = 64 << 10
)

type resetBody struct {
	Site       string            `json:"site" doc:"A domain, or the URL of any of its pages."`
	Identity   string            `json:"identity" doc:"The account's address or user name. It is encrypted while queued, and erased when the job ends."`
	Values     map[string]string `json:"values,omitempty" doc:"Text for further fields, by name." maxProperties:"20"`
	AllowHosts []string          `json:"allowHosts,omitempty" doc:"Hosts outside the site's domain that may see the identity." maxItems:"20"`
	ExpiresAt  time.Time         `json:"expiresAt,omitzero" doc:"Nothing is sent after this. The default is in 7 days, and the most 30."`
}

type resetRequest struct {
	Key  string `header:"Idempotency-Key" required:"true" maxLength:"255" doc:"The same key and body give the same job, so a request may be repeated safely."`
	Body resetBody
}

type flowRunBody struct {
	Flow      string            `json:"flow" doc:"The name of a saved flow."`
	Identity  string            `json:"identity,omitempty" doc:"The text for __IDENTITY__, if the flow has that."`
	Values    map[string]string `json:"values,omitempty" doc:"The flow's values, by name. They are encrypted while queued, and erased when the job ends." maxProperties:"200"`
	ExpiresAt time.Time         `json:"expiresAt,omitzero" doc:"The run does not begin after this. The default is in 7 days, and the most 30."`
}

type flowRunRequest struct {
	Key  string `header:"Idempotency-Key" required:"true" maxLength:"255" doc:"The same key and body give the same job, so a request may be repeated safely."`
	Body flowRunBody
}

type resetID struct {
	ID string `path:"id"`
}

type acceptedReset struct {
	Location string `header:"Location"`
	Body     queue.Job
}

// queueRoutes take the queue's jobs, and show them.
type queueRoutes struct {
	router
	changes     auditor
	queue       *queue.Queue
	queuedFlows []string
	metrics     *metrics
}

// addResets registers them, with the scope access.Resets.
func (rs queueRoutes) addResets() {
	post := operation(access.Resets, "POST /api/resets", "queue-reset", "Queue a reset")
	post.DefaultStatus, post.MaxBodyBytes = http.StatusAccepted, maxResetBody
	post.Errors = []int{http.StatusUnprocessableEntity, http.StatusTooManyRequests, http.StatusServiceUnavailable}
	route(rs.router, post, rs.queueReset)

	byID := func(op huma.Operation, do func(*queue.Queue, context.Context, string) (queue.Job, error), refusals ...int) {
		op.Errors = append([]int{http.StatusNotFound, http.StatusServiceUnavailable}, refusals...)
		route(rs.router, op, func(ctx context.Context, in *resetID) (*reply[queue.Job], error) {
			job, err := rs.inQueue(ctx, func(q *queue.Queue) (queue.Job, error) { return do(q, ctx, in.ID) })
			return &reply[queue.Job]{job}, err
		})
	}
	byID(operation(access.Resets, "GET /api/resets/{id}", "get-reset", "Give a reset's state and result"), (*queue.Queue).Get)
	byID(operation(access.Resets, "DELETE /api/resets/{id}", "cancel-reset", "Cancel a reset that has not begun"), (*queue.Queue).Cancel, http.StatusConflict)

	post.Path, post.OperationID, post.Summary = "/api/flow-runs", "queue-flow-run", "Queue a run of a named flow"
	route(rs.router, post, rs.queueFlowRun)
	byID(operation(access.Resets, "GET /api/flow-runs/{id}", "get-flow-run", "Give a run's state, result and outputs"), (*queue.Queue).Get)
	byID(operation(access.Resets, "DELETE /api/flow-runs/{id}", "cancel-flow-run", "Cancel a run that has not begun"), (*queue.Queue).Cancel, http.StatusConflict)

	if q := rs.queue; q != nil {
		rs.metrics.registry.MustRegister(queueGauges{q})
	}
}

func (rs queueRoutes) queueReset(ctx context.Context, in *resetRequest) (*acceptedReset, error) {
	at, err := siteIn("body.site", in.Body.Site)
	if err != nil {
		return nil, err
	}
	request := queue.Request{Site: at, Identity: in.Body.Identity, Values: in.Body.Values, AllowHosts: in.Body.AllowHosts, ExpiresAt: in.Body.ExpiresAt}
	if err := checkJob(request.Job()); err != nil {
		return nil, err
	}
	job, err := rs.inQueue(ctx, func(q *queue.Queue) (queue.Job, error) { return q.Submit(ctx, in.Key, request) })
	return &acceptedReset{Location: "/api/resets/" + job.ID, Body: job}, err
}

func (rs queueRoutes) queueFlowRun(ctx context.Context, in *flowRunRequest) (*acceptedReset, error) {
	if !slices.ContainsFunc(rs.queuedFlows, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(in.Body.Flow)) }) {
		return nil, problem(http.StatusForbidden, "body.flow", "the flow %.70q may not be queued; start the server with --allow-flow and its name", in.Body.Flow)
	}
	request := queue.Request{Flow: &queue.FlowRequest{Name: in.Body.Flow, Identity: in.Body.Identity}, Values: in.Body.Values, ExpiresAt: in.Body.ExpiresAt}
	job, err := rs.inQueue(ctx, func(q *queue.Queue) (queue.Job, error) { return q.Submit(ctx, in.Key, request) })
	return &acceptedReset{Location: "/api/flow-runs/" + job.ID, Body: job}, err
}

// inQueue turns the queue's refusals into problems.
func (rs queueRoutes) inQueue(ctx context.Context, do func(*queue.Queue) (queue.Job, error)) (queue.Job, error) {
	if rs.queue == nil {
		return queue.Job{}, problem(http.StatusServiceUnavailable, "", "%v", queue.ErrNoSecret)
	}
	job, err := do(rs.queue)
	switch refused, ofFlow := errors.AsType[*queue.FlowError](err); {
	case ofFlow:
		return job, invalid("body."+refused.Field, refused)
	case err == nil || ctx.Err() != nil:
		return job, err
	case errors.Is(err, queue.ErrKeyReused):
		return job, invalid("header.Idempotency-Key", err)
	case errors.Is(err, queue.ErrExpiry):
		return job, invalid("body.expiresAt", err)
	case errors.Is(err, queue.ErrFull):
		return job, tooMany(fullWait, err.Error())
	case errors.Is(err, queue.ErrNotFound):
		return job, problem(http.StatusNotFound, "path.id", "%v", err)
	case errors.Is(err, queue.ErrBegun):
		return job, problem(http.StatusConflict, "path.id", "%v", err)
	}
	rs.log.Error("the queue cannot be reached", "error", err)
	return job, huma.ErrorWithHeaders(problem(http.StatusServiceUnavailable, "", "the queue cannot be reached; send the same request again"), http.Header{"Retry-After": {"5"}})
}

// queueGauges are read from the queue at each scrape, so any one server reports on the whole fleet.
type queueGauges struct{ queue *queue.Queue }

func (queueGauges) Describe(chan<- *prometheus.Desc) {}

func (g queueGauges) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("surefoot_queue_"+name, help, nil, labels), prometheus.GaugeValue, value)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	stats, err := g.queue.Stats(ctx)
	if err != nil {
		gauge("up", "Whether the queue could be read.", 0, nil)
		return
	}
	gauge("up", "Whether the queue could be read.", 1, nil)
	gauge("jobs", "Jobs that have not ended.", float64(stats.Queued), prometheus.Labels{"state": "queued"})
	gauge("jobs", "Jobs that have not ended.", float64(stats.Running), prometheus.Labels{"state": "running"})
	gauge("oldest_seconds", "The age of the oldest of them.", stats.OldestSeconds, nil)
	for outcome, count := range stats.LastHour {
		gauge("last_hour", "Jobs that ended in the last hour.", float64(count), prometheus.Labels{"outcome": string(outcome)})
	}
}
