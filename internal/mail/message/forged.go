package message

import (
	"regexp"
	"slices"
	"strings"

	mime "github.com/emersion/go-message"

	"github.com/surefoot/surefoot/internal/page/site"
)

var (
	// The sender chooses some of the text in comments and quotes, so they are not read.
	remark     = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\((?:[^()]|\([^()]*\))*\)`)
	authResult = regexp.MustCompile(`^\s*(dmarc|compauth|dkim|spf)\s*=\s*(\w+)`)
	authDomain = regexp.MustCompile(`(?:header\.[di]|smtp\.mailfrom)=(\S+)`)
)

// isForged reports whether the provider, or the alias service before it, found that the mail is not from its sender.
func isForged(h mime.Header) bool {
	return fails(topmost(h.Values("Authentication-Results")), domainOf(single(h, "From"))) ||
		fails(topmost(h.Values("X-AnonAddy-Authentication-Results")), domainOf(single(h, "X-AnonAddy-Original-Sender")))
}

// topmost returns the results in the first header, and in those directly below it from the same server.
// Any further down may have been written by the sender.
func topmost(headers []string) (results []string) {
	server := ""
	for i, header := range headers {
		fields := strings.Split(remark.ReplaceAllString(strings.ToLower(header), " "), ";")
		name := strings.TrimSpace(fields[0])
		if i > 0 && (name != server || strings.Contains(name, "=")) { // Microsoft names no server.
			break
		}
		server, results = name, append(results, fields...)
	}
	return results
}

// fails goes by DMARC. Without its verdict, a failed check counts unless another passed for the sender's own domain.
func fails(results []string, from string) bool {
	var verdicts []string
	for _, result := range results {
		found := authResult.FindStringSubmatch(result)
		if found == nil {
			continue
		}
		verdicts = append(verdicts, found[1]+"="+found[2])
		if checked := authDomain.FindStringSubmatch(result); found[2] == "pass" && checked != nil && site.Domain(domainOf(checked[1])) == site.Domain(from) {
			verdicts = append(verdicts, "aligned")
		}
	}
	has := func(some ...string) bool {
		return slices.ContainsFunc(verdicts, func(v string) bool { return slices.Contains(some, v) })
	}
	return has("dmarc=fail", "compauth=fail") || has("spf=fail", "dkim=fail") && !has("dmarc=pass", "aligned")
}
