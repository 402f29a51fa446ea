package browser

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// Direct reports whether the browser runs here and makes its own connections: no proxy and no
// rules for names are set by its flags, by the environment that it inherits, or in the system's settings.
func (o Options) Direct() bool {
	routes := func(flag string) bool {
		return strings.HasPrefix(flag, "--proxy-") || strings.HasPrefix(flag, "--host-")
	}
	isSet := func(name string) bool { return os.Getenv(name)+os.Getenv(strings.ToUpper(name)) != "" }
	proxied := slices.ContainsFunc([]string{"all_proxy", "http_proxy", "https_proxy", "auto_proxy", "socks_server"}, isSet)
	return !IsRemote(o.Location) && !slices.ContainsFunc(o.Flags, routes) && (slices.Contains(o.Flags, "--no-proxy-server") || !proxied && !hasSystemProxy())
}

// HasScreen reports whether a browser that is started here can open a window.
func HasScreen() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}

// withoutSecrets returns the variables without surefoot's own and Bitwarden's, among which are the keys to a mailbox and a vault.
func withoutSecrets(environment []string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		return strings.HasPrefix(variable, "SUREFOOT_") || strings.HasPrefix(variable, "BW_")
	})
}
