package bitwarden

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// looksLikeData finds JSON, and base64 such as an encoded item or a session key.
var looksLikeData = regexp.MustCompile(`[{}"]|[A-Za-z0-9+/]{32}`).MatchString

// A refusal is a failure in bw's own words, or the server's.
type refusal struct {
	command string
	// message is empty if it could hold a secret.
	message string
}

func (r *refusal) Error() string {
	if r.message == "" {
		return fmt.Sprintf("`bw %s` failed, and its message is not shown as it could hold a secret; check that `bw sync` works, and run again", r.command)
	}
	return fmt.Sprintf("`bw %s` failed: %.200q; check that `bw sync` works, and run again", r.command, r.message)
}

func errorFor(command, message string) error {
	switch {
	case message == "Vault is locked.":
		return ErrLocked
	case message == "You are not logged in.":
		return ErrNotLoggedIn
	case message == "Not found.":
		return secrets.ErrNoEntry
	case message == "You do not have permission to edit this item":
		return unsafeFor(isReadOnly)
	case looksLikeData(message):
		message = ""
	}
	return &refusal{command, message}
}

// quotesAny reports whether a message holds any of the strings in a JSON value.
func quotesAny(message string, value any) bool {
	switch value := value.(type) {
	case string:
		return value != "" && strings.Contains(message, value)
	case []any:
		return slices.ContainsFunc(value, func(member any) bool { return quotesAny(message, member) })
	case map[string]any:
		for key, member := range value {
			// Neither is a secret, and the second is always the word "item".
			if key != "id" && key != "object" && quotesAny(message, member) {
				return true
			}
		}
	}
	return false
}
