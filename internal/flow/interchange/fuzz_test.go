package interchange_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// What is imported can be stored, read back, run and exported.
func FuzzImport(f *testing.F) {
	for _, name := range []string{"recorder", "hyperagent", "actioncache"} {
		data, _ := os.ReadFile("testdata/" + name + ".json")
		f.Add(data)
	}
	f.Add([]byte(`{"steps": [{"type": "change", "value": "a", "selectors": ["#a", ["aria/B"]], "frame": [0]}, {"type": "keyDown", "key": "Enter"}]}`))
	f.Add([]byte(`{"steps": [{"actionType": "actElement", "method": "type", "xpath": "/a", "arguments": ["a"], "frameIndex": 1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		in, err := interchange.Import(data, "https://a.example/", now)
		if err != nil {
			return
		}
		stored, err := in.File.Marshal()
		if err != nil {
			t.Fatalf("it cannot be stored: %v", err)
		}
		file, err := script.Parse(stored)
		if err != nil || file.Domain == "" {
			t.Fatalf("%s cannot be read back: %v", stored, err)
		}
		for _, s := range file.Scripts {
			if _, err := interchange.Playwright(s, []string{"sent"}); err != nil {
				t.Errorf("it cannot be exported: %v", err)
			}
		}
	})
}

// Each of these types %[1]s, and repeats it among other text (%[2]s) and in a URL (%[3]s).
var echoes = []string{
	`{"title": %[2]s, "steps": [{"type": "navigate", "url": %[3]s}, {"type": "change", "value": %[1]s, "selectors": ["#a", %[2]s]}, {"type": "click", "selectors": ["#b"]}]}`,
	`{"steps": [{"actionType": "goToUrl", "arguments": [%[3]s, %[2]s]}, {"actionType": "actElement", "method": "fill", "xpath": "/a", "arguments": [%[1]s], "instruction": %[2]s},
		{"actionType": "actElement", "method": "click", "xpath": "/b", "arguments": [%[2]s]}]}`,
	`{"serviceName": %[2]s, "scripts": [{"entryUrl": %[3]s, "notes": %[2]s, "successPatterns": [%[2]s], "actionCache": {"steps": [
		{"actionType": "actElement", "method": "fill", "xpath": "/a", "arguments": [%[1]s], "x": %[2]s, "frame": [%[2]s], "element": {"id": %[2]s}},
		{"actionType": "actElement", "method": "click", "xpath": "/b", "spot": {"words": %[2]s}}, {"actionType": "complete", "arguments": [%[2]s]}]}}]}`,
}

// A typed value is in no part of an import, nor in a refusal, wherever the recording repeats it.
func FuzzTypedTextIsNotKept(f *testing.F) {
	for kind := range echoes {
		f.Add(uint8(kind), "", "@x.test", "Sent to ", ".")
		f.Add(uint8(kind), "'é ", "&!", "?u=", "#top")
	}
	f.Fuzz(func(t *testing.T, kind uint8, prefix, suffix, before, after string) {
		const core = "qzjx7wvk"
		if strings.Contains(strings.ToLower(prefix+suffix+before+after), core[:4]) || len(prefix+suffix) > 200 {
			return
		}
		var texts []any
		typed := prefix + core + suffix
		for _, text := range []string{typed, before + typed + after, "https://a.example/" + before + typed + after} {
			quoted, err := jsontext.AppendQuote(nil, text)
			if err != nil {
				return
			}
			texts = append(texts, quoted)
		}
		in, err := interchange.Import(fmt.Appendf(nil, echoes[int(kind)%len(echoes)], texts...), "", now)
		kept := fmt.Append(nil, err)
		if err == nil {
			kept, _ = in.File.Marshal()
			kept = fmt.Append(kept, in.Changes)
		}
		if bytes.Contains(bytes.ToLower(kept), []byte(core)) {
			t.Errorf("%q is kept in %s", typed, kept)
		}
	})
}
