package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/front/server/live"
	"github.com/surefoot/surefoot/internal/page/site"
)

// The types of the problems that a client can overcome by itself.
const (
	stepUpRequired    = "urn:surefoot:step-up-required"
	enrolmentRequired = "urn:surefoot:enrolment-required"
)

// problem returns an RFC 9457 document. Field is as in "body.name" or "query.domain", or "".
func problem(status int, field, format string, args ...any) *huma.ErrorModel {
	p := &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: fmt.Sprintf(format, args...)}
	if field != "" {
		p.Errors = []*huma.ErrorDetail{{Location: field, Message: p.Detail}}
	}
	return p
}

func invalid(field string, err error) error {
	return problem(http.StatusUnprocessableEntity, field, "%v", err)
}

func tooMany(wait time.Duration, detail string) error {
	return huma.ErrorWithHeaders(problem(http.StatusTooManyRequests, "", "%s", detail), http.Header{"Retry-After": {fmt.Sprint(math.Ceil(wait.Seconds()))}})
}

// siteIn reads the site that a field names.
func siteIn(field, text string) (site.Site, error) {
	if text == "" {
		return site.Site{}, invalid(field, errors.New("the site is missing; give a domain such as example.com, or a URL"))
	}
	at, err := site.Parse(text)
	if err != nil {
		return at, invalid(field, err)
	}
	return at, nil
}

// checkJob names the field of the body for which the engine would refuse a job.
func checkJob(job engine.Job) error {
	for _, part := range []struct {
		field string
		job   engine.Job
	}{
		{"identity", engine.Job{}},
		{"values", engine.Job{Values: job.Values}},
		{"allowHosts", engine.Job{AllowHosts: job.AllowHosts}},
		{"locale", engine.Job{Locale: job.Locale}},
	} {
		part.job.Flow, part.job.Identity = reset.Request, job.Identity
		if err := part.job.Check(); err != nil {
			return invalid("body."+part.field, err)
		}
	}
	return nil
}

// explain turns any error into a problem.
func (rt router) explain(ctx context.Context, err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	if needed, ok := errors.AsType[*access.Needed](err); ok {
		p := problem(http.StatusForbidden, "header.Step-Up", "%v", needed)
		if p.Type = stepUpRequired; !needed.Enrolled {
			p.Type, p.Detail = enrolmentRequired, p.Detail+", and no authenticator is set up yet"
		}
		return p
	}
	if locked, ok := errors.AsType[*access.Locked](err); ok {
		return tooMany(locked.Wait, locked.Error())
	}
	if rejected, ok := errors.AsType[*live.SignalError](err); ok && rejected.Field != "" {
		return invalid("body."+rejected.Field, rejected)
	} else if ok {
		return problem(http.StatusConflict, "", "%v", rejected)
	}
	switch {
	case errors.Is(err, live.ErrFull):
		return tooMany(5*time.Second, err.Error())
	case errors.Is(err, live.ErrDraining):
		return problem(http.StatusServiceUnavailable, "", "%v", err)
	}
	if ctx.Err() == nil {
		rt.log.Error("a request failed", "error", err)
	}
	// The cause may name the server's files.
	if callerOf(ctx).Scope != access.Admin {
		return problem(http.StatusInternalServerError, "", "the server could not answer; its log says why")
	}
	return problem(http.StatusInternalServerError, "", "%v", err)
}

// tidyProblem reworks the library's own problems. They would repeat the body, and with it the identity.
func tidyProblem(_ huma.Context, _ string, body any) (any, error) {
	if p, ok := body.(*huma.ErrorModel); ok {
		for _, detail := range p.Errors {
			detail.Value = nil
		}
		if p.Detail == "validation failed" && len(p.Errors) > 0 {
			p.Detail = p.Errors[0].Location + ": " + p.Errors[0].Message
		}
	}
	return body, nil
}

// writeProblem answers a request that reaches no handler.
func writeProblem(w http.ResponseWriter, err error) {
	if more, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), more.GetHeaders())
	}
	p, _ := errors.AsType[*huma.ErrorModel](err)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // the client has left
}
