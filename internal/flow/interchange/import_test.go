package interchange_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/script"
)

var now = time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)

// outline has a line for each step, with all that the step holds.
func outline(s *script.Script) string {
	var lines []string
	for _, step := range s.ActionCache.Steps {
		all := step.AllSelectors()
		words := append([]string{string(step.ActionType), string(step.Method)}, step.Frame...)
		words = append(append(words, all.XPath, all.CSS, all.Text, all.AriaLabel, all.Name, step.Instruction), step.Arguments...)
		lines = append(lines, strings.TrimPrefix(strings.Join(strings.Fields(strings.Join(words, " ")), " "), "actElement "))
	}
	return strings.Join(lines, "\n")
}

func TestSamples(t *testing.T) {
	for _, c := range []struct {
		file   string
		format interchange.Format
		steps  []string
		told   []string
	}{
		{"recorder.json", interchange.Recorder, []string{
			"goToUrl https://www.example.com/login?login_hint=__IDENTITY__",
			"click /html/body/form/a form > a Forgot your password?",
			"fill #password-reset-email Email __IDENTITY__",
			"fill #zip Postal code __POSTAL_CODE__",
			"selectOptionFromDropdown form > select de",
			"click button > span Send",
			"wait",
		}, []string{"step 7: left out, as it types a password", "step 18: left out, as it types a one-time code", "the value POSTAL_CODE", "step 17: the double click"}},
		{"hyperagent.json", interchange.HyperAgent, []string{
			"goToUrl https://example.com/forgot",
			"fill (//iframe|//frame)[1] /html[1]/body[1]/input[1] Fill in __IDENTITY__, as … failed __IDENTITY__",
			"click /html[1]/body[1]/button[1] Click Send",
			"complete",
		}, []string{"step 2: left out, as it types a password", "step 3: left out, as it had failed", "step 7: left out extract"}},
		{"actioncache.json", interchange.ActionCache, []string{
			"fill email __IDENTITY__",
			"click #go",
		}, []string{`trusts "id.example"`, "step 2: left out, as it types a password"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			data, err := os.ReadFile("testdata/" + c.file)
			if err != nil {
				t.Fatal(err)
			}
			in, err := interchange.Import(data, "", now)
			if err != nil {
				t.Fatal(err)
			}
			if got := outline(in.File.Golden()); got != strings.Join(c.steps, "\n") || in.Format != c.format || in.File.Domain != "example.com" {
				t.Errorf("got %s for %s:\n%s", in.Format, in.File.Domain, got)
			}
			changes := strings.Join(in.Changes, "\n")
			for _, want := range c.told {
				if !strings.Contains(changes, want) {
					t.Errorf("want %q in:\n%s", want, changes)
				}
			}
			stored, err := in.File.Marshal()
			if leak := regexp.MustCompile(`(?i)hunter|mary|Pass9|90210|481516|"hosts"`).FindString(string(stored) + changes); err != nil || leak != "" {
				t.Errorf("%q is in %s, %v", leak, stored, err)
			}

			again, err := interchange.Import(stored, "", now)
			if err != nil {
				t.Fatal(err)
			}
			if twice, _ := again.File.Marshal(); string(twice) != string(stored) {
				t.Errorf("importing our own export gave %s", twice)
			}
		})
	}
}

func recording(steps ...string) []byte {
	return fmt.Appendf(nil, `{"title": "t", "steps": [{"type": "navigate", "url": "https://example.com/admin/forgot"},%s%s]}`, "\n", strings.Join(steps, ","))
}

func typing(selector, value string) string {
	return fmt.Sprintf(`{"type": "change", "selectors": [%q], "value": %q}`, selector, value)
}

func TestWhatTypedValuesBecome(t *testing.T) {
	const enter = `{"type": "keyDown", "key": "Enter"}`
	for _, c := range []struct {
		steps []string
		want  string
	}{
		{[]string{typing("#q", "admin"), enter}, "fill #q __IDENTITY__\npress #q Enter"},
		{[]string{typing("#username", "admin"), typing("#team", "red")}, "fill #username __IDENTITY__\nfill #team __TEAM__"},
		{[]string{typing("#a", "Me@x.test"), typing("#b", "me@x.test ")}, "fill #a __IDENTITY__\nfill #b __IDENTITY__"},
		{[]string{typing("#username", "me"), typing("#b", "me@x.test")}, "fill #username __USERNAME__\nfill #b __IDENTITY__"},
		{[]string{typing("p > input", "no label"), typing("b > input", "s3cret")}, "fill p > input __VALUE__\nfill b > input __VALUE_2__"},
		{[]string{typing("#identity", "red"), typing("#b", "me@x.test")}, "fill #identity __IDENTITY_2__\nfill #b __IDENTITY__"},
		{[]string{typing("#a", "__IDENTITY__"), typing("#pet", "Rex")}, "fill #a __IDENTITY__\nfill #pet __PET__"},
		{[]string{typing("aria/Password", "p@ss.word"), typing("#a", "")}, "fill #a"},
		{[]string{typing("aria/Пароль", "password"), typing("#password-email", "a@x.test")}, "fill #password-email __IDENTITY__"},
	} {
		in, err := interchange.Import(recording(c.steps...), "", now)
		if err != nil {
			t.Fatalf("%s: %v", c.steps, err)
		}
		if got := outline(in.File.Golden()); got != "goToUrl https://example.com/admin/forgot\n"+c.want {
			t.Errorf("%s gave:\n%s", c.steps, got)
		}
	}
}

func TestPlaybooksScriptKeepsItsStepsButNoText(t *testing.T) {
	in, err := interchange.Import([]byte(`{"scripts": [{"playbook": "digest", "entryUrl": "https://example.com/", "actionCache": {"steps": [
		{"actionType": "actElement", "method": "fill", "selectors": {"name": "quantity"}, "arguments": ["3"]},
		{"actionType": "actElement", "method": "fill", "selectors": {"name": "password"}, "arguments": ["Hunter2"]}]}}]}`), "", now)
	if err != nil {
		t.Fatal(err)
	}
	if got := outline(in.File.Scripts[0]); got != "fill quantity __QUANTITY__\nfill password __PASSWORD__" {
		t.Errorf("got:\n%s", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		data []byte
		want string
	}{
		{recording(`{"type": "waitForExpression", "expression": "1"}`), "line 2, steps[1]: waitForExpression runs arbitrary code"},
		{recording(`{"type": "customStep"}`), "customStep"},
		{recording(`{"type": "teleport"}`), `"teleport" is not a type of step`},
		{recording(`{"type": "click"}`), "steps[1]: it names no element"},
		{recording(`{"type": "navigate", "url": "file:///etc/hosts"}`), "step 2: \"file:///etc/hosts\" is not an http"},
		{recording(typing("#a", "x"), `{"type": "keyDown", "key": "Tab"}`, `{"type": "keyDown", "key": "Enter"}`), "which element this key"},
		{recording(strings.Repeat("{},", 5000) + "{}"), "more than the limit"},
		{[]byte(`{"steps": [{"actionType": "solveCaptcha"}]}`), `steps[0]: its actionType "solveCaptcha" is unknown`},
		{[]byte(`{"steps": [{"actionType": "extract"}]}`), "opens no page"},
		{[]byte(`{"steps": []}`), "no steps"},
		{[]byte(`{"version": 1, "entryUrl": "https://example.com/", "steps": []}`), "this is a playbook"},
		{[]byte(`{"version": 3, "scripts": []}`), "version 3"},
		{[]byte(`{"scripts": []}`), "holds no script"},
		{[]byte(`{"domain": "../x", "scripts": [{}]}`), "is not a site"},
		{[]byte(`{"name": "package"}`), `neither "scripts" nor "steps"`},
	} {
		if _, err := interchange.Import(c.data, "", now); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s: got %v, want %q", c.data, err, c.want)
		}
	}
}

func TestRecordingThatOpensNoPage(t *testing.T) {
	data := []byte(`{"taskId": "t", "steps": [{"actionType": "actElement", "method": "click", "xpath": "/html/body/a"}]}`)
	if _, err := interchange.Import(data, "", now); !errors.Is(err, interchange.ErrNoPage) {
		t.Errorf("got %v", err)
	}
	in, err := interchange.Import(data, "https://example.com/forgot", now)
	if err != nil || outline(in.File.Golden()) != "goToUrl https://example.com/forgot\nclick /html/body/a" {
		t.Errorf("got %+v, %v", in, err)
	}
}
