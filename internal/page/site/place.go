package site

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	//go:embed generic.txt
	genericList string
	// generic matches a part of a path that any site might have, in lower case and without punctuation.
	generic = regexp.MustCompile(`^(` + strings.Join(strings.Fields(regexp.MustCompile(`#.*`).ReplaceAllString(genericList, "")), "|") + `)*$`)
	// A language is told from a short name by the list, or by its region.
	languageTag = regexp.MustCompile(`^([a-z]{2}[-_][a-z]{2}|ar|cs|da|de|el|en|es|fi|fr|he|hu|it|ja|ko|nb|nl|no|pl|pt|ro|ru|sv|tr|uk|zh)$`)
	signIn      = regexp.MustCompile(`(?i)(^|/)(log[-_]?[io]n|sign[-_]?in|(forgot|reset|password)[\w-]*)(\.\w+)?/?$`)
	tenantName  = regexp.MustCompile(`(?i)^(\w+[_.-])?(tenant|org|organi[sz]ation|realm|workspace|company|customer|team|school|portal|brand|shop|store|site|instance|mandant)[_-]?(id|slug|name|code|key)?$`)
	// incidental names the values that say where a visitor came from or goes next, and how the page is shown.
	incidental = regexp.MustCompile(`(?i)^([\w.\[-]*(return|redirect|callback|referr?er|forward|back_?(to|url))[\w\]-]*|_*(next|continue|dest|destination|goto|from|ref|source|src)[_-]?(ur[li]|page|path)?|` +
		`lang|language|locale|hl|theme|flash|e?mail|user(name)?|login_hint)$`)
)

// NamesTenant reports whether a parameter, hidden field or cookie with this name says which tenant is meant.
func NamesTenant(name string) bool { return tenantName.MatchString(name) }

// Incidental reports whether a parameter, hidden field or cookie cannot say which tenant is meant.
func Incidental(name string) bool {
	return !NamesTenant(name) && (tracking.MatchString(name) || incidental.MatchString(name))
}

// Parts returns the segments of a URL's path and of its fragment's route, and the parameters of both that are not incidental.
func Parts(address string) (segments []string, params url.Values) {
	params = url.Values{}
	u, err := url.Parse(address)
	if err != nil {
		return nil, params
	}
	route, query, _ := strings.Cut(u.Fragment, "?")
	if strings.Contains(route, "=") {
		route, query = "", route+"&"+query
	}
	all, _ := url.ParseQuery(u.RawQuery + "&" + query)
	for name, values := range all {
		if !Incidental(name) {
			params[name] = values
		}
	}
	path := session.ReplaceAllString(u.Path, "") + "/" + strings.TrimPrefix(route, "!")
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' }), params
}

// Place returns one spelling for the URLs that open the same page for the same tenant, or "" if the address is on no site.
// It can be stored: of a token, which may be a tenant's id, it keeps only enough to tell it from another.
func Place(address string) string {
	key := KeyOf(address)
	if key == "" {
		return ""
	}
	segments, params := lastingParts(address)
	u := url.URL{Path: "/" + strings.Join(segments, "/"), RawQuery: params.Encode()}
	if page, _, routed := strings.Cut(address, "#"); routed {
		if own, _ := Parts(page); len(own) < len(segments) {
			u.Path, u.Fragment = "/"+strings.Join(segments[:len(own)], "/"), "/"+strings.Join(segments[len(own):], "/")
		}
	}
	return key + u.String()
}

func lastingParts(address string) (segments []string, params url.Values) {
	segments, params = Parts(address)
	shorten := func(texts []string) {
		for i, text := range texts {
			if isToken(text) {
				texts[i] = fmt.Sprintf("_%.3x", sha256.Sum256([]byte(text)))
			}
		}
	}
	shorten(segments)
	for name, values := range params {
		if shorten(values); secret.MatchString(name) {
			delete(params, name)
		}
	}
	return segments, params
}

// Names returns what a URL has beyond the words of any site's sign-in and account pages. A tenant's name would be among it.
func Names(address string) (names []string) {
	segments, params := lastingParts(address)
	for _, segment := range segments {
		if segment = strings.ToLower(segment); !isGeneric(segment) {
			names = append(names, segment)
		}
	}
	for name, values := range params {
		for _, value := range values {
			if value = strings.ToLower(cmp.Or(value, name)); NamesTenant(name) || !isGeneric(value) {
				names = append(names, value)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func isGeneric(text string) bool {
	return languageTag.MatchString(text) || generic.MatchString(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text))
}

// Within reports whether a URL has all the names of another.
func Within(address, other string) bool {
	names := Names(address)
	return !slices.ContainsFunc(Names(other), func(name string) bool { return !slices.Contains(names, name) })
}

// Apart reports whether each of two URLs has a name that the other lacks, as those of two tenants do.
func Apart(a, b string) bool { return !Within(a, b) && !Within(b, a) }

// IsSignIn reports whether a URL's path or route ends in the words for signing in or for a forgotten password.
func IsSignIn(address string) bool {
	segments, _ := Parts(address)
	return signIn.MatchString(strings.Join(segments, "/"))
}

// IsBare reports whether the site was given without a page.
func (s Site) IsBare() bool { return Place(s.Entry) == KeyOf(s.Entry)+"/" }
