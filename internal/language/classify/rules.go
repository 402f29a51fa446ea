package classify

import "strings"

// ChallengeRules returns the patterns behind Widget, for a page that must apply them by itself. Case does not count in them.
func ChallengeRules() map[string]string {
	rules := map[string]string{
		"puzzle": puzzleFrame.String(), "widget": widgetFrame.String(), "badge": badgeFrame.String(), "token": tokenField.String(),
	}
	for name, pattern := range rules {
		rules[name] = strings.TrimPrefix(pattern, "(?i)")
	}
	return rules
}

// IsChallengeURL reports whether a request belongs to a challenge, by its host and path. On the site's own hosts, only a firewall's does.
func IsChallengeURL(url string, own bool) bool {
	address, _, _ := strings.Cut(url, "?")
	if own {
		return strings.Contains(address, "/challenge-platform/")
	}
	return widgetFrame.MatchString(address) || puzzleFrame.MatchString(address)
}
