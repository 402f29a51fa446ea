package surefoottest

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Page is a tab with cookies of its own. It follows a pop-up while that is
// open, and accepts native dialogs. It serves the goroutine of its test.
type Page struct {
	t    testing.TB
	run  *run
	test *suite.Test
	tab  *tab.Tab
	// scope found the element to which Within has limited the page.
	scope *search
}

// Open shows a URL in a page that lasts as long as the test.
func Open(t testing.TB, url string) *Page {
	t.Helper()
	if current == nil {
		t.Fatal("surefoot: the package needs `func TestMain(m *testing.M) { os.Exit(surefoottest.Main(m, surefoottest.Config{})) }`")
	}
	p := &Page{t: t, run: current}
	var err error
	p.test, err = p.run.begin(t)
	p.must(err)
	started, err := p.run.browser()
	p.must(err)
	conn, err := started.NewContext(t.Context())
	p.must(err)
	t.Cleanup(conn.Close)
	p.tab, err = tab.Open(t.Context(), conn, tab.Options{})
	p.must(err)
	p.Goto(url)
	return p
}

// To a parser, "localhost:8080" has a scheme too.
var wholeURL = regexp.MustCompile(`(?i)^([a-z][a-z-]*://|about:|data:)`)

// Goto opens another URL.
func (p *Page) Goto(url string) {
	p.t.Helper()
	if !wholeURL.MatchString(url) {
		p.must(fmt.Errorf("%q is not a whole URL; begin with the scheme and the host, as server.URL+\"/cart\" does", url))
	}
	ctx, cancel := context.WithTimeout(p.t.Context(), 3*p.run.config.Timeout)
	defer cancel()
	if err := p.tab.Go(ctx, url); err != nil {
		p.must(fmt.Errorf("%s did not load: %w", url, err))
	}
}

// Within returns the same page, with its intents limited to what is inside the element that
// this one names, such as "the billing form". It fails the test if there is none.
func (p *Page) Within(intent string) *Page {
	p.t.Helper()
	part := *p
	part.scope = p.Locate(intent).search
	return &part
}

func (p *Page) scopeWords() string {
	if p.scope == nil {
		return ""
	}
	return strings.TrimSuffix(p.scope.step.Intent+" within "+p.scope.step.Within, " within ")
}

// Click clicks the element that the intent names, such as "Archive for invoice 1002".
func (p *Page) Click(intent string) {
	p.t.Helper()
	p.must(p.act(intent, script.Click, ""))
}

// Fill replaces what a field holds. The value is kept out of the cache and the log.
func (p *Page) Fill(intent, value string) {
	p.t.Helper()
	p.test.Typed(value, intent)
	p.must(p.act(intent, script.Fill, value))
}

// Select chooses an option of a dropdown by its label, or of a native menu also by its value.
func (p *Page) Select(intent, option string) {
	p.t.Helper()
	p.must(p.act(intent, script.Select, option))
}

// Check ticks a box or picks a radio button, unless it is so already.
func (p *Page) Check(intent string) {
	p.t.Helper()
	p.must(p.act(intent, script.Check, ""))
}

// Uncheck clears a box, unless it is clear already.
func (p *Page) Uncheck(intent string) {
	p.t.Helper()
	p.must(p.act(intent, script.Uncheck, ""))
}

// Hover moves the pointer onto an element.
func (p *Page) Hover(intent string) {
	p.t.Helper()
	p.must(p.act(intent, script.Hover, ""))
}

// Press strikes one key, such as "Enter" or "a", in an element.
func (p *Page) Press(intent, key string) {
	p.t.Helper()
	p.must(p.act(intent, script.Press, key))
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("surefoot: %v", err)
	}
}

// act finds the element again for as long as it changes, or cannot take input yet.
func (p *Page) act(intent string, method script.Method, argument string) error {
	p.t.Helper()
	s, err := p.search(intent, method)
	for err == nil {
		if err = s.find(); err != nil {
			return err
		}
		if method == script.Select && s.found.Element.Tag != "select" {
			err = p.choose(s, argument)
		} else {
			err = p.deliver(s, s.element(), method, argument)
		}
		if !isRefusal(err) {
			s.note()
			break
		}
		if s.pause() {
			err = nil
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", intent, err)
	}
	return nil
}

// deliver sends the input to the element of an expression.
func (p *Page) deliver(s *search, element string, method script.Method, argument string) error {
	ctx := p.t.Context()
	// The tab's guard compares with the tab's own look, so the pin is checked after that.
	var place string
	if err := p.tab.Evaluate(ctx, s.document(), fmt.Sprintf("%s?.xpathOf(%s) ?? ''", probe, element), &place); err != nil {
		return err
	}
	page, err := p.tab.Look(ctx, snapshot.Selectors{XPath: place})
	if err != nil {
		return err
	}
	ref := snapshot.Ref{Document: s.document()}
	if ref.Document == 0 {
		ref.Document = page.Frames[0].Document
	}
	adopt := "(el => el ? surefoot.adopt(el.localName === 'label' && el.control || el) : 0)(" + element + ")"
	if err := p.tab.Evaluate(ctx, s.document(), adopt, &ref.Node); err != nil {
		return err
	}
	el := page.ByRef(ref)
	switch {
	case el == nil:
		return tab.Changed
	case method == script.Check && el.Checked, method == script.Uncheck && !el.Checked:
		return nil
	case method == script.Fill && el.ReadOnly:
		return tab.Disabled
	}

	picker := method == script.Fill && slices.Contains([]string{"date", "time", "datetime-local", "month", "week"}, el.Type)
	gesture := map[script.Method]tab.Gesture{script.Fill: tab.Type, script.Press: tab.Key, script.Hover: tab.Hover, script.Select: tab.Set}[method]
	if picker {
		gesture = tab.Set
	} else if gesture == "" {
		gesture = tab.Click
	}
	aim, err := p.tab.Aim(ctx, el, gesture)
	if err != nil {
		return err
	}
	aim.Confirm = func(string) bool { return true }
	switch gesture {
	case tab.Set:
		took, err := aim.Set(ctx, argument)
		if err == nil && !took {
			return fmt.Errorf("%s does not take the value given; it offers %q", el, el.Options)
		}
		return err
	case tab.Type:
		err = aim.Insert(ctx, argument)
	case tab.Key:
		err = aim.Press(ctx, argument)
	case tab.Hover:
		err = aim.Hover(ctx)
	default:
		err = aim.Click(ctx)
	}
	// A page that closes on a click does not acknowledge it. What the test asserts next will tell.
	if errors.Is(err, tab.ErrUnsure) {
		return nil
	}
	return err
}
