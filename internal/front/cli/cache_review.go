package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite"
)

// A healReview is the state of one `cache review`.
type healReview struct {
	Accepted []string     `json:"accepted"`
	Rejected []string     `json:"rejected"`
	Pending  []shownEntry `json:"pending"`
}

func cacheReviewCommand(a *app, f *cacheFlags) *cobra.Command {
	var accept, reject []string
	cmd := &cobra.Command{
		Use:     "review",
		Short:   "Show each heal, old beside new, to accept or reject",
		Example: "  surefoot cache review\n  surefoot cache review --reject 3f9a12bc --accept all",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, cache, err := openCache(a, f)
			if err != nil {
				return err
			}
			heals := entriesWhere(cache, func(e *cachefile.Entry) bool { return e.Heal != nil })
			judge := askAbout(cmd.Context(), a)
			if len(accept)+len(reject) > 0 || a.json {
				if judge, err = byFlags(heals, accept, reject); err != nil {
					return err
				}
			}
			return reviewHeals(cmd.Context(), a, folder, heals, judge)
		},
	}
	cmd.Flags().StringSliceVar(&accept, "accept", nil, "accept the heals with these `ids`, or \"all\"")
	cmd.Flags().StringSliceVar(&reject, "reject", nil, "reject the heals with these `ids`, or \"all\"")
	return cmd
}

// A reviewChoice is 'a' to accept, 'r' to reject, or 0 to leave a heal for later.
type reviewChoice byte

func byFlags(heals []shownEntry, accept, reject []string) (func(shownEntry) reviewChoice, error) {
	for _, id := range slices.Concat(accept, reject) {
		if slices.Contains(accept, id) && slices.Contains(reject, id) {
			return nil, fmt.Errorf("%q cannot be both accepted and rejected", id)
		}
		if id != "all" && !slices.ContainsFunc(heals, func(e shownEntry) bool { return e.ID == id }) {
			return nil, fmt.Errorf("no heal awaits review under the id %q; `surefoot cache review` lists them", id)
		}
	}
	return func(e shownEntry) reviewChoice {
		for _, id := range []string{e.ID, "all"} {
			if slices.Contains(accept, id) {
				return 'a'
			} else if slices.Contains(reject, id) {
				return 'r'
			}
		}
		return 0
	}, nil
}

// askAbout shows each heal and reads an answer. Once the input has ended, it only shows them.
func askAbout(ctx context.Context, a *app) func(shownEntry) reviewChoice {
	in, ended := a.listen(), false
	return func(e shownEntry) reviewChoice {
		if ctx.Err() == nil {
			showHeal(a, e)
		}
		for !ended {
			fmt.Fprint(a.err.w, "  accept, reject, skip or quit? [a/r/s/q] ")
			answer, ok := in.next(ctx)
			if ended = !ok; ended {
				a.err.line("")
			}
			switch answer {
			case "a", "accept":
				return 'a'
			case "r", "reject":
				return 'r'
			case "s", "skip":
				return 0
			case "q", "quit":
				ended = true
			}
		}
		return 0
	}
}

// reviewHeals writes each judgment at once, so that an interruption loses none.
func reviewHeals(ctx context.Context, a *app, folder *suite.Folder, heals []shownEntry, judge func(shownEntry) reviewChoice) error {
	done := healReview{Accepted: []string{}, Rejected: []string{}, Pending: []shownEntry{}}
	for _, shown := range heals {
		verdict := judge(shown)
		if verdict == 0 {
			done.Pending = append(done.Pending, shown)
			continue
		}
		err := folder.Update(ctx, func(cache *cachefile.File) (bool, error) {
			e := cache.Get(shown.Key)
			switch {
			case e.Heal == nil || e.Identity() != shown.Identity():
				return false, errors.New("a test run has changed this entry meanwhile; run `surefoot cache review` again")
			case verdict == 'a':
				e.Accept()
				done.Accepted = append(done.Accepted, shown.ID)
			default:
				e.Reject()
				done.Rejected = append(done.Rejected, shown.ID)
			}
			cache.Put(e)
			return true, nil
		})
		if err != nil {
			return err
		}
	}
	if len(heals) == 0 {
		a.print(done, "No heal awaits review.")
	} else {
		a.print(done, "%d accepted, %d rejected, %d left to review", len(done.Accepted), len(done.Rejected), len(done.Pending))
	}
	return nil
}

func showHeal(a *app, e shownEntry) {
	a.out.line("%s  %s", a.out.paint(faint, e.ID), a.out.paint(bold, testTitle(e.Key)))
	a.out.line("  %s %s", intentTitle(e.Key), a.out.paint(yellow, "("+string(e.Heal.Reason)+")"))
	showSideBySide(a, "  |OLD|NEW", &e.Heal.Was, &e.Learned)
	a.out.line("  %s", a.out.paint(faint, e.Heal.Why))
	a.out.line("")
}

// showSideBySide sets two elements in columns, and colours what differs.
func showSideBySide(a *app, header string, left, right *cachefile.Learned) {
	parts := func(l *cachefile.Learned) []string {
		el := l.Element
		text := el.Text
		if text == el.Label() {
			text = ""
		}
		return []string{el.Role, el.Label(), text, el.Row, el.Heading, el.Href, el.CSS, strings.Join(append(slices.Clone(l.Frame), el.XPath), " > ")}
	}
	const widest = 50
	var rows [][]cell
	was, is := parts(left), parts(right)
	for i, label := range []string{"role", "name", "text", "row", "heading", "target", "css", "xpath"} {
		one, other := []rune(was[i]), []rune(is[i])
		for len(one)+len(other) > 0 {
			row := []cell{{"  " + label, faint}, {text: string(one[:min(len(one), widest)])}, {text: string(other[:min(len(other), widest)])}}
			if was[i] != is[i] {
				row[1].look, row[2].look = red, green
			}
			rows, label, one, other = append(rows, row), "", one[min(len(one), widest):], other[min(len(other), widest):]
		}
	}
	a.out.table(header, rows)
}
