package site_test

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/page/site"
)

func TestTokens(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/reset?user=7&token=abc%2Bdef":                          "abc+def",
		"https://example.com/reset/MQ/c7k2x9-4f1e8a7b3d2c9e0f1a2b/":                 "c7k2x9-4f1e8a7b3d2c9e0f1a2b",
		"https://example.com/#/confirm/a1b2c3d4e5f6a7b8c9d0==":                      "a1b2c3d4e5f6a7b8c9d0==",
		"https://example.com/password-reset-confirm?client_id=a1b2c3d4e5f6a7b8c9d0": "",
	} {
		if got := strings.Join(site.Tokens(address), " "); got != want {
			t.Errorf("%s: got %q", address, got)
		}
	}
}
