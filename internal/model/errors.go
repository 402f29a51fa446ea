package model

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

var (
	errRefused     = errors.New("it declined to answer; try another model")
	errContextFull = errors.New("its answer was cut off, as its context is full; raise the server's context size, or use another model")
)

// A statusError is a server's refusal.
type statusError struct {
	status  int
	message string
}

func (e *statusError) Error() string { return fmt.Sprintf("status %d: %s", e.status, e.message) }

// Servers quote a wrong key with its middle starred out.
var keyLike = regexp.MustCompile(`\bsk-[\w*.-]+`)

// explain returns the error in words for people, and without the key.
func (c *Client) explain(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return errors.New(c.redact(fmt.Sprintf("its server at %s could not be reached (%v); check that it is running", c.server, failed.Err)))
	}
	refused, ok := errors.AsType[*statusError](err)
	if !ok {
		return errors.New(c.redact(err.Error()))
	}
	said := fmt.Sprintf("%.200q", c.redact(refused.message))
	switch status := refused.status; {
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("its server refused the key (status %d); check %s", status, c.keyName)
	case status == http.StatusTooManyRequests:
		return errors.New("its server limits the rate or the quota (status 429); try again later")
	case status == http.StatusNotFound:
		return fmt.Errorf("its server knows no such model or path (status 404, %s); check "+advice.Model, said)
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("its server failed (status %d, %s); try again later", status, said)
	}
	return fmt.Errorf("its server refused the request (status %d, %s); use a model that takes a JSON schema", refused.status, said)
}

func (c *Client) redact(text string) string {
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, "…")
	}
	return keyLike.ReplaceAllString(text, "…")
}
