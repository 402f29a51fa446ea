package interchange_test

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	// awkward would end a string, a template or a comment, if it were not quoted.
	awkward  = `Send "it" \' ${process.exit(3)} ` + "`" + ` */ %s </script>`
	identity = `o'brien+x@example.test`
)

// resetSite has its form in a frame, under a cookie wall, with one field in a shadow root.
func resetSite(t *testing.T) (address string, received func() map[string][]url.Values) {
	var mu sync.Mutex
	posts := map[string][]url.Values{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch {
		case r.Method == http.MethodPost:
			_ = r.ParseForm()
			mu.Lock()
			defer mu.Unlock()
			posts[r.Form.Get("case")] = append(posts[r.Form.Get("case")], r.Form)
			fmt.Fprint(w, "<p>Sent: ", html.EscapeString(awkward))
			if r.Form.Get("case") == "taken-back" {
				fmt.Fprint(w, `<script>setTimeout(() => document.body.textContent = "That failed.", 600)</script>`)
			}
		case r.URL.Path == "/form":
			fmt.Fprintf(w, `<form method=post><label>Email <input name=email></label>
				<x-team><template shadowrootmode=open><p><input oninput="document.forms[0].team.value = this.value"></template></x-team>
				<input type=hidden name=team><input type=checkbox name=sure data-test="it's">
				<select name=by><option value=s>SMS<option value=m>Mail</select>
				<button type=button>%[1]s</button><button>%[1]s</button></form>`, html.EscapeString(awkward))
		default:
			fmt.Fprintf(w, `<p>Check your email for more.</p><iframe src="/form?%s"></iframe>
				<div style="position:fixed;inset:0"><button onclick="this.parentNode.remove()">Reject all</button></div>`, html.EscapeString(r.URL.RawQuery))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func() map[string][]url.Values {
		mu.Lock()
		defer mu.Unlock()
		return posts
	}
}

func resetScript(entry, button string) *script.Script {
	s := script.New(awkward+"\n\u2028", entry, now)
	s.Locale = "de-DE"
	steps := []script.Step{
		{Method: script.Click, Optional: true, Selectors: snapshot.Selectors{AriaLabel: "Reject all"}},
		{Method: script.Click, Optional: true, Selectors: snapshot.Selectors{Text: "Never shown"}},
		{Method: script.Fill, Arguments: []string{script.Identity}, Fingerprint: &snapshot.Fingerprint{Role: "textbox", Name: "Email"}},
		{Method: script.Fill, Arguments: []string{awkward + "__TEAM_NAME__"}, XPath: "/html[1]/body[1]/form[1]/x-team[1]//p[1]/input[1]"},
		{Method: script.Check, Selectors: snapshot.Selectors{TestID: "it's"}},
		{Method: script.Select, Arguments: []string{"Mail"}, Selectors: snapshot.Selectors{Name: "by"}},
		{Method: script.Click, XPath: "/html[1]/body[1]/form[1]/button[2]", Fingerprint: &snapshot.Fingerprint{Role: "button", Name: button, Twins: 1}},
	}
	for i := range steps {
		if steps[i].ActionType = script.ActElement; !steps[i].Optional {
			steps[i].Frame = []string{"/html[1]/body[1]/iframe[1]"}
		}
	}
	s.SetSteps(steps)
	return s
}

// playwright runs the given test files, and returns what it printed.
func playwright(t *testing.T, files map[string][]byte) string {
	modules, _ := filepath.Abs("../../../web/node_modules")
	cli := filepath.Join(modules, "@playwright", "test", "cli.js")
	browser, err := exec.LookPath("chromium-headless-shell")
	if _, missing := os.Stat(cli); err != nil || missing != nil || testing.Short() {
		t.Skip("needs chromium-headless-shell and `npm ci` in web/, and is not short")
	}
	dir := t.TempDir()
	// Only the waits that are meant to run out are short.
	files["playwright.config.js"] = fmt.Appendf(nil, `module.exports = {
		workers: 1, reporter: "list", timeout: 120000, use: { launchOptions: { executablePath: %q } },
		projects: [
			{ testMatch: /taken-back|confirmed/, expect: { timeout: 60000 } },
			{ testMatch: /old-words/, expect: { timeout: 1000 } },
			{ testMatch: /reworded/, use: { actionTimeout: 3000 } }] }`, browser)
	for name, code := range files {
		if err := os.WriteFile(filepath.Join(dir, name), code, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "node", cli, "test")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "NODE_PATH="+modules, "FORCE_COLOR=0", "SUREFOOT_IDENTITY="+identity, "SUREFOOT_VALUE_TEAM_NAME=red")
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func TestExportedTestsRun(t *testing.T) {
	address, received := resetSite(t)
	cases := []struct {
		name, button  string
		phrases       []string
		sends, passes bool
	}{
		{"taken-back", awkward, []string{"Sent: "}, true, false},
		{"confirmed", awkward, []string{"no such words", "Sent: " + awkward}, true, true},
		{"old-words", awkward, []string{"check your email"}, true, false},
		{"reworded", "Send", []string{"Sent: "}, false, false},
	}
	files := map[string][]byte{}
	for _, c := range cases {
		code, err := interchange.Playwright(resetScript(address+"/?hint=__IDENTITY__&case="+c.name, c.button), c.phrases)
		if err != nil {
			t.Fatal(err)
		}
		files[c.name+".spec.js"] = code
	}
	out := playwright(t, files)
	for _, c := range cases {
		var want []url.Values
		if c.sends {
			want = []url.Values{{"case": {c.name}, "hint": {identity}, "email": {identity}, "team": {awkward + "red"}, "sure": {"on"}, "by": {"m"}}}
		}
		passed := regexp.MustCompile(`(✓|ok) +\d+ ` + c.name).MatchString(out)
		if got := received()[c.name]; !reflect.DeepEqual(got, want) || passed != c.passes {
			t.Fatalf("%s: the site received %v from\n%s\n%s", c.name, got, files[c.name+".spec.js"], out)
		}
	}
}

func TestScriptThatCannotRunIsNotExported(t *testing.T) {
	s := resetScript("https://example.com/", "Send")
	s.ActionCache.Steps[2].Method = "fill(); process.exit"
	if code, err := interchange.Playwright(s, []string{"sent"}); err == nil {
		t.Errorf("got %s", code)
	}
}

func TestNoTestIsExportedWithoutAConfirmation(t *testing.T) {
	s := resetScript("https://example.com/", "Send")
	for _, phrases := range [][]string{nil, {" "}} {
		if code, err := interchange.Playwright(s, phrases); !errors.Is(err, interchange.ErrNoConfirmation) {
			t.Errorf("%q: got %s, %v", phrases, code, err)
		}
	}
	s.SuccessPatterns = []string{"on its way"}
	if code, err := interchange.Playwright(s, nil); !bytes.Contains(code, []byte(`getByText("on its way")`)) {
		t.Errorf("got %s, %v", code, err)
	}
}
