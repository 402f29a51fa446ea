package cli

import (
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/jobs/batch"
	"github.com/surefoot/surefoot/internal/vault"
)

// printPlan returns the number of accounts that are still to do.
func printPlan(s *screen, v *vault.Vault, items []*batch.Item) (toDo int) {
	var rows [][]cell
	merged := 0
	for _, item := range items {
		note := ""
		if merged += len(item.Rows) - 1; !item.Earlier.IsZero() {
			note = "asked " + ago(item.Earlier)
		} else if toDo++; len(item.Others) > 0 {
			note = "also saved for " + strings.Join(item.Others, ", ") + ", which is not asked"
		}
		rows = append(rows, []cell{{text: rowsOf(item.Account, ",")}, {text: item.Site.Key}, {text: item.Identity}, {note, faint}})
	}
	s.table("ROW|SITE|ACCOUNT|", rows)
	printSkipped(s, v.Skipped)
	s.line("\n%s: %s, %s merged, %d skipped.", counted(v.Rows, "row", "rows"), counted(len(items), "account", "accounts"),
		counted(merged, "duplicate", "duplicates"), len(v.Skipped))
	if done := len(items) - toDo; done > 0 {
		s.line("%d asked in an earlier run will not be asked again, unless you add --again.", done)
	}
	return toDo
}

func rowsOf(account vault.Account, between string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(account.Rows), "[]"), " ", between)
}

func printSkipped(s *screen, skipped []vault.Skip) {
	var rows [][]cell
	narrowed, by := 0, "--only or --except"
	for _, skip := range skipsWithFlags(skipped) {
		// With one site picked from hundreds, these would bury the plan.
		if skip.Narrowed {
			if narrowed++; strings.HasPrefix(skip.Reason, "--reused") {
				by = "your choice of accounts"
			}
			continue
		}
		rows = append(rows, []cell{{text: fmt.Sprint(skip.Row)}, {text: skip.Reason}, {text: skip.Title}})
	}
	if len(rows) > 0 {
		s.line("")
		s.table("ROW|SKIPPED BECAUSE|TITLE", rows)
	}
	if narrowed > 0 {
		s.line("\n%s left out by %s.", counted(narrowed, "row is", "rows are"), by)
	}
}
