package server

import (
	"encoding/json"
	"errors"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json/jsontext"
)

// bodyFormats are the library's, but refuse broken text. Package json would put U+FFFD in its place.
func bodyFormats() map[string]huma.Format {
	format := huma.DefaultJSONFormat
	format.Unmarshal = func(data []byte, into any) error {
		if !jsontext.Value(data).IsValid(jsontext.AllowDuplicateNames(true)) && json.Valid(data) {
			return errors.New("the body is not UTF-8, or escapes half of a surrogate pair; send JSON in UTF-8")
		}
		return json.Unmarshal(data, into)
	}
	return map[string]huma.Format{"application/json": format, "json": format}
}
