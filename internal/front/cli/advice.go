package cli

import (
	"slices"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/vault"
)

// withFlags names the flag or the command for each piece of advice. A screen applies it to every line;
// messages that go into JSON or a table need it beforehand.
var withFlags = advice.Wording{
	advice.Identity:      "an identity (--identity)",
	advice.Value:         "a value (--value %s=TEXT)",
	advice.GiveValue:     "give it with --value %s=TEXT",
	advice.AllowHost:     "name it with --allow-host",
	advice.HostAllowed:   "--allow-host %s",
	advice.AllowUpload:   "name it or its folder with --allow-upload",
	advice.SaveSignIn:    "sign in by hand with `surefoot sign-in %s URL`",
	advice.Watch:         "Run with --headed",
	advice.UseWindow:     "Run with --headed",
	advice.PassChallenge: "Run with --headed, and pass the challenge in the window",
	advice.Only:          "--only",
	advice.Except:        "--except",
	advice.Weak:          "--reused or --pwned",
	advice.NameBrowser:   "name a browser with --browser",
	advice.CheckBrowser:  "`surefoot doctor` checks it, and --browser names another",
	advice.BrowserURL:    "the URL in --browser",
	advice.UseBrowser:    "use --browser",
	advice.AsBrowser:     "give it as --browser",
	advice.Model:         "--model",
	advice.RaiseLimits:   "raise them with --model-calls or --model-tokens",
	advice.ChooseData:    "choose another data folder with --data",
	advice.NameData:      "name one with --data",
	advice.Database:      "--database",
	advice.Reset:         "`surefoot reset`",
	advice.LearnReset:    "`surefoot reset` learns",
	advice.LearnSite:     "`surefoot reset %s` learns",
	advice.RunPlaybook:   "run it with `surefoot run`",
	advice.Rotate:        "`surefoot rotate` replays it",
	advice.Record:        "show the way once with `surefoot record`",
	advice.Annotate:      "with `surefoot annotate`",
	advice.ListScripts:   "`surefoot script list %s` shows them",
	advice.DeleteScript:  "remove it with `surefoot script delete`",
	advice.RestoreScript: "`surefoot script restore` brings it back",
	advice.ImportScript:  "read it with `surefoot script import`",
	advice.StorePlaybook: "store one for %s with `surefoot playbook put`",
	advice.Compile:       "`surefoot playbook compile`",
}

// resultWithFlags returns a copy of the result whose messages name flags and commands.
func resultWithFlags(result report.Result) report.Result {
	result.Reason, result.Warnings = withFlags.Apply(result.Reason), withFlags.ApplyAll(result.Warnings)
	result.Phases = slices.Clone(result.Phases)
	for i := range result.Phases {
		result.Phases[i].Reason = withFlags.Apply(result.Phases[i].Reason)
	}
	if result.Diagnosis != nil {
		d := *result.Diagnosis
		d.Issue, d.Recommendation = withFlags.Apply(d.Issue), withFlags.Apply(d.Recommendation)
		result.Diagnosis = &d
	}
	return result
}

// skipsWithFlags is resultWithFlags for the rows that a vault's run leaves out. It never returns nil.
func skipsWithFlags(skipped []vault.Skip) []vault.Skip {
	reworded := append([]vault.Skip{}, skipped...)
	for i := range reworded {
		reworded[i].Reason = withFlags.Apply(reworded[i].Reason)
	}
	return reworded
}
