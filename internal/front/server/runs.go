package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/front/server/live"
	"github.com/surefoot/surefoot/internal/store"
)

type runList struct {
	Runs []live.Info `json:"runs"`
}

type following struct {
	ID       string `path:"id"`
	After    int    `header:"Last-Event-ID" minimum:"0" doc:"The last event that the client has."`
	Pictures bool   `query:"pictures" doc:"Add the screencast."`
}

type inputs struct {
	ID   string `path:"id"`
	Body struct {
		Inputs []tab.Input `json:"inputs" maxItems:"200"`
	}
}

// runRoutes start live runs, and pass signals and input to them.
type runRoutes struct {
	router
	store   store.Store
	changes auditor
	runs    *live.Runs
}

func (rs runRoutes) add() {
	post := operation(access.Admin, "POST /api/admin/action-cache", "post-action-cache", "Start a run and follow its events, or signal to a live one")
	post.Responses = rs.oneOf(live.Info{})
	post.Responses["200"].Content[eventStream] = rs.describeEvents()
	route(rs.router, post, rs.postOrder)

	follow := operation(access.Admin, "GET /api/admin/runs/{id}/events", "follow-run", "Follow a live or recent run, from its start or from where the client dropped")
	follow.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{eventStream: rs.describeEvents()}}}
	route(rs.router, follow, func(_ context.Context, in *following) (*huma.StreamResponse, error) {
		run, err := rs.runWith("path.id", in.ID)
		return stream(run, in.After, in.Pictures), err
	})

	route(rs.router, operation(access.Admin, "GET /api/admin/runs", "list-runs", "List the live and the recent runs"), func(context.Context, *struct{}) (*reply[runList], error) {
		list := runList{[]live.Info{}}
		for _, run := range rs.runs.All() {
			list.Runs = append(list.Runs, run.Info())
		}
		return &reply[runList]{list}, nil
	})
	route(rs.router, operation(access.Admin, "POST /api/admin/runs/{id}/input", "send-input", "Use the page while recording, or at a challenge"), rs.postInput)
}

func (rs runRoutes) postOrder(ctx context.Context, in *struct{ Body order }) (*huma.StreamResponse, error) {
	o := &in.Body
	switch live.Action(o.Action) {
	case live.Build, live.Replay, live.Record, live.Debug, live.Validate, live.Try:
		run, err := rs.start(ctx, o)
		return stream(run, 0, o.Attended), err
	}
	run, err := rs.signalTarget(o)
	if err != nil {
		return nil, err
	}
	c := &change{action: o.Action, site: run.Info().Domain}
	signal := func(watched store.Store) error {
		return run.Signal(ctx, live.Signal{
			Action: o.Action, Commit: o.Commit, Pause: o.Pause, Edits: live.Edits{Name: o.Name, Edits: o.Edits, Editor: o.Editor},
			Store: watched, OnSave: func(id string) { c.scriptID = id },
		})
	}
	// The run has passed the step-up, so its signals do not count towards a burst. Those that store or send something are logged.
	if o.Commit || slices.Contains([]string{live.SaveRecord, live.ReviewConfirm, live.ReviewDiscard, live.Cancel}, o.Action) {
		err = rs.changes.audited(ctx, c, signal)
	} else {
		err = signal(nil)
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		ctx.SetHeader("Content-Type", "application/json")
		_ = json.NewEncoder(ctx.BodyWriter()).Encode(run.Info()) // the client has left
	}}, err
}

func (rs runRoutes) runWith(field, id string) (*live.Run, error) {
	for _, run := range rs.runs.All() {
		if run.Info().ID == id {
			return run, nil
		}
	}
	return nil, problem(http.StatusNotFound, field, "the server has no run %.40q; it keeps only the latest, and none over a restart", id)
}

// signalTarget returns the run that a signal is for.
func (rs runRoutes) signalTarget(o *order) (*live.Run, error) {
	if o.Run != "" {
		return rs.runWith("body.run", o.Run)
	} else if o.Domain == "" {
		return nil, invalid("body.run", errors.New("a signal needs the id of its run"))
	}
	at, err := siteIn("body.domain", o.Domain)
	if err != nil {
		return nil, err
	}
	runs := slices.DeleteFunc(rs.runs.All(), func(run *live.Run) bool { return run.Info().Domain != at.Key || run.Info().State == live.Done })
	switch len(runs) {
	case 0:
		return nil, problem(http.StatusNotFound, "body.domain", "%s has no live run", at.Key)
	case 1:
		return runs[0], nil
	}
	return nil, invalid("body.run", fmt.Errorf("%s has %d live runs; give the id of one", at.Key, len(runs)))
}

func (rs runRoutes) postInput(ctx context.Context, in *inputs) (*struct{}, error) {
	run, err := rs.runWith("path.id", in.ID)
	if err != nil {
		return nil, err
	}
	for i, input := range in.Body.Inputs {
		if err := input.Check(); err != nil {
			return nil, invalid(fmt.Sprintf("body.inputs[%d].%s", i, strings.Fields(err.Error())[0]), err)
		}
	}
	for _, input := range in.Body.Inputs {
		if err := run.Forward(ctx, input); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
