package server

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
)

// A playbookCheck has either a playbook that can be stored, or a mistake.
type playbookCheck struct {
	Playbook *playbook.Playbook `json:"playbook,omitempty"`
	Commits  []int              `json:"commits,omitempty" doc:"The steps that make the site act, counted from 0."`
	Warnings []string           `json:"warnings,omitempty" doc:"What is valid, and may not be what was meant."`
	Hosts    []string           `json:"hosts,omitempty" doc:"The sites that it opens."`
	Values   []string           `json:"values,omitempty" doc:"The names of those that a run needs."`
	Mistake  *mistake           `json:"mistake,omitempty"`
}

type mistake struct {
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	Field  string `json:"field,omitempty"`
	Cause  string `json:"cause"`
}

// A playbook comes as the file that it is, so that a mistake has its line.
type playbookFile struct {
	RawBody []byte `contentType:"application/json"`
}

func (rs playbookRoutes) checkPlaybook(ctx context.Context, in *playbookFile) (*reply[playbookCheck], error) {
	book, err := playbook.Parse(in.RawBody)
	if err == nil {
		err = storable(book, book.Name != "")
	}
	if at, ok := errors.AsType[*jsondoc.Error](err); ok {
		return &reply[playbookCheck]{playbookCheck{Mistake: new(mistake(*at))}}, nil
	} else if err != nil {
		return &reply[playbookCheck]{playbookCheck{Mistake: &mistake{Cause: err.Error()}}}, nil
	}
	check := playbookCheck{Playbook: book, Warnings: book.Warnings(), Hosts: book.Hosts(), Values: flows.ValuesOf(ctx, rs.store, book)}
	for i := range book.Steps {
		if book.IsCommit(i) {
			check.Commits = append(check.Commits, i)
		}
	}
	// A file that cannot be read is reported by the site's own page.
	if f, _ := rs.store.Lookup(ctx, book.DomainKey); book.Name == "" && f.Golden() != nil {
		check.Warnings = append(check.Warnings, fmt.Sprintf("%s has a script, so a reset follows the playbook only if that stops fitting", book.DomainKey))
	}
	return &reply[playbookCheck]{check}, nil
}

// storable returns why a playbook cannot be stored as a named flow, or else as its site's reset.
func storable(book *playbook.Playbook, asFlow bool) error {
	switch {
	case asFlow:
		return flows.Check(book)
	case !book.GivesIdentity():
		return &jsondoc.Error{Field: "steps", Cause: `no step has __IDENTITY__, so the playbook asks for no reset; put that where the address goes, or give it a "name" to make it a flow`}
	}
	return book.Runnable()
}

// invalidPlaybook blames the field of a playbook that an error names, within the field of the request that holds it.
func invalidPlaybook(field string, err error) error {
	if wrong, ok := errors.AsType[*jsondoc.Error](err); ok {
		field = strings.TrimSuffix(field+"."+wrong.Field, ".")
	}
	return invalid(field, err)
}
