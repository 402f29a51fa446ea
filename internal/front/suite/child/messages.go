package child

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/front/suite/fix"
)

// protocol goes up with any change that an older package or binary would misread.
const protocol = 4

// hello is the first line, sent unasked.
type hello struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
}

// A request has one of its parts. FrameViews answer a look, under the id of the find
// that asked for it. They, Typed, Watch, Fixed and Confirm get no reply.
type request struct {
	ID    int
	Begin *begin
	Typed *struct{ Value, Where string }
	Find  *find
	// Watch begins a step whose action does not wait, and Observe brings its look.
	Watch   *find
	Observe *observe
	// Confirm is the number of a step whose predicted element received its action.
	Confirm    int                `json:"held"`
	FrameViews *[]suite.FrameView `json:"sights"`
	Fixed      *fixed
	Suggest    *suggest
	End        *struct{ Passed bool }
	Finish     *finish
}

// A reply ends a request, unless it asks for a look.
type reply struct {
	ID     int          `json:"id"`
	Look   *suite.Query `json:"look,omitempty"`
	Pause  int64        `json:"pause,omitempty"`
	Result any          `json:"result,omitempty"`
	Error  *failure     `json:"error,omitempty"`
}

type failure struct {
	Message  string `json:"message"`
	TimedOut bool   `json:"timedOut,omitempty"`
	Strict   bool   `json:"strict,omitempty"`
}

func answer(id int, result any, err error) reply {
	if refusal, ok := errors.AsType[*suite.Refusal](err); ok {
		return reply{ID: id, Error: (*failure)(refusal)}
	} else if err != nil {
		return reply{ID: id, Error: &failure{Message: err.Error()}}
	}
	return reply{ID: id, Result: result}
}

type begin struct {
	Project, Test string
	// Root is the folder of the configuration, and TestIDAttribute is Playwright's own option.
	Root, TestIDAttribute string
	Settings              json.RawMessage
	// Typed is what was typed outside any test.
	Typed []struct{ Value, Where string }
}

// settings reads the option as a user wrote it.
func (b *begin) settings(getenv func(string) string) (suite.Settings, error) {
	var given struct {
		Dir, TestIDAttribute, Model string
		Mode                        suite.Mode
		NameBand                    *float64
		Fingerprint, Masks          []string
		TTL, BrokenAfter            span
	}
	decoder := json.NewDecoder(bytes.NewReader(b.Settings))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&given); err != nil {
		cause := strings.TrimPrefix(err.Error(), "json: ")
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			cause = fmt.Sprintf("%s cannot be of the type %s", cmp.Or(strings.ToLower(wrong.Field), "it"), wrong.Value)
		}
		return suite.Settings{}, fmt.Errorf("the option `surefoot` cannot be read: %s; its fields are "+
			"dir, mode, nameBand, fingerprint, masks, testIdAttribute, ttl, brokenAfter and model", cause)
	}
	s := suite.Settings{
		Dir: given.Dir, Mode: given.Mode, Fingerprint: given.Fingerprint, Masks: given.Masks, Model: given.Model,
		TestIDAttribute: cmp.Or(given.TestIDAttribute, b.TestIDAttribute),
		TTL:             time.Duration(given.TTL), BrokenAfter: time.Duration(given.BrokenAfter),
	}.WithEnv(getenv)
	if given.NameBand != nil && *given.NameBand < 0 {
		return s, errors.New("the name band cannot be negative; 0 forgives no edit")
	} else if given.NameBand != nil {
		s.NameBand = cmp.Or(*given.NameBand, -1)
	}
	if !filepath.IsAbs(s.Dir) {
		s.Dir = filepath.Join(b.Root, s.Dir)
	}
	return s, nil
}

// A span is milliseconds, or a text such as "12h" or "3d". A stated 0 is the shortest there is, and not the default.
type span time.Duration

func (s *span) UnmarshalJSON(data []byte) error {
	text := strings.ReplaceAll(strings.Trim(string(data), `"`), " ", "")
	number, unit := text, time.Millisecond
	if days, ok := strings.CutSuffix(text, "d"); ok {
		number, unit = days, 24*time.Hour
	}
	d, err := time.ParseDuration(text)
	if n, notNumber := strconv.ParseFloat(number, 64); notNumber == nil {
		const century = 100 * 365 * 24 * time.Hour // far over any limit, and far from an overflow
		d, err = time.Duration(min(n*float64(unit), float64(century))), nil
	}
	if err != nil {
		return fmt.Errorf(`%s is no length of time, such as 1500 (milliseconds), "12h" or "3d"`, data)
	}
	*s = span(cmp.Or(d, 1))
	return nil
}

type find struct {
	Step, Document  int
	Intent, Within  string
	Selector, Files []string
	Method          script.Method
	Locator         bool
	// Timeout is in milliseconds.
	Timeout float64
}

func (f *find) ask() suite.Ask {
	return suite.Ask{
		Number: f.Step, Intent: f.Intent, Locator: f.Locator, Method: f.Method, Document: f.Document,
		Selector: f.Selector, Files: f.Files, Within: f.Within,
		Timeout: time.Duration(f.Timeout * float64(time.Millisecond)),
	}
}

type observe struct {
	Step       int
	Whole      bool
	FrameViews []suite.FrameView `json:"sights"`
}

type fixed struct {
	Step int
	Fix  cachefile.Fix
}

type suggest struct {
	Locator, Expected string
	FrameViews        []suite.FrameView `json:"sights"`
}

// begun tells the driver which steps need only a narrow look.
type begun struct {
	Dir   string         `json:"dir"`
	Known map[string]int `json:"known"`
}

type found struct {
	Frame   int    `json:"frame"`
	Node    int    `json:"node,omitempty"`
	Tag     string `json:"tag,omitempty"`
	Own     bool   `json:"own,omitempty"`
	Trusted bool   `json:"trusted,omitempty"`
	Watch   bool   `json:"watch,omitempty"`
	Kind    string `json:"kind,omitempty"`
	Note    string `json:"note,omitempty"`
	Survey  int64  `json:"survey,omitempty"`
	// Proposals is a list, even an empty one, if the locator is to be replaced.
	Proposals []fix.Locator `json:"proposals,omitzero"`
}

func foundOf(f *suite.Found) (sent found) {
	if f == nil {
		return sent
	}
	sent.Kind, sent.Note, sent.Survey = f.Kind, f.Note, f.Survey
	sent.Own, sent.Trusted, sent.Watch = f.Own, f.Trusted, f.Watch
	if el := f.Element; el != nil {
		sent.Frame, sent.Node, sent.Tag = el.Frame, el.Ref.Node, el.Tag
	}
	return sent
}

type finish struct {
	Dir string
	suite.Run
}
