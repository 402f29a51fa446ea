package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
)

var exitStatuses = map[report.Outcome]exitStatus{
	report.Success: 0, report.Ready: 0, report.NoForm: 1, report.Failed: 1, report.Unconfirmed: 3,
	report.NoAccount: 4, report.RateLimited: 4, report.Captcha: 5, report.NeedsInput: 5,
	report.Unreachable: 6, report.Skipped: 7,
}

func exitFor(outcome report.Outcome) error {
	if status := exitStatuses[outcome]; status != 0 {
		return status
	}
	return nil
}

// printResult says what came of a run, and what to do about it.
func printResult(a *app, result report.Result, reset, keptOpen bool) {
	if a.json {
		a.out.json(resultWithFlags(result))
		return
	}
	s := a.out
	if exitFor(result.Outcome) != nil {
		s = a.err
	}
	s.line("%s", headline(s, result, reset))
	s.detail("reason", result.Reason)
	for _, earlier := range result.Phases[:max(0, len(result.Phases)-1)] {
		if earlier.Reason != result.Reason {
			s.detail(string(earlier.Phase), earlier.Reason)
		}
	}
	s.detail("checked", checkedSteps(result.DryRun))
	if result.ModelCalls > 0 {
		s.detail("model", fmt.Sprintf("%s, %d tokens", counted(result.ModelCalls, "call", "calls"), result.ModelTokens))
	}
	if drift := result.Drift; drift != nil {
		s.detail("learned", drift.Learned)
		s.detail("found", fmt.Sprintf("%s (%s)", cmp.Or(drift.Found, "nothing in its place"), drift.Miss))
	}
	if result.Evidence != "" {
		s.detail("it said", fmt.Sprintf("“%s”", readable(result.Evidence)))
	}
	for _, name := range slices.Sorted(maps.Keys(result.Outputs)) {
		s.line("  %s = %s", name, result.Outputs[name])
	}
	if result.Outcome == report.Success {
		s.detail("next", map[report.Next]string{
			report.OpenLink:       "open the link in the mail to finish the reset",
			report.EnterCode:      "give the site the code from the mail to finish the reset",
			report.UseNewPassword: "sign in with the new password from the mail; the old one may no longer work",
		}[result.Next])
	}
	s.detail("evidence", result.EvidenceDir)
	if !keptOpen {
		s.detail("try", whatToTry(result, reset))
	}
	for _, warning := range result.Warnings {
		a.err.warn("%s", warning)
	}
}

// detail prints one labelled line below a headline, unless the text is empty.
func (s *screen) detail(label, text string) {
	if text != "" {
		s.line("  %s %s", s.paint(faint, fmt.Sprintf("%-9s", label+":")), readableQuotes(text))
	}
}

func headline(s *screen, result report.Result, reset bool) styled {
	took := s.paint(faint, fmt.Sprintf(" (%s, %s)", result.Phase, duration(result.DurationMs)))
	switch {
	case result.Outcome == report.Success && !reset:
		return s.paint(green, "done at "+result.Site) + took
	case result.Outcome == report.Success && result.Conditional:
		return s.paint(green, "reset requested at "+result.Site+", if the account exists") + took
	case result.Outcome == report.Success:
		return s.paint(green, "reset requested at "+result.Site) + took
	case result.Outcome == report.Ready:
		return s.paint(green, "ready at "+result.Site+", nothing was sent") + took
	}
	what, where, sent := spaced(result.Outcome), "at "+result.Site, "nothing was submitted"
	if result.Outcome == report.Failed {
		what = "stopped"
	}
	if result.Drift != nil {
		where = fmt.Sprintf("at step %d of %s", result.Drift.Step, result.Site)
	}
	if result.Committed {
		sent = "something was sent"
	}
	return "surefoot: " + s.paint(red, fmt.Sprintf("%s %s, %s", what, where, sent))
}

// checkedSteps says how far a dry run came. The counts may be nil.
func checkedSteps(counts *report.DryRun) string {
	switch {
	case counts == nil:
		return ""
	case counts.Unchecked == 0:
		return counted(counts.Checked, "step", "steps")
	}
	return fmt.Sprintf("%d of %d steps; the rest come after one that would send something", counts.Checked, counts.Checked+counts.Unchecked)
}

func duration(ms int64) string {
	if ms < 1000 {
		return fmt.Sprintf("%d ms", ms)
	}
	return fmt.Sprintf("%.1f s", float64(ms)/1000)
}

// whatToTry returns the next thing to try after a stop.
func whatToTry(result report.Result, reset bool) string {
	switch code := result.ReasonCode; {
	case code == report.ForeignHost && result.BlockedHost == "":
		return "if that is the site that the secret is for, name it in --secret"
	case code == report.ForeignHost:
		return "if that host belongs to the site, add --allow-host " + result.BlockedHost
	case code == report.PrivateAddress:
		return "if the site really uses that address, add --allow-private"
	case code == report.Cooldown && !reset:
		return fmt.Sprintf("again in %s, or with SUREFOOT_COOLDOWN=0s", time.Duration(result.RetryAfter)*time.Second)
	case code == report.Cooldown:
		return fmt.Sprintf("check the inbox; or again in %s, or with SUREFOOT_COOLDOWN=0s", time.Duration(result.RetryAfter)*time.Second)
	case result.RetryAfter > 0:
		return fmt.Sprintf("again in %s", time.Duration(result.RetryAfter)*time.Second)
	case code == report.LoginType:
		return "if that is no longer so: surefoot annotate " + result.Site + " --login-type password"
	case code == report.CodeWanted, code == report.EndsInCode:
		return "with --keep-open, the window stays for you to type the code into"
	case code == report.UnknownAccount:
		return "another address, or the user name"
	case code == report.ElementChanged && result.Drift != nil && reset:
		return "surefoot debug " + result.Site
	case result.Diagnosis != nil && result.Diagnosis.Source != annotation.LocalRules:
		// A page may have injected these words, so they are quoted as the model's.
		return fmt.Sprintf("the model says “%s”", result.Diagnosis.Recommendation)
	case result.Diagnosis != nil:
		return result.Diagnosis.Recommendation
	case result.Outcome == report.Unconfirmed && !reset:
		return "see on the site whether it took effect before you run it again"
	case result.Outcome == report.Unconfirmed:
		return "check the inbox before you ask again"
	case code == report.Timeout && result.Outcome == report.Unreachable:
		return "again later, perhaps with a longer --timeout"
	case code == report.Timeout:
		return "a longer --timeout"
	case code == report.BrowserLost, code == report.JournalFailed, code == report.Internal:
		return "surefoot doctor"
	case result.Outcome == report.Unreachable, result.Outcome == report.RateLimited, code == report.SiteBusy:
		return "again later"
	}
	return ""
}
