package playbook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A name such as $schema is meant for another program.
var notForOtherTools = regexp.MustCompile(`^[^$]`)

// Warnings returns what is valid in the playbook, and may not be what its writer meant.
func (p *Playbook) Warnings() (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	outside := func(what, url string) {
		if host := site.KeyOf(url); site.Domain(host) != site.Domain(p.DomainKey) {
			warn("%s opens %s, outside the site's domain; a run needs "+advice.HostAllowed, what, host, host)
		}
	}
	if p.Name == "" && !p.GivesIdentity() {
		warn("no step has %s, so it is no reset; give it a name, or "+advice.RunPlaybook, script.Identity)
	}
	if name := p.Unknown.Named(notForOtherTools); name != "" {
		warn("the field %.40q is kept, and has no effect", name)
	}
	outside("the entry URL", p.EntryURL)
	for i, step := range p.Steps {
		if name := step.Unknown.Named(notForOtherTools); name != "" {
			warn("step %d: the field %.40q is kept, and has no effect", i+1, name)
		}
		if step.Action == Goto {
			outside(fmt.Sprint("step ", i+1), step.Target)
		}
		if step.Action == Type && p.IsCommit(i) && !step.Commit {
			warn("step %d types last, and nothing sends the form; add a click", i+1)
		}
		// A named flow is meant to take values.
		for _, placeholder := range slices.Compact(step.Placeholders()) {
			if placeholder != script.Identity && p.Name == "" {
				warn("step %d needs "+advice.Value, i+1, strings.Trim(placeholder, "_"))
			}
		}
	}
	return warnings
}

// Hosts returns the keys of the sites that the playbook opens, in order.
func (p *Playbook) Hosts() []string {
	hosts := []string{site.KeyOf(p.EntryURL)}
	for _, step := range p.Steps {
		if host := site.KeyOf(step.Target); step.Action == Goto && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
