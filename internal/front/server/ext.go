package server

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/store"
)

// A flow is all that a replay elsewhere needs of a site, and nothing that a run merely counts.
type flow struct {
	Domain        string `json:"domain"`
	Version       string `json:"version" doc:"As in the manifest."`
	FormatVersion int    `json:"formatVersion" doc:"The version of the action cache that the steps are from."`
	ServiceName   string `json:"serviceName,omitempty"`

	ScriptID        string        `json:"scriptId,omitempty" doc:"Missing if the site has only an annotation."`
	EntryURL        string        `json:"entryUrl,omitempty"`
	Locale          string        `json:"locale,omitempty"`
	EndsInCode      bool          `json:"endsInCode,omitempty"`
	SuccessPatterns []string      `json:"successPatterns,omitempty" doc:"Those of the playbook that the script was learned from."`
	Hosts           []string      `json:"hosts" doc:"The learned hosts, which may see the identity."`
	Steps           []script.Step `json:"steps"`
	OtherTenants    []string      `json:"otherTenants,omitempty" doc:"URLs of the host that lead to other forms than the script's."`

	LoginType         annotation.LoginType `json:"loginType"`
	Selectors         annotation.Selectors `json:"selectors"`
	SuccessIndicators []string             `json:"successIndicators"`
}

type manifest struct {
	Domains     []manifestEntry `json:"domains"`
	GeneratedAt time.Time       `json:"generatedAt"`
}

type manifestEntry struct {
	Domain  string `json:"domain"`
	Version string `json:"version" pattern:"^[0-9a-f]{8}$"`
}

type extQuery struct {
	Manifest bool   `query:"manifest" doc:"List every site with its version."`
	Domain   string `query:"domain" doc:"The site to look up."`
}

// extensionRoutes give the extension its scripts.
type extensionRoutes struct {
	router
	store     store.Store
	now       func() time.Time
	manifests *semaphore.Weighted
}

func (rs extensionRoutes) add() {
	op := operation(access.Extension, "GET /api/ext/action-cache", "ext-action-cache", "Give the manifest, or one site's golden steps and configuration")
	op.Responses = rs.oneOf(manifest{}, flow{})
	route(rs.router, op, func(ctx context.Context, in *extQuery) (_ *reply[any], err error) {
		var out reply[any]
		if in.Manifest {
			out.Body, err = rs.manifest(ctx)
		} else {
			out.Body, err = rs.lookUp(ctx, in.Domain)
		}
		return &out, err
	})
}

func (rs extensionRoutes) lookUp(ctx context.Context, domain string) (*flow, error) {
	at, err := siteIn("query.domain", domain)
	if err != nil {
		return nil, err
	}
	notes, err := rs.store.Annotation(ctx, at.Key)
	if err != nil {
		return nil, err
	}
	found, err := rs.flowOf(ctx, at.Key, notes)
	if err == nil && found == nil {
		err = problem(http.StatusNotFound, "query.domain", "%s has no script and no configuration", at.Key)
	}
	return found, err
}

// flowOf returns nil if there is nothing to serve.
func (rs extensionRoutes) flowOf(ctx context.Context, key string, notes annotation.Annotation) (*flow, error) {
	file, err := rs.store.Lookup(ctx, key)
	if err != nil {
		return nil, err
	}
	f := &flow{
		Domain: key, FormatVersion: script.Version, Hosts: []string{}, Steps: []script.Step{}, Selectors: notes.Selectors,
		LoginType: cmp.Or(notes.LoginType, annotation.Password), SuccessIndicators: append([]string{}, notes.SuccessIndicators...),
	}
	if file != nil {
		f.ServiceName, f.Hosts = file.ServiceName, append(f.Hosts, file.Hosts...)
	}
	if golden := file.Golden(); golden != nil {
		f.ScriptID, f.EntryURL, f.Locale, f.EndsInCode = golden.ID, golden.EntryURL, golden.Locale, golden.EndsInCode
		f.Steps = append(f.Steps, golden.ActionCache.Steps...)
		f.SuccessPatterns = golden.SuccessPatterns
		for _, tenant := range file.TenantNames() {
			if tenant != golden.Tenant {
				f.OtherTenants = append(f.OtherTenants, file.EntriesOf(tenant)...)
			}
		}
	} else if f.LoginType == annotation.Password && f.Selectors == (annotation.Selectors{}) && len(f.SuccessIndicators) == 0 {
		return nil, nil
	}
	// The digest tells versions apart, and guards nothing.
	sum := md5.New()
	err = json.NewEncoder(sum).Encode(f)
	f.Version = fmt.Sprintf("%x", sum.Sum(nil)[:4])
	return f, err
}

func (rs extensionRoutes) manifest(ctx context.Context) (*manifest, error) {
	// Each one reads every site. Many extensions that poll at once must not starve the runs.
	if err := rs.manifests.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer rs.manifests.Release(1)
	keys, err := rs.store.Domains(ctx)
	if err != nil {
		return nil, err
	}
	noted, err := rs.store.Annotations(ctx)
	if err != nil {
		return nil, err
	}
	keys = slices.AppendSeq(keys, maps.Keys(noted))
	slices.Sort(keys)
	m := &manifest{Domains: []manifestEntry{}, GeneratedAt: rs.now().UTC()}
	for _, key := range slices.Compact(keys) {
		switch f, err := rs.flowOf(ctx, key, noted[key]); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			// One damaged file must not hide the rest.
			rs.log.Warn("a site is missing from the manifest", "site", key, "error", err)
		case f != nil:
			m.Domains = append(m.Domains, manifestEntry{key, f.Version})
		}
	}
	return m, nil
}
