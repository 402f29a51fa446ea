package audit

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Playbooks says how two stored playbooks differ, and which site they are for. What names them. Either may be nil or damaged.
func Playbooks(what string, oldText, newText []byte) (key string, _ []Change) {
	var c changes
	old, _ := playbook.Parse(oldText)
	now, _ := playbook.Parse(newText)
	known := cmp.Or(now, old, new(playbook.Playbook))
	if old == nil || now == nil {
		c.compare(what, playbookInWords(old, oldText), playbookInWords(now, newText))
		return known.DomainKey, c
	}
	c.compare("site", old.DomainKey, now.DomainKey)
	c.compare("service name", old.ServiceName, now.ServiceName)
	c.compare("description", old.Description, now.Description)
	c.compare("sign-in", old.SignIn, now.SignIn)
	c.compare("entry URL", site.Blur(old.EntryURL), site.Blur(now.EntryURL))
	if len(old.Steps) == len(now.Steps) {
		for i, step := range now.Steps {
			from, to := stepInWords(old.Steps[i]), stepInWords(step)
			if from == to && old.Steps[i].String() != step.String() {
				to += " (another one)"
			}
			c.compare(fmt.Sprint("step ", i+1), from, to)
		}
	} else {
		c.compare("number of steps", fmt.Sprint(len(old.Steps)), fmt.Sprint(len(now.Steps)))
		c.compareLists("step", inWords(old.Steps, stepInWords), inWords(now.Steps, stepInWords))
	}
	c.compareLists("success pattern", old.SuccessPatterns, now.SuccessPatterns)
	for i := range c {
		c[i].What = what + ", " + c[i].What
	}
	return known.DomainKey, c
}

func playbookInWords(p *playbook.Playbook, text []byte) string {
	switch {
	case text == nil:
		return ""
	case p == nil:
		return "a damaged one"
	}
	return "open " + site.Blur(p.EntryURL) + "; " + strings.Join(inWords(p.Steps, stepInWords), "; ")
}

var onlyPlaceholder = regexp.MustCompile(`^` + script.Placeholder.String() + `$`)

// stepInWords leaves out a text that the step types, as it may be a password. Its instruction may repeat that.
func stepInWords(step playbook.Step) string {
	switch {
	case step.Action == playbook.Type && !onlyPlaceholder.MatchString(step.Target):
		return "type a text"
	case step.Action == playbook.Goto:
		step.Target = site.Blur(step.Target)
	}
	if step.Commit {
		return step.String() + " as the commit"
	}
	return step.String()
}
