// Package browserless sends a mutation to a BQL endpoint, once.
//
// It imports only bql.
package browserless

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/flow/advice"
)

// longestReply has room for some dozens of screenshots.
const longestReply = 32 << 20

// A Service is one endpoint. It is safe for concurrent use.
type Service struct {
	endpoint, host, token string
	fullWaits             bool
	client                *http.Client
}

// New checks the address. A token in it counts unless another is given.
func New(address, token string, fullWaits bool) (*Service, error) {
	// No message repeats the address, which may hold the token.
	u, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err == nil && (u.Scheme == "ws" || u.Scheme == "wss"):
		return nil, errors.New("a ws:// or wss:// URL is a remote browser, not a BQL endpoint; " + advice.AsBrowser)
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return nil, errors.New("the BQL endpoint is not an http or https URL; give one such as https://production-sfo.browserless.io/chromium/bql")
	}
	query := u.Query()
	if token = cmp.Or(strings.TrimSpace(token), query.Get("token")); token != "" {
		query.Set("token", token)
	}
	u.RawQuery = query.Encode()
	return &Service{endpoint: u.String(), host: u.Host, token: token, fullWaits: fullWaits, client: &http.Client{
		// Neither a stale connection nor a redirect may have the request made again.
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, ExpectContinueTimeout: time.Second},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// FullWaits reports whether the fixed waits are to be slept through.
func (s *Service) FullWaits() bool { return s.fullWaits }

// Send makes the request. Its error is a *bql.Failure. Neither that nor an error in the reply holds the token.
func (s *Service) Send(ctx context.Context, mutation string) (*bql.Reply, error) {
	body, _ := json.Marshal(map[string]string{"query": mutation, "operationName": bql.Operation})
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.endpoint, bytes.NewReader(body))
	var response *http.Response
	if err == nil {
		request.Header.Set("Content-Type", "application/json")
		// A service that refuses hangs up. If the body were still being written, that error could hide the refusal.
		request.Header.Set("Expect", "100-continue")
		response, err = s.client.Do(request)
	}
	if err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		if !connected.Load() {
			return nil, s.failure(true, err.Error(), "could not be reached; check the URL and the network")
		}
		return nil, s.failure(false, err.Error(), "gave no reply")
	}
	defer response.Body.Close()
	return s.read(response)
}

func (s *Service) read(response *http.Response) (*bql.Reply, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, longestReply+1))
	var reply bql.Reply
	malformed := json.Unmarshal(body, &reply)
	for i := range reply.Errors {
		reply.Errors[i].Message = s.redact(reply.Errors[i].Message)
	}
	said := string(body)
	if len(reply.Errors) > 0 {
		said = reply.Errors[0].Message
	}
	switch {
	case len(body) > longestReply:
		return nil, s.failure(false, "", "sent a reply of more than %d MiB; try a shorter playbook", longestReply>>20)
	case malformed == nil && len(reply.Data) > 0:
		return &reply, nil
	case response.StatusCode != http.StatusOK:
		return nil, s.refusal(response, said)
	case err != nil || bytes.HasPrefix(body, []byte("{")) && malformed != nil:
		return nil, s.failure(false, "", "sent a reply that is cut off; its time limit may be too short, which timeout=MS in the URL raises")
	case len(reply.Errors) > 0:
		// In GraphQL, only a query that never began has no "data" at all.
		var fields map[string]json.RawMessage
		_ = json.Unmarshal(body, &fields)
		return nil, s.failure(fields["data"] == nil && len(reply.Errors[0].Path) == 0, said, "did not run the query")
	}
	return nil, s.failure(false, "", "sent a reply that is not GraphQL; check that the URL ends in /bql")
}

// refusal explains a status. Only those that a service gives before it starts a browser prove that nothing ran.
func (s *Service) refusal(response *http.Response, said string) *bql.Failure {
	status := response.StatusCode
	if strings.HasPrefix(strings.TrimSpace(said), "<") {
		said = "" // a gateway's page
	}
	unsent, cause := true, ""
	switch {
	case status == http.StatusBadRequest:
		cause = "found the query malformed; compare its schema with " + advice.Compile
	case status == http.StatusUnauthorized && s.token == "":
		cause = "wants a token; set BROWSERLESS_TOKEN"
	case status == http.StatusUnauthorized:
		cause = "did not accept the token; check BROWSERLESS_TOKEN, and that the plan has units left"
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status/100 == 3 && status != http.StatusSeeOther:
		cause = "has no BQL at that path; give the URL that ends in /bql"
	case status == http.StatusTooManyRequests:
		cause = "has too many sessions at once; try again later"
	case status == http.StatusForbidden:
		unsent, cause = false, "refused the destination; use a local browser for this site"
	case status == http.StatusRequestTimeout:
		unsent, cause = false, "ran out of time; timeout=MS in the URL raises its limit"
	default:
		unsent, cause = false, "failed; try again later"
	}
	failure := s.failure(unsent, said, "answered with status %d: it %s", status, cause)
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
		failure.RetryAfter = time.Duration(seconds) * time.Second
	}
	return failure
}

func (s *Service) failure(unsent bool, said, format string, args ...any) *bql.Failure {
	return &bql.Failure{Unsent: unsent, Said: s.redact(said), Message: "the BQL service at " + s.host + " " + fmt.Sprintf(format, args...)}
}

func (s *Service) redact(text string) string {
	if s.token == "" {
		return text
	}
	return strings.NewReplacer(s.token, "[token]", url.QueryEscape(s.token), "[token]").Replace(text)
}
