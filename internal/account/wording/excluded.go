package wording

import (
	_ "embed"
	"strings"
)

//go:embed excluded.txt
var excludedServices string

// Excluded returns why a reset by mail must never be made at this host, which may have a port.
// The reason is a clause in lower case.
func Excluded(host string) (reason string, ok bool) {
	host, _, _ = strings.Cut(strings.ToLower(host), ":")
	host = "." + strings.TrimSuffix(host, ".")
	for line := range strings.Lines(excludedServices) {
		if heading, isHeading := strings.CutPrefix(line, "reason: "); isHeading {
			reason = strings.TrimSpace(heading)
		} else if line[0] != '#' {
			for domain := range strings.FieldsSeq(line) {
				if strings.HasSuffix(host, "."+domain) {
					return reason, true
				}
			}
		}
	}
	return "", false
}
