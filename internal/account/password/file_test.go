package password

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func readText(t *testing.T, content string) (File, error) {
	path := filepath.Join(t.TempDir(), "rules.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadFile(path)
}

func TestFile(t *testing.T) {
	const content = `{
		"Example.com": {"password-rules": "maxlength: 16;", "note": "ours"},
		"shop.example.com": {"password-rules": "maxlength: 12;", "exact-domain-match-only": true},
		"bücher.example": {"password-rules": "maxlength: 10;"}
	}`
	windows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(content, "\n", "\r\n"))
	for _, saved := range []string{content, "\uFEFF" + content, windows} {
		f, err := readText(t, saved)
		if err != nil {
			t.Fatal(err)
		}
		for host, want := range map[string]int{
			"example.com": 16, "WWW.example.com.:8443": 16, "shop.example.com": 12, "eu.shop.example.com": 16,
			"xn--bcher-kva.example": 10, "badexample.com": 0, "com": 0, "": 0,
		} {
			if got := f.For(host).maxLength; got != want {
				t.Errorf("For(%q) has the limit %d, want %d", host, got, want)
			}
		}
	}
}

func TestFileErrors(t *testing.T) {
	for content, want := range map[string]string{
		``:   "empty",
		`[]`: "expected an object",
		"{\n\"a.com\": {\"password-rules\": \"size: 3\"}}":                   "line 2",
		`{"a.com": {"rules": "minlength: 3"}}`:                               "is missing",
		`{"a.com": "minlength: 3"}`:                                          "a.com",
		`{"https://a.com/": {"password-rules": ""}}`:                         "not a domain",
		`{"a.com": {"password-rules": ""}, "A.com": {"password-rules": ""}}`: "twice",
	} {
		if _, err := readText(t, content); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "rules.json") {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}
