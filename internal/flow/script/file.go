package script

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/page/site"
)

// DefaultName is the name of a script that was given none.
const DefaultName = "Default Flow"

// The values of Script.Type that this package writes. Others are left alone.
const (
	typeGolden      = "golden"
	typeAlternative = "alternative"
	typePlaybook    = "playbook"
	typeStage       = "rotation"
)

// New returns a script with a fresh id and no steps.
func New(name, entryURL string, now time.Time) *Script {
	return &Script{
		ID: uuid.NewString(), Name: cmp.Or(name, DefaultName), Type: typeAlternative, EntryURL: entryURL, CreatedAt: stamp(now),
		ActionCache: ActionCache{TaskID: uuid.NewString(), Status: "completed"},
	}
}

func stamp(now time.Time) time.Time {
	return now.UTC().Truncate(time.Second)
}

// SetSteps gives the script a copy of steps, numbered from 0.
func (s *Script) SetSteps(steps []Step) {
	s.ActionCache.Steps = slices.Clone(steps)
	for i := range s.ActionCache.Steps {
		s.ActionCache.Steps[i].Index = i
	}
}

// Golden returns the script that stands for the site: the first tenant's, else another's. It returns nil if there is none.
func (f *File) Golden() *Script {
	return cmp.Or(f.GoldenOf(""), f.find(func(s *Script) bool { return s.IsReset() && s.IsGolden }))
}

// GoldenOf returns the script that a tenant's reset replays: the golden one, else the
// first. A playbook's script is no reset. It returns nil if there is none.
func (f *File) GoldenOf(tenant string) *Script {
	resets := func(s *Script) bool { return s.IsReset() && s.Tenant == tenant }
	return cmp.Or(f.find(func(s *Script) bool { return resets(s) && s.IsGolden }), f.find(resets))
}

// Script returns the script with that id, or the only one whose id starts so, or nil.
func (f *File) Script(id string) *Script {
	if matches := f.Matching(id); len(matches) == 1 {
		return matches[0]
	}
	return nil
}

// Matching returns the script with that id, or else all whose id starts so.
func (f *File) Matching(id string) []*Script {
	if f == nil || id == "" {
		return nil
	}
	if s := f.find(func(s *Script) bool { return s.ID == id }); s != nil {
		return []*Script{s}
	}
	return slices.DeleteFunc(slices.Clone(f.Scripts), func(s *Script) bool { return !strings.HasPrefix(s.ID, id) })
}

// ForPlaybook returns the script learned from the playbook with that digest, or nil.
func (f *File) ForPlaybook(digest string) *Script {
	return f.find(func(s *Script) bool { return digest != "" && s.Playbook == digest })
}

// ForFlow returns the script of the flow with that name, or nil.
func (f *File) ForFlow(name string) *Script {
	return f.find(func(s *Script) bool { return name != "" && s.Flow == name })
}

// ForStage returns the script for a part of a tenant's rotation, or nil. One that begins at a URL serves only that entry.
func (f *File) ForStage(stage, tenant, entry string) *Script {
	return f.find(func(s *Script) bool {
		return s.Stage == stage && s.Tenant == tenant && (entry == "" || site.Place(s.EntryURL) == site.Place(site.Stored(entry)))
	})
}

func (f *File) find(wanted func(*Script) bool) *Script {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.Scripts, wanted); i >= 0 {
		return f.Scripts[i]
	}
	return nil
}

// Save adds s under a name that no other script has, or replaces the script with its id. It becomes golden if it is
// marked so, or if it is its tenant's first reset.
func (f *File) Save(s *Script) {
	if i := slices.IndexFunc(f.Scripts, func(old *Script) bool { return old.ID == s.ID }); i >= 0 {
		s.IsGolden = s.IsGolden || f.Scripts[i].IsGolden
		f.Scripts[i] = s
	} else {
		s.Name = f.freeName(s.Name)
		f.Scripts = append(f.Scripts, s)
	}
	if !s.IsGolden || !f.SetGolden(s.ID) {
		f.ensureGolden()
	}
}

// Delete removes a script and reports whether it was there. If it was golden,
// the first that remains takes over.
func (f *File) Delete(id string) bool {
	gone := f.Script(id)
	if gone == nil {
		return false
	}
	f.Scripts = slices.DeleteFunc(slices.Clone(f.Scripts), func(s *Script) bool { return s == gone })
	f.ensureGolden()
	return true
}

// A Trashed is a deleted script, as a store keeps it for a while.
type Trashed struct {
	Site      string    `json:"site"`
	DeletedAt time.Time `json:"deletedAt"`
	Script    *Script   `json:"script"`
}

// SetGolden makes a script its tenant's only golden one. It reports false if there is
// no such script, or if it is no reset.
func (f *File) SetGolden(id string) bool {
	s := f.Script(id)
	if s == nil || !s.IsReset() {
		return false
	}
	f.markGolden(s.Tenant, s)
	return true
}

func (f *File) ensureGolden() {
	for _, tenant := range f.TenantNames() {
		f.markGolden(tenant, f.GoldenOf(tenant))
	}
}

func (f *File) markGolden(tenant string, golden *Script) {
	for _, s := range f.Scripts {
		if s.Tenant != tenant {
			continue
		}
		s.IsGolden = s == golden
		switch {
		case s.IsGolden:
			s.Type = typeGolden
		case s.Playbook != "":
			s.Type = typePlaybook
		case s.Stage != "":
			s.Type = typeStage
		case s.Type == typeGolden || s.Type == "":
			s.Type = typeAlternative
		}
	}
}

// Clone adds a copy of a script, with a new id and no history, and returns it.
// It returns nil if there is no such script.
func (f *File) Clone(id string, now time.Time) *Script {
	original := f.Script(id)
	if original == nil {
		return nil
	}
	c := *original
	c.ID, c.ActionCache.TaskID, c.Name = uuid.NewString(), uuid.NewString(), original.Name+" (copy)"
	c.IsGolden, c.Pinned, c.Outgrown, c.Family = false, false, nil, ""
	c.CreatedAt, c.LastSuccessAt = stamp(now), time.Time{}
	c.ConsecutiveFailures, c.SuccessCount, c.TotalRuns = 0, 0, 0
	c.SetSteps(original.ActionCache.Steps)
	for i := range c.ActionCache.Steps {
		c.ActionCache.Steps[i].detach()
	}
	f.Save(&c)
	return &c
}

// detach ends a copied step's sharing of memory with its original.
func (s *Step) detach() {
	s.Arguments, s.Frame, s.Rivals = slices.Clone(s.Arguments), slices.Clone(s.Frame), slices.Clone(s.Rivals)
	s.Places = slices.Clone(s.Places)
	s.Success, s.Fingerprint, s.Element = copyOf(s.Success), copyOf(s.Fingerprint), copyOf(s.Element)
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
