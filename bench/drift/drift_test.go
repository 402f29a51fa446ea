package drift

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
)

var (
	full = flag.Bool("full", false, "run 10,000 trials on snapshots and 200 whole runs")
	seed = flag.Uint64("seed", 1, "what the pages and their changes are drawn from")
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// random returns the source of one site and its trials, whatever came before it.
func random(site int) *rand.Rand { return rand.New(rand.NewPCG(*seed, uint64(site))) }

// A stage serves one page, and notes the keys of the controls that were used.
type stage struct {
	url string

	mu    sync.Mutex
	page  string
	used  []int
	shown int
}

func newStage(t testing.TB) *stage {
	browsertest.Need(t)
	s := &stage{}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL + "/"
	return s
}

func (s *stage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.Header().Set("Cache-Control", "no-store")
	if r.URL.Path == "/" {
		fmt.Fprintf(w, "%s<script>document.title = %d</script>", s.page, s.shown)
	} else if key, err := strconv.Atoi(r.FormValue("key")); err == nil {
		s.used = append(s.used, key)
		fmt.Fprint(w, "<!doctype html><p>All done.</p>")
	} else {
		http.NotFound(w, r)
	}
}

// show serves another page, and returns the title by which it can be told from the last.
func (s *stage) show(page string) (title string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.page, s.used = page, nil
	s.shown++
	return strconv.Itoa(s.shown)
}

// A tally counts trials, and fails the test for what must not happen.
type tally struct {
	trials, wrong, harmless, succeeded, healed int
}

func (c *tally) add(t *testing.T, tr trial, right, wrong bool, story string) {
	t.Helper()
	c.trials++
	if wrong {
		c.wrong++
		page, _ := tr.render()
		t.Errorf("wrong element: %s, after %q\n%s", story, tr.changes, page)
	}
	if !tr.harmless {
		return
	}
	c.harmless++
	if right {
		c.succeeded++
	} else {
		t.Logf("stopped: %s, after %q", story, tr.changes)
	}
}

func (c *tally) judge(t *testing.T) {
	t.Helper()
	t.Logf("%d trials, %d healed, %d wrong; %d of %d harmless changes succeeded", c.trials, c.healed, c.wrong, c.succeeded, c.harmless)
	// One stop is let through, or a short run would have to be perfect.
	if stopped := c.harmless - c.succeeded; stopped > max(1, c.harmless/20) {
		t.Errorf("%d of %d harmless changes stopped the step, which is more than 5%%", stopped, c.harmless)
	}
}
