package playbook

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/site"
)

// The limits of a playbook.
const (
	MaxSteps    = 200
	maxPatterns = 100
	maxText     = 4096
	maxWaitMs   = 600_000
)

// Unknown fields are kept, but a slip in one of these two would silently change
// when the flow is sent or what confirms it.
var (
	nearCommit   = regexp.MustCompile(`^(is)?com+it+(ed|s)?$`)
	nearPatterns = regexp.MustCompile(`^suc+es+pat+erns?$`)
)

// Parse reads a playbook and checks all of it, so that a mistake in its last
// step is found before the first one runs.
func Parse(data []byte) (*Playbook, error) {
	doc, err := jsondoc.Read(data)
	if err != nil {
		return nil, err
	}
	version, err := doc.Version("playbook", Version)
	switch {
	case doc.Has("scripts") || doc.Has("actionCache"):
		return nil, errors.New("this is an action cache, not a playbook; " + advice.ImportScript)
	case err != nil:
		return nil, err
	case version == 0:
		return nil, doc.Errorf("/version", `it is missing; write "version": 1`)
	}
	p := new(Playbook)
	if err := doc.Decode(p); err != nil {
		return nil, err
	}
	for _, check := range []func(*jsondoc.Doc) error{p.checkSite, p.checkSteps, p.checkPatterns} {
		if err := check(doc); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Playbook) checkSite(doc *jsondoc.Doc) error {
	p.EntryURL = strings.TrimSpace(p.EntryURL)
	if err := checkURL(p.EntryURL); err != nil {
		return doc.Errorf("/entryUrl", "%v", err)
	}
	if p.DomainKey == "" || p.DomainKey == site.KeyOf(p.EntryURL) {
		p.DomainKey = site.KeyOf(p.EntryURL)
		return nil
	}
	s, err := site.Parse(p.DomainKey)
	if err != nil {
		return doc.Errorf("/domainKey", "%v", err)
	}
	p.DomainKey = s.Key
	return nil
}

func checkURL(address string) error {
	if address == "" {
		return errors.New("it is missing; give the URL of the page to open")
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%.80q is not an http or https URL; write it as in https://example.com/forgot", address)
	}
	_, err = site.Parse(address)
	return err
}

func (p *Playbook) checkSteps(doc *jsondoc.Doc) error {
	if len(p.Steps) > MaxSteps {
		return doc.Errorf("/steps", "%d steps are more than the limit of %d", len(p.Steps), MaxSteps)
	}
	for i := range p.Steps {
		if field, err := p.Steps[i].Check(); err != nil {
			return doc.Errorf(fmt.Sprintf("/steps/%d/%s", i, field), "%v", err)
		}
		if step := p.Steps[i]; step.Action == Read && slices.ContainsFunc(p.Steps[:i], func(s Step) bool { return s.Action == Read && s.As == step.As }) {
			return doc.Errorf(fmt.Sprintf("/steps/%d/as", i), "an earlier step reads into %q too; give each output its own name", step.As)
		}
	}
	if !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Action != Wait }) {
		return doc.Errorf("/steps", "a playbook needs at least one step that is no wait")
	}
	return nil
}

func (p *Playbook) checkPatterns(doc *jsondoc.Doc) error {
	if name := p.Unknown.Named(nearPatterns); name != "" {
		return doc.Errorf("/"+name, `this field has no effect; write "successPatterns"`)
	}
	if len(p.SuccessPatterns) > maxPatterns {
		return doc.Errorf("/successPatterns", "%d patterns are more than the limit of %d", len(p.SuccessPatterns), maxPatterns)
	}
	for i, pattern := range p.SuccessPatterns {
		at := fmt.Sprintf("/successPatterns/%d", i)
		switch p.SuccessPatterns[i] = strings.TrimSpace(pattern); {
		case p.SuccessPatterns[i] == "":
			return doc.Errorf(at, "an empty pattern would match any page; remove it")
		case len(pattern) > maxText:
			return doc.Errorf(at, "%v", errTooLong)
		}
	}
	return nil
}
