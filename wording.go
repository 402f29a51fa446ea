package surefoot

import (
	"regexp"
	"strings"
)

// inGo rewords a message for a caller who has fields where the command has flags and variables.
func inGo(message string) string {
	if strings.Contains(message, "--value ") {
		message = regexp.MustCompile(`--value (\S+)=TEXT`).ReplaceAllString(message, `Request.Values["$1"]`)
	}
	return strings.NewReplacer(
		" --database", " Config.Database", " --data", " Config.Data", " --browser", " Config.Browser", " --headed", " Config.Headed",
		" --allow-private", " Config.AllowPrivate", " --allow-host", " Request.AllowHosts", " --keep-open", " Request.KeepOpen",
		"SUREFOOT_BROWSER", "Config.Browser", "SUREFOOT_SECRET", "Config.Secret",
		"SUREFOOT_MODEL_KEY", "Config.ModelKey", "ANTHROPIC_API_KEY", "Config.ModelKey", "OPENAI_API_KEY", "Config.ModelKey",
	).Replace(message)
}

// A refusal is the reason for which no run took place.
type refusal struct{ cause error }

func (r refusal) Error() string { return "surefoot: " + inGo(r.cause.Error()) }
func (r refusal) Unwrap() error { return r.cause }
