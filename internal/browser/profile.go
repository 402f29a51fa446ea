package browser

import (
	"os"
	"path/filepath"
	"strings"
)

const (
	profilePrefix = "surefoot-"
	// logName is the browser's standard error. It marks a profile as ours, and is held for as long as
	// we or any of the browser's processes run.
	logName = "surefoot-browser.log"
)

// removeAbandonedProfiles removes the profiles that killed runs have left in a folder.
func removeAbandonedProfiles(folder string) {
	entries, _ := os.ReadDir(folder) // a run does not depend on this
	for _, entry := range entries {
		if profile := filepath.Join(folder, entry.Name()); entry.IsDir() && strings.HasPrefix(entry.Name(), profilePrefix) && isAbandoned(profile) {
			_ = os.RemoveAll(profile)
		}
	}
}
