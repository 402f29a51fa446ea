package server_test

import (
	"cmp"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store"
)

func TestResets(t *testing.T) {
	files, _ := store.Open(t.TempDir())
	q, err := queue.InFolder(t.Context(), t.TempDir(), "", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer q.Close()
	q.Size, q.Flows.Store = 1, files
	book, _ := playbook.Parse([]byte(`{"version": 1, "name": "archive", "entryUrl": "https://b.example/", "steps": [{"action": "type", "target": "__NOTE__"}]}`))
	if _, err := flows.Put(t.Context(), files, book); err != nil {
		t.Fatal(err)
	}
	const own, others = "the-token-for-resets-0123456789", "the-extensions-token-0123456789"
	s, err := server.New(server.Config{
		Store: files, Dir: t.TempDir(), Queue: q, QueuedFlows: []string{"archive", "other"},
		Tokens: access.Tokens{access.Admin: "the-token-of-the-admin-0123456789", access.Extension: others, access.Resets: own},
	})
	if err != nil {
		t.Fatal(err)
	}
	const good = `{"site": "a.example", "identity": "ada@example.test"`
	const note = `{"flow": "archive", "values": {"note": "ada@example.test"}}`
	location, last := "", ""
	for _, c := range []struct {
		route, token, key, body string
		status                  int
		// want is a pattern for the headers and the body. JOB is the first job's path.
		want string
	}{
		{"POST /api/resets", "", "1", good + "}", 401, "token is missing"},
		{"POST /api/resets", others, "1", good + "}", 403, "needs the resets token"},
		{"POST /api/resets", own, "", good + "}", 422, "Idempotency-Key"},
		{"POST /api/resets", own, "1", `{"site": "file:///etc", "identity": "ada@example.test"}`, 422, "body.site"},
		{"POST /api/resets", own, "1", `{"site": "a.example", "identity": "ada@example.test\nbob"}`, 422, "body.identity"},
		{"POST /api/resets", own, "1", good + `, "values": {"a b": "c"}}`, 422, "cannot name a value.*body.values"},
		{"POST /api/resets", own, "1", good + `, "expiresAt": "2001-01-01T00:00:00Z"}`, 422, "body.expiresAt"},
		{"POST /api/resets", own, "1", good + `, "password": "x"}`, 422, "unexpected property"},
		{"POST /api/resets", own, "1", good + strings.Repeat(" ", 1<<17) + "}", 413, "too large"},
		{"POST /api/resets", own, "1", good + "}", 202, `Location: JOB(?s:.*)"state":"queued","site":"a.example"`},
		{"POST /api/resets", own, "1", `{"identity":"ada@example.test","site":"https://a.example"}`, 202, "Location: JOB"},
		{"POST /api/resets", own, "1", good + `, "allowHosts": ["b.example"]}`, 422, "used for another request"},
		{"POST /api/resets", own, "2", good + "}", 429, "Retry-After: 30"},
		{"GET /metrics", "", "", "", 200, `surefoot_queue_jobs\{state="queued"\} 1`},
		{"GET JOB", others, "", "", 403, ""},
		{"GET JOB", own, "", "", 200, `"state":"queued"`},
		{"GET /api/resets/%00'", own, "", "", 404, "no job has this id"},
		{"DELETE JOB", own, "", "", 200, `"state":"cancelled".*"outcome":"skipped","committed":false`},
		{"DELETE JOB", own, "", "", 200, `"state":"cancelled"`},
		{"POST /api/flow-runs", own, "4", note, 202, `Location: /api/flow-runs/(?s:.*)"state":"queued","site":"b.example"`},
		{"DELETE LAST", own, "", "", 200, `"state":"cancelled","site":"b.example"`},
		{"GET LAST", own, "", "", 200, `"state":"cancelled","site":"b.example"`},
		{"POST /api/resets", own, "2", good + "}", 202, ""},
		{"POST /api/flow-runs", others, "3", `{"flow": "archive"}`, 403, "needs the resets token"},
		{"POST /api/flow-runs", own, "3", `{"flow": "private"}`, 403, "may not be queued"},
		{"POST /api/flow-runs", own, "3", `{"flow": "other"}`, 422, "no flow is named other.*body.flow"},
		{"POST /api/flow-runs", own, "3", `{"flow": "archive"}`, 422, "needs a value for NOTE.*body.values"},
		{"POST /api/flow-runs", own, "3", `{"flow": "archive", "allowHosts": ["c.example"]}`, 422, "unexpected property"},
		{"POST /api/flow-runs", own, "2", note, 422, "used for another request"},
		{"POST /api/flow-runs", own, "3", note, 429, "Retry-After: 30"},
	} {
		method, path, _ := strings.Cut(strings.NewReplacer("JOB", location, "LAST", last).Replace(c.route), " ")
		r, w := httptest.NewRequest(method, "http://127.0.0.1"+path, strings.NewReader(c.body)), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+c.token)
		r.Header.Set("Content-Type", "application/json")
		if c.key != "" {
			r.Header.Set("Idempotency-Key", c.key)
		}
		if s.ServeHTTP(w, r); location == "" {
			location = w.Header().Get("Location")
		}
		last = cmp.Or(w.Header().Get("Location"), last)
		var got strings.Builder
		_ = w.Header().Write(&got)
		got.Write(w.Body.Bytes())
		if w.Code != c.status || !regexp.MustCompile(strings.Replace(c.want, "JOB", location+`\s`, 1)).MatchString(got.String()) || strings.Contains(got.String(), "ada@") {
			t.Errorf("%s %.80s: got %d %s\nwant %d %s", c.route, c.body, w.Code, got.String(), c.status, c.want)
		}
	}
}
