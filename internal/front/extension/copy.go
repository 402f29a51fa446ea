package extension

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// A siteCopy is one site as it stood when it was opened: the server's flow, overlaid with what was learned here. A
// sync may replace the flow in mid-run. What the run then stores is of the older version, and is never read.
type siteCopy struct {
	storage Storage
	flow    *flow
	local   local
	file    *script.File
}

// local is what runs in this browser have learned of one version of a flow.
type local struct {
	Version string `json:"version"`
	// Steps are the healed ones, if there was a heal.
	Steps []script.Step     `json:"steps,omitempty"`
	Flags []annotation.Flag `json:"flags,omitempty"`
	Notes annotation.Notes  `json:"notes,omitempty"`
}

// open returns nil if the site is not in the copy.
func (x *Extension) open(ctx context.Context, key string) (*siteCopy, error) {
	texts, err := x.Storage.Get(ctx, flowPrefix+key, localPrefix+key)
	text, ok := texts[flowPrefix+key]
	if !ok {
		return nil, err
	}
	c := &siteCopy{storage: x.Storage}
	if c.flow, err = parseFlow(key, []byte(text)); err != nil {
		// To download this one site again would tell the server where the person is.
		noted := put(ctx, x.Storage, damageName, true)
		return nil, errors.Join(fmt.Errorf("the copy of %s cannot be used, as %w; sync to download it again", key, err), noted)
	}
	// What was learned here can be learned again, so damage to it is no error.
	if json.Unmarshal([]byte(texts[localPrefix+key]), &c.local) != nil || c.local.Version != c.flow.Version {
		c.local = local{Version: c.flow.Version}
	}
	c.file = c.flow.file()
	if golden := c.file.Golden(); golden != nil && c.local.Steps != nil {
		if golden.SetSteps(c.local.Steps); golden.Runnable() != nil {
			c.file, c.local.Steps = c.flow.file(), nil
		}
	}
	return c, nil
}

// A runStore is the engine.Store of one run. It has one site, no playbooks, and keeps no log and no evidence.
type runStore struct {
	*siteCopy
	journal
}

func (s *runStore) Lookup(context.Context, string) (*script.File, error) { return s.file, nil }

// Update keeps a heal. Counting runs is the server's business.
func (s *runStore) Update(ctx context.Context, _ string, change func(*script.File) error) error {
	before := s.file.Golden().ActionCache.Steps
	if err := change(s.file); err != nil {
		return err
	}
	after := s.file.Golden().ActionCache.Steps
	if reflect.DeepEqual(before, after) {
		return nil
	}
	s.local.Steps = after
	return s.save(ctx)
}

func (s *runStore) Annotation(context.Context, string) (annotation.Annotation, error) {
	return annotation.Annotation{
		LoginType: s.flow.LoginType, Selectors: s.flow.Selectors, SuccessIndicators: s.flow.SuccessIndicators,
		Flags: slices.Clone(s.local.Flags), Notes: s.local.Notes,
	}, nil
}

// Annotate keeps what gives a slow site more time in the next run.
func (s *runStore) Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error {
	notes, _ := s.Annotation(ctx, key)
	change(&notes)
	s.local.Flags, s.local.Notes = notes.Flags, notes.Notes
	return s.save(ctx)
}

func (c *siteCopy) save(ctx context.Context) error {
	return put(ctx, c.storage, localPrefix+c.flow.Domain, c.local)
}

// Writable checks nothing: if the journal cannot be written, nothing is pressed anyway.
func (*runStore) Writable(context.Context) error { return nil }

// LockSite has nothing to do, as an Extension makes one run at a time.
func (*runStore) LockSite(context.Context, string) (func(), error) { return func() {}, nil }

func (*runStore) Playbook(context.Context, string) (*playbook.Playbook, error) { return nil, nil }
func (*runStore) Playbooks(context.Context, string) ([]string, error)          { return nil, nil }
func (*runStore) Log(context.Context, ...report.Decision) error                { return nil }

func (*runStore) AddHistory(context.Context, string, ...history.Run) error { return nil }
func (*runStore) Audit(context.Context, ...audit.Entry) error              { return nil }
func (*runStore) SaveEvidence(context.Context, string, map[string][]byte) (string, error) {
	return "", nil
}
