// Package model calls a language model: Anthropic's, or any behind an OpenAI-compatible server.
//
// It holds no policy, and imports only model/prompt. No error of it contains a key.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/model/prompt"
)

// A Client is a prompt.Model. It is safe for concurrent use.
type Client struct {
	name string
	// server is the base URL, and keyName the variable that the key is read from.
	server, key, keyName string
	ask                  func(context.Context, prompt.Question) (prompt.Reply, error)
}

const (
	// KeyVariable names the key for any model. It comes before a provider's own variable.
	KeyVariable      = "SUREFOOT_MODEL_KEY"
	defaultAnthropic = "claude-sonnet-5-5"
	// A small model on a laptop's processor needs most of this to read a page.
	callLimit = 90 * time.Second
	// A call is made again this often after a 429 or a server's error.
	retries = 2
)

// Open returns the model that spec names, and calls nothing:
//
//	anthropic, anthropic:ID or claude-…
//	openai:ID
//	http://HOST/v1 or http://HOST/v1#ID, for any OpenAI-compatible server
func Open(spec string, getenv func(string) string) (*Client, error) {
	spec = strings.TrimSpace(spec)
	provider, id, _ := strings.Cut(spec, ":")
	if strings.HasPrefix(spec, "claude-") {
		provider, id = "anthropic", spec
	}
	c, variable := &Client{}, ""
	switch provider = strings.ToLower(provider); provider {
	case "anthropic":
		id, variable = cmp.Or(id, defaultAnthropic), "ANTHROPIC_API_KEY"
		c.server = cmp.Or(getenv("ANTHROPIC_BASE_URL"), "https://api.anthropic.com")
	case "openai":
		if id == "" {
			return nil, errors.New("the model has no id; write it as openai:ID")
		}
		variable = "OPENAI_API_KEY"
		c.server = cmp.Or(getenv("OPENAI_BASE_URL"), "https://api.openai.com/v1")
	case "http", "https":
		c.server, id, _ = strings.Cut(spec, "#")
	default:
		// It is not repeated, as it may be a key that was put in the wrong place.
		return nil, errors.New("the model is not one that is known; write anthropic, anthropic:ID, openai:ID, or a server's URL such as http://localhost:8080/v1#ID")
	}
	u, err := url.Parse(c.server)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" {
		return nil, fmt.Errorf("the model's server is not a plain http or https URL; write it as http://localhost:8080/v1, and give any key in %s", KeyVariable)
	}
	c.name, c.keyName = cmp.Or(id, u.Host), KeyVariable
	if c.key = strings.TrimSpace(getenv(KeyVariable)); c.key == "" && variable != "" {
		c.key, c.keyName = strings.TrimSpace(getenv(variable)), variable
	}
	if c.key == "" && (u.Host == "api.anthropic.com" || isOpenAI(u)) {
		return nil, fmt.Errorf("the model %s needs a key; set %s", c.name, c.keyName)
	}
	if provider == "anthropic" {
		c.ask = newAnthropic(c.server, c.key, id).ask
	} else {
		c.ask = newCompatible(u, c.key, id).ask
	}
	return c, nil
}

// Name returns the model's id, or its server's host if it has none.
func (c *Client) Name() string { return c.name }

// Ask makes one call. Its error says what to do next.
func (c *Client) Ask(ctx context.Context, q prompt.Question) (prompt.Reply, error) {
	own, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	reply, err := c.ask(own, q)
	switch {
	case err == nil:
		return reply, nil
	case errors.Is(err, prompt.ErrCutOff):
		return reply, err
	case ctx.Err() != nil:
		return reply, context.Cause(ctx)
	case own.Err() != nil:
		return reply, fmt.Errorf("it gave no answer in %s; use a faster model", callLimit)
	}
	return reply, c.explain(err)
}
