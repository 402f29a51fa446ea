package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/model/prompt"
)

// A compatibleModel is behind a server that speaks OpenAI's chat completions.
type compatibleModel struct {
	server *url.URL
	// id is "" if none was given.
	key, id string
	// newLimit says which field holds the answer's length. OpenAI has retired the one that most others know.
	newLimit atomic.Bool
	// textOnly is set once the server has refused a picture. Many local models read only text.
	textOnly atomic.Bool
}

func newCompatible(server *url.URL, key, id string) *compatibleModel {
	base := *server
	base.Path = cmp.Or(strings.TrimSuffix(strings.TrimSuffix(base.Path, "/"), "/chat/completions"), "/v1")
	m := &compatibleModel{server: &base, key: key, id: id}
	m.newLimit.Store(isOpenAI(server) || strings.HasSuffix(strings.ToLower(server.Hostname()), ".openai.azure.com"))
	return m
}

// isOpenAI reports whether a server is OpenAI's own, which also has hosts for regions, as in eu.api.openai.com.
func isOpenAI(server *url.URL) bool {
	return strings.HasSuffix("."+strings.ToLower(server.Hostname()), ".api.openai.com")
}

var limitFields = map[bool]string{false: "max_tokens", true: "max_completion_tokens"}

type completion struct {
	Choices []struct {
		Message      struct{ Content, Refusal string }
		FinishReason string `json:"finish_reason"`
	}
	Usage struct {
		TotalTokens      int `json:"total_tokens"`
		CompletionTokens int `json:"completion_tokens"`
	}
	// Error is an object with a message, or just the message.
	Error any
}

var (
	aboutPictures = regexp.MustCompile(`(?i)image|multimodal|vision`)
	unknownField  = regexp.MustCompile(`(?i)unsupported|not supported|unrecognized|unknown|not permitted|not allowed`)
)

// A call is not retried if the server asks for a longer wait than this.
const longestWait = 20 * time.Second

func (m *compatibleModel) ask(ctx context.Context, q prompt.Question) (prompt.Reply, error) {
	newLimit, switched := m.newLimit.Load(), false
	for try := 0; ; {
		if m.textOnly.Load() {
			q.Picture = nil
		}
		answer, wait, err := m.post(ctx, q, limitFields[newLimit])
		refused, _ := errors.AsType[*statusError](err)
		switch {
		case err == nil:
			m.newLimit.Store(newLimit)
			return answer.reply(q.MostTokens)
		case refused == nil:
			return prompt.Reply{}, err
		// Behind a gateway, and on Azure's other hosts, it depends on the model.
		case !switched && strings.Contains(refused.message, limitFields[newLimit]) && unknownField.MatchString(refused.message):
			newLimit, switched = !newLimit, true
			continue
		case m.id == "" && strings.Contains(refused.message, unnamed) && (refused.status == http.StatusNotFound || refused.status == http.StatusBadRequest):
			return prompt.Reply{}, m.needsName(ctx)
		case q.Picture != nil && refused.status != http.StatusTooManyRequests && aboutPictures.MatchString(refused.message):
			m.textOnly.Store(true)
			continue
		case try == retries, wait > longestWait, refused.status != http.StatusTooManyRequests && refused.status < http.StatusInternalServerError:
			return prompt.Reply{}, err
		}
		try++
		select {
		case <-time.After(max(wait, time.Duration(try)*time.Second/2)):
		case <-ctx.Done():
			return prompt.Reply{}, err
		}
	}
}

const longestReply = 4 << 20

// post makes one request. It also returns the server's Retry-After.
func (m *compatibleModel) post(ctx context.Context, q prompt.Question, limitField string) (answer completion, wait time.Duration, _ error) {
	type object = map[string]any
	var content any = q.Data
	if q.Picture != nil {
		picture := object{"url": "data:image/png;base64," + base64.StdEncoding.EncodeToString(q.Picture)}
		content = []object{{"type": "image_url", "image_url": picture}, {"type": "text", "text": q.Data}}
	}
	body, err := json.Marshal(object{
		"model": cmp.Or(m.id, unnamed), limitField: q.MostTokens,
		"messages":        []object{{"role": "system", "content": q.Rules}, {"role": "user", "content": content}},
		"response_format": object{"type": "json_schema", "json_schema": object{"name": q.Job, "strict": true, "schema": q.Schema}},
	})
	if err != nil {
		return answer, 0, err
	}
	response, err := m.send(ctx, http.MethodPost, "chat/completions", body)
	if err != nil {
		return answer, 0, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, longestReply)).Decode(&answer)
	if response.StatusCode != http.StatusOK {
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		return answer, time.Duration(seconds) * time.Second, &statusError{response.StatusCode, answer.errorMessage()}
	}
	if err != nil || len(answer.Choices) == 0 {
		return answer, 0, errors.New("its server's reply is no whole chat completion; the server must be OpenAI-compatible, so check " + advice.Model)
	}
	return answer, 0, nil
}

func (m *compatibleModel) send(ctx context.Context, method, path string, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, m.server.JoinPath(path).String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	return http.DefaultClient.Do(request)
}

// unnamed stands in for a missing id. A server that has one model, as llama.cpp does, takes any.
const unnamed = "default"

// needsName returns the error for a server that wants an id, as Ollama does, with the first few that it lists.
// None is chosen for the user, as a local server may pass a model's calls on to a hosted one.
func (m *compatibleModel) needsName(ctx context.Context) error {
	var list struct{ Data []struct{ ID string } }
	if response, err := m.send(ctx, http.MethodGet, "models", nil); err == nil {
		defer response.Body.Close()
		_ = json.NewDecoder(io.LimitReader(response.Body, longestReply)).Decode(&list) // the advice holds without the list
	}
	var ids []string
	for _, listed := range list.Data[:min(len(list.Data), 5)] {
		ids = append(ids, fmt.Sprintf("%.80q", listed.ID))
	}
	return fmt.Errorf("its server needs a model's name; write it as %s#NAME (the server lists %s)", m.server, cmp.Or(strings.Join(ids, ", "), "none"))
}

func (c *completion) errorMessage() string {
	said := c.Error
	if fields, ok := said.(map[string]any); ok {
		said = fields["message"]
	}
	text, _ := said.(string)
	return text
}

func (c *completion) reply(mostTokens int) (prompt.Reply, error) {
	choice, reply := c.Choices[0], prompt.Reply{Tokens: c.Usage.TotalTokens}
	switch {
	case choice.Message.Refusal != "", choice.FinishReason == "content_filter":
		return reply, errRefused
	// Servers count a token or two differently, so only an answer well short of its limit met another.
	case choice.FinishReason == "length" && c.Usage.CompletionTokens > 0 && c.Usage.CompletionTokens < mostTokens*9/10:
		return reply, errContextFull
	case choice.FinishReason == "length":
		return reply, prompt.ErrCutOff
	}
	reply.JSON = choice.Message.Content
	return reply, nil
}
