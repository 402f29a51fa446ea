package site

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Site{
		"Example.COM":                       {"example.com", "https://example.com/"},
		"https://www.example.com/login?x=1": {"example.com", "https://www.example.com/login?x=1"},
		"HTTP://Example.com.:80":            {"example.com", "http://example.com/"},
		"example.com/a?next=https://b.test": {"example.com", "https://example.com/a?next=https://b.test"},
		"example.com。":                      {"example.com", "https://example.com/"},
		"Bücher.example":                    {"xn--bcher-kva.example", "https://xn--bcher-kva.example/"},
		"git.corp.example:8443":             {"git.corp.example:8443", "https://git.corp.example:8443/"},
		"localhost:3000/#/forgot":           {"localhost:3000", "http://localhost:3000/#/forgot"},
		"[::1]:8080":                        {"[::1]:8080", "http://[::1]:8080/"},
	} {
		if got, err := Parse(" " + text + "\n"); err != nil || got != want {
			t.Errorf("Parse(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{
		"", "../x", "exa mple.com", "file:///etc/passwd", "javascript:alert(1)", "me@example.com",
		"example.com:99999", "https://", "a..b", "b\xfccher.example", strings.Repeat("a", 3000), "a.example/" + strings.Repeat("é", 400),
	} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%.40q) = %v", text, got)
		}
	}
}

func TestDomain(t *testing.T) {
	for key, want := range map[string]string{
		"a.b.example.co.uk:8443": "example.co.uk", "one.github.io": "one.github.io", "10.0.0.1:80": "10.0.0.1", "localhost": "localhost",
	} {
		if got := Domain(key); got != want {
			t.Errorf("Domain(%q) = %q", key, got)
		}
	}
}

func TestClean(t *testing.T) {
	const at = "https://example.com"
	for _, c := range []struct {
		address, want string
		oneTime       bool
	}{
		{"/f?b=2&a=1", "/f?a=1&b=2", false},
		{"/f?utm_source=x&gclid=1&fbclid=2&action=lostpassword", "/f?action=lostpassword", false},
		{"/i.php?title=Special:PasswordReset&returnto=Main+Page", "/i.php?returnto=Main+Page&title=Special:PasswordReset", false},
		{"/#/request-password-reset", "/#/request-password-reset", false},
		{"/f?client_id=9f86d081884c7d659a2feaa0", "/f?client_id=9f86d081884c7d659a2feaa0", false},
		{"/f?state=abc&csrf_token=1&lang=de", "/f?lang=de", true},
		{"/f?t=9f86d081884c7d659a2feaa0", "/f", true},
		{"/f?k=ZmxvdyBzdGF0ZSBoZXJl", "/f", true},
		{"/f;jsessionid=AB12?x=1", "/f?x=1", true},
		{"/#/forgot?token=1&step=2", "/#/forgot?step=2", true},
		{"/#access_token=1", "/", true},
		{"/#access_token=1&next=/a?b=2", "/#next=/a?b=2", true},
		{"/flow/0b5f4c1e-7a2d-4c3b-9e1f-2a6d8c0b7e55/forgot", "/flow/0b5f4c1e-7a2d-4c3b-9e1f-2a6d8c0b7e55/forgot", true},
	} {
		if got, oneTime := Clean(at+c.address), OneTime(at+c.address); got != at+c.want || oneTime != c.oneTime {
			t.Errorf("%s gives %s, one-time %v", c.address, got, oneTime)
		}
	}
	if got := Blur(at + "/flow/9f86d081884c7d659a2feaa0/forgot"); got != at+"/flow/_/forgot" {
		t.Errorf("Blur gives %s", got)
	}
}
