package extension

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/rules"
)

const (
	// MaxAnswer is the most bytes that the server may send at once. A flow has about ten thousand.
	MaxAnswer = 1 << 20
	// maxSites is far more than fit into the copy.
	maxSites = 5000
	// The server lets a burst through, and then a hundred requests a second.
	throttlePause, throttleTries = time.Second, 4
)

// A Server is where the scripts come from.
type Server struct {
	Address string `json:"address"`
	Token   string `json:"token"`
	// Exposed is set by Clean when the connection crosses a network unencrypted.
	Exposed bool `json:"exposed,omitempty"`
}

// A Response is an answer of the server. Its body may be cut short after MaxAnswer.
type Response struct {
	Status int    `json:"status"`
	Body   string `json:"body"`
}

// Clean brings what a person typed or pasted into its one form.
func (s Server) Clean() (Server, error) {
	padding := func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Quotation_Mark, r)
	}
	address := strings.TrimFunc(s.Address, padding)
	token := strings.TrimPrefix(strings.TrimFunc(s.Token, padding), "Bearer ")
	at, err := site.Parse(address)
	switch {
	case err != nil:
		return s, errors.New("that is not a server's address; give the one that `surefoot serve` prints, such as http://127.0.0.1:7411")
	case token == "":
		return s, errors.New("the token is empty; give the server's SUREFOOT_EXT_TOKEN")
	case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return s, errors.New("the token holds a space or a character outside ASCII; copy it again")
	}
	// A path stays, as a proxy may serve it below one. The rest is where the console stood when its address was copied.
	u, _ := url.Parse(at.Entry)
	ip, _ := netip.ParseAddr(u.Hostname())
	return Server{
		Address: u.Scheme + "://" + u.Host + strings.TrimRight(u.EscapedPath(), "/"), Token: token,
		Exposed: u.Scheme == "http" && !ip.IsLoopback() && u.Hostname() != "localhost",
	}, nil
}

// A statusError is a failure of one request, after which others may still succeed.
type statusError struct {
	status int
	detail string
}

func (e *statusError) Error() string {
	if e.detail == "" {
		return fmt.Sprintf("the server answered with status %d", e.status)
	}
	return fmt.Sprintf("the server answered with status %d: %.200s", e.status, e.detail)
}

// ask returns the body of a good answer. After an error that is no statusError, further questions are of no use.
func (x *Extension) ask(ctx context.Context, server Server, query string) ([]byte, error) {
	for try := 1; ; try++ {
		answer, err := x.Fetch(ctx, server.Address+"/api/ext/action-cache?"+query, server.Token)
		var problem struct{ Detail string }
		switch {
		case err != nil:
			return nil, fmt.Errorf("no surefoot server answers at %s; check the address, and that the server is running", server.Address)
		case len(answer.Body) > MaxAnswer:
			return nil, &statusError{answer.Status, fmt.Sprintf("the answer is larger than the limit of %d MiB", MaxAnswer>>20)}
		case answer.Status == 200:
			return []byte(answer.Body), nil
		case answer.Status == 401 || answer.Status == 403:
			return nil, errors.New("the server refused the token; give its SUREFOOT_EXT_TOKEN")
		case answer.Status != 429:
			_ = json.Unmarshal([]byte(answer.Body), &problem) // the status says enough
			return nil, &statusError{answer.Status, problem.Detail}
		case try == throttleTries:
			return nil, errors.New("the server has had too many requests; try again in a minute")
		}
		select {
		case <-time.After(throttlePause):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// manifest returns the version of each site, by its key.
func (x *Extension) manifest(ctx context.Context, server Server) (map[string]string, error) {
	data, err := x.ask(ctx, server, "manifest=true")
	if err != nil {
		return nil, err
	}
	var list struct {
		Domains []struct {
			Domain  string `json:"domain"`
			Version string `json:"version"`
		} `json:"domains"`
	}
	// An answer that is not a manifest must not pass for an empty one, which would drop every site.
	if doc, err := jsondoc.Read(data); err != nil || !doc.Has("domains") || doc.Decode(&list) != nil {
		return nil, fmt.Errorf("what %s sent is not a list of sites; check the address", server.Address)
	}
	if len(list.Domains) > maxSites {
		return nil, fmt.Errorf("the server lists more than the limit of %d sites", maxSites)
	}
	versions := map[string]string{}
	for _, listed := range list.Domains {
		if rules.CheckKey(listed.Domain) != nil || listed.Version == "" {
			return nil, fmt.Errorf("the server's list of sites is damaged at %.80q", listed.Domain)
		}
		versions[listed.Domain] = listed.Version
	}
	return versions, nil
}

// Test tries an address and a token, and changes nothing. It returns how many sites the server has.
func (x *Extension) Test(ctx context.Context, server Server) (sites int, _ error) {
	versions, err := x.manifest(ctx, server)
	return len(versions), err
}
