package surefoot

import "github.com/surefoot/surefoot/internal/flow/advice"

// inGo rewords a message for a caller who has fields where the command has flags and variables.
var inGo = advice.Wording{
	advice.Value:         `a value (Request.Values["%s"])`,
	advice.GiveValue:     `give it with Request.Values["%s"]`,
	advice.AllowHost:     "name it with Request.AllowHosts",
	advice.HostAllowed:   "%s in Request.AllowHosts",
	advice.AllowUpload:   "name it or its folder in Request.AllowUploads",
	advice.Watch:         "Run with Config.Headed",
	advice.UseWindow:     "Run with Config.Headed",
	advice.PassChallenge: "Run with Config.Headed, and pass the challenge in the window",
	advice.NameBrowser:   "name a browser in Config.Browser",
	advice.CheckBrowser:  "check its installation, or name another in Config.Browser",
	advice.BrowserURL:    "the URL in Config.Browser",
	advice.UseBrowser:    "use Config.Browser",
	advice.AsBrowser:     "give it as Config.Browser",
	advice.Model:         "Config.Model",
	advice.ChooseData:    "choose another data folder with Config.Data",
	advice.NameData:      "name one with Config.Data",
	advice.Database:      "Config.Database",

	"SUREFOOT_BROWSER": "Config.Browser", "SUREFOOT_SECRET": "Config.Secret",
	"SUREFOOT_MODEL_KEY": "Config.ModelKey", "ANTHROPIC_API_KEY": "Config.ModelKey", "OPENAI_API_KEY": "Config.ModelKey",
}

// A refusal is the reason for which no run took place.
type refusal struct{ cause error }

func (r refusal) Error() string { return "surefoot: " + inGo.Apply(r.cause.Error()) }
func (r refusal) Unwrap() error { return r.cause }
