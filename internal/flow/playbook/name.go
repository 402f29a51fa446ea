package playbook

import (
	"fmt"
	"regexp"
	"strings"
)

// A name has no dot, so it is neither a site nor a file.
var flowName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// FlowName returns a flow's name as it is stored, in lower case.
func FlowName(given string) (string, error) {
	name := strings.ToLower(strings.TrimSpace(given))
	if !flowName.MatchString(name) {
		return "", fmt.Errorf("%.70q cannot name a flow; use at most 64 letters from a to z, digits, - and _, as in archive-invoice", given)
	}
	return name, nil
}
