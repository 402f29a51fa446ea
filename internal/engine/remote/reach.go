package remote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// reachOf returns a regular expression for the URLs that may see all of the texts, which hold placeholders.
func reachOf(hosts *driver.Hosts, key string, texts []string) string {
	placeholders := script.Placeholder.FindAllString(strings.Join(texts, " "), -1)
	mayGet := func(host string) bool {
		url := "https://" + host
		return hosts.Allows(url) && !slices.ContainsFunc(placeholders, func(one string) bool { return !hosts.AllowsSecret(one, url) })
	}
	known, _ := hosts.Known()
	domain := site.Domain(key)
	// With no host left, the expression matches nothing.
	patterns := []string{`\b\B`}
	for _, host := range slices.Concat([]string{key, domain}, known) {
		if strings.Count(host, ":") > 1 && !strings.HasPrefix(host, "[") {
			host = "[" + host + "]"
		}
		before, port := `(www\.)?`, `(:\d+)?`
		if host == domain && site.Domain("a."+domain) == domain {
			before = `([\w.-]+\.)?`
		}
		if site.Host(host) != strings.Trim(host, "[]") {
			port = ""
		}
		if pattern := before + regexp.QuoteMeta(host) + port; mayGet(host) && !slices.Contains(patterns, pattern) {
			patterns = append(patterns, pattern)
		}
	}
	return `https?://(` + strings.Join(patterns, "|") + `)([/?#]|$)`
}
