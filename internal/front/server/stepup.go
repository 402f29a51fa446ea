package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

const stepUpID = "step-up"

type standing struct {
	Version  string `json:"version"`
	Client   string `json:"client" doc:"The caller's address, as the server sees it."`
	Enrolled bool   `json:"enrolled" doc:"Whether an authenticator is set up."`
}

type codeRequest struct {
	Body struct {
		Code string `json:"code" minLength:"6" maxLength:"16" doc:"The authenticator's six digits."`
	}
}

type enrolmentRequest struct{ host string }

func (r *enrolmentRequest) Resolve(ctx huma.Context) []error {
	r.host = site.Host(ctx.Host())
	return nil
}

// accessRoutes enrol an authenticator, and trade its codes for grants.
type accessRoutes struct {
	router
	changes auditor
	stepUp  *access.StepUp
}

func (rs accessRoutes) add() {
	route(rs.router, operation(access.Admin, "GET /api/admin/access", "get-access", "Check the token, and see whether an authenticator is set up"), rs.getAccess)
	route(rs.router, operation(access.Admin, "POST /api/admin/enrolment", "begin-enrolment", "Make a secret for an authenticator; replacing one needs a step-up"), rs.beginEnrolment)
	route(rs.router, operation(access.Admin, "PUT /api/admin/enrolment", "end-enrolment", "Enrol the authenticator with its first code"), rs.redeem("enrol", rs.stepUp.Enrol))
	route(rs.router, operation(access.Admin, "POST /api/admin/step-up", stepUpID, "Trade a code for a grant"), rs.redeem("step-up", rs.stepUp.Verify))
}

func (rs accessRoutes) getAccess(ctx context.Context, _ *struct{}) (*reply[standing], error) {
	enrolled, err := rs.stepUp.Enrolled()
	return &reply[standing]{standing{rs.api.OpenAPI().Info.Version, callerOf(ctx).Client, enrolled}}, err
}

func (rs accessRoutes) beginEnrolment(ctx context.Context, in *enrolmentRequest) (*reply[access.Enrolment], error) {
	var out reply[access.Enrolment]
	return &out, rs.changes.audited(ctx, &change{action: "begin-enrolment"}, func(store.Store) (err error) {
		out.Body, err = rs.stepUp.Offer(callerOf(ctx), "admin@"+in.host)
		return err
	})
}

func (rs accessRoutes) redeem(action string, check func(access.Caller, string) (access.Grant, error)) func(context.Context, *codeRequest) (*reply[access.Grant], error) {
	return func(ctx context.Context, in *codeRequest) (*reply[access.Grant], error) {
		var out reply[access.Grant]
		return &out, rs.changes.audited(ctx, &change{action: action}, func(store.Store) (err error) {
			switch out.Body, err = check(callerOf(ctx), in.Body.Code); {
			case errors.Is(err, access.ErrWrongCode), errors.Is(err, access.ErrUsedCode):
				return invalid("body.code", err)
			case errors.Is(err, access.ErrNotEnrolled), errors.Is(err, access.ErrNoOffer):
				return problem(http.StatusConflict, "", "%v", err)
			}
			return err
		})
	}
}
