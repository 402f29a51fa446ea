package client

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

// DefaultData returns the user's data folder for surefoot, by the custom of the system.
func DefaultData() (string, error) {
	base, err := os.UserHomeDir()
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case runtime.GOOS == "windows":
		base, err = os.UserCacheDir() // the local, not the roaming, application data
	case runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	case filepath.IsAbs(xdg):
		base, err = xdg, nil
	default:
		base = filepath.Join(base, ".local", "share")
	}
	if err != nil {
		return "", fmt.Errorf("there is no home folder for the data (%w); "+advice.NameData, err)
	}
	return filepath.Join(base, "surefoot"), nil
}
