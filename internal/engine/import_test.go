package engine_test

import (
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

func TestAnImportedStepFindsItsFrame(t *testing.T) {
	const (
		hyperAgent = `{"steps": [{"actionType": "goToUrl", "arguments": ["SITE/r"]},
			{"actionType": "actElement", "method": "fill", "arguments": ["me@example.test"], "frameIndex": 2, "xpath": "/html[1]/body[1]/form[1]/label[1]/input[1]"},
			{"actionType": "actElement", "method": "click", "frameIndex": 2, "xpath": "/html[1]/body[1]/form[1]/button[1]"}]}`
		recorder = `{"steps": [{"type": "navigate", "url": "SITE/r"},
			{"type": "change", "value": "me@example.test", WHERE, "selectors": ["input"]},
			{"type": "click", "target": "chrome-extension://abcdef/menu.html", "selectors": ["button"]},
			{"type": "click", WHERE, "selectors": ["button"]}]}`
	)
	// The top document has a form of the same shape, which no step means.
	decoy := form("/subscribe", "Request link")
	for name, c := range map[string]struct{ recording, where, top, post string }{
		"nested":                  {hyperAgent, "", `<iframe src="/outer"></iframe>`, mail},
		"second of two":           {hyperAgent, "", `<iframe src="/"></iframe><iframe src="/form"></iframe>`, mail},
		"cross-site":              {recorder, `"target": "OTHER/form?id=1"`, `<iframe src="/form"></iframe><iframe src="OTHER/form"></iframe>`, "localhost" + mail},
		"inside a cross-site one": {recorder, `"target": "OTHER/outer", "frame": [0]`, `<iframe src="OTHER/outer"></iframe>`, "localhost" + mail},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(title+decoy+c.top, pages{"/outer": `<iframe width="260" height="110" src="/form"></iframe>`, "/form": form("/mail", "Request link")}))
			elsewhere := strings.Replace(s.url, "127.0.0.1", "localhost", 1)
			recording := strings.NewReplacer("SITE", s.url, "OTHER", elsewhere).Replace(strings.ReplaceAll(c.recording, "WHERE", c.where))
			in, err := interchange.Import([]byte(recording), "", time.Now())
			if err == nil {
				err = s.store.Update(t.Context(), in.File.Domain, func(file *script.File) error {
					file.Save(in.File.Scripts[0])
					return nil
				})
			}
			if err != nil {
				t.Fatal(err)
			}
			job := engine.Job{AllowHosts: []string{elsewhere}}
			if result := s.run(job, report.Success, c.post); result.Phase != report.Replay {
				t.Fatalf("the imported script did not run: %+v", result)
			}
			s.replays(job, c.post)
		})
	}
}
