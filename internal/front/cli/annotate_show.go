package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

type siteAnnotation struct {
	Site string `json:"site"`
	annotation.Annotation
}

func printAnnotation(a *app, notes siteAnnotation) {
	out := a.out
	if a.json {
		out.json(notes)
		return
	}
	out.line("%s", out.paint(bold, notes.Site))
	out.field("login type", string(cmp.Or(notes.LoginType, annotation.Password)))
	out.field("flags", cmp.Or(strings.Join(health.Words(notes.Flags), ", "), "none"))
	out.field("identity field", notes.Selectors.IdentityField)
	out.field("submit", notes.Selectors.Submit)
	out.field("forgot link", notes.Selectors.ForgotLink)
	out.field("success", strings.Join(notes.SuccessIndicators, "\n"))
	for _, note := range notes.Notes {
		title := "note"
		if d := note.Diagnosis; d != nil {
			title = fmt.Sprintf("diagnosis by %s, %.0f%% sure", d.Source, 100*d.Confidence)
		}
		if !note.Time.IsZero() {
			title += ", " + ago(note.Time)
		}
		out.line("\n%s", out.paint(faint, title))
		for line := range strings.Lines(note.Text) {
			out.line("  %s", strings.TrimRight(line, "\r\n"))
		}
		if d := note.Diagnosis; d != nil {
			out.field("issue", d.Issue)
			out.field("page", d.PageState)
			out.field("try", d.Recommendation)
		}
	}
}

func listAnnotations(ctx context.Context, a *app) error {
	files, err := a.store()
	if err != nil {
		return err
	}
	bySite, err := files.Annotations(ctx)
	all := []siteAnnotation{}
	var rows [][]cell
	for _, key := range slices.Sorted(maps.Keys(bySite)) {
		notes := bySite[key]
		all = append(all, siteAnnotation{key, notes})
		rows = append(rows, []cell{
			{text: key}, {text: string(cmp.Or(notes.LoginType, annotation.Password))},
			{text: fmt.Sprint(len(notes.Notes))}, {text: strings.Join(health.Words(notes.Flags), ", ")},
		})
	}
	if err == nil {
		a.printList(map[string]any{"sites": all}, "SITE|LOGIN TYPE|NOTES|FLAGS", rows, "Nothing is noted yet. See `surefoot annotate --help`.")
	}
	return err
}
