package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/front/server/live"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// An order starts a run, or is a signal to one.
type order struct {
	Action string `json:"action" enum:"build,replay,record,replay-debug,batch-validate,stop-record,save-record,review-confirm,review-discard,debug-step,debug-resume,cancel,review-edit,keep-alive,hand-back,try-playbook"`
	Domain string `json:"domain,omitempty" doc:"A domain, or the URL to start at. In a signal it stands for the site's one live run."`

	Identity       string            `json:"identity,omitempty" doc:"The account's address or user name. It is not kept."`
	Values         map[string]string `json:"values,omitempty" maxProperties:"50"`
	ScriptID       string            `json:"scriptId,omitempty" doc:"A script other than the golden one, or the one that a build replaces."`
	AllowHosts     []string          `json:"allowHosts,omitempty" maxItems:"50"`
	Locale         string            `json:"locale,omitempty"`
	DryRun         bool              `json:"dryRun,omitempty"`
	Paced          bool              `json:"paced,omitempty"`
	TimeoutSeconds int               `json:"timeoutSeconds,omitempty" minimum:"0" maximum:"3600"`
	Attended       bool              `json:"attended,omitempty" doc:"A person is watching: the stream carries pictures, and a challenge is handed over."`

	Playbook string `json:"playbook,omitempty" doc:"For try-playbook: its text. It names the site."`

	Domains []string `json:"domains,omitempty" maxItems:"10000" doc:"For batch-validate; by default all sites."`
	Send    bool     `json:"send,omitempty" doc:"For batch-validate: make each commit too. It needs an identity and a step-up."`

	Run    string        `json:"run,omitempty" doc:"For a signal: the id from the stream's first event."`
	Commit bool          `json:"commit,omitempty" doc:"For debug-step and debug-resume: the next step may be the commit."`
	Pause  int           `json:"pause,omitempty" minimum:"0" doc:"For debug-step and debug-resume: the number of the pause that is answered. If the run has gone on from it, the answer is 409."`
	Name   string        `json:"name,omitempty" doc:"For review-confirm and review-edit."`
	Edits  []record.Edit `json:"edits,omitempty" maxItems:"1000" doc:"For review-confirm and review-edit. Without any, review-confirm takes those of the last review-edit."`
	Editor string        `json:"editor,omitempty" maxLength:"100" doc:"For review-edit: any text by which a client knows its own edits when they come back as an event."`
}

// refusalWait is how long the answer waits to see whether a job is refused. One that queues for its site takes longer.
const refusalWait = 3 * time.Second

func (rs runRoutes) start(ctx context.Context, o *order) (run *live.Run, _ error) {
	action := live.Action(o.Action)
	job := engine.Job{
		Identity: o.Identity, Values: o.Values, ScriptID: o.ScriptID, AllowHosts: o.AllowHosts, Locale: o.Locale,
		DryRun: o.DryRun, Paced: o.Paced, Timeout: time.Duration(o.TimeoutSeconds) * time.Second, Attended: o.Attended,
	}
	var err error
	if action == live.Try {
		if job.Playbook, err = playbookToTry(ctx, rs.store, o.Playbook); err == nil {
			job.Site = flows.Job(job.Playbook).Site
		}
	} else if action != live.Validate {
		job.Site, err = siteIn("body.domain", o.Domain)
	}
	if err != nil {
		return nil, err
	}
	c := &change{action: o.Action, site: job.Site.Key, destructive: action == live.Validate && o.Send || action == live.Build && o.ScriptID != ""}
	err = rs.changes.apply(ctx, c, func(store.Store) (err error) {
		checked := job
		if action == live.Validate || action == live.Record || action == live.Try {
			checked.Identity = cmp.Or(job.Identity, health.SampleIdentity) // these need none
		}
		if err := checkJob(checked); err != nil {
			return err
		}
		switch action {
		case live.Validate:
			run, err = rs.startBatch(ctx, o, job)
		case live.Try:
			run, err = rs.runs.Start(action, job)
		case live.Record:
			run, err = rs.runs.StartRecording(record.Job{Site: job.Site, Identity: job.Identity, Values: job.Values, Locale: job.Locale, Timeout: job.Timeout})
		default:
			if c.scriptID, err = rs.checkScript(ctx, o); err == nil {
				run, err = rs.runs.Start(action, job)
			}
		}
		if err != nil {
			return err
		}
		waiting, cancel := context.WithTimeout(ctx, refusalWait)
		defer cancel()
		if err = run.Refused(waiting); err != nil {
			rs.runs.Forget(run)
			return problem(http.StatusConflict, "", "%v", err)
		}
		return nil
	})
	return run, err
}

// checkScript returns the id of the script that the order names, if it names one.
func (rs runRoutes) checkScript(ctx context.Context, o *order) (string, error) {
	builds := live.Action(o.Action) == live.Build
	if builds && o.ScriptID == "" {
		return "", nil
	}
	f, err := fileOf(ctx, rs.store, "body", o.Domain)
	if err != nil {
		return "", err
	}
	one := f.Golden()
	if at, err := site.Parse(o.Domain); err == nil && !at.IsBare() && o.ScriptID == "" && one != nil {
		return "", nil // the run finds the page's tenant
	}
	if o.ScriptID != "" {
		if one, err = scriptIn(f, "body", o.ScriptID); err != nil {
			return "", err
		}
	}
	if one == nil || !one.IsReset() {
		return "", problem(http.StatusConflict, "body.scriptId", "that script belongs to a playbook or a rotation, so it is no reset")
	}
	if err := one.Runnable(); err != nil && !builds {
		return "", problem(http.StatusConflict, "body.scriptId", "%v", err)
	}
	return one.ID, nil
}

func (rs runRoutes) startBatch(ctx context.Context, o *order, job engine.Job) (_ *live.Run, err error) {
	if o.Send && strings.TrimSpace(o.Identity) == "" {
		return nil, invalid("body.identity", errors.New("send asks for real resets, so it needs an identity"))
	}
	// Nobody watches a batch, so no challenge is handed over.
	job.Identity, job.DryRun, job.Attended, job.ScriptID = cmp.Or(o.Identity, health.SampleIdentity), !o.Send || o.DryRun, false, ""
	names := o.Domains
	if o.Domain != "" {
		names = append(names, o.Domain)
	}
	if len(names) == 0 {
		if names, err = health.ToValidate(ctx, rs.store); err != nil {
			return nil, err
		}
	}
	sites := make([]site.Site, len(names))
	for i, name := range names {
		if sites[i], err = siteIn(fmt.Sprintf("body.domains[%d]", i), name); err != nil {
			return nil, err
		}
	}
	return rs.runs.StartBatch(job, sites)
}
