package engine_test

import (
	"context"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/page/site"
)

// The pages are made up from the little that is known of each flow. Every name resolves to loopback.
func TestBuiltInPlaybooksOnPagesOfTheirKind(t *testing.T) {
	s := newStage(t, nil)
	server := httptest.NewTLSServer(s)
	defer server.Close()
	options := browsertest.Options
	options.Flags = []string{"--host-resolver-rules=MAP * " + server.Listener.Addr().String(), "--ignore-certificate-errors"}
	chromium, err := browser.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer chromium.Close()
	s.engine.Connect = func(ctx context.Context) (tab.Conn, error) { return chromium.NewContext(ctx) }

	asks := func(path string) string {
		return `onclick="fetch('` + path + `', {method: 'POST'}).then(r => r.text()).then(html => document.body.innerHTML = html)"`
	}
	password := `<label>Password <input type="password"></label><button type="button" ` + asks("/mail") + `>Forgot your password?</button><button>Log in</button>`
	for _, c := range []struct {
		site, phases string
		pages        pages
		posts        int
	}{
		{"github.com", "playbook:success", pages{"/password_reset": title + form("/mail", "Send password reset email")}, 1},
		{"www.netflix.com", "playbook:failed build:success", pages{"/loginhelp": resetPage, "/": resetPage}, 1},
		{"discord.com", "playbook:success", pages{"/login": `<h1>Welcome back</h1><form action="/session"><label>Email <input name="email"></label>` + password + `</form>`}, 1},
		{"openai.com", "playbook:success", pages{
			"/log-in":     "<h1>Welcome back</h1>" + form("/first", "Continue"),
			"POST /first": `<h1>Enter your password</h1><form action="/session"><input type="password"><button>Continue</button></form><a href="#" ` + asks("/mail") + `>Forgot password?</a>`,
		}, 2},
		{"facebook.com", "playbook:success", pages{
			"/login/identify/": "<h1>Find your account</h1>" + form("/first", "Search"),
			"POST /first":      `<h1>Reset your password</h1><form method="post" action="/mail"><label><input type="radio" name="by" checked> Send a link by email</label><button>Continue</button></form>`,
		}, 2},
	} {
		c.pages["POST /mail"] = sent
		s.show(c.pages)
		where, _ := site.Parse(c.site)
		result, err := s.engine.Run(t.Context(), engine.Job{Flow: reset.Request, Site: where, Identity: identity})
		if err != nil || len(s.posts) != c.posts || len(slices.Compact(s.posts)) != c.posts {
			t.Fatalf("%s posted %q: %+v, %v", c.site, s.posts, result, err)
		}
		s.tried(result, c.phases)
		s.posts = nil
	}
}
