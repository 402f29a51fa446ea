package script

import (
	"fmt"
	"strings"
)

// Other tools do not record the path to a frame. An imported step has one of these XPaths in its
// place, until its first success learns the path.

// AnyFrame stands for a frame at any depth.
const AnyFrame = "(//iframe|//frame)"

// FrameAt stands for a frame by its position in its parent, counted from 0.
func FrameAt(position int) string { return fmt.Sprintf("%s[%d]", AnyFrame, position+1) }

const beforeSite, afterSite = AnyFrame + `[contains(@src, "`, `")]`

// FrameOf stands for a document of a site: a frame at any depth, or a popup.
func FrameOf(key string) string { return beforeSite + key + afterSite }

// SiteOfFrame returns the key that FrameOf was given, if it made the XPath.
func SiteOfFrame(xpath string) (key string, ok bool) {
	key, ok = strings.CutPrefix(xpath, beforeSite)
	return strings.TrimSuffix(key, afterSite), ok
}
