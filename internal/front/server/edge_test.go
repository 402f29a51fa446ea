package server_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

func TestOtherOriginsAndHostNames(t *testing.T) {
	s := newStand(t, func(c *server.Config, _ *client.Config) { c.Names = []string{"ops.example"} })
	const manifest, extension = "/api/ext/action-cache?manifest=true", "chrome-extension://abcdefghijklmnop"
	for _, c := range []struct {
		request string
		headers headers
		status  int
	}{
		{"GET " + cache, headers{"Origin": s.url}, 200},
		{"GET " + cache, headers{"Host": "localhost:1"}, 200},
		{"GET " + cache, headers{"Host": "[::1]:1"}, 200},
		{"GET " + cache, headers{"Host": "OPS.example", "Origin": "https://ops.example"}, 200},
		{"GET " + cache, headers{"Origin": "https://ops.example", "Sec-Fetch-Site": "same-origin"}, 200},
		{"GET " + cache, headers{"Host": "rebound.example", "Origin": "http://rebound.example"}, 421},
		{"GET /", headers{"Host": "localhost.rebound.example"}, 421},
		{"PUT " + cache, headers{"Origin": "https://elsewhere.example"}, 403},
		{"PUT " + cache, headers{"Origin": "http://127.0.0.1:1"}, 403},
		{"PUT " + cache, headers{"Origin": "null"}, 403},
		{"OPTIONS " + manifest, headers{"Origin": "https://elsewhere.example"}, 403},
		{"GET /metrics", headers{"Sec-Fetch-Site": "cross-site"}, 403},
		{"GET /", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403},
		{"GET /", headers{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200},
		{"GET " + cache, headers{"Origin": extension}, 403},
		{"OPTIONS " + manifest, headers{"Origin": extension, "Authorization": ""}, 204},
		{"GET " + manifest, headers{"Origin": extension, "Sec-Fetch-Site": "cross-site", "Authorization": "Bearer " + extToken}, 200},
	} {
		got := s.call(c.request, nil, c.headers)
		allowed := got.header.Get("Access-Control-Allow-Origin") != ""
		if got.status != c.status || allowed != (c.headers["Origin"] == extension && c.status < 300) {
			t.Errorf("%s %v: %d %v", c.request, c.headers, got.status, got.header)
		}
	}
}

func TestBadInputNamesItsField(t *testing.T) {
	s := newStand(t)
	const identity = "ada@example.test"
	site, key := s.demo()
	id := s.keep(key, learned(key, ""))
	edit := func(action, field string, value any) object {
		return object{"action": action, "domain": key, "scriptId": id, field: value}
	}
	order := func(field string, value any) object {
		return object{"action": "build", "domain": site.URL, "identity": identity, field: value}
	}
	for _, c := range []struct {
		request string
		body    any
		status  int
		field   string
	}{
		{"GET /api/ext/action-cache", nil, 422, "query.domain"},
		{"GET /api/ext/action-cache?domain=..%2F..%2Fserver", nil, 422, "query.domain"},
		{"GET /api/ext/action-cache?domain=b.example", nil, 404, "query.domain"},
		{"GET /api/ext/action-cache?manifest=perhaps", nil, 422, "query.manifest"},
		{"GET " + cache + "?action=heal", nil, 422, "query.action"},
		{"GET " + cache + "?domain=b.example", nil, 404, "query.domain"},
		{"GET " + cache + "?domain=" + key + "&scriptId=none", nil, 404, "query.scriptId"},
		{"GET /api/admin/log?limit=-1", nil, 422, "query.limit"},
		{"GET /api/admin/log?since=yesterday", nil, 422, "query.since"},
		{"GET /api/admin/runs/none/events", nil, 404, "path.id"},
		{"PUT " + cache, edit("drop", "name", ""), 422, "body.action"},
		{"PUT " + cache, edit("rename", "notes", "x"), 422, "body.name"},
		{"PUT " + cache, edit("rename", "name", " "), 422, "body.name"},
		{"PUT " + cache, edit("set-notes", "notes", strings.Repeat("é", 4001)), 422, "body.notes"},
		{"PUT " + cache, edit("set-pinned", "pinned", "yes"), 422, "body.pinned"},
		{"PUT " + cache, edit("set-pinned", "name", ""), 422, "body.pinned"},
		{"PUT " + cache, edit("restore", "name", ""), 404, "body.scriptId"},
		{"PATCH /api/admin/annotations/" + key, object{"loginType": "sso"}, 422, "body.loginType"},
		{"PATCH /api/admin/annotations/" + key, object{"addSuccess": []string{" "}}, 422, "body.addSuccess"},
		{"PUT /api/admin/playbooks/a.example", strings.Replace(book("Send"), `"click"`, `"clik"`, 1), 422, "body.steps[1].action"},
		{"PUT /api/admin/playbooks/a.example", strings.Replace(book("Send"), "__IDENTITY__", "someone", 1), 422, "body.steps"},
		{"PUT /api/admin/playbooks/b.example", book("Send"), 422, "body.domainKey"},
		{"POST " + cache, `{"identity": "` + identity + `",`, 400, "body"},
		{"POST " + cache, `{"action": "build", "domain": "` + site.URL + "\", \"identity\": \"zo\xeb@example.test\"}", 400, "body"},
		{"POST " + cache, `{"action": "build", "domain": "` + site.URL + `", "identity": "a", "values": {"PET": "\udc00"}}`, 400, "body"},
		{"POST " + cache, order("identity", "zo\uFFFD@example.test"), 422, "body.identity"},
		{"POST " + cache, order("values", object{"PET": "Zo\uFFFD"}), 422, "body.values"},
		{"PATCH /api/admin/annotations/" + key, "{\"addSuccess\": [\"envoy\xe9\"]}", 400, "body"},
		{"GET " + cache + "?domain=caf%E9.example", nil, 400, ""},
		{"POST " + cache, strings.Repeat("[", 100_000), 400, "body"},
		{"POST " + cache, `{"identity": "` + strings.Repeat("a", 1<<20) + `"}`, 413, "body"},
		{"POST " + cache, order("dry_run", true), 422, "body.dry_run"},
		{"POST " + cache, order("domain", "file:///etc/hostname"), 422, "body.domain"},
		{"POST " + cache, order("identity", ""), 422, "body.identity"},
		{"POST " + cache, order("identity", identity+"\nx"), 422, "body.identity"},
		{"POST " + cache, order("locale", "???"), 422, "body.locale"},
		{"POST " + cache, order("values", object{"a b": "x"}), 422, "body.values"},
		{"POST " + cache, order("allowHosts", []string{"a b"}), 422, "body.allowHosts"},
		{"POST " + cache, object{"action": "replay", "domain": "b.example", "identity": identity}, 404, "body.domain"},
		{"POST " + cache, object{"action": "batch-validate", "domains": []string{key, ""}}, 422, "body.domains[1]"},
		{"POST " + cache, object{"action": "debug-step"}, 422, "body.run"},
		{"POST " + cache, object{"action": "stop-record", "domain": key}, 404, "body.domain"},
		{"DELETE " + cache, nil, 405, ""},
		{"GET /api/admin/nothing", nil, 404, ""},
	} {
		s.pass(time.Minute)
		got := s.call(c.request, c.body)
		if got.status != c.status || got.at("errors.0.location") != c.field || got.at("detail") == "" ||
			got.header.Get("Content-Type") != "application/problem+json" || strings.Contains(got.text, identity) {
			t.Errorf("%s %.100v: %d %s %.400s", c.request, c.body, got.status, got.header.Get("Content-Type"), got.text)
		}
	}
	if runs := s.want(200, "GET /api/admin/runs", nil); runs.at("runs.length") != "0" || site.Mails.Load() > 0 {
		t.Errorf("a refused order ran: %s", runs.text)
	}
}

func TestABodyOfUnknownLengthIsLimitedToo(t *testing.T) {
	s := newStand(t)
	r, err := http.NewRequest(http.MethodPost, s.url+"/api/admin/playbook-check", io.MultiReader(strings.NewReader(strings.Repeat(" ", 1<<20+100))))
	s.must(err)
	r.Header.Set("Authorization", "Bearer "+adminToken)
	response, err := http.DefaultClient.Do(r)
	s.must(err)
	if response.Body.Close(); response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Error(response.Status)
	}
}

func TestRatesAreLimitedForEachAddress(t *testing.T) {
	stopped := time.Now()
	s := newStand(t, func(c *server.Config, _ *client.Config) { c.Now = func() time.Time { return stopped } })
	for range 30 {
		s.want(401, "GET "+cache, nil, bearer("guess"), from("192.0.2.1"))
	}
	// If the right token still passed, the limit would tell a guesser as much as before.
	s.want(429, "GET "+cache, nil, from("192.0.2.1"))
	for range 500 {
		s.want(200, "GET /healthz", nil, from("192.0.2.2"))
	}
	s.want(429, "GET /healthz", nil, from("192.0.2.2"))
	s.want(200, "GET "+cache, nil)
	if text := s.want(200, "GET /metrics", nil).text; !strings.Contains(text, `surefoot_http_requests_total{code="200",route="GET /healthz"} 500`) {
		t.Error(text)
	}
}
