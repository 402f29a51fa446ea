package server_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

const stepUpRequired = "urn:surefoot:step-up-required"

func bearer(token string) headers { return headers{"Authorization": "Bearer " + token} }
func from(address string) headers { return headers{"X-Forwarded-For": address} }

// The routes come from the OpenAPI document, so a new one is tried without being listed here.
func TestEveryRouteRefusesNoTokenTheWrongScopeAndAStaleStepUp(t *testing.T) {
	s := newStand(t)
	var document struct {
		Paths map[string]map[string]struct{ Security []map[string]any }
	}
	s.must(json.Unmarshal([]byte(s.want(200, "GET /openapi.json", nil, bearer("")).text), &document))
	away := from("192.0.2.7")
	s.stepUp()
	stale := s.stepUp(away)
	s.pass(31 * 24 * time.Hour)

	var open []string
	tried := 0
	for path, methods := range document.Paths {
		for method, op := range methods {
			request := strings.ToUpper(method) + " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "a.example")
			if len(op.Security) == 0 {
				open = append(open, request)
				continue
			}
			tried++
			s.pass(time.Minute) // wrong tokens have a rate
			for _, none := range []headers{{"Authorization": ""}, bearer(""), bearer("unknown"), {"Authorization": "Basic " + adminToken}} {
				got := s.want(401, request, "{}", none)
				if got.header.Get("Content-Type") != "application/problem+json" || got.header.Get("WWW-Authenticate") == "" {
					t.Errorf("%s: %v", request, got.header)
				}
			}
			for token, prefixes := range map[string][]string{extToken: {"/api/ext/"}, resetsToken: {"/api/resets", "/api/flow-runs"}} {
				own := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
				if status := s.call(request, "{}", bearer(token)).status; (status == 403) == own || status == 401 {
					t.Errorf("%s with %s: %d", request, token, status)
				}
			}
			// Only the route that takes a code is open to an address that needs one.
			if got := s.call(request, "{}", away, stale); (got.at("type") == stepUpRequired) == (path == "/api/admin/step-up") {
				t.Errorf("%s with a stale step-up: %+v", request, got)
			}
		}
	}
	if slices.Sort(open); !slices.Equal(open, []string{"GET /healthz", "GET /metrics"}) || tried < 20 {
		t.Errorf("%d routes need a token, and these do not: %q", tried, open)
	}
}

func TestDestructiveActionsNeedAFreshStepUp(t *testing.T) {
	s := newStand(t)
	id := s.keep("a.example", learned("a.example", ""))
	s.want(200, "PUT /api/admin/playbooks/a.example", book("Send"))
	site, key := s.demo()
	old := s.keep(key, learned(key, ""))
	actions := []struct {
		request string
		body    any
	}{
		{"PUT " + cache, object{"action": "delete", "domain": "a.example", "scriptId": id}},
		{"DELETE /api/admin/playbooks/a.example", nil},
		{"PATCH /api/admin/annotations/a.example", object{"clearNotes": true}},
		{"POST " + cache, object{"action": "batch-validate", "send": true, "identity": "x@example.test", "domains": []string{"localhost:1"}}},
		{"POST " + cache, object{"action": "build", "domain": site.URL, "scriptId": old, "identity": "x@example.test", "dryRun": true}},
		{"POST /api/admin/enrolment", nil},
	}
	if got := s.want(403, actions[0].request, actions[0].body); got.at("type") != "urn:surefoot:enrolment-required" {
		t.Errorf("before enrolment: %s", got.text)
	}
	stale := s.stepUp()
	s.pass(access.GrantLife + time.Second)
	anothers := s.stepUp(from("192.0.2.7"))
	for _, a := range actions {
		for _, grant := range []headers{{}, stale, anothers, {"Step-Up": "made up"}} {
			if got := s.want(403, a.request, a.body, grant); got.at("type") != stepUpRequired {
				t.Errorf("%s: %s", a.request, got.text)
			}
		}
	}
	s.want(200, "GET "+cache+"?domain=a.example&scriptId="+id, nil)
	fresh := s.stepUp()
	for _, a := range actions {
		if got := s.call(a.request, a.body, fresh); got.status > 204 {
			t.Errorf("%s with a grant: %+v", a.request, got)
		}
	}
	s.want(404, "GET "+cache+"?domain=a.example&scriptId="+id, nil)
}

func TestANewAddressAndABurstNeedAStepUp(t *testing.T) {
	s := newStand(t)
	s.stepUp()
	away := from("127.0.0.1, 2001:db8::1") // the first entry is the client's own claim
	s.want(403, "GET "+cache, nil, away)
	s.stepUp(away)
	s.pass(time.Hour)
	s.want(200, "GET "+cache, nil, from("2001:db8::2"))

	change := object{"addNote": "x"}
	made := 0
	for made < 200 && s.call("PATCH /api/admin/annotations/a.example", change).status == 200 {
		made++
	}
	if made < access.BurstSize || made == 200 {
		t.Fatalf("%d changes passed without a code", made)
	}
	s.want(200, "GET "+cache, nil)
	s.want(200, "PATCH /api/admin/annotations/a.example", change, s.stepUp())

	direct := newStand(t, func(c *server.Config, _ *client.Config) { c.BehindProxy = false })
	direct.stepUp()
	if got := direct.want(200, "GET /api/admin/access", nil, away); got.at("client") != "127.0.0.1" {
		t.Errorf("without a proxy the header counts: %s", got.text)
	}
}

func TestACodeWorksOnceAndGuessesAreLimited(t *testing.T) {
	s := newStand(t)
	const verify = "POST /api/admin/step-up"
	s.want(409, verify, object{"code": "123456"})
	s.stepUp()
	s.pass(time.Minute)
	code := s.code()
	s.want(200, verify, object{"code": code["code"].(string)[:3] + " " + code["code"].(string)[3:]})
	if got := s.want(422, verify, code); !strings.Contains(got.text, "works once") {
		t.Error(got.text)
	}
	s.pass(time.Minute)
	for i := range 5 {
		s.want(422, verify, object{"code": "wrong!"}, from("192.0.2."+string(rune('1'+i))))
	}
	if got := s.want(429, verify, s.code()); got.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}

	// A restart forgives nothing.
	again := newStand(t, func(c *server.Config, _ *client.Config) { c.Dir, c.Now = filepath.Join(s.files.Dir(), "server"), s.now })
	again.want(429, verify, s.code())
	s.pass(time.Minute)
	again.want(200, verify, s.code())
}

func TestEnrolmentIsNotReplacedWithoutItsCode(t *testing.T) {
	s := newStand(t)
	first := s.stepUp()
	offer := s.want(200, "POST /api/admin/enrolment", nil, first)
	if !strings.HasPrefix(offer.at("qrCode"), "data:image/png;base64,iVBOR") || !strings.Contains(offer.at("uri"), "secret="+offer.at("secret")) {
		t.Errorf("%.300s", offer.text)
	}
	s.stepUp() // the old one holds until the new one has given a code
	s.secret = offer.at("secret")
	s.want(200, "PUT /api/admin/enrolment", s.code())
	s.want(403, "POST /api/admin/enrolment", nil, first)
	s.want(409, "PUT /api/admin/enrolment", s.code())
}

func TestChangesAreAudited(t *testing.T) {
	s := newStand(t)
	id := s.keep("a.example", learned("a.example", ""))
	remove := object{"action": "delete", "domain": "https://www.A.example/x?mail=ada@example.test", "scriptId": id}
	s.want(403, "PUT "+cache, remove)
	s.want(200, "PUT "+cache, remove, s.stepUp())
	log := s.want(200, "GET /api/admin/audit", nil)
	for path, want := range map[string]string{
		"entries.length": "4", "entries.0.action": "delete", "entries.0.site": "a.example", "entries.0.scriptId": id, "entries.0.client": "127.0.0.1",
		"entries.0.steppedUp": "true", "entries.0.status": "", "entries.1.action": "enrol", "entries.3.status": "403",
	} {
		if got := log.at(path); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}

	// A change that cannot be logged is not made.
	path := filepath.Join(s.files.Dir(), "server", "audit.log")
	s.must(os.Remove(path))
	s.must(os.Mkdir(path, 0o700))
	s.want(500, "PUT "+cache, object{"action": "restore", "domain": "a.example", "scriptId": id})
	s.want(404, "GET "+cache+"?domain=a.example&scriptId="+id, nil)
}
