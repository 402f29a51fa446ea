package compat_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A schema is as much of JSON Schema as the server's description uses.
type schema struct {
	Ref                  string `json:"$ref"`
	Type                 any
	Enum                 []any
	Required             []string
	Properties           map[string]*schema
	AdditionalProperties json.RawMessage
	Items                *schema
	OneOf                []*schema
}

type body struct {
	Content map[string]struct{ Schema *schema }
}

type description struct {
	Components struct{ Schemas map[string]*schema }
	Paths      map[string]map[string]struct {
		Security   []map[string]any
		Parameters []struct {
			Name, In string
			Required bool
			Schema   *schema
		}
		RequestBody body
		Responses   map[string]body
	}
}

func TestRoutes(t *testing.T) {
	url, _ := serve(t, t.TempDir())
	answer, err := http.Get(url + "/openapi.json")
	check(t, err)
	defer answer.Body.Close()
	var api description
	check(t, json.NewDecoder(answer.Body).Decode(&api))
	var lines []string
	for at, operations := range api.Paths {
		for method, op := range operations {
			route, required := strings.ToUpper(method)+" "+at, []string{}
			lines = append(lines, route)
			for _, scopes := range op.Security {
				for scope := range scopes {
					lines = append(lines, route+" token "+scope)
				}
			}
			for _, p := range op.Parameters {
				lines = append(lines, api.fields(route+" "+p.In+" "+p.Name, p.Schema, nil)...)
				if p.Required {
					required = append(required, p.Name)
				}
			}
			for _, content := range op.RequestBody.Content {
				lines = append(lines, api.fields(route+" body ", content.Schema, nil)...)
				required = append(required, api.resolve(content.Schema).Required...)
			}
			// They share a line, as to require one more is no mere addition.
			lines = append(lines, fmt.Sprint(route, " requires ", slices.Sorted(slices.Values(required))))
			for status, response := range op.Responses {
				for kind, content := range response.Content {
					place := route + " " + status + " "
					if kind == "application/problem+json" {
						place = "any problem "
					}
					lines = append(lines, api.fields(place, content.Schema, nil)...)
				}
			}
		}
	}
	hold(t, "routes", lines)
}

func (api *description) resolve(s *schema) *schema {
	if s == nil {
		return &schema{}
	} else if s.Ref != "" {
		return api.Components.Schemas[path.Base(s.Ref)]
	}
	return s
}

// What the probe saw is no promise of a route. The samples hold as much of it as a script stores.
var probesOwn = regexp.MustCompile(`\.(snapshot|element|rivals)$`)

// fields returns a line for each field and each listed value. The names of schemas are the code's own, and are left out.
func (api *description) fields(place string, s *schema, within []*schema) (lines []string) {
	if s = api.resolve(s); slices.Contains(within, s) || probesOwn.MatchString(place) {
		return []string{place}
	}
	within = append(within, s)
	for _, one := range s.OneOf {
		// An event is told by its name.
		if event := api.resolve(one).Properties["event"]; event != nil {
			lines = append(lines, api.fields(fmt.Sprintf("%s event %v ", strings.TrimSuffix(place, " []"), event.Enum), one.Properties["data"], within)...)
		} else {
			lines = append(lines, api.fields(place, one, within)...)
		}
	}
	for name, property := range s.Properties {
		lines = append(lines, api.fields(place+"."+name, property, within)...)
	}
	if values := new(schema); json.Unmarshal(s.AdditionalProperties, values) == nil {
		lines = append(lines, api.fields(place+".*", values, within)...)
	}
	if s.Items != nil {
		lines = append(lines, api.fields(place+"[]", s.Items, within)...)
	}
	for _, value := range s.Enum {
		lines = append(lines, fmt.Sprintf("%s = %v", place, value))
	}
	if lines == nil {
		lines = []string{strings.TrimSuffix(fmt.Sprint(strings.TrimSpace(place), " ", s.Type), " <nil>")}
	}
	return lines
}
