package flows

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Summary is what a caller needs to know to choose and run a flow.
type Summary struct {
	Name        string `json:"name"`
	Site        string `json:"site,omitempty"`
	Description string `json:"description,omitempty"`
	// Values are the names that a run needs, with those of its sign-in. Outputs are those that it returns.
	Values  []string `json:"values,omitempty"`
	Outputs []string `json:"outputs,omitempty"`
	SignIn  string   `json:"signIn,omitempty"`
	Steps   int      `json:"steps,omitempty"`
	// Health is from 0 to 100, by its latest runs. It is nil until the flow has a script.
	Health *int `json:"health,omitempty"`
	// Error says why a damaged flow cannot be run.
	Error string `json:"error,omitempty"`
}

// List returns the flows of a site and of the hosts under it, by name. The empty key stands for all.
func List(ctx context.Context, store storetype.Store, key string) ([]Summary, error) {
	names, err := store.Names(ctx, storetype.Flows)
	all := []Summary{}
	for _, name := range names {
		if s := Summarize(ctx, store, name); key == "" || s.Site == key || site.Host(s.Site) == key || site.Domain(s.Site) == key {
			all = append(all, s)
		}
	}
	return all, err
}

// Summarize returns the summary of one flow.
func Summarize(ctx context.Context, store storetype.Store, name string) Summary {
	book, err := Load(ctx, store, name)
	if err != nil {
		return Summary{Name: name, Error: err.Error()}
	}
	s := Summary{
		Name: name, Site: book.DomainKey, Description: book.Description,
		Values: ValuesOf(ctx, store, book), Outputs: book.Outputs(), SignIn: book.SignIn, Steps: len(book.Steps),
	}
	if file, err := store.Lookup(ctx, book.DomainKey); err != nil {
		s.Error = err.Error()
	} else if learned := file.ForFlow(name); learned != nil {
		runs, _ := store.History(ctx, file.Domain) // without it, the script's own record is all that counts
		s.Health = new(health.OfPlaybook(file.Domain, learned, runs).Health)
	}
	return s
}

// ValuesOf returns the names of the values that a run of the playbook needs, with those of its sign-in.
func ValuesOf(ctx context.Context, store storetype.Store, book *playbook.Playbook) []string {
	names := book.Values()
	if book.SignIn != "" {
		if signIn, err := Load(ctx, store, book.SignIn); err == nil {
			names = append(names, signIn.Values()...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
