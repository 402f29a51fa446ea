package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// FlowPath is exported only because the router fills no other embedded struct.
type FlowPath struct {
	Name string `path:"name"`
}

type flowUpload struct {
	FlowPath
	PlaybookUpload
}

// flowRoutes keep named flows.
type flowRoutes struct {
	router
	store   store.Store
	changes auditor
}

func (rs flowRoutes) add() {
	route(rs.router, operation(access.Admin, "GET /api/admin/flows/{name}", "get-flow", "Show a named flow"), rs.getFlow)
	route(rs.router, operation(access.Admin, "DELETE /api/admin/flows/{name}", "delete-flow", "Delete a named flow; needs a step-up"), rs.deleteFlow)
	put := operation(access.Admin, "PUT /api/admin/flows/{name}", "put-flow", "Store a named flow")
	put.SkipValidateBody = true
	route(rs.router, put, rs.putFlow)
}

func (p *FlowPath) name() (string, error) {
	name, err := playbook.FlowName(p.Name)
	if err != nil {
		return "", invalid("path.name", err)
	}
	return name, nil
}

func (rs flowRoutes) getFlow(ctx context.Context, in *FlowPath) (*reply[playbookText], error) {
	name, err := in.name()
	if err != nil {
		return nil, err
	}
	stored, err := rs.store.Named(ctx, storetype.Flows, name)
	if err == nil && stored == nil {
		err = problem(http.StatusNotFound, "path.name", "%v %s", flows.ErrUnknown, name)
	}
	return &reply[playbookText]{textOf(stored)}, err
}

func (rs flowRoutes) putFlow(ctx context.Context, in *flowUpload) (*reply[playbookText], error) {
	name, err := in.name()
	if err != nil {
		return nil, err
	}
	book, data, err := in.read(true)
	if err != nil {
		return nil, err
	} else if book.Name != name {
		return nil, invalid("body.name", fmt.Errorf("the flow is named %s, not %s", book.Name, name))
	}
	return &reply[playbookText]{textOf(data)}, rs.changes.apply(ctx, &change{action: "put-flow", site: book.DomainKey}, func(watched store.Store) error {
		return watched.UpdateNamed(ctx, storetype.Flows, name, func(old []byte) ([]byte, error) { return data, in.mayReplace("the flow "+name, old) })
	})
}

func (rs flowRoutes) deleteFlow(ctx context.Context, in *FlowPath) (*struct{}, error) {
	name, err := in.name()
	if err != nil {
		return nil, err
	}
	return nil, rs.changes.apply(ctx, &change{action: "delete-flow", destructive: true}, func(watched store.Store) error {
		err := flows.Delete(ctx, watched, name)
		if errors.Is(err, flows.ErrUnknown) {
			return problem(http.StatusNotFound, "path.name", "%v", err)
		}
		return err
	})
}

// playbookToTry reads the text of a trial. Only a flow as it is stored may use its script, and change that.
func playbookToTry(ctx context.Context, from store.Store, text string) (*playbook.Playbook, error) {
	book, err := playbook.Parse([]byte(text))
	if err == nil {
		err = book.Runnable()
	}
	if err != nil {
		return nil, invalidPlaybook("body.playbook", err)
	}
	if stored, _ := flows.Load(ctx, from, book.Name); stored != nil && stored.Digest() == book.Digest() {
		book.Name = stored.Name
	} else {
		book.Name = ""
	}
	return book, nil
}
