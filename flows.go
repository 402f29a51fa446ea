package surefoot

import (
	"context"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

// ErrUnknownFlow is in the error for a name that no saved flow has.
var ErrUnknownFlow = flows.ErrUnknown

// A Flow describes a saved flow.
type Flow struct {
	Name, Site, Description string
	// Values are the names that a run needs, with those of its sign-in. Outputs are those that it returns.
	Values, Outputs []string
	// Health is from 0 to 100, by its latest runs. It is nil until the flow has a script.
	Health *int
	// Damage says why the flow cannot be run, if it cannot.
	Damage string
}

// SaveFlow stores a playbook, given as JSON, under its "name", in the place of any earlier one.
// The steps that it shares with that one keep what was learned of their elements. The change goes to the audit log.
func (c *Client) SaveFlow(ctx context.Context, playbookJSON []byte) error {
	var unlogged error
	book, err := playbook.Parse(playbookJSON)
	if err == nil {
		_, err = flows.Put(ctx, health.Audited(c.store, "put-flow", func(err error) { unlogged = err }), book)
	}
	if err != nil {
		return refusal{fmt.Errorf("playbook: %w", err)}
	} else if unlogged != nil {
		return refusal{unlogged}
	}
	return nil
}

// RunFlow runs the saved flow with that name. What it reads is in [Result.Outputs].
func (c *Client) RunFlow(ctx context.Context, name string, request Request) (Result, error) {
	book, err := flows.Load(ctx, c.store, name)
	if err != nil {
		return Result{}, refusal{err}
	}
	return c.run(ctx, flows.Job(book), request)
}

// Flows returns the saved flows, by name.
func (c *Client) Flows(ctx context.Context) ([]Flow, error) {
	summaries, err := flows.List(ctx, c.store, "")
	if err != nil {
		return nil, refusal{err}
	}
	var all []Flow
	for _, s := range summaries {
		all = append(all, Flow{s.Name, s.Site, s.Description, s.Values, s.Outputs, s.Health, s.Error})
	}
	return all, nil
}
