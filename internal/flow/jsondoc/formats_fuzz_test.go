package jsondoc_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// rewritten checks what every stored format promises, and returns the file if it could be read.
// A refusal steers no terminal. What is read can be written, and a second rewrite changes nothing.
// A field from a later release survives in each object that follows one of the marks.
func rewritten[F interface{ Marshal() ([]byte, error) }](t *testing.T, data []byte, parse func([]byte) (F, error), marks ...string) (F, bool) {
	f, err := parse(data)
	if err != nil {
		if strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the refusal holds a control character: %q", err)
		}
		return f, false
	}
	write := func(f F, err error) []byte {
		if err != nil {
			t.Fatalf("its own file is refused: %v", err)
		}
		text, err := f.Marshal()
		if err != nil {
			t.Fatalf("what was read cannot be written: %v", err)
		}
		return text
	}
	first := write(f, nil)
	if second := write(parse(first)); !bytes.Equal(first, second) {
		t.Fatalf("%s\nis rewritten as\n%s", first, second)
	}
	const later = "of a later release"
	newer := bytes.Replace(first, []byte("{"), []byte(`{"`+later+`": [{"a": 1e999}],`), 1)
	for _, mark := range marks {
		newer = bytes.ReplaceAll(newer, fmt.Appendf(nil, " %q: {\n", mark), fmt.Appendf(nil, " %q: {%q: null,\n", mark, later))
	}
	if kept := write(parse(newer)); bytes.Count(kept, []byte(later)) != bytes.Count(newer, []byte(later)) {
		t.Fatalf("%s\nloses a field:\n%s", newer, kept)
	}
	return f, true
}

func FuzzActionCache(f *testing.F) {
	foreign, err := os.ReadFile("../script/testdata/foreign.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(foreign)
	f.Add([]byte(`{"version": 1, "domain": "a.example", "createdAt": 1700000000000, "x": 1, "actionCache": {"steps": [{"actionType": "goToUrl", "arguments": ["https://a.example"]}]}}`))
	f.Add([]byte(`{"scripts": [{"playbook": "p", "isGolden": true}, {"totalRuns": "2", "actionCache": {"steps": [{"fingerprint": {"role": "link"}, "element": {"tag": "a"}, "rivals": [{}], "spot": {"patch": "AA=="}}]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, ok := rewritten(t, data, script.Parse, "actionCache", "selectors", "fingerprint", "element", "spot")
		if !ok {
			return
		}
		for _, s := range file.Scripts {
			if health := s.Health(time.Unix(2e9, 0)); health < 0 || health > 100 || s.IsGolden != (s == file.Golden()) || file.Script(s.ID) != s {
				t.Errorf("health %d: %+v", health, s)
			}
		}
	})
}

func FuzzPlaybook(f *testing.F) {
	for _, key := range playbook.BuiltIns()[:2] {
		data, _ := playbook.BuiltIn(key).Marshal()
		f.Add(data)
	}
	f.Add([]byte(`{"Version": "1", "domainKey": "www.a.example:443", "entry_url": " http://a.example:80/?t=1", "steps": [{"action": "Wait", "target": 30}, {"action": "goto", "target": "http://[::1]/", "commit": true}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, ok := rewritten(t, data, playbook.Parse)
		if !ok {
			return
		}
		commits := false
		for i, step := range book.Steps {
			commits = commits || book.IsCommit(i) && step.Action != playbook.Wait
		}
		if !commits || book.DomainKey == "" {
			t.Errorf("it has no commit or no site: %+v", book)
		}
	})
}

func FuzzAnnotations(f *testing.F) {
	f.Add([]byte(`{"www.a.example": {"flags": ["Works Perfect"], "loginType": "sso-only", "notes": "by hand"}, "b.example:443": {"x": 1}, "c.example": null}`))
	f.Add([]byte(`{"version": 1, "sites": {"[::1]:80": {"notes": ["a", {"time": "2030-01-31", "diagnosis": {"issue": "b", "confidence": 0.5}}], "selectors": {"submit": "#go"}}}}`))
	f.Fuzz(func(t *testing.T, data []byte) { rewritten(t, data, annotation.Parse, "selectors", "diagnosis") })
}

func FuzzTestCache(f *testing.F) {
	const learned = `"fingerprint": {"role": "button", "name": "Pay"}, "element": {"xpath": "/a"}, "resolvedAt": "2030-01-31T09:00:00Z"`
	f.Add([]byte(`{"version": 1, "entries": [{"test": "b", "intent": "pay", "occurrence": 1, "rejected": [{"xpath": "/b"}]},
		{"test": "a", "intent": "pay", "occurrence": 2, "by": "model", ` + learned + `, "heal": {"reason": "name_drift", "was": {` + learned + `}}}]}`))
	current, err := os.ReadFile("../../compat/testdata/samples/0.2/suite/cache.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(current)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, ok := rewritten(t, data, cachefile.Parse)
		if !ok {
			return
		}
		shard, _ := cachefile.Parse(data)
		if conflicts := file.Merge(shard); len(conflicts) > 0 || len(file.Entries) != len(shard.Entries) {
			t.Errorf("it does not merge with itself: %+v", conflicts)
		}
		for _, e := range shard.Entries {
			if healed := e.Learned; e.Heal != nil {
				if e.Reject(); !e.Known() || !e.Rejects(&healed) {
					t.Errorf("a rejection leaves %+v", e)
				}
			}
		}
	})
}
