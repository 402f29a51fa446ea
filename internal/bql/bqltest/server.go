// Package bqltest is a stand-in for a BQL service. It validates each query against
// the fields that surefoot uses, and runs it in a real browser.
//
// It keeps to what Browserless documents, and where that is silent it takes the
// reading that is worst for a query. It imports only the tab's transport.
package bqltest

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

//go:embed schema.graphql
var source string

var schema = sync.OnceValue(func() *ast.Schema { return gqlparser.MustLoadSchema(&ast.Source{Input: source}) })

const longestQuery = 4 << 20

// A Server answers BQL requests at any path.
type Server struct {
	// Connect opens the browser context of one request.
	Connect func(context.Context) (tab.Conn, error)
	// Token, if set, must be in the URL.
	Token string
	// Isolated gives each evaluate a new isolated world. Otherwise it runs in the page's own.
	Isolated bool
	// Requests counts all that came.
	Requests atomic.Int64
}

type object = map[string]any

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Requests.Add(1)
	if s.Token != "" && r.URL.Query().Get("token") != s.Token {
		http.Error(w, "Bad or missing authentication.", http.StatusUnauthorized)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	operation, variables, err := parse(http.MaxBytesReader(w, r.Body, longestQuery))
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		_ = json.NewEncoder(w).Encode(object{"errors": []object{{"message": err.Error()}}})
		return
	}
	conn, err := s.Connect(r.Context())
	var opened *page
	if err == nil {
		defer conn.Close()
		opened, err = open(r.Context(), conn, s.Isolated)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	e := &execution{page: opened, variables: variables, exports: map[string]string{}}
	reply := object{"data": e.run(r.Context(), operation.SelectionSet, nil)}
	if e.errors != nil {
		reply["errors"] = e.errors
	}
	_ = json.NewEncoder(w).Encode(reply)
}

func parse(body io.Reader) (*ast.OperationDefinition, object, error) {
	var request struct {
		Query, OperationName string
		Variables            object
	}
	if err := json.NewDecoder(body).Decode(&request); err != nil {
		return nil, nil, err
	}
	document, faults := gqlparser.LoadQueryWithRules(schema(), request.Query, nil)
	if faults != nil {
		return nil, nil, faults
	}
	operation := document.Operations.ForName(request.OperationName)
	if operation == nil || operation.Operation != ast.Mutation || len(document.Fragments) > 0 {
		return nil, nil, fmt.Errorf("there is no mutation %q without fragments", request.OperationName)
	}
	variables, err := validator.VariableValues(schema(), operation, request.Variables)
	return operation, variables, err
}

// An execution is one query under way.
type execution struct {
	page      *page
	variables object
	exports   map[string]string
	errors    []object
}

// run takes the fields in order. One that fails is null, and the rest go on.
func (e *execution) run(ctx context.Context, fields ast.SelectionSet, path []any) object {
	data := object{}
	for _, selection := range fields {
		field, ok := selection.(*ast.Field)
		if !ok {
			continue
		}
		began, at := time.Now(), append(slices.Clone(path), field.Alias)
		result, err := e.resolve(ctx, field)
		switch data[field.Alias] = nil; {
		case err != nil:
			e.errors = append(e.errors, object{"message": err.Error(), "path": at})
		case field.Name == "if" && result == true:
			data[field.Alias] = e.run(ctx, field.SelectionSet, at)
		case field.Name != "if":
			if one, ok := result.(object); ok {
				one["time"] = time.Since(began).Milliseconds()
			}
			data[field.Alias] = e.selected(result, field.SelectionSet)
		}
	}
	return data
}

func (e *execution) resolve(ctx context.Context, field *ast.Field) (any, error) {
	arguments := field.ArgumentMap(e.variables)
	for name, value := range arguments {
		if text, ok := value.(string); ok {
			arguments[name] = e.fill(text)
		}
	}
	var args fieldArguments
	data, _ := json.Marshal(arguments)
	if err := json.Unmarshal(data, &args); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, millis(cmp.Or(args.Timeout, args.Time+30000)))
	defer cancel()
	return e.page.resolve(ctx, field.Name, args)
}

// fill replaces the templates in an argument. One that names no export is lost.
func (e *execution) fill(text string) string {
	return regexp.MustCompile(`\$\{[^}]*\}`).ReplaceAllStringFunc(text, func(template string) string {
		return e.exports[template[2:len(template)-1]]
	})
}

// selected returns the fields of a result that were asked for.
func (e *execution) selected(result any, fields ast.SelectionSet) any {
	switch result := result.(type) {
	case []object:
		all := make([]any, len(result))
		for i, one := range result {
			all[i] = e.selected(one, fields)
		}
		return all
	case object:
		some := object{}
		for _, selection := range fields {
			if field, ok := selection.(*ast.Field); ok {
				some[field.Alias] = e.selected(result[field.Name], field.SelectionSet)
				if export := field.Directives.ForName("export"); export != nil {
					e.exports[export.Arguments.ForName("as").Value.Raw] = fmt.Sprint(some[field.Alias])
				}
			}
		}
		return some
	}
	return result
}

func millis(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }
