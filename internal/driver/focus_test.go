package driver_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

var (
	focusSeed  = flag.Uint64("seed", 1, "of the pages on which a focused look is compared with a full one")
	focusPages = flag.Int("pages", 30, "how many")
)

const pattern = "order placed"

// A bench is a driver on a page that a test rewrites.
type bench struct {
	*testing.T
	*driver.Driver
	tab *tab.Tab
	url string
}

func newBench(t *testing.T) bench {
	browsertest.Need(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><style>.off {display: none} .clear {opacity: 0} .unseen {visibility: hidden}</style><body>`)
	}))
	t.Cleanup(server.Close)
	conn, err := browsertest.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	m := mask.New("", nil, false)
	d, opened, err := driver.Open(t.Context(), conn, tab.Options{}, driver.Config{Mask: m, Hosts: driver.NewHosts(server.Listener.Addr().String(), nil, false, m), Limits: driver.DefaultLimits})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return bench{t, d, opened, server.URL}
}

// run evaluates a statement, in which each %s is a text.
func (b bench) run(statement string, texts ...string) {
	b.Helper()
	var quoted []any
	for _, text := range texts {
		literal, _ := json.Marshal(text)
		quoted = append(quoted, literal)
	}
	if err := b.tab.Evaluate(b.Context(), 0, "{"+fmt.Sprintf(statement, quoted...)+"}; 0", new(int)); err != nil {
		b.Fatal(err)
	}
}

func (b bench) show(html string) {
	b.Helper()
	if err := b.tab.Go(b.Context(), b.url); err != nil {
		b.Fatal(err)
	}
	browsertest.Look(b, b.tab, snapshot.Selectors{}, func(page *snapshot.Snapshot) bool { return strings.HasPrefix(page.URL(), "http") })
	b.run("document.body.innerHTML = %s", html)
	b.Begin(driver.Rules{Patterns: []string{pattern}})
}

func (b bench) look(q snapshot.Query) *snapshot.Snapshot {
	b.Helper()
	v, err := b.Look(b.Context(), q)
	if err != nil {
		b.Fatal(err)
	}
	return v.Page
}

func (b bench) learn() (script.Step, snapshot.Query) {
	page := b.look(snapshot.Query{})
	el := &page.Elements[slices.IndexFunc(page.Elements, func(el snapshot.Element) bool { return el.ID == "go" })]
	step := gate.Learn(script.Step{ActionType: script.ActElement, Method: script.Click}, page, el)
	return step, snapshot.Query{Selectors: step.AllSelectors(), Detail: snapshot.Focused, Words: []string{driver.LongestWord(el.Label())}}
}

func oneOf(r *rand.Rand, all ...string) string { return all[r.IntN(len(all))] }

// addition is something that could change the gate's decision or the answer.
func addition(r *rand.Rand) string {
	return oneOf(r, `<button>Send link</button>`, `<button aria-label="Send link"></button>`, `<button><b>Se</b>nd <i>li</i>nk</button>`, `<input type="submit" value="Send link">`,
		`<h2>Close your account</h2>`, `<h3>Reset</h3>`, `<button>Buy now</button>`, `<p>Plain words</p>`, `<p>Too many requests.</p>`, `<p>Email <b>not</b> found.</p>`,
		`<p>Es ist ein Fehler aufgetreten.</p>`, `<p class="has-error">Blorp</p>`, `<p>We sent you a link.</p>`, `<p>Order placed</p>`, `<div role="alert">Invalid address</div>`)
}

// randomPage has a form or a lone button among long lists, in which some things are hidden.
func randomPage(r *rand.Rand) string {
	list := func() string {
		shape := oneOf(r, `ul|li|<h3><a href="/@">Lamp @</a></h3><p>In stock</p><button>Add</button>`, `ul|li|<a href="/@">Topic @</a>`, `div|div|<h3>Rug @</h3><button>Add</button>`,
			`div|div|<h3><a href="/@">Rug @</a></h3>`, `div|p|Line @`, `div|div|<button>Add</button>`, `div|div|<a href="/@">@</a>`)
		parts := strings.Split(shape, "|")
		var items strings.Builder
		for i := range 42 + r.IntN(30) {
			extra := ""
			if r.IntN(50) == 0 {
				extra = fmt.Sprintf(`<span class="%s">%s</span>`, oneOf(r, "off", "clear", "unseen"), strings.NewReplacer("<p", "<u", "/p>", "/u>").Replace(addition(r)))
			}
			fmt.Fprintf(&items, `<%s class="item">%s%s</%[1]s>`, parts[1], strings.ReplaceAll(parts[2], "@", fmt.Sprint(i)), extra)
		}
		return fmt.Sprintf(oneOf(r, "%s", "<section>%s</section>", "<div><h2>Popular</h2>%s</div>", "<footer>%s</footer>", `<div style="overflow: hidden">%s</div>`), fmt.Sprintf("<%s>%s</%[1]s>", parts[0], &items))
	}
	const button = `<button id="go">Send link</button>`
	own := oneOf(r, `<section><h1>Reset</h1><form><label>Email <input></label>`+button+`</form></section>`, `<h1>Reset</h1><label>Email <input></label>`+button, button, `<div><p>Ann</p>`+button+`</div>`)
	return fmt.Sprintf(oneOf(r, "%[1]s%[2]s%[3]s", "%[2]s%[1]s%[3]s", "<main>%[2]s%[3]s%[1]s</main>", "<h1>Shop</h1><div>%[2]s%[1]s</div>%[3]s"), own, list(), list())
}

// change changes the page through its DOM, or by a style alone, which no observer sees.
func (b bench) change(r *rand.Rand) {
	item := fmt.Sprintf(`const all = document.querySelectorAll('.item'), item = all[%d %%%% all.length];`, r.IntN(150))
	switch r.IntN(8) {
	case 0, 1:
		b.run(item+`item.insertAdjacentHTML(%s, %s)`, oneOf(r, "beforeend", "afterend"), addition(r))
	case 2:
		b.run(item+`item.innerHTML = %s`, addition(r))
	case 3:
		b.run(item+`if (item.localName !== 'li' && !item.shadowRoot) item.attachShadow({mode: 'open'}).innerHTML = %s`, addition(r))
	case 4:
		b.run(`go.insertAdjacentHTML(%s, %s)`, oneOf(r, "beforebegin", "afterend"), addition(r))
	case 5, 6:
		b.run(`const sheet = document.styleSheets[0]; sheet.insertRule('.off, .clear, .unseen {display: inline; opacity: 1; visibility: visible}', sheet.cssRules.length)`)
	default:
		b.run(`document.styleSheets[0].insertRule(%s + ' {display: none}')`, oneOf(r, ".item:nth-child(-n+9)", ".item:nth-last-child(-n+9)", ".item:nth-last-child(-n+9) button", ".item:nth-child(-n+9) *", "h1"))
	}
}

func verdictOn(before, after *snapshot.Snapshot) string {
	var seen classify.Seen
	seen.Add(before.Texts)
	fresh := seen.Fresh(after.Texts)
	var verdicts []string
	for _, patterns := range [][]string{nil, {pattern}} {
		v := classify.Read(classify.Answer{Fresh: fresh, Reply: classify.Reply{Sent: true}, Patterns: patterns}, classify.Confirmation)
		verdicts = append(verdicts, fmt.Sprint(v.Outcome, v.Code, v.Evidence))
	}
	return fmt.Sprint(verdicts)
}

// A replay acts on a focused look only after an exact hit, and takes a full one otherwise.
func TestAFocusedLookDecidesAsAFullOne(t *testing.T) {
	b, r := newBench(t), rand.New(rand.NewPCG(*focusSeed, 0))
	var partial, hits, misses, answers int
	for n := range *focusPages {
		html := randomPage(r)
		b.show(html)
		step, query := b.learn()
		fullBefore, before := b.look(snapshot.Query{}), b.look(query)
		for range 3 {
			b.change(r)
			b.run("surefoot.drawLazily()")
			after := b.look(query)
			full := b.look(snapshot.Query{Selectors: query.Selectors})
			fast, slow := gate.Gate{}.Check(&step, after), gate.Gate{}.Check(&step, full)
			if fast.Miss == "" && step.Fingerprint.Twins == 0 && (slow.Miss != "" || slow.Element.Ref != fast.Element.Ref || slow.Element.Form != fast.Element.Form && slow.Element.Form*fast.Element.Form == 0) {
				t.Fatalf("page %d: a hit on %+v, where a full look gives %+v\n%.600s", n, fast.Element, slow, html)
			}
			got, want := verdictOn(before, after), verdictOn(fullBefore, full)
			if got != want {
				t.Fatalf("page %d: the answer is %s, where a full look gives %s\n%.600s", n, got, want, html)
			}
			if after.Partial {
				partial++
				hits, misses, answers = hits+oneIf(fast.Miss == ""), misses+oneIf(slow.Miss != ""), answers+oneIf(want != verdictOn(full, full))
			}
		}
	}
	t.Logf("%d looks skipped items: %d hits, %d misses, %d answers", partial, hits, misses, answers)
	if min(hits, misses, answers) == 0 {
		t.Error("the pages do not try every case")
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func TestATwinThatAStyleBringsOutStopsTheCommit(t *testing.T) {
	b := newBench(t)
	for _, class := range []string{"off", "clear", "unseen"} {
		b.show(`<ul>` + strings.Repeat(`<li>Lamp`, 30) + `<li><span class="` + class + `"><button>Send</button></span>` + strings.Repeat(`<li>Rug`, 30) + `</ul><section><button id="go">Send</button></section>`)
		step, query := b.learn()
		page := b.look(query)
		el := gate.Gate{}.Check(&step, page).Element
		if _, err := b.tab.Aim(t.Context(), el, tab.Submit); err != nil || !page.Partial {
			t.Fatalf("%s: %v, partial: %v", class, err, page.Partial)
		}
		b.run(`document.styleSheets[0].disabled = true`)
		if _, err := b.tab.Aim(t.Context(), el, tab.Submit); !errors.Is(err, tab.Changed) {
			t.Errorf("%s: %v", class, err)
		}
	}
}

func TestItemsThatAreNotDrawnHideNoTwin(t *testing.T) {
	b := newBench(t)
	// Without its one item on show, the box would have no height.
	for _, others := range []string{"<div>Lamp</div>", `<div class="off">Lamp</div>`} {
		b.show(`<button id="go">Send</button><div style="overflow: hidden">` + strings.Repeat(others, 44) + `<div id="item">Rug</div>` + strings.Repeat(others, 30) + `</div>`)
		_, query := b.learn()
		b.run(`item.innerHTML = '<button>Send</button>'; surefoot.drawLazily(); if (item.checkVisibility()) throw Error('it is drawn')`)
		if page := b.look(query); len(page.Elements) != 2 {
			t.Errorf("among %s it listed %d buttons", others, len(page.Elements))
		}
	}
}
