package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/mcp/outline"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/teach"
	"github.com/surefoot/surefoot/internal/page/site"
)

type saveArguments struct {
	teach.Request
	Unknown jsondoc.Unknown `json:"-"`
}

func (a saveArguments) unknown() jsondoc.Unknown { return a.Unknown }

func (t *tools) saveFlow(ctx context.Context, _ *call, given saveArguments) (*mcp.CallToolResult, error) {
	if t.session == nil {
		return nil, errNoPage
	}
	saved, err := t.session.Save(ctx, t.Store, given.Request)
	if err != nil {
		return nil, fmt.Errorf("nothing was saved: %w", err)
	}
	verb := "Saved"
	if saved.Replaced {
		verb = "Replaced"
	}
	lines := []string{fmt.Sprintf("%s %s. Values: %s. Outputs: %s.", verb, saved.Name, listed(t.toGive(flows.ValuesOf(ctx, t.Store, saved.Playbook))), listed(saved.Outputs()))}
	// The agent knows the other steps. These show what each value has come to stand for.
	for i, step := range saved.Steps {
		if step.Commit || len(t.toGive(names(step.Placeholders()))) > 0 {
			lines = append(lines, numbered(i+1, step))
		}
	}
	for _, note := range saved.Notes {
		lines = append(lines, "Note: "+oneLine(note))
	}
	return answer(lines...), nil
}

func names(placeholders []string) (all []string) {
	for _, placeholder := range placeholders {
		all = append(all, strings.Trim(placeholder, "_"))
	}
	return all
}

func numbered(number int, step playbook.Step) string {
	text := fmt.Sprintf("%d. %.400s", number, &step)
	if step.Commit {
		text += " commit"
	}
	return oneLine(text)
}

func listed(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

// toGive leaves out the values that the server has as secrets.
func (t *tools) toGive(values []string) []string {
	return slices.DeleteFunc(values, func(name string) bool {
		for secret := range t.Job.Secrets {
			if strings.EqualFold(secret, name) {
				return true
			}
		}
		return false
	})
}

type listArguments struct {
	Site    string          `json:"site"`
	Unknown jsondoc.Unknown `json:"-"`
}

func (a listArguments) unknown() jsondoc.Unknown { return a.Unknown }

// More flows than this are asked for by site.
const mostListed = 100

func (t *tools) listFlows(ctx context.Context, _ *call, given listArguments) (_ *mcp.CallToolResult, err error) {
	var at site.Site
	if given.Site != "" {
		if at, err = site.Parse(given.Site); err != nil {
			return nil, err
		}
	}
	all, err := flows.List(ctx, t.Store, at.Key)
	if err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Values, all[i].Steps = t.toGive(all[i].Values), 0
	}
	list := map[string]any{"flows": all[:min(len(all), mostListed)]}
	if len(all) > mostListed {
		list["note"] = fmt.Sprintf("%d more are left out; give a site", len(all)-mostListed)
	}
	return structured(list), nil
}

func structured(object any, more ...string) *mcp.CallToolResult {
	text, _ := json.Marshal(object)
	result := answer(append([]string{string(text)}, more...)...)
	result.StructuredContent = json.RawMessage(text)
	return result
}

type runArguments struct {
	Name    string            `json:"name"`
	Values  map[string]string `json:"values"`
	DryRun  bool              `json:"dryRun"`
	Unknown jsondoc.Unknown   `json:"-"`
}

func (a runArguments) unknown() jsondoc.Unknown { return a.Unknown }

func (t *tools) runFlow(ctx context.Context, c *call, given runArguments) (*mcp.CallToolResult, error) {
	book, err := flows.Load(ctx, t.Store, given.Name)
	if err != nil {
		return nil, err
	}
	job := t.job(flows.Job(book), c, given.Values)
	var stopped *teach.Session
	job.DryRun, job.OnEnd = given.DryRun, func(_ context.Context, r *engine.Run) {
		if outcome := r.Log.Result.Outcome; outcome != report.Success && outcome != report.Ready && r.Page.Driver.View() != nil && ctx.Err() == nil {
			stopped = teach.Resume(r)
		}
	}
	result, err := t.Client.Run(ctx, job)
	if err != nil {
		return nil, fmt.Errorf("no step was taken: %w", err)
	}
	result.Reason, result.Warnings = forAgents.Apply(result.Reason), forAgents.ApplyAll(result.Warnings)
	// An agent has no use for these, and pays for each byte.
	result.Phases, result.ScriptID, result.Diagnosis, result.EvidenceDir = nil, "", nil, ""
	if result.Outcome == report.Success || result.Outcome == report.Ready {
		return structured(result), nil
	}
	lines := []string{"Stopped: " + explain(&report.Verdict{Code: result.ReasonCode, Reason: result.Reason, Evidence: result.Evidence}, result.Committed)}
	if stopped != nil {
		t.replace(stopped)
		lines = append(lines, t.howToMend(ctx, book)...)
	}
	called := structured(result, lines...)
	called.IsError = true
	return called, nil
}

// howToMend says which steps were taken and which are left, and shows the page.
func (t *tools) howToMend(ctx context.Context, book *playbook.Playbook) (lines []string) {
	done, sent := t.session.Done()
	lines = append(lines, fmt.Sprintf("Taken: %d of %d steps.", done, len(book.Steps)))
	for _, i := range sent {
		lines = append(lines, "Sent by "+numbered(i+1, book.Steps[i]))
	}
	if commit := slices.IndexFunc(book.Steps, func(step playbook.Step) bool { return step.Commit }); commit >= done && len(sent) > 0 && !slices.Contains(sent, commit) {
		lines = append(lines, fmt.Sprintf("The commit is step %d, which is among those left.", commit+1))
	}
	if done < len(book.Steps) {
		lines = append(lines, fmt.Sprintf("The page is still open. If the site has changed, do the rest with act, and save_flow as %s to mend the flow. Left:", book.Name))
	} else {
		lines = append(lines, fmt.Sprintf("The page is still open. If it shows that the task is done, expect that text with act, and save_flow as %s, so that later runs are confirmed.", book.Name))
	}
	for i := done; i < min(len(book.Steps), done+mostSteps); i++ {
		lines = append(lines, numbered(i+1, t.session.Masked(book.Steps[i])))
	}
	if page, err := t.read(ctx); err == nil {
		lines, t.shown = append(lines, page.Whole(outline.Limit/2)), page
	}
	return lines
}
