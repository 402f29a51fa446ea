package driver_test

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/store"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A shop lets only a signed-in user order.
type shop struct {
	mu    sync.Mutex
	posts []string
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, err := r.Cookie("session")
	if r.Method == http.MethodPost {
		s.mu.Lock()
		s.posts = append(s.posts, strings.TrimSpace(r.URL.Path+" "+r.PostFormValue("user")))
		s.mu.Unlock()
	}
	w.Header().Set("Content-Type", "text/html")
	switch {
	case r.URL.Path == "/session":
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "1"})
		fmt.Fprintf(w, `<p>Welcome back, %s.</p><a href="/tea">Tea</a>`, html.EscapeString(r.PostFormValue("user")))
	case err != nil:
		fmt.Fprint(w, `<form method="post" action="/session"><label>User <input name="user"></label><button>Enter</button></form>`)
	default:
		fmt.Fprint(w, `<h1>Tea</h1><p id="said"></p>
			<button onclick="fetch('/order', {method: 'POST'}).then(() => said.textContent = 'Order 7 is placed.')">Order</button>`)
	}
}

type rig struct {
	*testing.T
	*driver.Driver
	shop  *shop
	url   string
	mask  *mask.Mask
	store *store.Files
}

func newRig(t *testing.T) *rig {
	browsertest.Need(t)
	r := &rig{T: t, shop: &shop{}, mask: mask.New("annabel", nil, false)}
	server := httptest.NewServer(r.shop)
	t.Cleanup(server.Close)
	conn, err := browsertest.Connect(t.Context())
	r.check(err)
	r.store, _ = store.Open(t.TempDir())
	hosts := driver.NewHosts(site.KeyOf(server.URL), nil, false, r.mask)
	r.url = server.URL
	r.Driver, _, err = driver.Open(t.Context(), conn, tab.Options{}, driver.Config{Mask: r.mask, Hosts: hosts, Limits: driver.DefaultLimits})
	r.check(err)
	t.Cleanup(r.Close)
	return r
}

func (r *rig) check(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) ledger(run *engine.Run) *ledger.Ledger {
	r.check(run.Open(r.Context()))
	return run.Ledger
}

func (r *rig) newRun(book *playbook.Playbook) *engine.Run {
	run, err := (&engine.Engine{Store: r.store}).NewRun(engine.Job{
		Site: site.Site{Key: site.KeyOf(r.url)}, Identity: "annabel", Playbook: book,
	})
	r.check(err)
	return run
}

func (r *rig) posted(want ...string) {
	r.Helper()
	r.shop.mu.Lock()
	defer r.shop.mu.Unlock()
	if !slices.Equal(r.shop.posts, want) {
		r.Errorf("the server got %q, want %q", r.shop.posts, want)
	}
}

// push takes one step as an agent would, on the element with this label, and waits until the page is at rest.
func (r *rig) push(step script.Step, label string) driver.Result {
	r.Helper()
	action := &driver.Action{Step: step}
	if label != "" {
		elements := r.View().Page.Elements
		action.Element = &elements[slices.IndexFunc(elements, func(el snapshot.Element) bool { return el.Label() == label })]
	}
	result, err := r.Do(r.Context(), action)
	r.check(err)
	_, err = r.Settle(r.Context(), snapshot.Selectors{}, func(v *driver.View) bool { return v.Patience > match.Early })
	r.check(err)
	return result
}

func TestStepsPushedFromOutside(t *testing.T) {
	r := newRig(t)
	run := r.newRun(nil)
	r.Begin(driver.Rules{Ledger: r.ledger(run)})
	defer run.Close(t.Context())
	click := script.Step{Method: script.Click}
	describe := func(result driver.Result) string {
		e := result.Effect
		if e == nil {
			return fmt.Sprint(result.Refusal, result.Stop)
		}
		text := fmt.Sprintf("submitted %v, navigated %v:", e.Submitted, e.Navigated())
		for _, request := range e.Requests() {
			text += fmt.Sprintf(" %s %s %d", request.Method, strings.TrimPrefix(request.URL, r.url), request.Status)
		}
		for _, block := range e.NewText() {
			text += " | " + block.Text
		}
		return text
	}

	r.push(script.Visit(r.url), "")
	for _, c := range []struct {
		step        script.Step
		label, want string
	}{
		{script.Step{Method: script.Fill, Arguments: []string{script.Identity}}, "User", "submitted false, navigated false:"},
		{click, "Enter", "submitted true, navigated true: POST /session 200 | Welcome back, __IDENTITY__. | Tea"},
		{script.Visit(r.url + "/tea"), "", "submitted false, navigated true: GET /tea 200 | Order"},
		{click, "Order", "submitted true, navigated false: POST /order 200 | Order 7 is placed."},
	} {
		if got := describe(r.push(c.step, c.label)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.step.String(), got, c.want)
		}
	}
	// The guards hold without a runner too.
	if result := r.push(click, "Order"); result.Effect != nil {
		t.Errorf("the same press was made again: %s", describe(result))
	}
	if result := r.push(script.Visit("http://localhost:1/"), ""); result.Stop == nil || result.Stop.Code != report.ForeignHost {
		t.Errorf("another host: %s", describe(result))
	}
	r.posted("/session annabel", "/order")
}

func TestTwoFlowsInOneContext(t *testing.T) {
	r := newRig(t)
	for _, book := range []*playbook.Playbook{
		{EntryURL: r.url, SuccessPatterns: []string{"welcome back"}, Steps: []playbook.Step{
			{Action: playbook.Type, Target: script.Identity}, {Action: playbook.Click, Target: "Enter"},
		}},
		// This one needs the first one's cookie.
		{EntryURL: r.url + "/tea", SuccessPatterns: []string{"is placed"}, Steps: []playbook.Step{{Action: playbook.Click, Target: "Order"}}},
	} {
		run := r.newRun(book)
		rules := playbookflow.Flow{}.Rules(run)
		rules.Driver.Ledger = r.ledger(run)
		r.Begin(rules.Driver)
		end := (&runner.Runner{Driver: r.Driver, Judge: rules.Judge, Log: run.Log}).Run(t.Context(), run.BeginPlaybook(rules))
		if end.Outcome != report.Success || !run.Ledger.Committed() || r.History().Submits != 1 {
			t.Fatalf("%s: %+v after %+v", book.EntryURL, end.Verdict, r.History())
		}
		run.Close(t.Context())
	}
	r.posted("/session annabel", "/order")
}
