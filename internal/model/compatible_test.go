package model

import (
	"net/url"
	"testing"
)

func TestTheFieldThatEachHostGetsFirst(t *testing.T) {
	for host, want := range map[string]string{
		"api.openai.com": "max_completion_tokens", "eu.api.openai.com": "max_completion_tokens", "US.api.openai.com:443": "max_completion_tokens",
		"mine.openai.azure.com": "max_completion_tokens", "localhost:11434": "max_tokens", "notapi.openai.com.example": "max_tokens",
	} {
		if got := limitFields[newCompatible(&url.URL{Host: host}, "", "x").newLimit.Load()]; got != want {
			t.Errorf("%s gets %s", host, got)
		}
	}
}
