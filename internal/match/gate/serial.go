package gate

import (
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

var serialName = regexp.MustCompile(`^([a-z]+(?:-[a-z]+)+)-\d+$`)

// renumbered reports whether a labelled field is where it was learned, and its component has only given it another
// serial number for a name. That number counts the fields made so far, so it depends on the way to the page.
func renumbered(learned, el *snapshot.Element) bool {
	component := namingComponent(el)
	return component != "" && component == namingComponent(learned) && el.Name != "" && el.XPath == learned.XPath
}

// namingComponent returns "x-input" for a field named "x-input-3" inside an <x-input>, and otherwise "".
func namingComponent(el *snapshot.Element) string {
	parts := serialName.FindStringSubmatch(el.NameAttr)
	if parts == nil || !strings.Contains(el.XPath, "/"+parts[1]+"[") {
		return ""
	}
	return parts[1]
}
