package script

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Runnable returns why the script must not be started, or nil. A step that the
// runner does not understand is never skipped: the rest could mean something
// else without it. Steps are counted from 1 in the message.
func (s *Script) Runnable() error {
	if s == nil {
		return errors.New("there is no script")
	}
	steps := s.ActionCache.Steps
	if len(steps) > MaxSteps {
		return fmt.Errorf("script %.60q has more than the limit of %d steps", s.Name, MaxSteps)
	}
	for i := range steps {
		if err := steps[i].Runnable(); err != nil {
			return fmt.Errorf("step %d of script %.60q: %w", i+1, s.Name, err)
		}
	}
	if len(s.URLs()) == 0 {
		return fmt.Errorf("script %.60q opens no page: it has no entryUrl and no goToUrl step", s.Name)
	}
	if s.EntryURL != "" {
		if err := openable(s.EntryURL); err != nil {
			return fmt.Errorf("entryUrl of script %.60q: %w", s.Name, err)
		}
	}
	if !slices.ContainsFunc(steps, Step.Acts) {
		return fmt.Errorf("script %.60q has no step that does anything", s.Name)
	}
	return nil
}

// Runnable returns why the runner cannot take the step, or nil.
func (s *Step) Runnable() error {
	switch s.ActionType {
	case Wait, Complete:
		return nil
	case GoToURL:
		return openable(s.Argument())
	case ActElement:
	default:
		return fmt.Errorf("its actionType %.40q is unknown; known are goToUrl, actElement, wait and complete", s.ActionType)
	}
	switch s.Method {
	case Click, Check, Uncheck, Hover, Expect, Read:
	case Fill, Press, Select, Upload:
		// Filling with "" clears a field.
		if len(s.Arguments) == 0 || s.Method == Press && s.Argument() == "" {
			return fmt.Errorf("%s needs a value in arguments", s.Method)
		}
	default:
		return fmt.Errorf("its method %.40q is unknown; known are click, fill, press, %s, check, uncheck, hover, upload, expect and read", s.Method, Select)
	}
	if s.AllSelectors() == (snapshot.Selectors{}) && s.Fingerprint == nil {
		return errors.New("it names no element; give it an xpath or selectors")
	}
	return nil
}

func openable(address string) error {
	u, err := url.Parse(address)
	switch {
	case address == "":
		return errors.New("goToUrl needs a URL in arguments")
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || site.KeyOf(address) == "":
		return fmt.Errorf("%.80q is not an http or https URL", address)
	}
	return nil
}

// URLs returns the addresses that the script opens by itself, its entry first.
func (s *Script) URLs() []string {
	var urls []string
	if s.EntryURL != "" {
		urls = append(urls, s.EntryURL)
	}
	for _, step := range s.ActionCache.Steps {
		if step.ActionType == GoToURL && step.Argument() != "" {
			urls = append(urls, step.Argument())
		}
	}
	return urls
}

// Opens reports whether the script goes to the site with that key.
func (s *Script) Opens(key string) bool {
	return s != nil && slices.ContainsFunc(s.URLs(), func(address string) bool { return site.KeyOf(address) == key })
}
