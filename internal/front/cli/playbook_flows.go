package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// namesFlow reports whether an argument stands for a flow. A host without a dot, such as localhost, is a site only if it has a playbook and no flow has its name.
func namesFlow(ctx context.Context, files store.Store, given string) bool {
	name, err := playbook.FlowName(given)
	if err != nil || flows.Exists(ctx, files, name) {
		return err == nil
	}
	at, err := site.Parse(given)
	if err != nil {
		return true
	}
	book, err := files.Playbook(ctx, at.Key)
	return book == nil && err == nil
}

func putFlow(ctx context.Context, a *app, book *namedPlaybook) error {
	files, err := a.store()
	if err != nil {
		return err
	}
	replaced, err := flows.Put(ctx, a.audited(files, "put-flow"), book.Playbook)
	if err != nil {
		return err
	}
	warnings := append([]string{}, withFlags.ApplyAll(book.Warnings())...)
	signIns, _ := files.Names(ctx, storetype.SignIns)
	if !replaced && slices.Contains(signIns, book.Name) {
		warnings = append(warnings, fmt.Sprintf("flows that start from the sign-in %s now run this flow to sign in, and no longer use the one made by hand", book.Name))
	}
	if book.SignIn != "" && !slices.Contains(signIns, book.SignIn) && !flows.Exists(ctx, files, book.SignIn) {
		warnings = append(warnings, fmt.Sprintf("there is no sign-in %s yet; store a flow of that name, or run `surefoot sign-in %[1]s URL`", book.SignIn))
	}
	if book.source = savedFlow; a.json {
		a.out.json(map[string]any{"playbook": book.summary(), "replaced": replaced, "warnings": warnings})
		return nil
	}
	a.out.line("%s the flow %s. Try it with: %s --dry-run", map[bool]string{false: "Stored", true: "Replaced"}[replaced], book.Name, howToRun(ctx, files, book.Playbook, nil))
	for _, warning := range warnings {
		a.err.warn("%s", warning)
	}
	return nil
}

// howToRun returns the command that runs a flow. Secrets are the names of the values that are passwords.
func howToRun(ctx context.Context, files store.Store, book *playbook.Playbook, secrets []string) string {
	words := []string{"surefoot run", book.Name}
	for _, name := range flows.ValuesOf(ctx, files, book) {
		switch {
		case name == "IDENTITY":
			words = append(words, "--identity ID")
		case slices.Contains(secrets, name) || strings.Contains(name, "PASSWORD"):
			words = append(words, "--secret "+name+"="+book.DomainKey)
		default:
			words = append(words, "--value "+name+"=TEXT")
		}
	}
	return strings.Join(words, " ")
}

func deleteFlow(ctx context.Context, a *app, files store.Store, given string) error {
	if err := flows.Delete(ctx, a.audited(files, "delete-flow"), given); err != nil {
		return err
	}
	name, _ := playbook.FlowName(given)
	a.print(map[string]any{"flow": name, "deleted": true}, "Deleted the flow %s.", name)
	return nil
}

// listFlows returns the saved flows, and apart from them what is wrong with the damaged ones.
func listFlows(ctx context.Context, a *app) (whole []flows.Summary, damaged []string, _ error) {
	files, err := a.store()
	if err != nil {
		return nil, nil, err
	}
	all, err := flows.List(ctx, files, "")
	return slices.DeleteFunc(all, func(flow flows.Summary) bool {
		if flow.Error != "" {
			damaged = append(damaged, flow.Error)
		}
		return flow.Error != ""
	}), damaged, err
}

func printFlows(s *screen, all []flows.Summary) {
	var rows [][]cell
	for _, flow := range all {
		health := cell{"not run", faint}
		if flow.Health != nil {
			health = cell{text: fmt.Sprint(*flow.Health)}
		}
		rows = append(rows, []cell{{text: flow.Name}, {text: flow.Site}, health, {text: strings.Join(flow.Values, ", ")}, {text: strings.Join(flow.Outputs, ", ")}})
	}
	if len(rows) > 0 {
		s.table("FLOW|SITE|HEALTH|VALUES|OUTPUTS", rows)
		s.line("")
	}
}

// summaryOf returns a playbook's values and outputs, and for a saved flow also its health and the values of its sign-in.
func summaryOf(ctx context.Context, a *app, book *namedPlaybook) flows.Summary {
	if files, err := a.store(); err == nil && book.source == savedFlow {
		return flows.Summarize(ctx, files, book.Name)
	}
	return flows.Summary{Values: book.Values(), Outputs: book.Outputs()}
}
