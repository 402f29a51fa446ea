package script

import (
	"cmp"
	"fmt"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// The limits of a file. A reset has about five steps, and a site two scripts.
const (
	MaxSteps   = 500
	MaxScripts = 200
)

// Parse reads an action cache. Version 1 is migrated. A script that cannot
// run still opens, so that it can be looked at and deleted: see Runnable.
func Parse(data []byte) (*File, error) {
	doc, err := jsondoc.Read(data)
	if err != nil {
		return nil, err
	}
	version, err := doc.Version("action cache", Version)
	if err != nil {
		return nil, err
	}
	f := new(File)
	switch {
	case doc.Has("scripts"):
		err = doc.Decode(f)
	case version < 2 && doc.Has("actionCache"):
		f, err = migrate(doc)
	case version == 1:
		err = doc.Errorf("/actionCache", "it is missing, so this is not an action cache")
	default:
		err = doc.Errorf("/scripts", "it is missing, so this is not an action cache")
	}
	if err != nil {
		return nil, err
	}
	if pointer, problem := f.firstProblem(); problem != "" {
		return nil, doc.Errorf(pointer, "%s", problem)
	}
	f.Version = Version
	for i, s := range f.Scripts {
		s.fillIn(f.Domain, i)
	}
	f.ensureGolden()
	return f, nil
}

// migrate reads version 1: the fields of one script beside those of the site.
func migrate(doc *jsondoc.Doc) (*File, error) {
	var old struct {
		Version     int    `json:"version"`
		Domain      string `json:"domain"`
		ServiceName string `json:"serviceName"`
		// Hosts and Built have no meaning in version 1. Reading them here keeps
		// them from becoming unknown fields of the script.
		Hosts []string `json:"hosts"`
		Built bool     `json:"built"`
		Script
	}
	if err := doc.Decode(&old); err != nil {
		return nil, err
	}
	return &File{Domain: old.Domain, ServiceName: old.ServiceName, Hosts: old.Hosts, Built: old.Built, Scripts: []*Script{&old.Script}}, nil
}

// firstProblem returns a JSON pointer and a message for the first reason why the file cannot be stored.
func (f *File) firstProblem() (pointer, problem string) {
	if len(f.Scripts) > MaxScripts {
		return "/scripts", fmt.Sprintf("%d scripts are more than the limit of %d for a site; delete some", len(f.Scripts), MaxScripts)
	}
	seen := map[string]bool{}
	for i, s := range f.Scripts {
		at := fmt.Sprintf("/scripts/%d", i)
		switch {
		case s == nil:
			return at, "expected a script, found null"
		case s.ID != "" && seen[s.ID]:
			return at + "/scriptId", fmt.Sprintf("an earlier script has the id %.40q too; remove this line, and it gets a new one", s.ID)
		case len(s.ActionCache.Steps) > MaxSteps:
			return at + "/actionCache/steps", fmt.Sprintf("%d steps are more than the limit of %d", len(s.ActionCache.Steps), MaxSteps)
		}
		seen[s.ID] = true
	}
	return "", ""
}

// fillIn supplies what a file from elsewhere may lack.
func (s *Script) fillIn(domain string, position int) {
	if s.ID == "" {
		// The same at every read, so that a look-up and a later update agree.
		seed := fmt.Sprint(domain, " ", position, " ", s.ActionCache.TaskID, " ", s.EntryURL)
		s.ID = uuid.NewSHA1(uuid.NameSpaceURL, []byte(seed)).String()
	}
	s.Name = cmp.Or(s.Name, DefaultName)
	if s.EntryURL == "" {
		if opened := s.URLs(); len(opened) > 0 {
			s.EntryURL = opened[0]
		}
	}
	s.SetSteps(s.ActionCache.Steps)
}

// Marshal returns the file as it is stored. It refuses one that Parse would refuse.
func (f *File) Marshal() ([]byte, error) {
	if _, problem := f.firstProblem(); problem != "" {
		return nil, fmt.Errorf("%s: %s", f.Domain, problem)
	}
	current := *f
	current.Version = Version
	return jsondoc.Marshal(&current)
}
