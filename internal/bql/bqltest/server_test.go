package bqltest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/bql/bqltest"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func ask(t *testing.T, isolated bool, fields string) (status int, reply string) {
	body, _ := json.Marshal(map[string]string{"query": "mutation {" + fields + "}"})
	w := httptest.NewRecorder()
	server := &bqltest.Server{Connect: browsertest.Connect, Isolated: isolated}
	server.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/bql", bytes.NewReader(body)))
	return w.Code, w.Body.String()
}

func TestInvalidQueriesAreRefused(t *testing.T) {
	for _, fields := range []string{`solve { found }`, `goto { status }`, `goto(url: 1) { status }`, `url { title }`, `reject(type: [picture]) { enabled }`, `goto(url: "`} {
		if status, reply := ask(t, false, fields); status != http.StatusBadRequest {
			t.Errorf("%s: %d %s", fields, status, reply)
		}
	}
}

// The stand-in must have the traps that the compiler is there to avoid.
func TestItHasTheTrapsOfBQL(t *testing.T) {
	browsertest.Need(t)
	var images atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/image" {
			images.Add(1)
		}
		fmt.Fprint(w, `<!doctype html><img src="/image"><form><input name="q" value="old"></form>`)
	}))
	defer site.Close()
	for isolated, remembered := range map[bool]string{false: "number", true: "undefined"} {
		_, reply := ask(t, isolated, `reject(type: [image]) { enabled }
			goto(url: "`+site.URL+`") { status @export(as: "status") }
			failed: click(selector: "#none") { time }
			skipped: if(selector: "#none") { url { url } }
			set: evaluate(content: "globalThis.kept = 1") { value }
			got: evaluate(content: "return typeof kept") { value }
			type(selector: "input", text: "${status}${none}\n") { time }
			waitForNetworkIdle { time }
			lost: evaluate(content: "typeof kept") { value }
			url { url }`)
		for _, want := range []string{
			`"failed":null`, `"path":["failed"]`, `"skipped":null`, `"got":{"value":"` + remembered, `"lost":{"value":"undefined"`, `/?q=old200"`,
		} {
			if !strings.Contains(reply, want) {
				t.Errorf("no %s in %s", want, reply)
			}
		}
	}
	if images.Load() > 0 {
		t.Error("a rejected image was loaded")
	}
}
