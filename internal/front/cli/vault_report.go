package cli

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/batch"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

// A vaultReport accounts for every row, and ends with what is left to the person.
type vaultReport struct {
	Rows        int           `json:"rows"`
	Results     []vaultResult `json:"results"`
	Skipped     []vault.Skip  `json:"skipped"`
	NeedsPerson []vaultTask   `json:"needsPerson"`
	Reminder    string        `json:"reminder"`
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

func (f *vaultFlags) report(a *app, v *vault.Vault, items []*batch.Item) error {
	r := vaultReport{Rows: v.Rows, Skipped: append([]vault.Skip{}, v.Skipped...), NeedsPerson: []vaultTask{}}
	r.Reminder = fmt.Sprintf("When you are done, delete %s and empty the trash: an export holds your passwords in the clear.", f.file)
	if f.file == "-" {
		r.Reminder = "When you are done, delete any copy of the export: it holds your passwords in the clear."
	}
	for _, item := range items {
		r.Results = append(r.Results, vaultResult{item.Result, item.Identity, item.Title, item.Rows, item.Earlier, item.ByAddress, item.Others})
		if task, ok := taskOf(item); ok {
			r.NeedsPerson = append(r.NeedsPerson, task)
		}
		for _, warning := range item.Result.Warnings {
			if item.Earlier.IsZero() {
				a.err.warn("%s: %s", item.Site.Key, warning)
			}
		}
	}
	switch {
	case a.json:
		a.out.json(r)
	case f.csv:
		r.printCSV(a.out, items)
	default:
		a.err.line("")
		r.printTable(a.out, items)
	}
	if len(r.NeedsPerson) > 0 {
		return exitStatus(1)
	}
	return nil
}

// taskOf returns what the person must do about an account, if anything but reading the mail.
func taskOf(item *batch.Item) (task vaultTask, needed bool) {
	result := &item.Result
	task = vaultTask{Site: item.Site.Key, Identity: item.Identity, Title: item.Title, Link: item.Site.Entry}
	// The page on which the run stopped is a better start, if it is the site's own and its URL is whole.
	if (result.Outcome == report.Captcha || result.Outcome == report.NeedsInput) && !result.Committed && site.KeyOf(result.URL) == item.Site.Key &&
		!strings.Contains(result.URL+"/", "/_/") && !strings.Contains(result.URL, "__") {
		task.Link = result.URL
	}
	switch code := result.ReasonCode; {
	case exitFor(result.Outcome) == nil:
		return task, false
	case code == report.IdentityRejected && !vault.IsAddress(item.Identity) && !item.ByAddress,
		code == report.ValueWanted && !vault.IsAddress(item.Identity) && strings.Contains(result.Reason, "--value EMAIL="):
		task.ToDo = "the form wants an address: run again with --email"
	case result.Outcome == report.Unconfirmed, code == report.Cooldown:
		task.ToDo = "look for the mail; if none came, ask for it by hand"
	case code == report.NotTried, result.Retryable(), code == report.Timeout:
		task.ToDo = "run the same command again"
	case code == report.LoginType:
		task.ToDo = "it has no password of its own: secure the account that you sign in with"
	case code == report.ForeignHost && !result.Committed:
		task.ToDo = whatToTry(*result, true)
	case result.Outcome == report.Unreachable:
		task.ToDo = "see whether the site still exists; if so, run the same command again"
	case result.Outcome == report.NoAccount:
		task.ToDo = "the site does not know the account: try another address, or drop the entry"
	case result.Outcome == report.RateLimited:
		task.ToDo = "the site wants a pause: ask by hand later"
	case result.Outcome == report.Captcha:
		task.ToDo = "pass the challenge, and ask for the reset by hand"
	default:
		task.ToDo = "ask for the reset by hand"
	}
	return task, true
}

// detailOf gives a result in a few words.
func detailOf(item *batch.Item) string {
	var notes []string
	if item.Result.Conditional {
		notes = append(notes, "if the account exists")
	}
	if item.Result.Next == report.EnterCode {
		notes = append(notes, "the mail has a code")
	}
	if item.Result.Next == report.UseNewPassword {
		notes = append(notes, "the mail has a new password; the old one may no longer work")
	}
	if item.ByAddress {
		notes = append(notes, "with --email")
	}
	if !item.Earlier.IsZero() {
		notes = append(notes, "asked earlier, "+ago(item.Earlier))
	}
	if item.Result.Reason != "" {
		notes = append(notes, readableQuotes(item.Result.Reason))
	}
	return strings.Join(notes, "; ")
}

// titled puts an item's title, by which the person finds it in the vault, after its site or link.
func titled(title, place string) string {
	if title == "" || strings.EqualFold(title, place) {
		return place
	}
	return place + " “" + title + "”"
}

func (r *vaultReport) printTable(s *screen, items []*batch.Item) {
	var rows [][]cell
	done := "resets requested; finish each from its mail"
	for _, item := range items {
		if item.Result.Outcome == report.Ready {
			done = "ready; nothing was sent"
		}
		rows = append(rows, []cell{{text: rowsOf(item, ",")}, {text: titled(item.Title, item.Site.Key)}, {text: item.Identity}, outcomeCell(item.Result), {detailOf(item), faint}})
	}
	s.table("ROW|SITE|ACCOUNT|OUTCOME|", rows)
	printSkipped(s, r.Skipped)
	s.line("\n%d of %d %s.", len(items)-len(r.NeedsPerson), len(items), done)
	if len(r.NeedsPerson) > 0 {
		s.line("\n%s", s.paint(bold, "These need you:"))
	}
	for _, task := range r.NeedsPerson {
		s.line("  %s (%s)", titled(task.Title, task.Link), task.Identity)
		s.printIndented("    ", 4, cell{task.ToDo, faint})
	}
	s.line("")
	s.printIndented("", 0, cell{r.Reminder, yellow})
}

func (r *vaultReport) printCSV(s *screen, items []*batch.Item) {
	// A spreadsheet would run these. In some languages it also splits cells at semicolons.
	formula := regexp.MustCompile(`(^|;)([\s"]*[=+\-@＝＋－＠])`)
	table := csv.NewWriter(s.w)
	defer table.Flush()
	write := func(cells ...string) {
		for i := range cells {
			cells[i] = formula.ReplaceAllString(plain(cells[i]), "$1'$2")
		}
		_ = table.Write(cells) // it fails only if the reader has closed the pipe
	}
	accounts := func(needing bool) {
		for _, item := range items {
			if task, needed := taskOf(item); needed == needing {
				write("account", rowsOf(item, " "), item.Site.Key, item.Identity, item.Title, string(item.Result.Outcome), fmt.Sprint(item.Result.Committed),
					string(item.Result.ReasonCode), cmp.Or(detailOf(item), readable(item.Result.Evidence)), task.Link, task.ToDo)
			}
		}
	}
	write("kind", "rows", "site", "identity", "title", "outcome", "committed", "reasonCode", "detail", "link", "toDo")
	accounts(false)
	for _, skip := range r.Skipped {
		write("skipped", fmt.Sprint(skip.Row), "", "", skip.Title, "", "", "", skip.Reason, "", "")
	}
	accounts(true)
	write("reminder", "", "", "", "", "", "", "", "", "", r.Reminder)
}
