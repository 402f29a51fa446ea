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

var nearPlaceholder = regexp.MustCompile(`\b__[A-Za-z]\w*__\b|\{\{ *\w+ *\}\}|\$\{\w+\}`)

// NoConfirmation is the warning for a flow that has neither a final check nor success patterns.
const NoConfirmation = "this flow has no check of its own, so a run succeeds only if the site says that it has sent a mail, and otherwise ends as unconfirmed"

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
	if p.Name != "" && len(p.SuccessPatterns) == 0 && !p.EndsInCheck() {
		warn("%s; end it with an expect or a read, or give successPatterns", NoConfirmation)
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
		for _, unused := range step.unusedFields() {
			warn("step %d: %q has no effect on a %s step", i+1, unused, step.Action)
		}
		if step.Action == Upload {
			warn("step %d uploads a file, which a run must allow; "+advice.AllowUpload, i+1)
		}
		// A placeholder is in capitals, so any other spelling would stand as it is.
		for _, near := range nearPlaceholder.FindAllString(step.Target+" "+step.Instruction+" "+step.Value, 3) {
			if name := strings.ToUpper(strings.Trim(near, "_{}$ ")); !script.Placeholder.MatchString(near) {
				warn("step %d: %.40q is taken as it stands; for a value, write __%.40s__", i+1, near, name)
			}
		}
		// A named flow is meant to take values.
		for _, placeholder := range slices.Compact(slices.Sorted(slices.Values(step.Placeholders()))) {
			if placeholder != script.Identity && p.Name == "" {
				warn("step %d needs "+advice.Value, i+1, strings.Trim(placeholder, "_"))
			}
		}
	}
	return warnings
}

// unusedFields returns those that are set, and that the step's action does not read. Runnable refuses a type with a value.
func (s *Step) unusedFields() (names []string) {
	if s.Value != "" && !s.Action.TakesValue() && s.Action != Type {
		names = append(names, "value")
	}
	if s.As != "" && s.Action != Read {
		names = append(names, "as")
	}
	return names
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
