package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/page/site"
)

const (
	// A reset that comes later than this would surprise its owner.
	defaultLife = 7 * 24 * time.Hour
	longestLife = 30 * 24 * time.Hour
	// A count is good for this long, so several servers may together pass the size by a second's jobs.
	countLife = time.Second
)

// A Request asks for one reset, or one run of a named flow. It is stored only encrypted.
type Request struct {
	Site       site.Site         `json:"site"`
	Identity   string            `json:"identity"`
	Values     map[string]string `json:"values,omitempty"`
	AllowHosts []string          `json:"allowHosts,omitempty"`
	// ExpiresAt is the time after which nothing is sent. It may be zero.
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
	// Flow, if set, takes the place of the site and the identity. A worker that knows no flows then has no reset to make.
	Flow *FlowRequest `json:"flow,omitempty"`
}

// Job returns what a worker makes of the request for a reset.
func (r Request) Job() engine.Job {
	return engine.Job{Flow: reset.Request, Site: r.Site, Identity: r.Identity, Values: r.Values, AllowHosts: r.AllowHosts}
}

// The refusals of Submit.
var (
	ErrKeyReused = errors.New("this Idempotency-Key was used for another request; give each request its own")
	ErrFull      = errors.New("the queue is full; send the request again later")
	ErrExpiry    = errors.New("the time is past, or more than 30 days ahead; give one between, or leave it out")
)

// Submit adds a job, which then outlasts any crash. If the key was used before
// for the same request, it returns that job, even from a queue that is full.
func (q *Queue) Submit(ctx context.Context, key string, request Request) (Job, error) {
	request.ExpiresAt = request.ExpiresAt.UTC()
	body, err := json.Marshal(request)
	if err != nil {
		return Job{}, err
	}
	keyHash, bodyHash := q.keys.Hash([]byte("key "+key)), q.keys.Hash(body)
	earlier := func() (Job, error) {
		job, err := q.find(ctx, "key_hash", keyHash)
		if err == nil && job.bodyHash != bodyHash {
			return Job{}, ErrKeyReused
		}
		return job, err
	}
	if job, err := earlier(); !errors.Is(err, ErrNotFound) {
		return job, err
	}
	var expiry sql.NullInt64
	if !request.ExpiresAt.IsZero() {
		if life := time.Until(request.ExpiresAt); life <= 0 || life > longestLife {
			return Job{}, ErrExpiry
		}
		expiry = sql.NullInt64{Int64: request.ExpiresAt.UnixMilli(), Valid: true}
	}
	// After the key, so that a repeated request gets its job even if the flow has changed since.
	if request.Flow != nil {
		job, err := q.Flows.job(ctx, request, q.Flows.WorkerSecrets)
		if err != nil {
			return Job{}, err
		}
		request.Site = job.Site
		body, _ = json.Marshal(request)
	}
	if err := q.admit(ctx); err != nil {
		return Job{}, err
	}
	defer q.entered()
	// Ids in the order of time keep one millisecond's jobs in theirs.
	id := uuid.Must(uuid.NewV7()).String()
	err = q.atSite(ctx, request.Site.Key, func(tx *sql.Tx) error {
		_, err := q.exec(ctx, tx, `INSERT INTO surefoot_resets (id, key_hash, body_hash, site, sealed, created_at, expires_at)
			VALUES ($1, $2, $3, $4, $5, {now}, coalesce($6, {now} + $7)) ON CONFLICT (key_hash) DO NOTHING`,
			id, keyHash, bodyHash, request.Site.Key, q.keys.Seal(body, id), expiry, defaultLife.Milliseconds())
		return err
	})
	if err != nil {
		return Job{}, err
	}
	return earlier() // another request with the key may have come first
}

// admit takes one place. Counting a long queue for every job would cost more than the job.
func (q *Queue) admit(ctx context.Context) error {
	q.counting.Lock()
	defer q.counting.Unlock()
	if q.room <= 0 || time.Since(q.counted) > countLife {
		var open int
		if err := q.row(ctx, q.db, `SELECT count(*) FROM surefoot_resets WHERE ended_at IS NULL`).Scan(&open); err != nil {
			return err
		}
		q.room, q.counted = q.Size-open-q.entering, time.Now()
	}
	if q.room <= 0 {
		return ErrFull
	}
	q.room--
	q.entering++
	return nil
}

func (q *Queue) entered() {
	q.counting.Lock()
	defer q.counting.Unlock()
	q.entering--
}
