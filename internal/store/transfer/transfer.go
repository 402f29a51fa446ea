// Package transfer copies one store into another: a data folder into a database, or back.
//
// It imports only flow/ and store/storetype.
package transfer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Counts says how much of the source the destination now has.
type Counts struct {
	Sites       int `json:"sites"`
	Playbooks   int `json:"playbooks"`
	Flows       int `json:"flows,omitempty"`
	Annotations int `json:"annotations"`
	Trashed     int `json:"trashed"`
	Commits     int `json:"commits"`
	Decisions   int `json:"decisions"`
	// Kept names what the destination had in another form, and still has.
	Kept     []string `json:"kept,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

type copier struct {
	from, to  storetype.Movable
	overwrite bool
	Counts
}

// Copy leaves the source as it is. It may be run again: what has arrived is not
// added twice. Where the two differ, the destination keeps its own unless overwrite is set.
func Copy(ctx context.Context, from, to storetype.Movable, overwrite bool) (Counts, error) {
	c := &copier{from: from, to: to, overwrite: overwrite}
	for _, part := range []func(context.Context) error{to.Writable, c.journal, c.trash, c.scripts, c.playbooks, c.flows, c.annotations, c.log, c.history, c.audit} {
		if err := part(ctx); err != nil {
			return c.Counts, err
		}
	}
	return c.Counts, nil
}

// replaces decides whether an incoming document replaces the destination's, and counts it.
func (c *copier) replaces(what string, count *int, absent bool, old, incoming any) bool {
	before, _ := jsondoc.Marshal(old)
	after, _ := jsondoc.Marshal(incoming)
	if !absent && !c.overwrite && !bytes.Equal(before, after) {
		c.Kept = append(c.Kept, what)
		return false
	}
	*count++
	return true
}

func (c *copier) scripts(ctx context.Context) error {
	keys, err := c.from.Domains(ctx)
	for i := 0; i < len(keys) && err == nil; i++ {
		var f *script.File
		if f, err = c.from.Get(ctx, keys[i]); f == nil {
			continue
		}
		err = c.to.Update(ctx, keys[i], func(old *script.File) error {
			if c.replaces("the scripts of "+keys[i], &c.Sites, len(old.Scripts) == 0 && len(old.Hosts) == 0, old, f) {
				*old = *f
			}
			return nil
		})
	}
	return err
}

func (c *copier) playbooks(ctx context.Context) error {
	keys, err := c.from.Playbooks(ctx, "")
	for i := 0; i < len(keys) && err == nil; i++ {
		var book *playbook.Playbook
		if book, err = c.from.Playbook(ctx, keys[i]); book == nil {
			continue
		}
		err = c.to.UpdatePlaybook(ctx, keys[i], func(old *playbook.Playbook) (*playbook.Playbook, error) {
			if c.replaces("the playbook of "+keys[i], &c.Playbooks, old == nil, old, book) {
				return book, nil
			}
			return old, nil
		})
	}
	return err
}

// flows leaves their sign-ins behind, as those are encrypted for the store that has them.
func (c *copier) flows(ctx context.Context) error {
	names, err := c.from.Names(ctx, storetype.Flows)
	for i := 0; i < len(names) && err == nil; i++ {
		var data []byte
		if data, err = c.from.Named(ctx, storetype.Flows, names[i]); data == nil {
			continue
		}
		err = c.to.UpdateNamed(ctx, storetype.Flows, names[i], func(old []byte) ([]byte, error) {
			if c.replaces("the flow "+names[i], &c.Flows, old == nil, string(old), string(data)) {
				return data, nil
			}
			return old, nil
		})
	}
	return err
}

func (c *copier) annotations(ctx context.Context) error {
	all, err := c.from.Annotations(ctx)
	if err != nil {
		return err
	}
	present, err := c.to.Annotations(ctx)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if old, has := present[key]; err == nil && c.replaces("the annotation of "+key, &c.Annotations, !has, &old, new(all[key])) {
			err = c.to.Annotate(ctx, key, func(a *annotation.Annotation) { *a = all[key] })
		}
	}
	return err
}

func (c *copier) trash(ctx context.Context) error {
	all, err := c.from.Trash(ctx, "")
	if err != nil {
		return err
	}
	present, err := c.to.Trash(ctx, "")
	for _, t := range slices.Backward(all) {
		// A database keeps microseconds.
		same := func(p script.Trashed) bool {
			return p.Script.ID == t.Script.ID && p.Site == t.Site && p.DeletedAt.Sub(t.DeletedAt).Abs() < time.Microsecond
		}
		if err == nil && !slices.ContainsFunc(present, same) {
			err = c.to.PutTrash(ctx, t)
		}
	}
	c.Trashed = len(all)
	return err
}

func (c *copier) journal(ctx context.Context) error {
	j, err := c.from.Journal(ctx)
	if err != nil || len(j.Records) == 0 {
		return err
	}
	if err = c.to.MergeJournal(ctx, j); errors.Is(err, storetype.ErrOtherSecret) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("the journal was not copied, as %v: its cooldowns, and what a vault's run has sent, do not carry over", err))
		return nil
	}
	c.Commits = len(j.Records)
	return err
}

// logBatch is far below what either store takes at once.
const logBatch = 500

func (c *copier) log(ctx context.Context) error {
	type mark struct {
		at            int64
		runID, intent string
		kind          report.Ruling
	}
	markOf := func(d report.Decision) mark { return mark{d.Time.UnixNano(), d.RunID, d.Intent, d.Decision} }
	present := map[mark]bool{}
	if _, err := c.to.ReadLog(ctx, func(d report.Decision) { present[markOf(d)] = true }); err != nil {
		return err
	}
	var batch []report.Decision
	var failed error
	skipped, err := c.from.ReadLog(ctx, func(d report.Decision) {
		if c.Decisions++; present[markOf(d)] || failed != nil {
			return
		}
		if batch = append(batch, d); len(batch) == logBatch {
			failed, batch = c.to.Log(ctx, batch...), nil
		}
	})
	if skipped > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("lines of the log that could not be read were left out: %d", skipped))
	}
	return errors.Join(err, failed, c.to.Log(ctx, batch...))
}
