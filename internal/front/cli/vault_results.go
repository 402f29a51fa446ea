package cli

import (
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/batch"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault"
)

// report prints what came of the resets of a vault.
func (f *vaultFlags) report(a *app, v *vault.Vault, items []*batch.Item) error {
	r := newVaultReport(v, "resets requested; finish each from its mail")
	r.Reminder = fmt.Sprintf("When you are done, delete %s and empty the trash: an export holds your passwords in the clear.", f.file)
	if f.file == "-" {
		r.Reminder = "When you are done, delete any copy of the export: it holds your passwords in the clear."
	} else if isKeePass(f.file) {
		r.Reminder = fmt.Sprintf("Save each new password in %s, which was only read.", f.file)
	}
	for _, item := range items {
		line := accountLine{Account: item.Account, outcome: outcomeCell(item.Result), detail: detailOf(item)}
		if line.task, line.needed = taskOf(item); item.Result.Outcome == report.Ready {
			r.done = nothingSent
		}
		r.add(a, vaultResult{item.Result, item.Identity, item.Title, item.Rows, item.Earlier, item.ByAddress, item.Others}, line)
	}
	return r.print(a, f.csv)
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
		code == report.ValueWanted && !vault.IsAddress(item.Identity) && wantsAddress(*result):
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

// wantsAddress reports whether the value that a run lacked is the mail address.
func wantsAddress(result report.Result) bool {
	return strings.Contains(withFlags.Apply(result.Reason), "--value EMAIL=")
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
