package jsondoc

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// readOptions take the spellings of people and other tools that can mean only one thing.
var readOptions = json.JoinOptions(
	json.MatchCaseInsensitiveNames(true),
	json.WithUnmarshalers(json.JoinUnmarshalers(
		json.UnmarshalFromFunc(looseText), json.UnmarshalFromFunc(looseInt), json.UnmarshalFromFunc(looseTime),
	)),
)

// looseText lets a wait of 3000 be written without quotes.
func looseText(dec *jsontext.Decoder, text *string) error {
	if dec.PeekKind() != '0' {
		return json.SkipFunc
	}
	token, err := dec.ReadToken()
	*text = token.String()
	return err
}

// looseInt also reads 1.0 and "1".
func looseInt(dec *jsontext.Decoder, n *int) error {
	return scalar(dec, func(text string) bool {
		f, err := strconv.ParseFloat(text, 64)
		*n = int(f)
		return err == nil && f == math.Trunc(f) && math.Abs(f) <= math.MaxInt32
	})
}

// looseTime also reads the milliseconds of Date.now(), and the times that SQL
// and Python print. One with no zone is taken as UTC, as only its day matters.
func looseTime(dec *jsontext.Decoder, t *time.Time) error {
	return scalar(dec, func(text string) bool {
		if ms, err := strconv.ParseInt(text, 10, 64); err == nil {
			*t = time.UnixMilli(ms).UTC()
			return ms >= 0 && t.Year() <= 9999
		}
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04:05", time.DateOnly} {
			if parsed, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
				*t = parsed.UTC()
				return t.Year() >= 0 && t.Year() <= 9999
			}
		}
		return text == ""
	})
}

// scalar hands the text of a string or a number to read, which reports whether it made sense of it.
func scalar(dec *jsontext.Decoder, read func(text string) bool) error {
	if kind := dec.PeekKind(); kind != '0' && kind != '"' {
		return json.SkipFunc
	}
	value, err := dec.ReadValue()
	if err != nil || read(strings.Trim(string(value), `"`)) {
		return err
	}
	return &json.SemanticError{JSONValue: value.Clone(), Err: errors.New("malformed")}
}
