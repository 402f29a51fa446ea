package server

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/store"
)

type playbookRow struct {
	Domain  string `json:"domain"`
	BuiltIn bool   `json:"builtIn"`
	Damaged bool   `json:"damaged,omitempty" doc:"It cannot be read as a playbook. Its text can still be read, replaced and deleted."`
}

type playbookList struct {
	Playbooks []playbookRow   `json:"playbooks"`
	Flows     []flows.Summary `json:"flows"`
}

type playbookText struct {
	playbookRow
	Text     string `json:"text" doc:"The file as it is stored."`
	Revision string `json:"revision,omitempty" doc:"Send it as If-Match to replace this very text. A built-in playbook has none."`
}

// PlaybookUpload is exported only because the router fills no other embedded struct.
type PlaybookUpload struct {
	IfMatch string `header:"If-Match" doc:"The revision that is to be replaced, or * for any. Needed if there is one."`
	RawBody []byte `contentType:"application/json"`
}

type siteUpload struct {
	SitePath
	PlaybookUpload
}

// playbookRoutes keep and check the playbooks of resets.
type playbookRoutes struct {
	router
	store   store.Store
	changes auditor
}

func (rs playbookRoutes) add() {
	route(rs.router, operation(access.Admin, "GET /api/admin/playbooks", "list-playbooks", "List the stored and the built-in playbooks, and the named flows"), rs.listPlaybooks)
	route(rs.router, operation(access.Admin, "GET /api/admin/playbooks/{domain}", "get-playbook", "Show a playbook"), rs.getPlaybook)
	route(rs.router, operation(access.Admin, "DELETE /api/admin/playbooks/{domain}", "delete-playbook", "Delete a playbook; needs a step-up"), rs.deletePlaybook)

	put := operation(access.Admin, "PUT /api/admin/playbooks/{domain}", "put-playbook", "Store a playbook")
	check := operation(access.Admin, "POST /api/admin/playbook-check", "check-playbook", "Check that a playbook or a named flow could be stored")
	put.SkipValidateBody, check.SkipValidateBody = true, true
	route(rs.router, put, rs.putPlaybook)
	route(rs.router, check, rs.checkPlaybook)
}

func (rs playbookRoutes) listPlaybooks(ctx context.Context, _ *struct{}) (*reply[playbookList], error) {
	own, err := rs.store.Playbooks(ctx, "")
	list := playbookList{Playbooks: []playbookRow{}}
	for _, key := range own {
		_, damage := rs.store.Playbook(ctx, key)
		list.Playbooks = append(list.Playbooks, playbookRow{Domain: key, Damaged: damage != nil})
	}
	for _, key := range playbook.BuiltIns() {
		if !slices.Contains(own, key) {
			list.Playbooks = append(list.Playbooks, playbookRow{Domain: key, BuiltIn: true})
		}
	}
	if err == nil {
		list.Flows, err = flows.List(ctx, rs.store, "")
	}
	return &reply[playbookList]{list}, err
}

// textOf shows a stored playbook in its usual layout, and a damaged one as it is.
func textOf(stored []byte) playbookText {
	var row playbookRow
	book, err := playbook.Parse(stored)
	if row.Damaged = err != nil; err == nil {
		if tidy, err := book.Marshal(); err == nil {
			row.Domain, stored = book.DomainKey, tidy
		}
	}
	sum := sha256.Sum256(stored)
	return playbookText{row, string(stored), fmt.Sprintf("%x", sum[:8])}
}

func (rs playbookRoutes) getPlaybook(ctx context.Context, in *SitePath) (*reply[playbookText], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	stored, err := rs.store.PlaybookText(ctx, at.Key)
	text := textOf(stored)
	switch builtIn := playbook.BuiltIn(at.Key); {
	case err != nil, stored != nil:
	case builtIn != nil:
		stored, err = builtIn.Marshal()
		text = playbookText{playbookRow: playbookRow{BuiltIn: true}, Text: string(stored)}
	default:
		err = problem(http.StatusNotFound, "path.domain", "%s has no playbook", at.Key)
	}
	text.Domain = at.Key
	return &reply[playbookText]{text}, err
}

func (rs playbookRoutes) putPlaybook(ctx context.Context, in *siteUpload) (*reply[playbookText], error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	book, data, err := in.read(false)
	if err != nil {
		return nil, err
	} else if book.DomainKey != at.Key {
		return nil, invalid("body.domainKey", fmt.Errorf("the playbook is for %s, not for %s", book.DomainKey, at.Key))
	}
	return &reply[playbookText]{textOf(data)}, rs.changes.apply(ctx, &change{action: "put-playbook", site: at.Key}, func(watched store.Store) error {
		return watched.UpdatePlaybookText(ctx, at.Key, func(old []byte) ([]byte, error) { return data, in.mayReplace("the playbook of "+at.Key, old) })
	})
}

// read returns the playbook, and its text as it is to be stored.
func (u *PlaybookUpload) read(asFlow bool) (*playbook.Playbook, []byte, error) {
	book, err := playbook.Parse(u.RawBody)
	if err == nil {
		err = storable(book, asFlow)
	}
	if err != nil {
		return nil, nil, invalidPlaybook("body", err)
	}
	data, err := book.Marshal()
	return book, data, err
}

// mayReplace keeps one editor from writing over what another has saved.
func (u *PlaybookUpload) mayReplace(what string, old []byte) error {
	switch revision := strings.Trim(u.IfMatch, `"`); {
	case old == nil || revision == "*":
	case revision == "":
		return problem(http.StatusPreconditionRequired, "header.If-Match", "%s exists already; to replace it, send its revision as If-Match", what)
	case textOf(old).Revision != revision:
		return problem(http.StatusPreconditionFailed, "header.If-Match", "someone else has changed %s meanwhile; read it again", what)
	}
	return nil
}

func (rs playbookRoutes) deletePlaybook(ctx context.Context, in *SitePath) (*struct{}, error) {
	at, err := siteIn("path.domain", in.Domain)
	if err != nil {
		return nil, err
	}
	return nil, rs.changes.apply(ctx, &change{action: "delete-playbook", site: at.Key, destructive: true}, func(watched store.Store) error {
		return watched.UpdatePlaybookText(ctx, at.Key, func(old []byte) ([]byte, error) {
			if old == nil {
				return nil, problem(http.StatusNotFound, "path.domain", "%s has no stored playbook", at.Key)
			}
			return nil, nil
		})
	})
}
