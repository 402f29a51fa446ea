package suite_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/model/modeltest"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// buttons are a page, each written "name" or "name|row". A locator finds the first.
type buttons []string

func (b buttons) Look(_ context.Context, pause time.Duration, _ suite.Query) ([]suite.FrameView, error) {
	time.Sleep(pause)
	frameView := suite.FrameView{Matched: 1, Targets: []int{0}}
	for i, text := range b {
		name, row, _ := strings.Cut(text, "|")
		el := snapshot.Element{Tag: "button", Role: "button", Name: name, Text: name, Row: row, XPath: fmt.Sprintf("/button[%d]", i+1)}
		el.Ref.Node, el.Class, el.Box = i+1, "button", snapshot.Box{X: 50 * float64(i), Width: 40, Height: 20}
		frameView.Elements = append(frameView.Elements, el)
	}
	return []suite.FrameView{frameView}, nil
}

// A project runs tests of one step.
type project struct {
	*testing.T
	*suite.Folder
	suite.Settings
	test  string
	fails bool
	typed string
}

func newProject(t *testing.T) *project {
	folder, err := suite.OpenFolder(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return &project{T: t, Folder: folder, Settings: suite.Settings{Mode: suite.Heal, BrokenAfter: 1}, test: "test"}
}

// click wants the button that is taken, or "refused", and then "hit" or the reason of the miss. Words that begin with # are a locator.
func (p *project) click(words string, page buttons, want string) suite.Outcome {
	p.Helper()
	test, err := p.Begin("", p.test, p.Settings, func(string) string { return "" })
	if err != nil {
		p.Error(err)
		return suite.Outcome{}
	}
	test.Typed(p.typed, "a field")
	step, _ := test.Step(suite.Ask{Intent: words, Locator: words[0] == '#', Method: script.Click, Timeout: time.Millisecond})
	got := "refused"
	if found, err := find(p.Context(), step, page); err == nil && found.Watch {
		got = page[0]
	} else if err == nil {
		got = page[found.Element.Ref.Node-1]
	}
	outcome, err := test.End(p.Context(), !p.fails)
	reason := report.Miss("hit")
	for reason = range outcome.Counts.Misses {
		break
	}
	if got += ", " + string(reason); got != want || err != nil {
		p.Errorf("%s on %q: got %s, want %s (%v)", words, page, got, want, err)
	}
	return outcome
}

// find is what a driver does for a step.
func find(ctx context.Context, step *suite.Step, page suite.PageReader) (*suite.Found, error) {
	found, err := step.Find(ctx, page)
	if err == nil && found.Watch {
		frameViews, _ := page.Look(ctx, 0, suite.Query{})
		found.Note = step.Observe(frameViews, true)
	}
	return found, err
}

func (p *project) edit(change func(*cachefile.Entry)) {
	if err := p.Update(p.Context(), func(f *cachefile.File) (bool, error) { change(&f.Entries[0]); return true, nil }); err != nil {
		p.Fatal(err)
	}
}

func (p *project) stored() string {
	data, _ := os.ReadFile(p.Path())
	return string(data)
}

func TestAge(t *testing.T) {
	age := func(e *cachefile.Entry) { e.ResolvedAt = e.ResolvedAt.Add(-25 * time.Hour) }
	p := newProject(t)
	p.click("Save", buttons{"Save"}, "Save, cold")
	p.edit(age)
	p.Mode = suite.Frozen
	p.click("Save", buttons{"Save"}, "Save, hit")
	p.Mode, p.TTL = suite.Heal, 48*time.Hour
	p.click("Save", buttons{"Save"}, "Save, hit")
	p.TTL = 0
	p.click("Save", buttons{"Save"}, "Save, ttl_expired")
	p.click("Save", buttons{"Save"}, "Save, hit")

	p = newProject(t)
	p.click("#a", buttons{"Save"}, "Save, cold")
	p.edit(age)
	p.click("#a", buttons{"Delete"}, "refused, name_drift")
}

// surveyed is a page whose probe also gives a survey.
type surveyed struct{ buttons }

func (s surveyed) Look(ctx context.Context, pause time.Duration, q suite.Query) ([]suite.FrameView, error) {
	frameViews, err := s.buttons.Look(ctx, pause, q)
	frameViews[0].Survey = &suite.Survey{Number: q.Survey, Controls: frameViews[0].Elements}
	return frameViews, err
}

func TestForesee(t *testing.T) {
	learned := buttons{"Save", "Delete|Ann", "Delete|Bob"}
	for name, c := range map[string]struct {
		page                    buttons
		navigated, old, differs bool
		predicted               bool
	}{
		"the same":         {page: learned, predicted: true},
		"not borne out":    {page: learned, differs: true, predicted: true},
		"another document": {page: learned, navigated: true},
		"expired":          {page: learned, old: true},
		"swapped":          {page: buttons{"Save", "Delete|Bob", "Delete|Ann"}},
		"a twin":           {page: buttons{"Save", "Delete|Ann", "Delete|Ann"}},
		"reworded":         {page: buttons{"Save", "Deletes|Ann", "Delete|Bob"}},
	} {
		p := newProject(t)
		p.click("Delete for Ann", learned, "Delete|Ann, cold")
		if c.old {
			p.edit(func(e *cachefile.Entry) { e.ResolvedAt = e.ResolvedAt.Add(-25 * time.Hour) })
		}
		p.click("Save", learned, "Save, cold")

		test, _ := p.Begin("", p.test, p.Settings, func(string) string { return "" })
		ask := suite.Ask{Intent: "Save", Method: script.Click, Document: 1}
		first, _ := test.Step(ask)
		if _, err := first.Find(t.Context(), surveyed{c.page}); err != nil {
			t.Fatal(err)
		}
		if ask.Intent = "Delete for Ann"; c.navigated {
			ask.Document++
		}
		second, _ := test.Step(ask)
		found, hits := second.Predict(), 1
		if (found != nil) != c.predicted || found != nil && found.Element.Ref.Node != 2 {
			t.Errorf("%s: foresaw %+v", name, found)
		}
		if c.predicted && !c.differs {
			second.Confirm()
			hits++
		}
		if outcome, _ := test.End(t.Context(), true); outcome.Counts.Hits != hits {
			t.Errorf("%s: %d hits, want %d", name, outcome.Counts.Hits, hits)
		}
	}
}

func TestWhatIsWritten(t *testing.T) {
	for _, c := range []struct {
		mode  suite.Mode
		fails bool
		want  string
	}{
		{suite.Heal, true, "Log out, name_drift"},
		{suite.Report, false, "Help, name_drift"},
		{suite.Frozen, false, "refused, name_drift"},
	} {
		p := newProject(t)
		p.click("#a", buttons{"Sign out"}, "Sign out, cold")
		before := p.stored()
		p.Mode, p.fails = c.mode, c.fails
		if p.click("#a", buttons{"Help", "Log out"}, c.want); p.stored() != before {
			t.Errorf("%+v changed the cache", c)
		}
	}
}

func TestARejectedHealDoesNotComeBack(t *testing.T) {
	for _, words := range []string{"#a", "Sign out"} {
		p := newProject(t)
		p.click(words, buttons{"Sign out"}, "Sign out, cold")
		p.click(words, buttons{"Help", "Log out"}, "Log out, name_drift")
		p.click(words, buttons{"Help", "Log out"}, "Log out, hit")
		p.edit((*cachefile.Entry).Reject)
		p.click(words, buttons{"Help", "Log out"}, "refused, name_drift")
		p.click(words, buttons{"Log out", "Help"}, "refused, name_drift")
		p.click(words, buttons{"Sign out"}, "Sign out, hit")
	}
}

// blind is a page on which the locator finds nothing.
type blind struct{ buttons }

func (b blind) Look(ctx context.Context, pause time.Duration, q suite.Query) ([]suite.FrameView, error) {
	frameViews, err := b.buttons.Look(ctx, pause, q)
	frameViews[0].Matched, frameViews[0].Targets = 0, nil
	return frameViews, err
}

func TestAHealToAnUnchangedElementAwaitsReview(t *testing.T) {
	p := newProject(t)
	p.click("#a", buttons{"Save"}, "Save, cold")
	test, _ := p.Begin("", p.test, p.Settings, os.Getenv)
	step, _ := test.Step(suite.Ask{Intent: "#a", Locator: true, Method: script.Click, Timeout: time.Minute})
	if _, err := step.Find(t.Context(), blind{buttons{"Save"}}); err != nil {
		t.Fatal(err)
	}
	if _, err := test.End(t.Context(), true); err != nil || !strings.Contains(p.stored(), `"reason":"not_found"`) {
		t.Error(err, p.stored())
	}
}

// signIn is a form under the heading. A locator finds its button.
type signIn string

func (heading signIn) Look(context.Context, time.Duration, suite.Query) ([]suite.FrameView, error) {
	return []suite.FrameView{{Matched: 1, Targets: []int{1}, Elements: []snapshot.Element{
		{Live: snapshot.Live{Ref: snapshot.Ref{Node: 1}}, Role: "textbox", Type: "password", Name: "Password", Heading: string(heading), XPath: "/input"},
		{Live: snapshot.Live{Ref: snapshot.Ref{Node: 2}}, Role: "button", Name: "Continue", Heading: string(heading), XPath: "/button"},
	}}}, nil
}

func TestARetitledSignInForm(t *testing.T) {
	for headings, heals := range map[[2]signIn]bool{
		{"Member sign in", "Account login"}:             true,
		{"Sign in to Staging", "Sign in to Production"}: false,
		{"Sign in", "Sign up"}:                          false,
		{"Sign in", "Delete your account"}:              false,
	} {
		p := newProject(t)
		for i, page := range headings {
			test, _ := p.Begin("", p.test, p.Settings, os.Getenv)
			step, _ := test.Step(suite.Ask{Intent: "#a", Locator: true, Method: script.Click, Timeout: 50 * time.Millisecond})
			if _, err := find(t.Context(), step, page); (err == nil) != (i == 0 || heals) {
				t.Errorf("%q: got %v", headings, err)
			}
			_, _ = test.End(t.Context(), true)
		}
	}
}

func TestAnIntentDoesNotSettleForANeighbour(t *testing.T) {
	p := newProject(t)
	p.click("the save button", buttons{"Save", "Save draft"}, "Save, cold")
	p.click("the save button", buttons{"Save draft"}, "refused, name_drift")
}

func TestSettings(t *testing.T) {
	p := newProject(t)
	p.click("#a", buttons{"Add gift note|Order 17"}, "Add gift note|Order 17, cold")
	p.click("#a", buttons{"Add gift note|Order 18"}, "refused, content_drift")
	p.Masks = []string{`Order \d+`}
	p.click("#a", buttons{"Add gift note|Order 18"}, "Add gift note|Order 18, hit")
	p.Masks, p.Fingerprint = nil, []string{"heading"}
	p.click("#a", buttons{"Add gift note|Other"}, "Add gift note|Other, hit")
	p.Mode, p.NameBand = suite.Frozen, -1
	p.click("#a", buttons{"Add gift notes"}, "refused, name_drift")
	p.NameBand = 0
	p.click("#a", buttons{"Add gift notes"}, "Add gift notes, hit")

	for want, bad := range map[string]suite.Settings{
		"limit of 7 days": {TTL: 7*24*time.Hour + time.Second}, "report, heal or frozen": {Mode: "fix"}, "too wide": {NameBand: 20},
		"no part": {Fingerprint: []string{"colour"}}, "RE2": {Masks: []string{`(?<=a)b`}}, "empty text": {Masks: []string{`\d*`}},
	} {
		if _, err := p.Begin("", "test", bad, os.Getenv); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", bad, err, want)
		}
	}
}

func TestTypedValuesAreNotKept(t *testing.T) {
	p := newProject(t)
	p.typed = "zebra quokka\nnarwhal axolotl okapi tapir pangolin wombat dugong"
	const cut = "Edit|zebra quokka narwhal axolotl okapi tapir"
	p.click("#a", buttons{cut}, cut+", cold")
	p.click("Delete for zebra quokka narwhal", buttons{cut}, "refused, cold")
	log := p.logged()
	if all := p.stored() + log; strings.Contains(all, "zebra") || strings.Contains(all, "tapir") || len(log) == 0 {
		t.Error(all)
	}
}

func (p *project) logged() string {
	log, _ := os.ReadFile(strings.TrimSuffix(p.Path(), "json") + "log")
	return string(log)
}

func TestAValueThatAMessageCutsInTwoIsNotKept(t *testing.T) {
	p := newProject(t)
	p.typed = "zebraquokkanarwhal"
	row := "Delete|" + strings.Repeat("word ", 14) + p.typed
	p.click("Delete", buttons{row, "Delete|Ann"}, "refused, cold")
	if log := p.logged(); strings.Contains(log, "zebra") || !strings.Contains(log, "2 elements fit") {
		t.Error(log)
	}
}

func TestNoValueIsForgottenAmongMany(t *testing.T) {
	// These two places have the same short name.
	first := map[string]string{}
	var places []string
	for n := 0; places == nil; n++ {
		place := fmt.Sprint("field ", n)
		name := cachefile.Key{Intent: place, Occurrence: 1}.ID()[:4]
		if first[name] != "" {
			places = []string{first[name], place}
		}
		first[name] = place
	}
	p := newProject(t)
	test, _ := p.Begin("", p.test, p.Settings, os.Getenv)
	test.Typed("zebra", places[0])
	test.Typed("quokka", places[1])
	step, _ := test.Step(suite.Ask{Intent: "Save", Method: script.Click})
	_, _ = step.Find(t.Context(), buttons{"Save|zebra and quokka"})
	_, _ = test.End(t.Context(), true)
	if stored := p.stored(); strings.Contains(stored, "zebra") || strings.Contains(stored, "quokka") || !strings.Contains(stored, "Save") {
		t.Error(stored)
	}
}

func TestARefusalSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		mode suite.Mode
		ask  suite.Ask
		page suite.PageReader
		want string
	}{
		{suite.Report, suite.Ask{Intent: "#a", Locator: true}, blind{buttons{"Delete"}}, "mend the locator, or let it be healed"},
		{suite.Heal, suite.Ask{Intent: "#a", Locator: true}, blind{buttons{"Delete"}}, "mend the locator"},
		{suite.Frozen, suite.Ask{Intent: "#a", Locator: true}, blind{buttons{"Delete"}}, "the cache is frozen"},
		{suite.Heal, suite.Ask{Intent: "#a", Locator: true}, buttons{"Delete"}, "surefoot cache clear"},
		{suite.Heal, suite.Ask{Intent: "the save button", Method: script.Fill}, buttons{"Save"}, `button "Save" goes by those words, but cannot`},
		{suite.Heal, suite.Ask{Intent: "place my order"}, buttons{"Help", "Order now"}, "are\n            - button \"Order now\""},
	} {
		p := newProject(t)
		p.click("#a", buttons{"Save"}, "Save, cold")
		p.Mode, c.ask.Method, c.ask.Timeout = c.mode, cmp.Or(c.ask.Method, script.Click), time.Millisecond
		test, _ := p.Begin("", p.test, p.Settings, os.Getenv)
		step, _ := test.Step(c.ask)
		found, err := find(t.Context(), step, c.page)
		if said := fmt.Sprint(err, found); (err == nil) != (c.mode == suite.Report) || !strings.Contains(said, c.want) {
			t.Errorf("%s, %s: got %s, want %q", c.mode, c.ask.Intent, said, c.want)
		}
	}
}

func TestModel(t *testing.T) {
	server := modeltest.Start(t, func(call modeltest.Call) modeltest.Answer {
		return modeltest.Answer{Text: fmt.Sprintf(`{"number": %d}`, call.Number("Place order"))}
	})
	page := buttons{"Help|hunter2", "Place order|Basket 7"}
	p := newProject(t)
	p.typed = "hunter2"
	p.click("finish buying", page, "refused, cold")
	p.Model = server.URL + "/v1#one"
	p.click("finish buying", page, "Place order|Basket 7, cold")
	p.click("finish buying", page, "Place order|Basket 7, hit")
	p.Model = ""
	p.click("finish buying", page, "Place order|Basket 7, hit")
	p.Model = server.URL + "/v1#two"
	p.click("finish buying", page, "Place order|Basket 7, cold")
	p.click("finish buying basket 8", page, "refused, cold")
	if calls := server.Calls(); len(calls) != 3 || strings.Contains(calls[0].Body, "hunter2") {
		t.Errorf("the model was sent %+v", calls)
	}
}

func TestSixteenWorkersLoseNothing(t *testing.T) {
	const workers, tests = 16, 4
	shared := newProject(t)
	var all sync.WaitGroup
	for worker := range workers {
		own := *shared
		own.Folder, _ = suite.OpenFolder(strings.TrimSuffix(shared.Path(), cachefile.Name))
		all.Go(func() {
			for n := range tests {
				own.test = fmt.Sprint(worker, "/", n)
				own.click("Save", buttons{"Save"}, "Save, cold")
			}
		})
	}
	all.Wait()
	log := shared.logged()
	if cache, err := shared.Read(); err != nil || len(cache.Entries) != workers*tests || strings.Count(log, "\n") != 2*workers*tests {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestPruning(t *testing.T) {
	p := newProject(t)
	var tests []suite.Outcome
	for _, p.test = range []string{"deleted", "edited", "skipped"} {
		p.click("Save", buttons{"Save"}, "Save, cold")
	}
	p.test = "edited"
	tests = append(tests, p.click("Send", buttons{"Send"}, "Send, cold"), suite.Outcome{Test: "skipped"})
	for full, want := range []int{0, 2} {
		if summary, err := p.Finish(t.Context(), suite.Run{Tests: tests, Full: full == 1}, ""); err != nil || summary.Pruned != want {
			t.Errorf("got %+v, %v, want %d pruned", summary, err, want)
		}
	}
	if cache, _ := p.Read(); len(cache.Entries) != 2 || cache.Entries[0].Intent != "Send" || cache.Entries[1].Test != "skipped" {
		t.Error(p.stored())
	}
}

func TestSpike(t *testing.T) {
	p := newProject(t)
	for _, c := range []struct{ drifted, cold, warnings int }{{5, 0, 0}, {6, 90, 0}, {30, 0, 1}, {30, 0, 0}} {
		tally := suite.Counts{Hits: 100, Misses: map[report.Miss]int{report.NameDrift: c.drifted, report.Cold: c.cold}}
		if summary, err := p.Finish(t.Context(), suite.Run{Tests: []suite.Outcome{{Counts: tally}}}, ""); err != nil || len(summary.Warnings) != c.warnings {
			t.Errorf("%+v: got %v, %v", c, summary, err)
		}
	}
}

func TestAConflictedCacheIsLeftAlone(t *testing.T) {
	p := newProject(t)
	test, _ := p.Begin("", "test", p.Settings, os.Getenv)
	step, _ := test.Step(suite.Ask{Intent: "Save", Method: script.Click})
	_, _ = step.Find(t.Context(), buttons{"Save"})
	const conflicted = "{\r\n<<<<<<< HEAD\r\n=======\r\n>>>>>>> other\r\n}"
	if err := os.WriteFile(p.Path(), []byte(conflicted), 0o600); err != nil {
		t.Fatal(err)
	}
	_, ended := test.End(t.Context(), true)
	_, begun := p.Begin("", "test", p.Settings, os.Getenv)
	for _, err := range []error{ended, begun} {
		if err == nil || !strings.Contains(err.Error(), p.Path()+" has merge conflict markers") || p.stored() != conflicted {
			t.Errorf("got %v, and the file is %q", err, p.stored())
		}
	}
}

func TestAnIntentWithAnOrdinalFollowsThePosition(t *testing.T) {
	p := newProject(t)
	p.click("the first Refund button", buttons{"Refund|Order 1"}, "Refund|Order 1, cold")
	before := p.stored()
	p.click("the first Refund button", buttons{"Refund|Order 2", "Refund|Order 1"}, "Refund|Order 2, hit")
	p.Mode = suite.Frozen
	p.click("the first Refund button", buttons{"Refund|Order 3", "Refund|Order 1"}, "Refund|Order 3, hit")
	if p.stored() != before {
		t.Error("the cache has changed")
	}
	p.Mode = suite.Heal
	p.click("the second Refund button", buttons{"Refund|Order 2", "Refund|Order 1"}, "Refund|Order 1, cold")
	p.click("the second Refund button", buttons{"Refund|Order 1"}, "refused, not_found")
}
