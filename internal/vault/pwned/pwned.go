// Package pwned asks Have I Been Pwned which passwords have leaked. Of each
// password, only the first five hex digits of its SHA-1 hash are sent.
//
// It imports nothing of surefoot's.
package pwned

import (
	"cmp"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	defaultURL   = "https://api.pwnedpasswords.com/range/"
	prefixLength = 5
	atOnce       = 4
	// maxSize is far above a range, which has a few thousand rows of 40 bytes.
	maxSize     = 2 << 20
	timeout     = 15 * time.Second
	mostTries   = 3
	firstPause  = 500 * time.Millisecond
	longestWait = 5 * time.Second
)

var (
	rangeRow    = regexp.MustCompile(`^([0-9A-F]{35}):(\d+)$`)
	errNotRange = errors.New("its answer is not a list of hashes, and may come from the network's sign-in page")
)

// A Client asks the range API. The zero value asks the real service.
type Client struct {
	// URL is the address that a prefix is appended to, as a last path segment.
	URL  string
	HTTP *http.Client
}

// Check says of each password whether it has leaked. It gives a result for all, or an error and none.
// An empty password is not asked about, and is false.
func (c Client) Check(ctx context.Context, passwords []string) (map[string]bool, error) {
	leaked := map[string]bool{}
	// The requests go in this map's order, which says nothing of the vault's.
	wanted := map[string]map[string]string{}
	for _, password := range passwords {
		if leaked[password] = false; password == "" {
			continue
		}
		hash := fmt.Sprintf("%X", sha1.Sum([]byte(password)))
		prefix, suffix := hash[:prefixLength], hash[prefixLength:]
		if wanted[prefix] == nil {
			wanted[prefix] = map[string]string{}
		}
		wanted[prefix][suffix] = password
	}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for prefix, bySuffix := range wanted {
		group.Go(func() error {
			found, err := c.suffixes(ctx, prefix)
			mu.Lock()
			defer mu.Unlock()
			for suffix, password := range bySuffix {
				leaked[password] = found[suffix]
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, fmt.Errorf("the passwords could not be checked at Have I Been Pwned: %w; check the connection, or try again later", err)
	}
	return leaked, nil
}

// A busyError is a status that is worth another try.
type busyError struct {
	status     int
	retryAfter string
}

func (e busyError) Error() string { return fmt.Sprintf("it is busy or down (HTTP %d)", e.status) }

// suffixes returns the rest of each leaked hash with the prefix.
func (c Client) suffixes(ctx context.Context, prefix string) (map[string]bool, error) {
	for try := 1; ; try++ {
		body, err := c.get(ctx, prefix)
		if err == nil {
			return parse(body)
		}
		busy, isBusy := errors.AsType[busyError](err)
		if !isBusy || try == mostTries {
			return nil, err
		}
		pause := time.Duration(try) * firstPause
		if seconds, err := strconv.ParseUint(busy.retryAfter, 10, 32); err == nil {
			pause = time.Duration(seconds) * time.Second
		}
		if pause > longestWait {
			return nil, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c Client) get(ctx context.Context, prefix string) (body []byte, err error) {
	// The URL in net/http's errors holds the prefix, which does not belong in a log.
	defer func() {
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(cmp.Or(c.URL, defaultURL), "/")+"/"+prefix, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Add-Padding", "true")
	request.Header.Set("User-Agent", "surefoot")
	client := *cmp.Or(c.HTTP, http.DefaultClient)
	// A redirect would give the prefix to another host.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		return nil, busyError{status, response.Header.Get("Retry-After")}
	case status != http.StatusOK:
		return nil, fmt.Errorf("it answered with HTTP %d", status)
	}
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxSize+1)); len(body) > maxSize {
		return nil, fmt.Errorf("its answer is larger than the limit of %d MiB", maxSize>>20)
	}
	return body, err
}

// parse refuses an empty answer too, since a padded range always has rows.
func parse(body []byte) (map[string]bool, error) {
	found := map[string]bool{}
	for row := range strings.FieldsSeq(strings.ToUpper(string(body))) {
		parts := rangeRow.FindStringSubmatch(row)
		if parts == nil {
			return nil, errNotRange
		}
		// Padding has the count 0.
		found[parts[1]] = found[parts[1]] || strings.Trim(parts[2], "0") != ""
	}
	if len(found) == 0 {
		return nil, errNotRange
	}
	return found, nil
}
