package vault

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/spaces"
)

// mostURLs is how many of a row's addresses are looked at.
const mostURLs = 20

// sitesIn returns the websites in a row's cells, or why there is none.
func sitesIn(cells []string) (sites []site.Site, skipReason string) {
	looked := 0
	for _, cell := range cells {
		// Without that part, the address could be another tenant's.
		if address, _, _ := strings.Cut(cell, "?"); strings.Contains(address, "{") && hasPlaceholder(cell) {
			skipReason = cmp.Or(skipReason, "its website holds a placeholder or a reference that the export does not resolve; put the address itself there")
			continue
		}
		for text := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			if looked++; looked > mostURLs {
				break
			}
			// What follows a comma inside one URL is no second site.
			if len(sites) > 0 && !strings.Contains(text, "://") {
				continue
			}
			s, why := siteIn(spaces.Trim(text))
			if skipReason = cmp.Or(skipReason, why); why == "" {
				sites = append(sites, s)
			}
		}
	}
	if len(sites) > 0 {
		return sites, ""
	}
	return nil, cmp.Or(skipReason, "it has no website")
}

// siteIn keeps of a saved URL what leads to the site's sign-in, and names its tenant. The rest may
// hold a password or a token, or make the site do something.
func siteIn(text string) (s site.Site, skipReason string) {
	const malformed = "its website is not a well-formed address"
	scheme, rest, explicit := strings.Cut(text, "://")
	if !explicit || strings.ContainsAny(scheme, "/?#") {
		scheme, rest, explicit = "", text, false
	}
	switch scheme = strings.ToLower(scheme); {
	case scheme == "http" && rest == "sn":
		return s, isNote
	case explicit && rest == "":
		return s, "it has no website"
	case scheme == "chrome":
		return s, "it is the browser's own account"
	case strings.HasPrefix(scheme, "android"), strings.HasPrefix(scheme, "ios"):
		return s, "it is an app, not a website"
	case explicit && scheme != "http" && scheme != "https":
		return s, "its address is not a website's"
	}
	u, err := url.Parse("//" + strings.TrimPrefix(rest, "*."))
	if err != nil || !explicit && (u.User != nil || u.Port() == "" && u.Host != "localhost" && !strings.Contains(u.Host, ".")) {
		return s, malformed
	}
	if address, _, _ := strings.Cut(rest, "?"); strings.ContainsRune(address, utf8.RuneError) {
		return s, "its website is not UTF-8; save the file as CSV UTF-8"
	}
	route, routeQuery, _ := strings.Cut(u.Fragment, "?")
	path, _, _ := strings.Cut(u.Path, ";")
	kept := url.URL{Scheme: "https", Host: u.Host, Path: strings.TrimSuffix(path, "*")}
	if !strings.Contains(route, "=") {
		kept.Fragment = route
	}
	// A token on the way to a sign-in page is a tenant's id.
	if site.OneTime(kept.String()) && !site.IsSignIn(kept.String()) {
		kept.Path, kept.Fragment = "", ""
	}
	if query := tenantQuery(routeQuery); kept.Fragment != "" && query != "" {
		kept.Fragment += "?" + query
	}
	kept.RawQuery = tenantQuery(u.RawQuery)
	address := strings.TrimPrefix(kept.String(), "https://")
	if explicit {
		address = scheme + "://" + address
	}
	if s, err = site.Parse(address); err != nil {
		return s, malformed
	}
	return s, ""
}

// tenantQuery returns the parameters of a query that name a tenant.
func tenantQuery(query string) string {
	params, _ := url.ParseQuery(query)
	maps.DeleteFunc(params, func(name string, _ []string) bool { return !site.NamesTenant(name) })
	return params.Encode()
}

// queryDigest tells apart the queries of two rows' first URLs, which may hold a password and are not kept. It is 0 for one that can name no tenant.
func queryDigest(cells []string) uint64 {
	first, _, _ := strings.Cut(spaces.Trim(cmp.Or(cells...)), " ")
	_, query, _ := strings.Cut(first, "?")
	if query == "" {
		return 0
	}
	names := site.Names("/?" + query)
	if len(names) == 0 {
		return 0
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, names)
	return hash.Sum64()
}
