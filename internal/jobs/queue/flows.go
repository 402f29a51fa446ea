package queue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/spaces"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A FlowRequest names the flow of a Request.
type FlowRequest struct {
	Name     string `json:"name"`
	Identity string `json:"identity,omitempty"`
}

// Flows is where a process finds named flows, and what it gives their runs. No request can add to it.
type Flows struct {
	Store      storetype.Store
	Secrets    map[string]engine.Secret
	Uploads    func(path string) (tab.File, error)
	AllowHosts []string
	// WorkerSecrets are the names of those that only other processes have. Submit does not ask for them.
	WorkerSecrets []string
}

// A FlowError says why a request does not fit its flow.
type FlowError struct {
	// Field is "flow", "identity" or "values".
	Field string
	error
}

// job loads the request's flow as it is now. Elsewhere are the names of secrets that may be missing here.
func (f Flows) job(ctx context.Context, request Request, elsewhere []string) (engine.Job, error) {
	book, err := f.load(ctx, request)
	if err != nil {
		return engine.Job{}, err
	}
	job, needed := flows.Job(book), flows.ValuesOf(ctx, f.Store, book)
	job.Identity, job.Values, job.Uploads, job.AllowHosts = request.Flow.Identity, request.Values, f.Uploads, f.AllowHosts
	job.Secrets = maps.Clone(f.Secrets)
	maps.DeleteFunc(job.Secrets, func(name string, _ engine.Secret) bool { return !hasName(needed, name) })

	if err := (engine.Job{Identity: job.Identity}).Check(); err != nil {
		return job, &FlowError{"identity", err}
	} else if wants := hasName(needed, identityName); wants != (spaces.Trim(job.Identity) != "") {
		return job, &FlowError{"identity", fmt.Errorf("the flow %s %s", book.Name, map[bool]string{true: "needs an identity", false: "takes no identity"}[wants])}
	}
	held := slices.AppendSeq(append(slices.Clone(elsewhere), identityName), maps.Keys(job.Secrets))
	if err := checkValues(book.Name, slices.DeleteFunc(needed, func(name string) bool { return hasName(held, name) }), job.Values); err != nil {
		return job, &FlowError{"values", err}
	}
	return job, nil
}

const identityName = "IDENTITY"

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (f Flows) load(ctx context.Context, request Request) (*playbook.Playbook, error) {
	if f.Store == nil {
		return nil, errors.New("this process runs no named flows")
	}
	name, err := playbook.FlowName(request.Flow.Name)
	if err != nil {
		return nil, &FlowError{"flow", err}
	}
	// A store that cannot be reached is no fault of the request.
	data, err := f.Store.Named(ctx, storetype.Flows, name)
	if err != nil {
		return nil, err
	} else if data == nil {
		return nil, &FlowError{"flow", fmt.Errorf("%w %s", flows.ErrUnknown, name)}
	}
	book, err := flows.Parse(name, data)
	if err == nil {
		err = book.Runnable()
	}
	if err == nil && request.Site.Key != "" && request.Site.Key != book.DomainKey {
		err = fmt.Errorf("the flow %s is no longer for %s; send the request again if its values are meant for %s", name, request.Site.Key, book.DomainKey)
	}
	if err != nil {
		return nil, &FlowError{"flow", err}
	}
	return book, nil
}

// checkValues returns an error unless just the wanted values are given, each once.
func checkValues(flow string, wanted []string, given map[string]string) error {
	if err := playbookflow.CheckNames(flow, wanted, given); err != nil {
		return err
	}
	names := slices.Collect(maps.Keys(given))
	if missing := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return hasName(names, name) }); len(missing) > 0 {
		return fmt.Errorf("the flow %s needs a value for %s", flow, strings.Join(missing, ", "))
	} else if len(given) > len(wanted) {
		return errors.New("a value is given twice, in different case; give each once")
	}
	return engine.Job{Values: given}.Check()
}
