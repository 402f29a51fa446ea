package cli

import (
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/rotation"
)

// A rotationReport accounts for every row of a vault, and ends with what is left to the person. It holds no password.
type rotationReport struct {
	source *rotationSource
	items  []*rotation.Item
	// first is what the person must do before all else, or "".
	first                     string
	again, dryRun, hasMailbox bool
}

// printPlan returns the number of accounts that are to do.
func (r *rotationReport) printPlan(s *screen) (toDo int) {
	if r.first != "" {
		s.printIndented("", 0, cell{r.first, red})
		s.line("")
	}
	var rows [][]cell
	earlier, byMail := 0, 0
	for _, item := range r.items {
		way, why := cell{text: string(item.Way)}, strings.Trim(item.Chosen+"; "+item.Why, "; ")
		switch {
		case !item.Earlier.IsZero():
			way, why, earlier = cell{"done", green}, "changed "+ago(item.Earlier), earlier+1
		case item.Way == "":
			way = cell{"by hand", yellow}
		default:
			if toDo++; item.Way == report.ByMail {
				byMail++
			}
		}
		rows = append(rows, []cell{{text: rowsOf(item.Account, ",")}, {text: titled(item.Title, item.Site.Key)}, {text: item.Identity}, way, {why, faint}})
	}
	s.table("ROW|SITE|ACCOUNT|WAY|", rows)
	printSkipped(s, r.source.Skipped)
	s.line("\n%s: %s to rotate. New passwords go to %s.", counted(r.source.Rows, "row", "rows"), counted(toDo, "account", "accounts"), r.source.name)
	if earlier > 0 {
		s.line("%d changed in an earlier run will not be changed again, unless you add --again.", earlier)
	}
	if byMail > 0 && !r.hasMailbox {
		s.line("No mailbox is named, so you must paste the link for %s. With --mailbox, surefoot reads it.", counted(byMail, "account", "accounts"))
	}
	return toDo
}

func rotationCell(result report.Result) cell {
	switch {
	case result.Outcome == report.Success:
		return cell{"changed", green}
	case result.Outcome == report.Ready:
		return cell{"ready", green}
	case result.Password == report.Changed:
		return cell{"changed, still pending", red}
	case result.Password == report.Unknown:
		return cell{"unknown", red}
	}
	return cell{"unchanged", yellow}
}

func (r *rotationReport) print(a *app, asCSV bool) error {
	out := newVaultReport(r.source.Vault, "passwords changed, proved and saved in "+r.source.name)
	if out.First = r.first; r.dryRun {
		out.done = nothingSent
	}
	for _, item := range r.items {
		result := item.Result
		line := accountLine{Account: item.Account, outcome: rotationCell(result), detail: readableQuotes(result.Reason), needed: exitFor(result.Outcome) != nil}
		switch line.task.Link = item.Site.Entry; {
		case line.needed:
			line.task = vaultTask{Site: item.Site.Key, Identity: item.Identity, Title: item.Title, Link: item.Site.Entry, ToDo: rotationAdvice(result)}
		case item.Earlier.IsZero():
			line.detail = "by " + string(result.Via)
		default:
			line.detail = ago(item.Earlier)
		}
		if r.again {
			line.task.ToDo = strings.Replace(line.task.ToDo, "the same command again", "the same command without --again", 1)
		}
		if r.source.export != "" && result.Password != report.Unchanged {
			out.Reminder = r.source.exportReminder()
		}
		out.add(a, vaultResult{Result: result, Identity: item.Identity, Title: item.Title, Rows: item.Rows, Earlier: item.Earlier, OtherSites: item.Others}, line)
	}
	return out.print(a, asCSV)
}

func (s *rotationSource) exportReminder() string {
	command := "surefoot passwords export new.csv"
	if s.elsewhere {
		command += " --vault " + s.name
	}
	return fmt.Sprintf("Your password manager still has the old passwords. `%s` writes the new ones for it to import. "+
		"Then delete that file and %s, which hold passwords in the clear.", command, s.export)
}
