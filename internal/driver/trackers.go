package driver

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/site"
)

//go:embed trackers.txt
var trackerList string

var (
	trackers = sync.OnceValue(func() []string {
		_, domains, _ := strings.Cut(trackerList, "\n")
		return strings.Fields(domains)
	})
	trackingWords = regexp.MustCompile(`(?i)(^|[^a-z])(collect(or|ed)?|track(er|ing)?|events?|analytics|metrics|stats|telemetry|beacon|pixel|ingest|capture|identify|envelope|rum|logs?)($|[^a-z])`)
	graphQLRead   = regexp.MustCompile(`"query"\s*:\s*"(\s|\\n)*(query\b|\{)`)
)

// isTracking reports whether a request only reports on the visit. A tracker neither signs its requests nor changes a record.
func isTracking(r tab.Outgoing) bool {
	if r.Method != "GET" && r.Method != "POST" {
		return false
	}
	address, _, _ := strings.Cut(r.URL, "?")
	return r.Kind != tab.Data && r.Kind != tab.Document || slices.Contains(trackers(), site.Domain(site.KeyOf(r.URL))) ||
		len(r.Headers) == 0 && trackingWords.MatchString(address)
}

// onlyReads reports whether a POST is a GraphQL query, by which many pages fetch what they show.
func onlyReads(r tab.Outgoing) bool {
	return r.Kind == tab.Data && !r.Unread && graphQLRead.MatchString(r.Body) && !strings.Contains(r.Body, "mutation")
}
