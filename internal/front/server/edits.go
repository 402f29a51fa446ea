package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
)

type scriptChange struct {
	Action   string  `json:"action" enum:"set-golden,rename,delete,clone,set-notes,set-pinned,restore"`
	Domain   string  `json:"domain"`
	ScriptID string  `json:"scriptId" minLength:"1"`
	Name     *string `json:"name,omitempty" doc:"For rename."`
	Notes    *string `json:"notes,omitempty" doc:"For set-notes. Empty clears them."`
	Pinned   *bool   `json:"pinned,omitempty" doc:"For set-pinned."`
	Was      *string `json:"was,omitempty" doc:"The name or notes that the caller saw. If they have changed since, the answer is 409."`
}

type changedScript struct {
	health.Summary
	Message string `json:"message" doc:"What was done, in words."`
}

// editRoutes change scripts.
type editRoutes struct {
	router
	store   store.Store
	changes auditor
}

func (rs editRoutes) add() {
	op := operation(access.Admin, "PUT /api/admin/action-cache", "put-action-cache", "Change a script; delete needs a step-up")
	route(rs.router, op, func(ctx context.Context, in *struct{ Body scriptChange }) (*reply[*changedScript], error) {
		at, err := siteIn("body.domain", in.Body.Domain)
		if err != nil {
			return nil, err
		}
		var out reply[*changedScript]
		c := &change{action: in.Body.Action, site: at.Key, destructive: in.Body.Action == "delete"}
		return &out, rs.changes.apply(ctx, c, func(watched store.Store) (err error) {
			if in.Body.Action == "restore" {
				out.Body, err = restore(ctx, watched, at.Key, in.Body.ScriptID)
			} else {
				out.Body, err = rs.edit(ctx, watched, &in.Body)
			}
			if err == nil {
				c.scriptID = out.Body.ID
			}
			return err
		})
	})
}

// edit returns the edit that is asked for, its text, and the field to blame if it is refused.
func (c *scriptChange) edit() (edit health.Edit, text *string, field string) {
	switch c.Action {
	case "rename":
		return health.Rename, c.Name, "name"
	case "set-notes":
		return health.Note, c.Notes, "notes"
	case "set-pinned":
		if c.Pinned == nil {
			return nil, nil, "pinned"
		}
		edit = map[bool]health.Edit{true: health.Pin, false: health.Unpin}[*c.Pinned]
	default:
		edit = map[string]health.Edit{"set-golden": health.MakeGolden, "clone": health.Clone, "delete": health.Delete}[c.Action]
	}
	return edit, new(""), "scriptId"
}

func (rs editRoutes) edit(ctx context.Context, in store.Store, c *scriptChange) (*changedScript, error) {
	edit, text, field := c.edit()
	if text == nil {
		return nil, invalid("body."+field, errors.New(c.Action+" needs "+field))
	}
	found, err := fileOf(ctx, rs.store, "body", c.Domain)
	if err != nil {
		return nil, err
	}
	var out changedScript
	return &out, in.Update(ctx, found.Domain, func(f *script.File) error {
		one, err := scriptIn(f, "body", c.ScriptID)
		if err != nil {
			return err
		}
		if now, isText := map[string]string{"name": one.Name, "notes": one.Notes}[field]; isText && c.Was != nil && *c.Was != now {
			return problem(http.StatusConflict, "body.was", "someone else has changed the %s meanwhile, to %.200q", field, now)
		}
		if one, out.Message, err = edit(f, one, strings.TrimSpace(*text)); err != nil {
			return invalid("body."+field, err)
		}
		if len(f.Scripts) > script.MaxScripts {
			return problem(http.StatusConflict, "body.domain", "a site has %d scripts at most; delete some", script.MaxScripts)
		}
		out.Summary = health.Summarize(f.Domain, one)
		return nil
	})
}

func restore(ctx context.Context, in store.Store, key, id string) (*changedScript, error) {
	trash, err := in.Trash(ctx, key)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(trash, func(t script.Trashed) bool { return t.Script.ID == id }) {
		return nil, problem(http.StatusNotFound, "body.scriptId", "the trash of %s has no script %.40q", key, id)
	}
	restored, err := in.Restore(ctx, key, id)
	if err != nil {
		return nil, err
	}
	return &changedScript{health.Summarize(key, restored), "Restored " + restored.Title() + "."}, nil
}
