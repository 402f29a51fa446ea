package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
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
	endpoint, key, id string
	// limitName is the field for the answer's length. OpenAI has retired the one that the others know.
	limitName string
	// textOnly is set once the server has refused a picture. Many local models read only text.
	textOnly atomic.Bool
}

func newCompatible(server *url.URL, key, id string) *compatibleModel {
	base := *server
	base.Path = cmp.Or(strings.TrimSuffix(strings.TrimSuffix(base.Path, "/"), "/chat/completions"), "/v1")
	m := &compatibleModel{endpoint: base.JoinPath("chat/completions").String(), key: key, id: cmp.Or(id, "default"), limitName: "max_tokens"}
	if server.Host == "api.openai.com" {
		m.limitName = "max_completion_tokens"
	}
	return m
}

type completion struct {
	Choices []struct {
		Message      struct{ Content, Refusal string }
		FinishReason string `json:"finish_reason"`
	}
	Usage struct {
		TotalTokens int `json:"total_tokens"`
	}
	// Error is an object with a message, or just the message.
	Error any
}

var aboutPictures = regexp.MustCompile(`(?i)image|multimodal|vision`)

// A call is not retried if the server asks for a longer wait than this.
const longestWait = 20 * time.Second

func (m *compatibleModel) ask(ctx context.Context, q prompt.Question) (prompt.Reply, error) {
	for try := 0; ; {
		if m.textOnly.Load() {
			q.Picture = nil
		}
		answer, wait, err := m.post(ctx, q)
		refused, _ := errors.AsType[*statusError](err)
		switch {
		case err == nil:
			return answer.reply()
		case refused == nil:
			return prompt.Reply{}, err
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
func (m *compatibleModel) post(ctx context.Context, q prompt.Question) (answer completion, wait time.Duration, _ error) {
	type object = map[string]any
	var content any = q.Data
	if q.Picture != nil {
		picture := object{"url": "data:image/png;base64," + base64.StdEncoding.EncodeToString(q.Picture)}
		content = []object{{"type": "image_url", "image_url": picture}, {"type": "text", "text": q.Data}}
	}
	body, err := json.Marshal(object{
		"model": m.id, m.limitName: q.MostTokens,
		"messages":        []object{{"role": "system", "content": q.Rules}, {"role": "user", "content": content}},
		"response_format": object{"type": "json_schema", "json_schema": object{"name": q.Job, "strict": true, "schema": q.Schema}},
	})
	if err != nil {
		return answer, 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.endpoint, bytes.NewReader(body))
	if err != nil {
		return answer, 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	response, err := http.DefaultClient.Do(request)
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

func (c *completion) errorMessage() string {
	said := c.Error
	if fields, ok := said.(map[string]any); ok {
		said = fields["message"]
	}
	text, _ := said.(string)
	return text
}

func (c *completion) reply() (prompt.Reply, error) {
	choice, reply := c.Choices[0], prompt.Reply{Tokens: c.Usage.TotalTokens}
	switch {
	case choice.Message.Refusal != "", choice.FinishReason == "content_filter":
		return reply, errRefused
	case choice.FinishReason == "length":
		return reply, errCutOff
	}
	reply.JSON = choice.Message.Content
	return reply, nil
}
