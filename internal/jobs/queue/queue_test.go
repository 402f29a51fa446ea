package queue_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/crypto"
	"github.com/surefoot/surefoot/internal/store/postgres"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

const secret, identity = "the secret of the fleet", "ada@example.test"

// A place is where a queue is kept. Each call of open stands for one more process.
type place struct {
	*testing.T
	open func(secret string, lease time.Duration) (*queue.Queue, error)
	dump func() []byte
}

func inBoth(t *testing.T, test func(place)) {
	server := pgtest.Shared(t)
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "my data?#%")
		test(place{t, func(secret string, lease time.Duration) (*queue.Queue, error) {
			return queue.InFolder(t.Context(), dir, secret, lease)
		}, func() []byte {
			main, _ := os.ReadFile(filepath.Join(dir, "jobs.sqlite"))
			log, _ := os.ReadFile(filepath.Join(dir, "jobs.sqlite-wal"))
			return append(main, log...)
		}})
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		url := pgtest.URL(t)
		test(place{t, func(secret string, lease time.Duration) (*queue.Queue, error) {
			s, _ := postgres.Open(postgres.Config{URL: url, Secret: secret, Lease: lease})
			t.Cleanup(s.Close)
			return queue.InDatabase(t.Context(), s)
		}, func() []byte {
			dump, _ := server.Dump(url)
			return dump
		}})
	})
}

func (p place) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// process has a lease that no test outlasts, so it is never renewed.
func (p place) process() *queue.Queue {
	p.Helper()
	q, err := p.open(secret, time.Hour)
	p.check(err)
	p.Cleanup(q.Close)
	return q
}

func (p place) work(runs int, run queue.Runner) *queue.Queue {
	q := p.process()
	stop, err := q.Work(context.Background(), run, runs, slog.New(slog.DiscardHandler))
	p.check(err)
	p.Cleanup(stop)
	return q
}

func request(host, identity string) queue.Request {
	return queue.Request{Site: site.Site{Key: host, Entry: "https://" + host + "/?for=" + identity}, Identity: identity}
}

func (p place) submit(q *queue.Queue, host, identity string) string {
	p.Helper()
	job, err := q.Submit(p.Context(), host+identity, request(host, identity))
	p.check(err)
	return job.ID
}

func (p place) ends(q *queue.Queue, id, want string) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		job, err := q.Get(p.Context(), id)
		if p.check(err); job.Result != nil {
			if got := fmt.Sprintf("%s %s/%s after %d", job.State, job.Result.Outcome, job.Result.ReasonCode, job.Attempts); got != want {
				p.Errorf("got %s, want %s", got, want)
			}
			return
		} else if time.Now().After(deadline) {
			p.Fatalf("the job stays %+v", job)
		}
	}
}

// commits does as the engine does.
func commits(ctx context.Context, job engine.Job) (report.Result, error) {
	if err := job.OnCommit(ctx, "run"); err != nil {
		return report.Result{Outcome: report.Failed, ReasonCode: report.JournalFailed}, nil
	}
	return report.Result{Outcome: report.Success, Committed: true}, nil
}

func TestAJobOutlivesItsProcessAndItsIdentityDoesNot(t *testing.T) {
	inBoth(t, func(p place) {
		first := p.process()
		id := p.submit(first, "a.example", identity)
		first.Close()
		if dump := p.dump(); !bytes.Contains(dump, []byte(id)) || bytes.Contains(dump, []byte(identity)) || bytes.Contains(dump, hex.AppendEncode(nil, []byte(identity))) {
			p.Error("the job is missing from the dump, or its identity is in it")
		}
		if _, err := p.open("the secret of another fleet", 0); !errors.Is(err, crypto.ErrOtherSecret) {
			p.Errorf("another secret gave %v", err)
		}
		q := p.work(1, func(ctx context.Context, job engine.Job) (report.Result, error) {
			if job.Identity != identity || job.Site != request("a.example", identity).Site {
				p.Errorf("the worker got %+v", job)
			}
			return commits(ctx, job)
		})
		p.ends(q, id, "done success/ after 1")
		if q.Count(p.T, "sealed IS NOT NULL") != 0 {
			p.Error("the request was not erased")
		}
		if stats, err := q.Stats(p.Context()); err != nil || stats.Queued != 0 || stats.LastHour[report.Success] != 1 {
			p.Errorf("got %+v, %v", stats, err)
		}
	})
}

func TestAnErasedRequestLeavesTheFiles(t *testing.T) {
	inBoth(t, func(p place) {
		q := p.process()
		id := p.submit(q, "a.example", identity)
		sealed := q.Sealed(p.T)
		kept := func() bool {
			dump := p.dump()
			return bytes.Contains(dump, sealed) || bytes.Contains(dump, hex.AppendEncode(nil, sealed))
		}
		if !kept() {
			p.Fatal("the request is not where this test looks")
		}
		p.ends(p.work(1, commits), id, "done success/ after 1")
		for deadline := time.Now().Add(30 * time.Second); kept(); time.Sleep(100 * time.Millisecond) {
			if time.Now().After(deadline) {
				p.Fatal("the encrypted request can still be read")
			}
		}
	})
}

func TestKeysAndSize(t *testing.T) {
	inBoth(t, func(p place) {
		queues, ids := []*queue.Queue{p.process(), p.process()}, make([]string, 8)
		var all sync.WaitGroup
		for i := range ids {
			all.Go(func() { ids[i] = p.submit(queues[i%2], "a.example", identity) })
		}
		all.Wait()
		q := p.process()
		q.Size = 2
		second := p.submit(q, "b.example", identity)
		if len(slices.Compact(append(ids, p.submit(q, "a.example", identity)))) != 1 {
			p.Errorf("one key made the jobs %v", ids)
		}
		if _, err := q.Submit(p.Context(), "a.example"+identity, request("a.example", "bob")); !errors.Is(err, queue.ErrKeyReused) {
			p.Errorf("another body gave %v", err)
		}
		if _, err := q.Submit(p.Context(), "third", request("c.example", identity)); !errors.Is(err, queue.ErrFull) {
			p.Errorf("a third job gave %v", err)
		}
		_, err := q.Cancel(p.Context(), second)
		p.check(err)
		p.submit(q, "c.example", identity)
	})
}

func TestABusySiteKeepsItsOrderAndDelaysNoOther(t *testing.T) {
	inBoth(t, func(p place) {
		began, proceed := make(chan string, 10), make(chan bool)
		run := func(ctx context.Context, job engine.Job) (report.Result, error) {
			if job.Site.Key == "busy.example" {
				began <- job.Identity
				<-proceed
			}
			return commits(ctx, job)
		}
		p.work(1, run)
		q := p.work(1, run)
		var ids []string
		for _, name := range []string{"a", "b", "c", "d"} {
			ids = append(ids, p.submit(q, "busy.example", name))
		}
		order := <-began
		p.ends(q, p.submit(q, "other.example", "a"), "done success/ after 1")
		if _, err := q.Cancel(p.Context(), ids[0]); !errors.Is(err, queue.ErrBegun) || len(began) > 0 {
			p.Errorf("cancelling a running job gave %v; %d more have begun", err, len(began))
		}
		_, err := q.Cancel(p.Context(), ids[1])
		close(proceed)
		p.check(err)
		p.ends(q, ids[1], "cancelled skipped/cancelled after 0")
		p.ends(q, ids[3], "done success/ after 1")
		if order += <-began + <-began; order != "acd" {
			p.Errorf("the order was %s", order)
		}
	})
}

// A worker is cut off for longer than its lease, and then goes on as if nothing had happened.
func TestASilentWorker(t *testing.T) {
	for want, committed := range map[string]bool{"done success/ after 2": false, "done unconfirmed/worker_lost after 1": true} {
		t.Run(want, func(t *testing.T) {
			inBoth(t, func(p place) {
				var runs, pressed atomic.Int64
				silent, wake, awake := make(chan bool), make(chan bool), make(chan bool)
				q := p.work(2, func(ctx context.Context, job engine.Job) (result report.Result, err error) {
					press := func() {
						if result, err = commits(ctx, job); result.Committed {
							pressed.Add(1)
						}
					}
					if runs.Add(1) == 1 {
						defer close(awake)
						if committed {
							press()
						}
						close(silent)
						<-wake
					}
					press()
					return result, err
				})
				id := p.submit(q, "a.example", identity)
				<-silent
				q.Exec(p.T, `UPDATE surefoot_resets SET until = 1`)
				p.ends(q, id, want)
				close(wake)
				<-awake
				if p.ends(q, id, want); pressed.Load() != 1 {
					p.Errorf("%d commits", pressed.Load())
				}
			})
		})
	}
}

func TestWhatIsTriedAgain(t *testing.T) {
	inBoth(t, func(p place) {
		var tried sync.Map
		q := p.process()
		lostTicket := p.submit(q, "ticket.example", "")
		q.Exec(p.T, `UPDATE river_job SET state = 'running'`)
		hopeless := p.submit(q, "hopeless.example", "")
		late := p.submit(q, "late.example", "")
		q.Exec(p.T, `UPDATE surefoot_resets SET attempts = 9 WHERE site = 'hopeless.example'; UPDATE surefoot_resets SET expires_at = 1 WHERE site = 'late.example'`)
		p.work(4, func(ctx context.Context, job engine.Job) (report.Result, error) {
			switch _, again := tried.LoadOrStore(job.Site.Key, true); job.Site.Key {
			case "hopeless.example":
				return report.Result{}, errors.New("the browser did not start")
			case "before.example":
				if !again {
					return report.Result{Outcome: report.Failed, ReasonCode: report.BrowserLost}, nil
				}
			case "after.example":
				return report.Result{Outcome: report.Unconfirmed, ReasonCode: report.BrowserLost, Committed: true}, job.OnCommit(ctx, "run")
			case "broken.example":
				return report.Result{}, errors.Join(job.OnCommit(ctx, "run"), errors.New("no result"))
			case "dead.example":
				return report.Result{Outcome: report.Unreachable, ReasonCode: report.NetworkError}, nil
			case "slow.example":
				q.Exec(p.T, `UPDATE surefoot_resets SET expires_at = 1 WHERE site = 'slow.example'`)
			}
			return commits(ctx, job)
		})
		for id, want := range map[string]string{
			lostTicket: "done success/ after 1", hopeless: "done failed/internal_error after 10", late: "done skipped/expired after 0",
			p.submit(q, "before.example", ""): "done success/ after 2",
			p.submit(q, "after.example", ""):  "done unconfirmed/browser_lost after 1",
			p.submit(q, "broken.example", ""): "done unconfirmed/internal_error after 1",
			p.submit(q, "dead.example", ""):   "done unreachable/network_error after 1",
			p.submit(q, "slow.example", ""):   "done skipped/expired after 1",
		} {
			p.ends(q, id, want)
		}
	})
}
