package tab_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// latecomer gets to every page and frame but the first after it has loaded, as an extension may to a pop-up.
// The browser has then told of the requests, and the page of nothing.
type latecomer struct {
	tab.Conn
	// loaded is closed once all documents are there.
	loaded chan struct{}
}

func (l latecomer) Attach(ctx context.Context, handle func(tab.Event)) error {
	first := ""
	return l.Conn.Attach(ctx, func(e tab.Event) {
		if first == "" {
			first = e.Session
		}
		if first != "" {
			e.Params = bytes.Replace(e.Params, []byte(`"waitingForDebugger":true`), []byte(`"waitingForDebugger":false`), 1)
		}
		if e.Session == first || !slices.Contains([]string{"Page.frameAttached", "Page.frameNavigated", "Network.loadingFinished"}, e.Method) {
			handle(e)
		}
	})
}

func (l latecomer) Send(session, method string, params []byte) <-chan tab.Reply {
	if method != "Page.getFrameTree" {
		return l.Conn.Send(session, method, params)
	}
	reply := make(chan tab.Reply, 1)
	go func() {
		<-l.loaded
		reply <- <-l.Conn.Send(session, method, params)
	}()
	return reply
}

func TestAWindowThatLoadedUnwatchedComesToRest(t *testing.T) {
	browsertest.Need(t)
	for name, host := range map[string]string{"own frame": "127.0.0.1", "another site's frame": "localhost"} {
		t.Run(name, func(t *testing.T) {
			loaded := make(chan struct{})
			drawn := sync.OnceFunc(func() { close(loaded) })
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch r.URL.Path {
				case "/":
					fmt.Fprint(w, `<!doctype html><button id="go" onclick="window.open('/window')">Open</button>`)
				case "/window":
					fmt.Fprintf(w, `<!doctype html><iframe src="//%s/form"></iframe>`, strings.Replace(r.Host, "127.0.0.1", host, 1))
				case "/form":
					fmt.Fprint(w, `<!doctype html><input id="field"><img src="/picture">`)
				case "/picture":
					drawn()
				}
			}))
			defer server.Close()
			conn, err := browsertest.Connect(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			in, err := tab.Open(t.Context(), latecomer{conn, loaded}, tab.Options{})
			if err == nil {
				err = in.Go(t.Context(), server.URL)
			}
			if err != nil {
				t.Fatal(err)
			}
			click(t, in, "go")
			look(t, in, shows("field"))
			click(t, in, "field")
			look(t, in, func(*snapshot.Snapshot) bool {
				now := in.Activity()
				return !now.Navigating && len(now.Requests) == 3 && !slices.ContainsFunc(now.Requests, func(r tab.Request) bool { return !r.Done })
			})
		})
	}
}
