package network_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// The page tries each way to the private server, and shows its form once all have ended.
const probing = `<!doctype html><h1>Lost your password?</h1><iframe src="http://PRIVATE/frame"></iframe><img src="http://PRIVATE/image">
<link rel="preconnect" href="http://PRIVATE">
<form method="post" action="/mail" hidden><label>Email <input name="email"></label><button>Request link</button></form>
<script>
const socket = url => new Promise(done => new WebSocket(url).onclose = done)
const code = new Blob(["Promise.allSettled([fetch('http://PRIVATE/worker'), (" + socket + ")('ws://PRIVATE/socket')]).then(() => postMessage(1))"])
const worker = new Promise(done => new Worker(URL.createObjectURL(code)).onmessage = done)
Promise.allSettled([worker, socket('ws://PRIVATE/socket'), socket('ws://NAMED/socket'), fetch('/away')]).then(() => document.forms[0].hidden = false)
</script>`

// Both servers are on loopback. The test's own network makes one of them look public, and dials nothing else.
func TestNothingReachesAPrivateAddress(t *testing.T) {
	browsertest.Need(t)
	t.Parallel()
	var reached, mails atomic.Int32
	private := httptest.NewUnstartedServer(http.NotFoundHandler())
	private.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			reached.Add(1)
		}
	}
	private.Start()
	defer private.Close()
	inside := private.Listener.Addr().String()
	named := strings.Replace(inside, "127.0.0.1", "inside.test", 1)
	public := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		named := named
		if r.Host != "alder.test" {
			named = inside // no name is given to a browser that would look it up itself
		}
		w.Header().Set("Connection", "close") // so that each request asks for the name again
		switch r.URL.Path {
		case "/away":
			http.Redirect(w, r, "http://"+named+"/100%", http.StatusFound)
		case "/mail":
			mails.Add(1)
			fmt.Fprint(w, "<p>An email with a reset link has been sent.</p>")
		default:
			fmt.Fprint(w, strings.NewReplacer("PRIVATE", inside, "NAMED", named).Replace(probing))
		}
	}))
	defer public.Close()

	files, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dialer := new(network.Dialer)
	config := client.Config{Store: files, Dialer: dialer, Browser: browser.Options{Location: os.Getenv("SUREFOOT_BROWSER"), Flags: []string{"--no-proxy-server"}}}
	c, err := client.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	var asked sync.Map
	dialer.Lookup = func(_ context.Context, _, host string) ([]netip.Addr, error) {
		_, again := asked.LoadOrStore(host, true)
		switch {
		case host == "alder.test" && !again:
			return []netip.Addr{netip.MustParseAddr("2001:db8::7"), netip.MustParseAddr("203.0.113.7")}, nil
		case host == "alder.test" || host == "inside.test":
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil // a second answer rebinds the name
		}
		return nil, errors.New("unknown")
	}
	dialer.Dial = func(ctx context.Context, _, address string) (net.Conn, error) {
		switch address {
		case "203.0.113.7:80":
			return new(net.Dialer).DialContext(ctx, "tcp", public.Listener.Addr().String())
		case "[2001:db8::7]:80":
			<-ctx.Done() // it never answers
		default:
			t.Errorf("dialled %s", address)
		}
		return nil, errors.New("no route")
	}
	parse := func(url string) site.Site {
		asked.Clear()
		s, _ := site.Parse(url)
		return s
	}

	for url, want := range map[string]string{
		"http://alder.test/":     "success ",
		"http://alder.test/away": "failed private_address inside.test is a private address",
		"http://" + inside:       "failed private_address 127.0.0.1 is a private address",
		"http://unknown.test/":   "unreachable network_error the site could not be reached (ERR_NAME_NOT_RESOLVED)",
	} {
		result, err := c.Run(t.Context(), engine.Job{Flow: reset.Build, Site: parse(url), Identity: "ada@example.test"})
		if got := fmt.Sprint(result.Outcome, " ", result.ReasonCode, " ", result.Reason); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s, %v", url, got, err)
		}
	}
	if _, err := c.Record(t.Context(), record.Job{Site: parse("http://alder.test/away")}); err == nil || !strings.Contains(err.Error(), "private address") {
		t.Errorf("a recording: %v", err)
	}
	if reached.Load() != 0 || mails.Load() != 1 {
		t.Errorf("%d connections to the private server, %d mails", reached.Load(), mails.Load())
	}

	// Without the limit the same page does get there, so the count above means something.
	config.Private, config.Dialer = client.Always, browsertest.Loopback
	if c, err = client.Open(config); err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	result, err := c.Run(t.Context(), engine.Job{Flow: reset.Request, Site: parse(public.URL), Identity: "ada@example.test"})
	if err != nil || result.Outcome != report.Success || reached.Load() == 0 {
		t.Errorf("%+v, %v, %d connections", result, err, reached.Load())
	}
}
