package playbook

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/page/site"
)

// The limits of a playbook.
const (
	maxSteps    = 200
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
	if len(p.Steps) > maxSteps {
		return doc.Errorf("/steps", "%d steps are more than the limit of %d", len(p.Steps), maxSteps)
	}
	for i := range p.Steps {
		if field, err := p.Steps[i].check(); err != nil {
			return doc.Errorf(fmt.Sprintf("/steps/%d/%s", i, field), "%v", err)
		}
	}
	if !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Action != Wait }) {
		return doc.Errorf("/steps", "a playbook needs at least one goto, type or click step")
	}
	return nil
}

// check tidies the step, and returns the field that is wrong, if any.
func (s *Step) check() (field string, err error) {
	s.Action = Action(strings.ToLower(strings.TrimSpace(string(s.Action))))
	if s.Action != Type {
		s.Target = strings.TrimSpace(s.Target)
	}
	switch {
	case s.Action == "":
		return "action", errors.New("it is missing; write goto, type, click or wait")
	case !slices.Contains([]Action{Goto, Type, Click, Wait}, s.Action):
		return "action", fmt.Errorf("%.40q is not an action; write goto, type, click or wait", s.Action)
	case len(s.Instruction) > maxText:
		return "instruction", fmt.Errorf("it is longer than the limit of %d bytes", maxText)
	case len(s.Target) > maxText:
		return "target", fmt.Errorf("it is longer than the limit of %d bytes", maxText)
	case s.Unknown.Named(nearCommit) != "":
		return s.Unknown.Named(nearCommit), errors.New(`this field has no effect; write "commit"`)
	case s.Commit && s.Action == Wait:
		return "commit", errors.New("a wait cannot be the commit; mark the step that makes the site act")
	}
	return "target", s.checkTarget()
}

func (s *Step) checkTarget() error {
	switch s.Action {
	case Goto:
		return checkURL(s.Target)
	case Wait:
		if ms, err := strconv.Atoi(s.Target); err != nil || ms < 0 || ms > maxWaitMs {
			return fmt.Errorf(`%.40q is not a wait; give milliseconds from 0 to %d, as in "3000"`, s.Target, maxWaitMs)
		}
	case Type:
		if s.Target == "" {
			return errors.New("it is missing; give the text to type, or __IDENTITY__")
		}
		if bare := strings.Trim(s.Target, "_{}<>$ "); strings.EqualFold(bare, "identity") && s.Target != "__IDENTITY__" && s.Target != "identity" {
			return fmt.Errorf("%q would be typed as it stands; write __IDENTITY__", s.Target)
		}
	case Click:
		if s.Target == "" {
			return errors.New("it is missing; give the words on the button or link")
		}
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
			return doc.Errorf(at, "it is longer than the limit of %d bytes", maxText)
		}
	}
	return nil
}
