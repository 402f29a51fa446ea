package pwned_test

import (
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/vault/pwned"
)

var padding = strings.Repeat("0", 35) + ":0\r\n"

func hashOf(password string) string { return fmt.Sprintf("%X", sha1.Sum([]byte(password))) }

func serve(t *testing.T, handler http.HandlerFunc) pwned.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return pwned.Client{URL: server.URL + "/range"}
}

// twins returns two passwords whose hashes have the same prefix.
func twins() (string, string) {
	seen := map[string]string{}
	for i := 0; ; i++ {
		password := fmt.Sprint("twin", i)
		prefix := hashOf(password)[:5]
		if other, found := seen[prefix]; found {
			return other, password
		}
		seen[prefix] = password
	}
}

func TestOnlyPrefixesAreSentAndEachOnce(t *testing.T) {
	leakedTwin, safeTwin := twins()
	var mu sync.Mutex
	var asked []string
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		asked = append(asked, fmt.Sprint(r.RequestURI, " ", r.ContentLength, " ", r.UserAgent(), " ", r.Header.Get("Add-Padding")))
		fmt.Fprint(w, padding)
		for password, count := range map[string]int{"password": 10, leakedTwin: 1, "padding": 0} {
			if hash := hashOf(password); r.URL.Path == "/range/"+hash[:5] {
				fmt.Fprintf(w, "%s:%d\r\n", hash[5:], count)
			}
		}
	})
	got, err := client.Check(t.Context(), []string{"password", leakedTwin, "", "padding", safeTwin, "password"})
	if want := map[string]bool{"password": true, leakedTwin: true, safeTwin: false, "padding": false, "": false}; !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	var want []string
	for _, prefix := range []string{"5BAA6", hashOf(safeTwin)[:5], hashOf("padding")[:5]} {
		want = append(want, "/range/"+prefix+" 0 surefoot true")
	}
	if slices.Sort(asked); !slices.Equal(asked, slices.Sorted(slices.Values(want))) {
		t.Errorf("the service saw %q", asked)
	}
}

func TestABadAnswerIsAnError(t *testing.T) {
	for name, c := range map[string]struct {
		status       int
		header, body string
		want         string
		requests     int32
	}{
		"a sign-in page": {200, "", "<html>Welcome</html>", "not a list of hashes", 1},
		"empty":          {200, "", "", "not a list of hashes", 1},
		"half a row":     {200, "", padding + "1E4C9B", "not a list of hashes", 1},
		"cut short":      {200, "Content-Length: 4000", padding, "EOF", 1},
		"endless":        {200, "", strings.Repeat(padding, 60_000), "limit of 2 MiB", 1},
		"a redirect":     {302, "Location: /portal", padding, "HTTP 302", 1},
		"refused":        {403, "", padding, "HTTP 403", 1},
		"down":           {503, "Retry-After: 0", padding, "HTTP 503", 3},
		"a long wait":    {429, "Retry-After: 3600", padding, "HTTP 429", 1},
	} {
		var requests atomic.Int32
		got, err := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			if key, value, ok := strings.Cut(c.header, ": "); ok {
				w.Header().Set(key, value)
			}
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		}).Check(t.Context(), []string{"password"})
		if got != nil || !strings.Contains(fmt.Sprint(err), c.want) || requests.Load() != c.requests {
			t.Errorf("%s: got %v, %v after %d requests", name, got, err, requests.Load())
		}
	}
}

func TestABusyServiceIsAskedAgain(t *testing.T) {
	var requests atomic.Int32
	got, err := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		fmt.Fprint(w, hashOf("password")[5:]+":3")
	}).Check(t.Context(), []string{"password"})
	if !got["password"] {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAnInterruptEndsItAndShowsNoPrefix(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}).Check(ctx, []string{"password"})
	if !errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "5BAA6") {
		t.Errorf("got %v", err)
	}
}
