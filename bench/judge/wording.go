package main

import (
	"encoding/json"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// wordingOutcomes names the outcome of a run whose only evidence is a text of that kind.
var wordingOutcomes = map[lexicon.Kind]any{
	lexicon.Sent:        "success",
	lexicon.NoAccount:   "no_account",
	lexicon.RateLimited: "rate_limited",
	lexicon.Challenge:   "captcha",
	lexicon.Invalid:     "failed",
	lexicon.Failure:     "failed",
}

func judgeWording(question json.RawMessage) (any, error) {
	var q struct {
		Text string `json:"text"`
	}
	if err := json.Unmarshal(question, &q); err != nil {
		return nil, err
	}
	return map[string]any{
		"outcome":      wordingOutcomes[lexicon.Read(q.Text).Kind],
		"leadsToReset": lexicon.LeadsToReset(q.Text),
	}, nil
}
