package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

// browserFlags are those of every command that starts a browser.
type browserFlags struct {
	location string
	headed   bool
}

func (f *browserFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.location, "browser", "", "a browser's `path`, or the ws:// URL of a remote one (SUREFOOT_BROWSER)")
	cmd.Flags().BoolVar(&f.headed, "headed", false, "show the window, and hand any challenge to you")
}

func (f *browserFlags) options() browser.Options {
	return browser.Options{Location: cmp.Or(f.location, os.Getenv("SUREFOOT_BROWSER")), Headed: f.headed}
}

// clientFlags are those of every command that visits sites.
type clientFlags struct {
	browserFlags
	model        modelFlag
	allowPrivate bool
}

// addUnattended adds them to a command that visits the sites that others name.
func (f *clientFlags) addUnattended(cmd *cobra.Command) {
	f.add(cmd)
	f.model.add(cmd)
	cmd.Flags().BoolVar(&f.allowPrivate, "allow-private", false, "let the browser reach private and loopback addresses")
}

// config returns what the flags and the environment say. Private is the rule without --allow-private.
func (f *clientFlags) config(a *app, private client.Private) (config client.Config, err error) {
	config = client.Config{Browser: f.options(), Cooldown: client.DefaultCooldown, Private: private, Secret: os.Getenv("SUREFOOT_SECRET")}
	if f.allowPrivate {
		config.Private = client.Always
	}
	if text := strings.TrimSpace(os.Getenv("SUREFOOT_COOLDOWN")); text != "" {
		if config.Cooldown, err = time.ParseDuration(text); err != nil || config.Cooldown < 0 {
			return config, fmt.Errorf("SUREFOOT_COOLDOWN is %.40q; give a time such as 10m, or 0s for none", text)
		}
	}
	if config.Store, err = a.store(); err == nil {
		config.Model, err = f.model.open()
	}
	return config, err
}
