//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/surefoot/surefoot/internal/jobs/queue"
)

// A caller uses /api/resets as a password manager would.
type caller struct{ url, token string }

// ahead is how many jobs are queued beyond the first that has not ended, so that faults also meet new requests.
const ahead = 200

// resetAll queues the jobs, each of them twice, and returns them once they have ended.
func (c caller) resetAll(ctx context.Context, t *target, count int) ([]queue.Job, error) {
	jobs := make([]queue.Job, count)
	for sent, ended := 0, 0; ended < count; {
		if sent < min(count, ended+ahead) {
			url, identity := t.account(sent)
			body, _ := json.Marshal(map[string]string{"site": url, "identity": identity})
			for range 2 {
				job, err := c.call(ctx, http.MethodPost, "", fmt.Sprint("job-", sent), body)
				if err == nil && jobs[sent].ID != "" && jobs[sent].ID != job.ID {
					err = fmt.Errorf("one key made the jobs %s and %s", jobs[sent].ID, job.ID)
				}
				if jobs[sent] = job; err != nil {
					return jobs, err
				}
			}
			sent++
			continue
		}
		job, err := c.call(ctx, http.MethodGet, "/"+jobs[ended].ID, "", nil)
		if err != nil {
			return jobs, err
		}
		if jobs[ended] = job; job.Result != nil {
			ended++
		} else {
			time.Sleep(200 * time.Millisecond)
		}
	}
	return jobs, nil
}

// call repeats a request until the server and its database are there to answer it.
func (c caller) call(ctx context.Context, method, path, key string, body []byte) (job queue.Job, _ error) {
	for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		request, _ := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
		request.Header = http.Header{"Authorization": {"Bearer " + c.token}, "Idempotency-Key": {key}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			continue
		}
		answer, err := io.ReadAll(response.Body)
		response.Body.Close()
		switch status := response.StatusCode; {
		case err != nil, status == http.StatusServiceUnavailable, status == http.StatusTooManyRequests:
		case status == http.StatusOK, status == http.StatusAccepted:
			return job, json.Unmarshal(answer, &job)
		default:
			return job, fmt.Errorf("%s %s: %s", method, path, answer)
		}
	}
	return job, ctx.Err()
}
