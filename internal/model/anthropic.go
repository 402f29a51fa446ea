package model

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/surefoot/surefoot/internal/model/prompt"
)

type anthropicModel struct {
	messages anthropic.MessageService
	id       string
}

func newAnthropic(server, key, id string) *anthropicModel {
	// The one service, and not the whole client, keeps the rest of the SDK out of the binary.
	return &anthropicModel{id: id, messages: anthropic.NewMessageService(
		option.WithoutEnvironmentDefaults(), option.WithoutOpenTelemetry(),
		option.WithBaseURL(server), option.WithAPIKey(key), option.WithMaxRetries(retries),
	)}
}

func (m *anthropicModel) ask(ctx context.Context, q prompt.Question) (reply prompt.Reply, _ error) {
	var blocks []anthropic.ContentBlockParamUnion
	if q.Picture != nil {
		blocks = append(blocks, anthropic.NewImageBlockBase64("image/png", base64.StdEncoding.EncodeToString(q.Picture)))
	}
	message, err := m.messages.New(ctx, anthropic.MessageNewParams{
		Model: m.id, MaxTokens: int64(q.MostTokens),
		System:       []anthropic.TextBlockParam{{Text: q.Rules}},
		Messages:     []anthropic.MessageParam{anthropic.NewUserMessage(append(blocks, anthropic.NewTextBlock(q.Data))...)},
		OutputConfig: anthropic.OutputConfigParam{Format: anthropic.JSONOutputFormatParam{Schema: q.Schema}},
	})
	if refused, ok := errors.AsType[*anthropic.Error](err); ok {
		return reply, &statusError{refused.StatusCode, refused.Message}
	} else if err != nil {
		return reply, err
	} else if message == nil {
		return reply, errors.New("its server's reply is no message; check ANTHROPIC_BASE_URL")
	}
	reply.Tokens = int(message.Usage.InputTokens + message.Usage.OutputTokens)
	switch message.StopReason {
	case anthropic.StopReasonEndTurn:
	case anthropic.StopReasonRefusal:
		return reply, errRefused
	case anthropic.StopReasonMaxTokens:
		return reply, prompt.ErrCutOff
	case anthropic.StopReasonModelContextWindowExceeded:
		return reply, errContextFull
	case anthropic.StopReasonSchemaEnforcementFailed:
		return reply, prompt.ErrMalformed
	default:
		return reply, fmt.Errorf("it stopped before the end of its answer (%.40q); try another model", message.StopReason)
	}
	for _, block := range message.Content {
		if block.Type == "text" {
			reply.JSON += block.Text
		}
	}
	return reply, nil
}
