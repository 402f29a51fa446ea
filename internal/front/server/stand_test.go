package server_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/server"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/store"
)

const (
	adminToken, extToken, resetsToken = "admin-token", "ext-token", "resets-token"

	cache = "/api/admin/action-cache"
)

// A stand is a real server on loopback. Its browser starts with its first run.
type stand struct {
	testing.TB
	url    string
	server *server.Server
	// files is the data folder as another process has it.
	files *store.Files
	// ahead is how far the server's clock has been put forward.
	ahead  atomic.Int64
	secret string
	// stop shuts the server down, and waits for that.
	stop func()
}

func newStand(t testing.TB, options ...func(*server.Config, *client.Config)) *stand {
	t.Helper()
	s := &stand{TB: t}
	var err error
	s.files, err = store.Open(t.TempDir())
	s.must(err)
	config := server.Config{
		Store: store.WithCache(s.files), Dir: filepath.Join(s.files.Dir(), "server"), Now: s.now, BehindProxy: true,
		Tokens: access.Tokens{access.Admin: adminToken, access.Extension: extToken, access.Resets: resetsToken},
	}
	runner := client.Config{Store: config.Store, Browser: browsertest.Options, Private: client.Always}
	runner.Browser.Location = browsertest.Path(t)
	for _, option := range options {
		option(&config, &runner)
	}
	config.Client, err = client.Open(runner)
	s.must(err)
	s.server, err = server.New(config)
	s.must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.url = "http://" + listener.Addr().String()

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.server.Serve(ctx, listener) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
		config.Client.Close()
	})
	t.Cleanup(s.stop)
	return s
}

func (s *stand) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stand) now() time.Time       { return time.Now().Add(time.Duration(s.ahead.Load())) }
func (s *stand) pass(d time.Duration) { s.ahead.Add(int64(d)) }

type (
	object  = map[string]any
	headers = map[string]string
)

// open sends a request such as "GET /healthz", as the admin unless the headers say otherwise. A string is sent as it is.
func (s *stand) open(request string, body any, more ...headers) *http.Response {
	s.Helper()
	method, path, _ := strings.Cut(request, " ")
	text, raw := body.(string)
	if !raw && body != nil {
		data, _ := json.Marshal(body)
		text = string(data)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	s.Cleanup(cancel)
	r, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(text))
	s.must(err)
	r.Header = http.Header{"Authorization": {"Bearer " + adminToken}, "Content-Type": {"application/json"}}
	for _, h := range more {
		for name, value := range h {
			r.Header.Set(name, value)
		}
	}
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	response, err := http.DefaultClient.Do(r)
	s.must(err)
	return response
}

type answer struct {
	status int
	header http.Header
	text   string
}

// at returns the value at a path such as "errors.0.location", as text.
func (a answer) at(path string) string { return valueAt(a.text, path) }

func valueAt(text, path string) string {
	var value any
	_ = json.Unmarshal([]byte(text), &value)
	for name := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		fields, _ := value.(object)
		if i, err := strconv.Atoi(name); err == nil && i < len(list) {
			value = list[i]
		} else if value = fields[name]; name == "length" {
			value = len(list)
		}
	}
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func (s *stand) call(request string, body any, more ...headers) answer {
	s.Helper()
	response := s.open(request, body, more...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.must(err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (s *stand) want(status int, request string, body any, more ...headers) answer {
	s.Helper()
	got := s.call(request, body, more...)
	if got.status != status {
		s.Fatalf("%s %.200v: got %d, want %d: %.600s", request, body, got.status, status, got.text)
	}
	return got
}

func (s *stand) code() object {
	code, err := totp.GenerateCode(s.secret, s.now())
	s.must(err)
	return object{"code": code}
}

// stepUp returns the header with a fresh grant. It enrols first if need be.
func (s *stand) stepUp(more ...headers) headers {
	s.Helper()
	request := "POST /api/admin/step-up"
	if s.pass(30 * time.Second); s.secret == "" {
		s.secret, request = s.want(200, "POST /api/admin/enrolment", nil).at("secret"), "PUT /api/admin/enrolment"
	}
	return headers{"Step-Up": s.want(200, request, s.code(), more...).at("grant")}
}
