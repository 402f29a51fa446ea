package mcp

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/mcp/outline"
	"github.com/surefoot/surefoot/internal/jobs/teach"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// tools are the six, with the page that they share.
type tools struct {
	Config
	// session is nil until a page is open.
	session *teach.Session
	refs    outline.Refs
	// shown is the page as the agent last heard of it.
	shown *outline.Page
}

var errNoPage = errors.New("no page is open; call open first")

// replace closes the page, and goes on with another or with none.
func (t *tools) replace(session *teach.Session) {
	if t.session != nil {
		t.session.Close()
	}
	t.session, t.shown = session, nil
	t.refs.Forget()
}

// job completes one with what holds for all, and with an agent's values.
func (t *tools) job(job engine.Job, c *call, values map[string]string) engine.Job {
	job.Secrets, job.AllowHosts, job.Uploads, job.Locale, job.Timeout = t.Job.Secrets, t.Job.AllowHosts, t.Job.Uploads, t.Job.Locale, t.Job.Timeout
	job.OnEvent, job.OnCommit, job.Values = c.progress, c.commit, map[string]string{}
	for name, text := range values {
		if name = strings.Trim(name, "_"); strings.EqualFold(name, "identity") {
			job.Identity = text
		} else {
			job.Values[name] = text
		}
	}
	return job
}

func (t *tools) read(ctx context.Context) (*outline.Page, error) {
	if t.session == nil {
		return nil, errNoPage
	}
	page, err := t.session.Look(ctx)
	if err != nil {
		return nil, fmt.Errorf("the page cannot be read: %w; start again with open", err)
	}
	return outline.Read(page, &t.refs), nil
}

type openArguments struct {
	URL     string            `json:"url"`
	SignIn  string            `json:"signIn"`
	Values  map[string]string `json:"values"`
	Unknown jsondoc.Unknown   `json:"-"`
}

func (a openArguments) unknown() jsondoc.Unknown { return a.Unknown }

func (t *tools) open(ctx context.Context, c *call, given openArguments) (*mcp.CallToolResult, error) {
	session, out, err := teach.Open(ctx, t.Client, t.job(engine.Job{}, c, given.Values), given.URL, given.SignIn)
	if err != nil {
		return nil, fmt.Errorf("the page was not opened: %w", err)
	} else if session == nil {
		return nil, errors.New("the page was not opened: " + explain(out.Stop, out.Sent))
	}
	t.replace(session)
	return t.look(ctx, c, lookArguments{})
}

type lookArguments struct {
	Find    string          `json:"find"`
	Unknown jsondoc.Unknown `json:"-"`
}

func (a lookArguments) unknown() jsondoc.Unknown { return a.Unknown }

func (t *tools) look(ctx context.Context, _ *call, given lookArguments) (*mcp.CallToolResult, error) {
	page, err := t.read(ctx)
	if err != nil {
		return nil, err
	} else if strings.TrimSpace(given.Find) != "" {
		return answer(page.Find(given.Find, outline.Limit)), nil
	}
	t.shown = page
	return answer(page.Whole(outline.Limit)), nil
}

// A step is a playbook's, with a ref in the place of its words if the agent prefers.
type step struct {
	Action      playbook.Action `json:"action"`
	Target      string          `json:"target"`
	Value       string          `json:"value"`
	Instruction string          `json:"instruction"`
	As          string          `json:"as"`
	Commit      bool            `json:"commit"`
	Ref         string          `json:"ref"`
}

// said returns it as a checked step of a playbook. One with a ref has yet to get its words.
func (s step) said() (playbook.Step, error) {
	said := playbook.Step{Action: s.Action, Target: s.Target, Value: s.Value, Instruction: s.Instruction, As: s.As, Commit: s.Commit}
	action := playbook.Action(strings.ToLower(strings.TrimSpace(string(s.Action))))
	switch {
	case s.Ref != "" && (action == playbook.Goto || action == playbook.Wait):
		return said, fmt.Errorf("a %s takes no ref", action)
	// In every other step the target is the element and the value is the text.
	case action == playbook.Type && s.Value != "":
		if said.Target, said.Value = s.Value, ""; s.Target != "" {
			said.Instruction = fmt.Sprintf("Type it into %s", s.Target)
		}
	case action != playbook.Type && s.Ref != "":
		said.Target = s.Ref
	case action == playbook.Press && s.Value == "":
		said.Target, said.Value = "", s.Target
	}
	if field, err := said.Check(); err != nil {
		return said, fmt.Errorf("%s: %w", field, err)
	}
	return said, nil
}

type actArguments struct {
	Steps   []step          `json:"steps"`
	Unknown jsondoc.Unknown `json:"-"`
}

func (a actArguments) unknown() jsondoc.Unknown { return a.Unknown }

// What the steps of one call did must leave room for the page.
const mostSteps = 30

func (t *tools) act(ctx context.Context, c *call, given actArguments) (*mcp.CallToolResult, error) {
	if t.session == nil {
		return nil, errNoPage
	} else if len(given.Steps) == 0 || len(given.Steps) > mostSteps {
		return nil, fmt.Errorf("give from 1 to %d steps", mostSteps)
	}
	// A mistake in the last step is found before the first is taken.
	steps := make([]playbook.Step, len(given.Steps))
	for i, one := range given.Steps {
		var err error
		if steps[i], err = one.said(); err == nil && one.Ref != "" {
			err = t.refs.Check(one.Ref)
		}
		if err == nil {
			err = t.session.Lacks(steps[i])
		}
		if err != nil {
			return nil, fmt.Errorf("no step was taken, because of steps[%d]: %w", i, err)
		}
	}
	var lines []string
	stopped := false
	for i := 0; i < len(steps) && !stopped; i++ {
		out, err := t.take(ctx, c, steps[i], given.Steps[i].Ref)
		if stopped = err != nil || out.Stop != nil; out.Number > 0 {
			lines = append(lines, describe(out))
		}
		if err != nil {
			out.Stop = &report.Verdict{Reason: err.Error()}
		}
		if stopped {
			out.Stop.Reason = stepNumber.ReplaceAllString(out.Stop.Reason, "")
			lines = append(lines, fmt.Sprintf("Stopped at steps[%d]: %s", i, explain(out.Stop, out.Sent)))
		}
		if stopped && out.Number == 0 {
			lines[len(lines)-1] += " The step is not recorded."
		}
	}
	if page, err := t.read(ctx); err != nil {
		lines = append(lines, oneLine(err.Error()))
	} else {
		lines, t.shown = append(lines, page.Since(t.shown, max(outline.Limit/2, outline.Limit-len(strings.Join(lines, "\n"))-1))), page
	}
	result := answer(lines...)
	result.IsError = stopped
	return result, nil
}

// stepNumber begins a reason. It counts the recording's steps, and an agent counts those of its call.
var stepNumber = regexp.MustCompile(`^step \d+:? `)

func (t *tools) take(ctx context.Context, c *call, said playbook.Step, ref string) (teach.Outcome, error) {
	var pointed snapshot.Ref
	if ref != "" {
		page, err := t.session.Look(ctx)
		if err != nil {
			return teach.Outcome{}, err
		}
		el, err := t.refs.Find(ref, page)
		if err == nil {
			said, err = t.session.WordsFor(said, page, el)
		}
		if err != nil {
			return teach.Outcome{}, err
		}
		pointed = el.Ref
	}
	return t.session.Take(ctx, said, pointed, teach.Hooks{OnEvent: c.progress, OnCommit: c.commit})
}

// describe says what a recorded step did.
func describe(out teach.Outcome) string {
	text := fmt.Sprintf("%d. %s", out.Number, strings.Join(out.Did, ", "))
	switch {
	case out.Step.Action == playbook.Read:
		text = fmt.Sprintf("%d. read %q: %s = %q", out.Number, out.Step.Target, out.Step.As, out.Output)
	case len(out.Did) == 0:
		text += string(out.Step.Action)
	}
	if out.Sent {
		out.Notes = append([]string{"sent"}, out.Notes...)
	}
	if len(out.Notes) > 0 {
		text += " (" + strings.Join(out.Notes, "; ") + ")"
	}
	return oneLine(text)
}
