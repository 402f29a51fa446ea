package vault

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"github.com/surefoot/surefoot/internal/page/site"
)

// Where no header says what a cell is, only its shape tells a site or an identity from a password.
var (
	isWords = regexp.MustCompile(`^[\pL\pM]+([._' -]+[\pL\pM]+)*\.?$`).MatchString
	// isUserName allows a number, but not with the capitals and signs that passwords must have.
	isUserName = regexp.MustCompile(`^@?[\p{Ll}\p{Lo}\pM\d._]+(-[\p{Ll}\d]+)?$|^\+\d+$`).MatchString
)

// isPublicAddress is IsAddress without the likes of "p@ssw0rd".
func isPublicAddress(text string) bool {
	_, domain, _ := strings.Cut(text, "@")
	return IsAddress(text) && !strings.ContainsAny(text, " "+delimiters) && hasKnownEnding(domain)
}

func hasScheme(text string) bool { return strings.Contains(text, "://") }

// hasKnownEnding reports whether text names an IP address, or a host under a top-level domain that is in use.
func hasKnownEnding(text string) bool {
	if _, rest, ok := strings.Cut(text, "://"); ok {
		text = rest
	}
	host := strings.TrimSuffix(strings.ToLower(site.Host(text[:strings.IndexAny(text+"/", "/?#")])), ".")
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	dot := strings.LastIndexByte(host, '.')
	ending, _ := idna.ToASCII(host[dot+1:])
	// Some countries, such as South Africa, are listed only with a second level.
	suffix, listed := publicsuffix.PublicSuffix("a.co." + ending)
	listed = listed || suffix != ending
	return dot > 0 && (listed || slices.Contains([]string{"test", "example", "invalid", "localhost", "local", "internal", "lan", "corp"}, ending))
}
