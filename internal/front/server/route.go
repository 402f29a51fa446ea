package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"path"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/surefoot/surefoot/internal/front/server/access"
)

// A wrong token may be tried this often. The ones that the server makes have 128 bits.
const guessesPerSecond, guessBurst = 0.5, 30

// anyone is the scope of a route that needs no token.
const anyone access.Scope = "anyone"

func (s *Server) newAPI() huma.API {
	config := huma.DefaultConfig("surefoot", cmp.Or(s.config.Version, "(devel)"))
	// The viewer would load code from elsewhere, and the hook would add a field to every answer.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Formats = bodyFormats()
	config.Transformers = []huma.Transformer{tidyProblem}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		string(access.Admin):     {Type: "http", Scheme: "bearer", Description: "SUREFOOT_ADMIN_TOKEN. It is good for every route, and may be asked to step up."},
		string(access.Extension): {Type: "http", Scheme: "bearer", Description: "SUREFOOT_EXT_TOKEN"},
		string(access.Resets):    {Type: "http", Scheme: "bearer", Description: "SUREFOOT_RESETS_TOKEN"},
	}
	api := humago.New(s.mux, config)
	api.UseMiddleware(s.authorize)
	return api
}

// schemaName keeps the package in a type's name, as two formats have their Selectors and their Step.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if from := t.PkgPath(); from != "" && from != reflect.TypeFor[Server]().PkgPath() {
		return path.Base(from) + "." + name
	}
	return name
}

// operation describes a route, given as in "GET /healthz".
func operation(scope access.Scope, pattern, id, summary string) huma.Operation {
	method, at, _ := strings.Cut(pattern, " ")
	op := huma.Operation{
		Method: method, Path: at, OperationID: id, Summary: summary, Metadata: map[string]any{"scope": scope},
		MaxBodyBytes: maxBody, BodyReadTimeout: 30 * time.Second,
	}
	if scope != anyone {
		op.Security = []map[string][]string{{string(scope): {}}}
	}
	return op
}

// A router is where routes are registered. Its log is told of the faults of their handlers.
type router struct {
	api huma.API
	log *slog.Logger
}

// route registers a handler, whose errors become problem documents.
func route[In, Out any](rt router, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(rt.api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, rt.explain(ctx, err)
		}
		return out, nil
	})
}

// oneOf documents a route whose answer depends on its query.
func (rt router) oneOf(bodies ...any) map[string]*huma.Response {
	schema := new(huma.Schema)
	for _, body := range bodies {
		schema.OneOf = append(schema.OneOf, rt.api.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(body), true, ""))
	}
	return map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}}}
}

// A reply is an answer that is all body.
type reply[T any] struct{ Body T }

type callerKey struct{}

func callerOf(ctx context.Context) access.Caller {
	caller, _ := ctx.Value(callerKey{}).(access.Caller)
	return caller
}

// authorize runs before every operation. One that names no scope needs the admin's.
func (s *Server) authorize(ctx huma.Context, next func(huma.Context)) {
	scope, _ := ctx.Operation().Metadata["scope"].(access.Scope)
	if scope == anyone {
		next(ctx)
		return
	}
	r, w := humago.Unwrap(ctx)
	caller, err := s.identify(r, cmp.Or(scope, access.Admin))
	ctx = huma.WithValue(ctx, callerKey{}, caller)
	// A new address must be able to give its code.
	if err == nil && caller.Scope == access.Admin && ctx.Operation().OperationID != stepUpID {
		err = s.stepUp.Admit(caller)
	}
	if err != nil {
		writeProblem(w, s.explain(ctx.Context(), err))
		return
	}
	next(ctx)
}

func (s *Server) identify(r *http.Request, needed access.Scope) (access.Caller, error) {
	caller := access.Caller{Client: s.clientOf(r), Grant: r.Header.Get("Step-Up")}
	challenge := http.Header{"Www-Authenticate": {`Bearer realm="surefoot"`}}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if token = strings.TrimSpace(token); token == "" || !strings.EqualFold(scheme, "Bearer") {
		return caller, huma.ErrorWithHeaders(problem(http.StatusUnauthorized, "header.Authorization", "the token is missing; send it as Authorization: Bearer TOKEN"), challenge)
	}
	if s.guesses.Spent(caller.Client, s.now()) {
		return caller, tooMany(2*time.Second, "there were too many wrong tokens from this address; wait a moment")
	}
	switch caller.Scope = s.config.Tokens.ScopeOf(token); {
	case caller.Scope == "":
		s.guesses.Take(caller.Client, s.now())
		return caller, huma.ErrorWithHeaders(problem(http.StatusUnauthorized, "header.Authorization", "the server does not know this token"), challenge)
	case !caller.Scope.Covers(needed):
		return caller, problem(http.StatusForbidden, "header.Authorization", "this is the %s token, and the route needs the %s token", caller.Scope, needed)
	}
	return caller, nil
}
