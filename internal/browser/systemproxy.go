package browser

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// proxyIsOn matches a proxy or a proxy script that is in use, in the output of each command below.
var proxyIsOn = regexp.MustCompile(`(?m)(HTTPS?|SOCKS|ProxyAuto\w+)Enable : 1|ProxyEnable\s+REG_DWORD\s+0x1|AutoConfigURL\s+REG_SZ\s+\S|^'(manual|auto)'|^[1-4]$`)

// hasSystemProxy asks the settings that Chromium reads on this system.
func hasSystemProxy() bool {
	var command []string
	switch desktop := os.Getenv("XDG_CURRENT_DESKTOP"); {
	case runtime.GOOS == "darwin":
		command = []string{"scutil", "--proxy"}
	case runtime.GOOS == "windows":
		command = []string{"reg", "query", `HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings`}
	case strings.Contains(desktop, "KDE"):
		command = []string{"kreadconfig" + os.Getenv("KDE_SESSION_VERSION"), "--file", "kioslaverc", "--group", "Proxy Settings", "--key", "ProxyType"}
	case desktop != "":
		command = []string{"gsettings", "get", "org.gnome.system.proxy", "mode"}
	default:
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	settings, _ := exec.CommandContext(ctx, command[0], command[1:]...).Output()
	// Settings that could not be read in time may name one.
	return proxyIsOn.Match(settings) || ctx.Err() != nil
}
