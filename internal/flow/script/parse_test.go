package script_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/script"
)

func parse(t *testing.T, text string) *script.File {
	t.Helper()
	f, err := script.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func marshal(t *testing.T, f *script.File) string {
	t.Helper()
	data, err := f.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func sample(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("testdata/foreign.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRewriteLosesNothing(t *testing.T) {
	written := marshal(t, parse(t, sample(t)))
	var before, after any
	if json.Unmarshal([]byte(sample(t)), &before) != nil || json.Unmarshal([]byte(written), &after) != nil || !reflect.DeepEqual(before, after) {
		t.Errorf("the rewrite differs:\n%s", written)
	}
	if again := marshal(t, parse(t, written)); again != written {
		t.Errorf("a second rewrite differs:\n%s", again)
	}
}

func TestUnknownFieldsSurviveAMend(t *testing.T) {
	f := parse(t, sample(t))
	steps := f.Golden().ActionCache.Steps
	mended := steps[2]
	mended.Selectors.CSS = "form > input"
	f.Golden().SetSteps([]script.Step{steps[1], mended})
	written := marshal(t, f)
	for _, want := range []string{`"cssSelector": "form > input"`, `"ofStep"`, `"ofSelectors"`, `"ofBox"`, `"ofFingerprint"`, `"ofElement"`, `"ofRival"`} {
		if strings.Count(written, want) != 1 {
			t.Errorf("want %s once in:\n%s", want, written)
		}
	}
}

func TestVersion1IsMigrated(t *testing.T) {
	const old = `{"version": 1, "domain": "example.com", "entryUrl": "https://example.com/forgot", "successCount": 4,
		"totalRuns": 5, "mine": true, "actionCache": {"taskId": "t", "steps": [
		{"actionType": "actElement", "method": "click", "xpath": "/html/body/button"}]}}`
	for _, text := range []string{old, strings.Replace(old, `"version": 1,`, "", 1)} {
		f := parse(t, text)
		s := f.Golden()
		if f.Version != 2 || f.Domain != "example.com" || !s.IsGolden || s.SuccessCount != 4 || s.Runnable() != nil {
			t.Errorf("got %+v with %+v", f, s)
		}
		if s.ID == "" || parse(t, text).Golden().ID != s.ID {
			t.Errorf("the id %q is not the same at each read", s.ID)
		}
		if written := marshal(t, f); !strings.Contains(written, `"mine": true`) || parse(t, written).Golden().ID != s.ID {
			t.Errorf("written as:\n%s", written)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`{"version": 3, "scripts": "changed"}`, "action cache version 3"},
		{`{"version": 2}`, "scripts: it is missing"},
		{`{"version": 1, "steps": []}`, "actionCache: it is missing"},
		{`{"scripts": [null]}`, "scripts[0]: expected a script"},
		{"{\"scripts\": [{\"scriptId\": \"a\"},\n{\"scriptId\": \"a\"}]}", "line 2, scripts[1].scriptId: an earlier script"},
		{`{"scripts": [{"actionCache": {"steps": [{"arguments": "x"}]}}]}`, "scripts[0].actionCache.steps[0].arguments: expected a list"},
		{`{"scripts": [{"actionCache": {"steps": [` + strings.Repeat("{},", script.MaxSteps) + `{}]}}]}`, "501 steps are more than the limit of 500"},
		{`{"scripts": [` + strings.Repeat("{},", script.MaxScripts) + `{}]}`, "201 scripts are more than the limit of 200"},
	} {
		if _, err := script.Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60s: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestMarshalRefusesWhatParseWould(t *testing.T) {
	f := parse(t, sample(t))
	f.Golden().SetSteps(make([]script.Step, script.MaxSteps+1))
	if _, err := f.Marshal(); err == nil {
		t.Error("a file that cannot be read back was written")
	}
}

func TestScriptsThatCannotRunStillOpen(t *testing.T) {
	for _, c := range []struct{ step, want string }{
		{`{"actionType": "actElement", "method": "click", "selectors": {"textContent": "Send"}}`, ""},
		{`{"actionType": "actElement", "method": "fill", "xpath": "/a", "arguments": [""]}`, ""},
		{`{"actionType": "teleport"}`, `step 2 of script "Default Flow": its actionType "teleport" is unknown`},
		{`{"actionType": "teleport", "optional": true}`, "is unknown"},
		{`{"actionType": "actElement", "method": "drag", "xpath": "/a"}`, `method "drag" is unknown`},
		{`{"actionType": "actElement", "method": "fill", "xpath": "/a"}`, "fill needs a value"},
		{`{"actionType": "actElement", "method": "press", "xpath": "/a", "arguments": [""]}`, "press needs a value"},
		{`{"actionType": "actElement", "method": "click"}`, "names no element"},
		{`{"actionType": "goToUrl"}`, "needs a URL"},
		{`{"actionType": "goToUrl", "arguments": ["file:///etc/hosts"]}`, "not an http or https URL"},
		{`{"actionType": "goToUrl", "arguments": ["javascript:alert(1)"]}`, "not an http or https URL"},
		{`{"actionType": "complete"}`, "no step that does anything"},
	} {
		f := parse(t, `{"scripts": [{"entryUrl": "https://example.com/", "actionCache": {"steps": [{"actionType": "wait"}, `+c.step+`]}}]}`)
		for _, f := range []*script.File{f, parse(t, marshal(t, f))} {
			if err := f.Golden().Runnable(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", c.step, err, c.want)
			}
		}
	}
}

func TestPageTextThatIsNotUTF8IsStored(t *testing.T) {
	f := parse(t, sample(t))
	f.Golden().Name = "caf\xe9"
	if data, err := f.Marshal(); err != nil || !bytes.Contains(data, []byte("caf\ufffd")) {
		t.Errorf("got %s, %v", data, err)
	}
}
