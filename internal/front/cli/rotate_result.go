package cli

import (
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// printRotation says what came of one account's rotation, and what to do about it. Vault names where its passwords are.
func printRotation(a *app, result report.Result, vault string) {
	switch s := a.out; {
	case a.json:
		s.json(resultWithFlags(result))
		return
	case result.Outcome == report.Success:
		s.line("%s", s.paint(green, fmt.Sprintf("password changed at %s, and saved in %s", result.Site, vault)))
	case result.Outcome == report.Ready:
		s.line("%s", s.paint(green, fmt.Sprintf("ready at %s by %s, nothing was sent", result.Site, result.Via)))
	default:
		s = a.err
		state := map[report.Password]string{report.Changed: "was changed", report.Unchanged: "is unchanged", report.Unknown: "may have changed"}
		s.line("surefoot: %s", s.paint(red, fmt.Sprintf("stopped at %s, and the password %s", result.Site, state[result.Password])))
		s.detail("reason", result.Reason)
		if result.Evidence != "" {
			s.detail("it said", fmt.Sprintf("“%s”", readable(result.Evidence)))
		}
		s.detail("evidence", result.EvidenceDir)
		s.detail("try", rotationAdvice(result))
	}
	for _, warning := range result.Warnings {
		a.err.warn("%s", warning)
	}
}

// rotationAdvice returns what the person does about a rotation that has stopped.
func rotationAdvice(result report.Result) string {
	const byHand = "change it by hand"
	switch code := result.ReasonCode; {
	case code == report.VaultFailed && result.Password == report.Changed:
		return "the entry's pending password is the one that works; run the same command again once the vault can be written"
	case code == report.VaultFailed:
		return "run the same command again once the vault can be written"
	case code == report.MailboxFailed:
		return "surefoot doctor --mailbox ADDRESS"
	case code == report.NoMail && strings.Contains(result.Reason, "not the site's domain"):
		return "if that domain sends the site's mail, add it with --allow-sender"
	case code == report.NoMail && result.Outcome == report.NeedsInput:
		return "give --mailbox, or run it on a terminal and paste the link"
	case code == report.NoMail && result.Outcome != report.Skipped:
		return "look for the mail, and finish by hand if it came; or run again later with a longer --mail-wait"
	case code == report.ForeignHost, code == report.PrivateAddress, code == report.Cooldown:
		return whatToTry(result, true)
	case result.Outcome == report.Captcha:
		return "run it again with --headed, and pass the challenge"
	case code == report.SignInRefused && result.Password == report.Unknown && result.Via == report.BySignIn:
		return "if neither the entry's password nor a pending one signs in by hand, run again with --via mail"
	case result.Password == report.Unknown && result.Outcome != report.Skipped:
		return "sign in by hand with the entry's pending password, or else its old one; a later run also finds out which works"
	case code == report.SecondFactor:
		return "put the TOTP secret into the entry, or run it on a terminal and type the code"
	case code == report.PasswordRefused:
		return "name the site's rules with --password-rules, or " + byHand
	case code == report.SignInRefused && result.Via == report.BySignIn:
		return "if the saved password is out of date, run again with --via mail"
	case code == report.IdentityRejected, code == report.ValueWanted && wantsAddress(result):
		return "if the form wants an address, run again with --email"
	case code == report.NotTried, code == report.NoMail, code == report.Timeout, result.Retryable(), code == report.Interrupted:
		return "run the same command again"
	case result.Outcome == report.Unreachable:
		return "see whether the site still exists; if so, run the same command again"
	case result.Outcome == report.NoAccount:
		return "the site does not know the account: try another address, or drop the entry"
	case result.Outcome == report.RateLimited:
		return "the site wants a pause: run the same command again later"
	}
	return byHand
}
