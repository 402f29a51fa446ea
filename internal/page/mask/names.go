package mask

import (
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ValueNames returns the names under which a value for the field may be given, the best first. There is always one.
func ValueNames(el *snapshot.Element) []string {
	var names []string
	for _, text := range []string{el.NameAttr, el.Label(), el.ID, el.Autocomplete, "value"} {
		name := strings.ToUpper(strings.Join(strings.FieldsFunc(text, func(r rune) bool {
			return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", r)
		}), "_"))
		if placeholder := Placeholder(name); script.Placeholder.FindString(placeholder) == placeholder && placeholder != script.Identity {
			names = append(names, name)
		}
	}
	return names
}
