package scout

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/surefoot/surefoot/internal/page/site"
)

// mostSites is the limit of one batch.
const mostSites = 20_000

// ReadList returns the sites of a list that has one on each line, in any of its columns.
// Empty lines, comments that start with #, and titles above the first site are passed over.
func ReadList(data []byte) ([]site.Site, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var sites []site.Site
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;\t\"\x1a", r) })
		if line = strings.TrimSpace(strings.Join(cells, " ")); line == "" || line[0] == '#' {
			continue
		}
		s, found := firstSite(cells)
		if !found && len(sites) > 0 {
			return nil, fmt.Errorf("line %d, %.60q, names no site; write a domain or a URL, or start the line with #", i+1, line)
		}
		if found {
			sites = append(sites, s)
		}
		if len(sites) > mostSites {
			return nil, fmt.Errorf("it has more than the limit of %d sites; split it", mostSites)
		}
	}
	return sites, nil
}

// firstSite passes over a rank, a name or an address, which could pass for a host.
func firstSite(cells []string) (site.Site, bool) {
	for _, cell := range cells {
		cell, _, _ = strings.Cut(strings.TrimSpace(cell), " #")
		number := strings.Trim(cell, "0123456789.") == "" && strings.Count(cell, ".") < 3
		if s, err := site.Parse(cell); err == nil && strings.ContainsAny(s.Key, ".:") && !number {
			return s, true
		}
	}
	return site.Site{}, false
}
