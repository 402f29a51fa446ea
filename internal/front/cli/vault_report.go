package cli

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/vault"
)

// A vaultReport accounts for every row, and ends with what is left to the person.
type vaultReport struct {
	Rows        int           `json:"rows"`
	Results     []vaultResult `json:"results"`
	Skipped     []vault.Skip  `json:"skipped"`
	NeedsPerson []vaultTask   `json:"needsPerson"`
	Reminder    string        `json:"reminder"`
	// First is what the person must do before all else.
	First string `json:"first,omitempty"`

	// lines are in the order of Results, and done says what was done for those that need nobody.
	lines []accountLine
	done  string
}

const nothingSent = "ready; nothing was sent"

// An accountLine is a result in words.
type accountLine struct {
	vault.Account
	outcome cell
	detail  string
	// task is what the person must do, if that is needed.
	task   vaultTask
	needed bool
}

func newVaultReport(v *vault.Vault, done string) *vaultReport {
	return &vaultReport{Rows: v.Rows, Results: []vaultResult{}, Skipped: skipsWithFlags(v.Skipped), NeedsPerson: []vaultTask{}, done: done}
}

// add takes in an account, and shows the warnings of its run.
func (r *vaultReport) add(a *app, result vaultResult, line accountLine) {
	result.Result, line.detail = resultWithFlags(result.Result), withFlags.Apply(line.detail)
	if r.Results, r.lines = append(r.Results, result), append(r.lines, line); line.needed {
		r.NeedsPerson = append(r.NeedsPerson, line.task)
	}
	for _, warning := range result.Warnings {
		if result.Earlier.IsZero() {
			a.err.warn("%s: %s", result.Site, warning)
		}
	}
}

// print returns the command's exit status.
func (r *vaultReport) print(a *app, asCSV bool) error {
	switch {
	case a.json:
		a.out.json(r)
	case asCSV:
		r.printCSV(a.out)
	default:
		a.err.line("")
		r.printTable(a.out)
	}
	if len(r.NeedsPerson) > 0 {
		return exitStatus(1)
	}
	return nil
}

type vaultResult struct {
	report.Result
	Identity   string    `json:"identity"`
	Title      string    `json:"title,omitempty"`
	Rows       []int     `json:"rows"`
	Earlier    time.Time `json:"earlier,omitzero"`
	ByEmail    bool      `json:"byEmail,omitempty"`
	OtherSites []string  `json:"otherSites,omitempty"`
}

type vaultTask struct {
	Site     string `json:"site"`
	Identity string `json:"identity"`
	Title    string `json:"title,omitempty"`
	Link     string `json:"link"`
	ToDo     string `json:"toDo"`
}

// titled puts an item's title, by which the person finds it in the vault, after its site or link.
func titled(title, place string) string {
	if title == "" || strings.EqualFold(title, place) {
		return place
	}
	return place + " “" + title + "”"
}

func (r *vaultReport) printTable(s *screen) {
	var rows [][]cell
	for _, line := range r.lines {
		rows = append(rows, []cell{{text: rowsOf(line.Account, ",")}, {text: titled(line.Title, line.Site.Key)}, {text: line.Identity}, line.outcome, {line.detail, faint}})
	}
	s.table("ROW|SITE|ACCOUNT|OUTCOME|", rows)
	printSkipped(s, r.Skipped)
	s.line("\n%d of %d %s.", len(r.lines)-len(r.NeedsPerson), len(r.lines), r.done)
	if len(r.NeedsPerson) > 0 {
		s.line("\n%s", s.paint(bold, "These need you:"))
	}
	for _, task := range r.NeedsPerson {
		s.line("  %s (%s)", titled(task.Title, task.Link), task.Identity)
		s.printIndented("    ", 4, cell{task.ToDo, faint})
	}
	for _, note := range []string{r.First, r.Reminder} {
		if note != "" {
			s.line("")
			s.printIndented("", 0, cell{note, yellow})
		}
	}
}

// formula finds what a spreadsheet would run. In some languages it also splits cells at semicolons.
var formula = regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)

func noFormula(cell string) string { return formula.ReplaceAllString(cell, "$1'$2") }

func (r *vaultReport) printCSV(s *screen) {
	table := csv.NewWriter(s.w)
	defer table.Flush()
	// Only a rotation has the last two columns.
	columns := 11
	if len(r.Results) > 0 && r.Results[0].Password != "" {
		columns = 13
	}
	write := func(cells ...string) {
		cells = append(cells, "", "")[:columns]
		for i := range cells {
			cells[i] = noFormula(plain(cells[i]))
		}
		_ = table.Write(cells) // it fails only if the reader has closed the pipe
	}
	accounts := func(needing bool) {
		for i, line := range r.lines {
			if result := r.Results[i]; line.needed == needing {
				write("account", rowsOf(line.Account, " "), line.Site.Key, line.Identity, line.Title, string(result.Outcome), fmt.Sprint(result.Committed),
					string(result.ReasonCode), cmp.Or(line.detail, readable(result.Evidence)), line.task.Link, line.task.ToDo, string(result.Via), string(result.Password))
			}
		}
	}
	write("kind", "rows", "site", "identity", "title", "outcome", "committed", "reasonCode", "detail", "link", "toDo", "via", "password")
	accounts(false)
	for _, skip := range r.Skipped {
		write("skipped", fmt.Sprint(skip.Row), "", "", skip.Title, "", "", "", skip.Reason, "", "")
	}
	accounts(true)
	for _, note := range []string{r.First, r.Reminder} {
		if note != "" {
			write("reminder", "", "", "", "", "", "", "", "", "", note)
		}
	}
}
