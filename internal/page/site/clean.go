package site

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	tracking = regexp.MustCompile(`(?i)^(utm_\w+|[a-z]{1,4}clid|[gw]braid|mc_[ce]id|_ga|_gl|_hs\w+|igshid|mkt_tok|[pm]t?[km]_\w+|srsltid)$`)
	// secret names the parameters that hold for one visit, whatever their value looks like.
	secret = regexp.MustCompile(`(?i)^(state|nonce|code|code_challenge|sig|signature|otp|ticket|execution|tab_id|sid|\w*sess(ion)?_?(id|code)?|` +
		`saml(request|response)|relaystate|\w*(csrf|xsrf)\w*|[\w-]*(token|nonce|secret|password))$`)
	// stableID names those that look random, but say which application or tenant is meant.
	stableID = regexp.MustCompile(`(?i)^(client|app|application|tenant|org|organization|project|realm|form)[_-]?id$`)
	// Sixteen characters is the shortest that sites make a secret. Real words do not alternate between letters and digits.
	longRun       = regexp.MustCompile(`[\w-]{16,}`)
	randomLooking = regexp.MustCompile(`(\d+[-_]*[A-Za-z]+[-_]*){3}|[0-9a-f-]{24}|\d{16}|([A-Z][a-z]?){2}[a-z]?\d|([A-Z][a-z]{0,2}){6}`)
	session       = regexp.MustCompile(`(?i);\w*sess\w*=[^/?#]*`)
)

// Clean returns a URL without tracking parameters and one-time tokens in its
// query, and with the other parameters in order.
func Clean(address string) string {
	cleaned, _ := clean(address)
	return cleaned
}

// Stored returns a URL as a script keeps it: clean, and blurred if its path holds a token.
func Stored(address string) string {
	if cleaned := Clean(address); !OneTime(cleaned) {
		return cleaned
	}
	return Blur(address)
}

// OneTime reports whether a URL holds something that may serve only one visit.
func OneTime(address string) bool {
	cleaned, dropped := clean(address)
	u, err := url.Parse(cleaned)
	return dropped || err != nil || isToken(u.Path) || isToken(before(u.Fragment, "?"))
}

// Blur is Clean for a URL that is kept only to be read or compared. It also
// hides the tokens that a path cannot do without.
func Blur(address string) string {
	if !strings.HasPrefix(address, "http") {
		return address
	}
	return longRun.ReplaceAllStringFunc(Clean(address), func(run string) string {
		if randomLooking.MatchString(run) {
			return "_"
		}
		return run
	})
}

func clean(address string) (cleaned string, droppedToken bool) {
	if !strings.HasPrefix(address, "http") {
		return address, false
	}
	page, fragment, _ := strings.Cut(address, "#")
	cleaned, droppedToken = cleanQuery(page)
	if fragment == "" {
		return cleaned, droppedToken
	}
	// A fragment may be a route with a query of its own, or nothing but a query, with a URL among its values.
	fragment, dropped := cleanQuery(fragment)
	if route := before(fragment, "?"); strings.Contains(route, "=") {
		pairs, droppedPair := cleanQuery("?" + route)
		fragment, dropped = strings.TrimPrefix(pairs, "?")+fragment[len(route):], dropped || droppedPair
	}
	if fragment != "" {
		cleaned += "#" + fragment
	}
	return cleaned, droppedToken || dropped
}

// cleanQuery leaves what it keeps spelt as it was, as some servers mind.
func cleanQuery(address string) (cleaned string, droppedToken bool) {
	path, query, _ := strings.Cut(address, "?")
	if cleaned = path; strings.Contains(path, ";") {
		cleaned = session.ReplaceAllString(path, "")
	}
	droppedToken = cleaned != path
	var kept []string
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		plain, _ := url.QueryUnescape(value)
		switch {
		case pair == "" || tracking.MatchString(name):
		case secret.MatchString(name) || !stableID.MatchString(name) && isToken(plain):
			droppedToken = true
		default:
			kept = append(kept, pair)
		}
	}
	if len(kept) == 0 {
		return cleaned, droppedToken
	}
	slices.SortStableFunc(kept, func(a, b string) int { return strings.Compare(before(a, "="), before(b, "=")) })
	return cleaned + "?" + strings.Join(kept, "&"), droppedToken
}

func isToken(text string) bool {
	return slices.ContainsFunc(longRun.FindAllString(text, -1), randomLooking.MatchString)
}

// Tokens returns the parts of a URL that may be one-time secrets, as they are before any escaping.
func Tokens(address string) (tokens []string) {
	const shortest = 6
	_, rest, _ := strings.Cut(address, "://")
	for _, part := range strings.FieldsFunc(rest[strings.IndexAny(rest+"/", "/?#"):], func(r rune) bool { return strings.ContainsRune("/?#&;", r) }) {
		name, value, isPair := strings.Cut(part, "=")
		if !isPair || strings.Trim(value, "=") == "" {
			name, value = "", part
		}
		plain, err := url.PathUnescape(value)
		if err != nil {
			plain = value
		}
		if len(plain) >= shortest && (secret.MatchString(name) || strings.EqualFold(name, "key") || !stableID.MatchString(name) && isToken(plain)) {
			tokens = append(tokens, plain)
		}
	}
	return tokens
}
