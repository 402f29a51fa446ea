package batch_test

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/batch"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/vault"
)

// A world is the sites and the person. It notes, in order, what happened to either.
type world struct {
	testing.TB
	batch.Batch
	// trouble may end a run before its commit.
	trouble func(engine.Job) *report.Result
	patient bool

	mu     sync.Mutex
	events []string
	runs   int
}

func newWorld(t *testing.T) *world {
	w := &world{TB: t, patient: true, trouble: func(engine.Job) *report.Result { return nil }}
	files, _ := store.Open(t.TempDir())
	w.Batch = batch.Batch{Run: w.run, Store: files, Parallel: 1, Person: w}
	return w
}

func (w *world) note(format string, args ...any) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.events = append(w.events, fmt.Sprintf(format, args...))
	return w.patient
}

func (w *world) run(ctx context.Context, job engine.Job) (report.Result, error) {
	w.mu.Lock()
	w.runs++
	id := fmt.Sprint("run", w.runs)
	w.mu.Unlock()
	if result := w.trouble(job); result != nil {
		return *result, nil
	}
	l, permit := w.claim(ctx, job, id)
	result := report.Result{Outcome: report.Failed, ReasonCode: report.JournalFailed}
	if permit != nil {
		w.note("%s/%s", strings.TrimSuffix(job.Site.Key, ".example"), job.Identity)
		result = report.Result{RunID: id, Outcome: report.Success, Committed: true}
	}
	l.Close(ctx, &result)
	return result, nil
}

// claim does what the engine does before a commit.
func (w *world) claim(ctx context.Context, job engine.Job, id string) (*ledger.Ledger, *ledger.Permit) {
	l, _, err := ledger.Open(w.Context(), unlocked{w.Store}, ledger.Config{
		RunID: id, Site: job.Site.Key, Identity: job.Identity, Receipts: job.Receipts, OnCommit: job.OnCommit,
	})
	if err != nil {
		w.Fatal(err)
	}
	permit, _ := l.Claim(ctx)
	return l, permit
}

// unlocked stands for a system that has freed the locks of a process that was killed.
type unlocked struct{ store.Store }

func (unlocked) LockSite(context.Context, string) (func(), error) { return func() {}, nil }

func (w *world) Show(*batch.Item, int) {}

func (w *world) NextWave(_ context.Context, sent, left int) bool {
	return w.note("wave(%d,%d)", sent, left)
}

func (w *world) Outage(_ context.Context, _, pauses int) bool { return w.note("pause(%d)", pauses) }

// do runs a vault, given as in "a/me b/you", and checks what happened and the outcomes' first letters. An earlier one is a capital.
func (w *world) do(accounts string, again bool, events, outcomes string) {
	w.Helper()
	v, err := vault.Read(strings.NewReader(strings.NewReplacer("/", ".example ", " ", "\n").Replace(accounts)), "")
	if err != nil {
		w.Fatal(err)
	}
	items, err := w.Plan(w.Context(), v.Accounts, again)
	if err == nil && again {
		err = w.Forget(w.Context(), items)
	}
	if err != nil {
		w.Fatal(err)
	}
	w.events = nil
	w.Do(w.Context(), items)
	got := ""
	for _, item := range items {
		letter := map[report.Outcome]string{report.Success: "s", report.Unconfirmed: "u", report.Skipped: "-", report.Unreachable: "d", report.Failed: "f"}[item.Result.Outcome]
		if !item.Earlier.IsZero() {
			letter = strings.ToUpper(letter)
		}
		got += letter
	}
	if w.Parallel > 1 {
		slices.Sort(w.events)
	}
	if strings.Join(w.events, " ") != events || got != outcomes {
		w.Errorf("got  %q, %s\nwant %q, %s", strings.Join(w.events, " "), got, events, outcomes)
	}
}

var dead = &report.Result{Outcome: report.Unreachable}

func TestWavesAndResuming(t *testing.T) {
	w := newWorld(t)
	w.Wave, w.patient = 2, false
	w.trouble = func(job engine.Job) *report.Result { return map[string]*report.Result{"b.example": dead}[job.Site.Key] }
	const all = "a/me b/me c/me d/me e/me f/me"
	w.do(all, false, "a/me c/me wave(2,3)", "sds---")
	w.patient = true
	w.do(all, false, "d/me e/me wave(2,1) f/me", "SdSsss")
	w.do("a/ME", false, "", "S")
	w.do("a/me", true, "a/me", "s")
}

func TestAWaveIsNotOvershot(t *testing.T) {
	w := newWorld(t)
	w.Parallel, w.Wave, w.patient = 8, 3, false
	w.do("a/1 a/2 b/1 c/1 d/1", false, "a/1 b/1 c/1 wave(3,2)", "s-ss-")
}

func TestAnInterruptStopsOnlyRunsThatHaveSentNothing(t *testing.T) {
	w := newWorld(t)
	ctx, interrupt := context.WithCancel(t.Context())
	begun, stopped := make(chan bool), make(chan bool)
	w.Parallel = 2
	w.Run = func(running context.Context, job engine.Job) (report.Result, error) {
		if job.Site.Key == "early.example" {
			defer close(stopped)
			close(begun)
			<-ctx.Done()
			return w.run(running, job)
		}
		<-begun
		result, err := w.run(running, job)
		interrupt()
		<-stopped
		return result, cmp.Or(err, running.Err())
	}
	items, _ := w.Plan(ctx, []vault.Account{{Site: site.Site{Key: "early.example"}, Identity: "me"}, {Site: site.Site{Key: "late.example"}, Identity: "me"}}, false)
	w.Do(ctx, items)
	w.Run = w.run
	w.do("early/me late/me", false, "early/me", "sS")
}

func TestACommitThatWasCutOffIsNotRepeated(t *testing.T) {
	w := newWorld(t)
	cut := make(chan bool)
	w.Run = func(ctx context.Context, job engine.Job) (report.Result, error) {
		if _, permit := w.claim(ctx, job, "killed"); permit == nil {
			t.Error("the commit was refused")
		}
		close(cut)
		runtime.Goexit()
		return report.Result{}, nil
	}
	first := w.Batch
	items, _ := first.Plan(t.Context(), []vault.Account{{Site: site.Site{Key: "a.example"}, Identity: "me"}}, false)
	go first.Do(t.Context(), items)
	<-cut
	w.Run = w.run
	w.do("a/me b/me", false, "b/me", "Us")
}

func TestTwoBatchesAtOnce(t *testing.T) {
	w := newWorld(t)
	other := newWorld(t)
	other.Store, other.runs = w.Store, 100
	w.trouble = func(engine.Job) *report.Result {
		other.do("a/me", false, "a/me", "s")
		return nil
	}
	w.do("a/me", false, "", "S")
}

func TestALostBrowser(t *testing.T) {
	w := newWorld(t)
	w.trouble = func(job engine.Job) *report.Result {
		if job.Site.Key == "b.example" || w.runs == 1 {
			// The press is known not to have arrived.
			result := &report.Result{Outcome: report.Failed, ReasonCode: report.BrowserLost}
			l, permit := w.claim(t.Context(), job, "vetoed")
			permit.Withdraw()
			l.Close(t.Context(), result)
			return result
		}
		return nil
	}
	if w.do("a/me b/me c/me", false, "a/me c/me", "sfs"); w.runs != 6 {
		t.Errorf("%d runs", w.runs)
	}
}

func TestAnOutage(t *testing.T) {
	w := newWorld(t)
	w.trouble = func(job engine.Job) *report.Result {
		if len(w.events) == 0 || job.Site.Key == "a.example" {
			return dead
		}
		return nil
	}
	w.do("a/1 b/1 c/1 d/1 e/1 f/1", false, "pause(0) f/1 b/1 c/1 d/1 e/1", "dsssss")
	w.do("1.x/1 2.x/1 3.x/1 4.x/1 5.x/1 6.x/1", false, "", "dddddd")
	w.patient = false
	w.do("a/2 b/2 c/2 d/2 e/2 f/2", false, "pause(0)", "ddddd-")
}

func TestTheAddressStandsIn(t *testing.T) {
	w := newWorld(t)
	w.Address = "me@x.test"
	w.trouble = func(job engine.Job) *report.Result {
		if job.Site.Key == "a.example" && job.AddressAtHand {
			return &report.Result{Outcome: report.NeedsInput, ReasonCode: report.IdentityRejected}
		}
		return nil
	}
	const all = "a/one a/two a/me@x.test b/one"
	w.do(all, false, "a/me@x.test b/one", "sSSs")
	w.Address = ""
	w.do(all, false, "", "SSSS")
}

func TestAUserNameComesWithTheAddress(t *testing.T) {
	w := newWorld(t)
	w.Address = "me@x.test"
	w.trouble = func(job engine.Job) *report.Result {
		if job.Secrets["EMAIL"].Text != w.Address {
			return &report.Result{Outcome: report.NeedsInput, ReasonCode: report.ValueWanted}
		}
		return nil
	}
	w.do("a/one a/two", false, "a/one a/two", "ss")
}
