package suite_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
)

// A visit is one step of a test.
type visit struct {
	locator, selector string
	page              suite.PageReader
	// typed makes it a fill.
	typed string
}

// run returns how each step ended: "own", "healed" or "refused". It adds "cold" if any was.
func (p *project) run(files []string, visits ...visit) string {
	p.Helper()
	test, err := p.Begin("", p.test, p.Settings, os.Getenv)
	if err != nil {
		p.Fatal(err)
	}
	var endings []string
	for _, v := range visits {
		ask := suite.Ask{Intent: v.locator, Locator: true, Selector: strings.Split(v.selector, " >> "), Files: files, Method: script.Click, Timeout: time.Millisecond}
		if v.typed != "" {
			test.Typed(v.typed, v.locator)
			ask.Method = script.Fill
		}
		step, _ := test.Step(ask)
		switch found, err := find(p.Context(), step, v.page); {
		case err != nil:
			endings = append(endings, "refused")
		case found.Kind == "healed":
			endings = append(endings, "healed")
		default:
			endings = append(endings, "own")
		}
	}
	outcome, _ := test.End(p.Context(), true)
	if outcome.Counts.Misses[report.Cold] > 0 {
		endings = append(endings, "cold")
	}
	return strings.Join(endings, " ")
}

func (p *project) want(want string, visits ...visit) {
	p.Helper()
	if got := p.run(nil, visits...); got != want {
		p.Errorf("%+v: got %q, want %q", visits, got, want)
	}
}

func TestWhatALocatorVouchesFor(t *testing.T) {
	const named, first, scoped = `internal:role=button[name="x"i]`, "button >> nth=0", "#line-2 >> internal:role=button"
	for _, c := range []struct {
		selector      string
		before, after suite.PageReader
		want          string
	}{
		{named, buttons{"Edit|Marta Reyes"}, buttons{"Edit|Odell Kuphal"}, "own"},
		{"#edit", buttons{"Edit|Marta Reyes"}, buttons{"Edit|Odell Kuphal"}, "refused"},
		{named, buttons{"Subscribe"}, buttons{"Unsubscribe"}, "refused"},
		{scoped, buttons{"Remove|Tea", "Remove|Milk"}, buttons{"Remove|Rice", "Remove|Milk"}, "refused"},
		{scoped, buttons{"Remove|Tea"}, buttons{"Remove|Rice"}, "own"},
		{first, buttons{"Refund|Order 2", "Refund|Order 1"}, buttons{"Refund|Order 3", "Refund|Order 2"}, "own"},
		{first, buttons{"Refund|Order 2"}, blind{buttons{"Refund|Order 3", "Refund|Order 2"}}, "refused"},
		{first, buttons{"New record"}, blind{buttons{"New record"}}, "healed"},
		{"#save", buttons{"Save"}, working{blind{buttons{"Save"}}}, "refused"},
	} {
		p := newProject(t)
		p.want("own cold", visit{locator: "a", selector: c.selector, page: c.before})
		p.want(c.want, visit{locator: "a", selector: c.selector, page: c.after})
	}
}

// working is a page that awaits an answer.
type working struct{ suite.PageReader }

func (w working) Look(ctx context.Context, pause time.Duration, q suite.Query) ([]suite.FrameView, error) {
	frameViews, err := w.PageReader.Look(ctx, pause, q)
	frameViews[0].Working = true
	return frameViews, err
}

func TestNoHealOntoAnEarlierStepsElement(t *testing.T) {
	page := buttons{"Continue"}
	p := newProject(t)
	p.want("own own cold", visit{locator: "#pay", page: page}, visit{locator: "#finish", page: page})
	p.want("own refused", visit{locator: "#pay", page: page}, visit{locator: "#finish", page: blind{page}})

	p = newProject(t)
	p.want("own own cold", visit{locator: "#more", page: page}, visit{locator: "#more", page: page})
	p.want("healed healed", visit{locator: "#more", page: blind{page}}, visit{locator: "#more", page: blind{page}})
}

func TestGeneratedTextInALocator(t *testing.T) {
	of := func(name, button string) visit {
		return visit{
			locator:  "getByRole('row').filter({ hasText: 'User " + name + "' }).getByRole('button')",
			selector: `internal:role=row >> internal:has-text="x"i >> internal:role=button`, page: buttons{button + "|User " + name},
		}
	}
	p := newProject(t)
	p.want("own cold", of("Odell", "Edit"))
	stored := p.stored()
	p.want("own", of("Marta", "Edit"))
	p.want("refused", of("Ines", "Delete"))
	if p.stored() != stored {
		t.Errorf("the cache changed:\n%s", p.stored())
	}

	// What the author wrote is a step of its own, and so is one beside the entry's.
	source := filepath.Join(t.TempDir(), "a.spec.ts")
	if err := os.WriteFile(source, []byte(`row('User Kofi')`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := p.run([]string{source}, of("Kofi", "Delete")); got != "own cold" {
		t.Error(got)
	}
	p = newProject(t)
	p.want("own cold", of("Odell", "Edit"))
	p.want("own own", of("Yuki", "Edit"), of("Odell", "Edit"))
	if !strings.Contains(p.stored(), "Yuki") {
		t.Error(p.stored())
	}
}

func TestALongerLoopIsNotCold(t *testing.T) {
	more := visit{locator: "#more", page: buttons{"More"}}
	p := newProject(t)
	p.want("own cold", more)
	p.Mode = suite.Frozen
	p.want("own own refused", more, more, visit{locator: "#more", page: buttons{"Delete"}})
}

func TestATypedWordDoesNotRenameAnotherControl(t *testing.T) {
	search, page := buttons{"Search", "Manage account"}, buttons{"Manage account"}
	for _, typed := range [][2]string{{"Manage", "Zebra"}, {"Zebra", "Manage"}} {
		p := newProject(t)
		p.want("own own cold", visit{locator: "#q", page: search, typed: typed[0]}, visit{locator: "#b", page: page})
		p.Mode = suite.Frozen
		p.want("own own", visit{locator: "#q", page: buttons{"Search"}, typed: typed[1]}, visit{locator: "#b", page: page})
	}

	p := newProject(t)
	p.want("own own cold", visit{locator: "#q", page: search, typed: "Zebra"}, visit{locator: "#b", page: buttons{"Remove Zebra"}})
	if strings.Contains(p.stored(), "Zebra") {
		t.Errorf("an echo is not masked:\n%s", p.stored())
	}
}
