package server

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/store"
)

type playbookRow struct {
	Domain  string `json:"domain"`
	BuiltIn bool   `json:"builtIn"`
}

type playbookList struct {
	Playbooks []playbookRow `json:"playbooks"`
}

type playbookText struct {
	playbookRow
	Text     string `json:"text" doc:"The file as it is stored."`
	Revision string `json:"revision,omitempty" doc:"Send it as If-Match to replace this very text. A built-in playbook has none."`
}

// A playbookCheck has either a playbook or a mistake.
type playbookCheck struct {
	Playbook *playbook.Playbook `json:"playbook,omitempty"`
	Commits  []int              `json:"commits,omitempty" doc:"The steps that make the site act, counted from 0."`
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

type playbookUpload struct {
	SitePath
	IfMatch string `header:"If-Match" doc:"The revision that is to be replaced, or * for any. Needed if the site has a playbook."`
	RawBody []byte `contentType:"application/json"`
}

func (s *Server) addPlaybooks() {
	route(s, operation(access.Admin, "GET /api/admin/playbooks", "list-playbooks", "List the stored and the built-in playbooks"), s.listPlaybooks)
	route(s, operation(access.Admin, "GET /api/admin/playbooks/{domain}", "get-playbook", "Show a playbook"), s.getPlaybook)
	route(s, operation(access.Admin, "DELETE /api/admin/playbooks/{domain}", "delete-playbook", "Delete a playbook; needs a step-up"), s.deletePlaybook)
	put := operation(access.Admin, "PUT /api/admin/playbooks/{domain}", "put-playbook", "Store a playbook")
	check := operation(access.Admin, "POST /api/admin/playbook-check", "check-playbook", "Check a playbook, and store nothing")
	put.SkipValidateBody, check.SkipValidateBody = true, true
	route(s, put, s.putPlaybook)
	route(s, check, func(_ context.Context, in *playbookFile) (*reply[playbookCheck], error) {
		return &reply[playbookCheck]{checkPlaybook(in.RawBody)}, nil
	})
}

func checkPlaybook(text []byte) (check playbookCheck) {
	book, err := playbook.Parse(text)
	if at, ok := errors.AsType[*jsondoc.Error](err); ok {
		return playbookCheck{Mistake: new(mistake(*at))}
	} else if err != nil {
		return playbookCheck{Mistake: &mistake{Cause: err.Error()}}
	}
	check.Playbook = book
	for i := range book.Steps {
		if book.IsCommit(i) {
			check.Commits = append(check.Commits, i)
		}
	}
	return check
}

func (s *Server) listPlaybooks(ctx context.Context, _ *struct{}) (*reply[playbookList], error) {
	own, err := s.store.Playbooks(ctx, "")
	rows := []playbookRow{}
	for _, key := range own {
		rows = append(rows, playbookRow{Domain: key})
	}
	for _, key := range playbook.BuiltIns() {
		if !slices.Contains(own, key) {
			rows = append(rows, playbookRow{key, true})
		}
	}
	return &reply[playbookList]{playbookList{rows}}, err
}

func textOf(key string, book *playbook.Playbook, builtIn bool) (*reply[playbookText], error) {
	data, err := book.Marshal()
	out := playbookText{playbookRow: playbookRow{key, builtIn}, Text: string(data)}
	if sum := sha256.Sum256(data); !builtIn {
		out.Revision = fmt.Sprintf("%x", sum[:8])
	}
	return &reply[playbookText]{out}, err
}

func (s *Server) getPlaybook(ctx context.Context, in *SitePath) (*reply[playbookText], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	switch own, err := s.store.Playbook(ctx, at.Key); {
	case err != nil:
		return nil, err
	case own != nil:
		return textOf(at.Key, own, false)
	case playbook.BuiltIn(at.Key) != nil:
		return textOf(at.Key, playbook.BuiltIn(at.Key), true)
	}
	return nil, problem(http.StatusNotFound, "path.domain", "%s has no playbook", at.Key)
}

func (s *Server) putPlaybook(ctx context.Context, in *playbookUpload) (*reply[playbookText], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	book, err := playbook.Parse(in.RawBody)
	if wrong, ok := errors.AsType[*jsondoc.Error](err); ok && wrong.Field != "" {
		return nil, invalid("body."+wrong.Field, err)
	} else if err != nil {
		return nil, invalid("body", err)
	}
	if book.DomainKey != at.Key {
		return nil, invalid("body.domainKey", fmt.Errorf("the playbook is for %s, not for %s", book.DomainKey, at.Key))
	}
	if !book.GivesIdentity() {
		return nil, invalid("body.steps", errors.New("no step has __IDENTITY__, so the playbook asks for no reset; put that where the address goes"))
	}
	err = s.apply(ctx, &change{action: "put-playbook", site: at.Key}, func(watched store.Store) error {
		return watched.UpdatePlaybook(ctx, at.Key, func(old *playbook.Playbook) (*playbook.Playbook, error) {
			return book, mayReplace(at.Key, old, strings.Trim(in.IfMatch, `"`))
		})
	})
	if err != nil {
		return nil, err
	}
	return textOf(at.Key, book, false)
}

// mayReplace keeps one editor from writing over what another has saved.
func mayReplace(key string, old *playbook.Playbook, revision string) error {
	switch {
	case old == nil || revision == "*":
		return nil
	case revision == "":
		return problem(http.StatusPreconditionRequired, "header.If-Match", "%s has a playbook already; to replace it, send its revision as If-Match", key)
	}
	stored, err := textOf(key, old, false)
	if err == nil && stored.Body.Revision != revision {
		return problem(http.StatusPreconditionFailed, "header.If-Match", "someone else has changed the playbook of %s meanwhile; read it again", key)
	}
	return err
}

func (s *Server) deletePlaybook(ctx context.Context, in *SitePath) (*struct{}, error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	return nil, s.apply(ctx, &change{action: "delete-playbook", site: at.Key, destructive: true}, func(watched store.Store) error {
		return watched.UpdatePlaybook(ctx, at.Key, func(old *playbook.Playbook) (*playbook.Playbook, error) {
			if old == nil {
				return nil, problem(http.StatusNotFound, "path.domain", "%s has no stored playbook", at.Key)
			}
			return nil, nil
		})
	})
}
