package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/surefoot/surefoot/internal/advice"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/client"
	"github.com/surefoot/surefoot/internal/engine"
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
	config = client.Config{Browser: f.options(), Cooldown: client.DefaultCooldown, Private: private}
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

// runFlags are those of every command that runs a flow.
type runFlags struct {
	clientFlags
	bql      bqlFlags
	job      engine.Job
	values   []string
	keepOpen bool
	band     float64
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.browserFlags.add(cmd)
	f.bql.add(cmd)
	f.model.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.job.Identity, "identity", "", "the account's `address` or user name; - reads standard input")
	flags.StringArrayVar(&f.values, "value", nil, "`NAME=TEXT` for a further field; may be repeated")
	flags.StringSliceVar(&f.job.AllowHosts, "allow-host", nil, "a `host` outside the site's domain that may see the identity; may be repeated")
	flags.BoolVar(&f.allowPrivate, "allow-private", false, "let a public site's pages reach private addresses")
	flags.StringVar(&f.job.Locale, "locale", "", "the browser's `language`, such as de or pt-BR (default is the script's, else en-US)")
	flags.DurationVar(&f.job.Timeout, "timeout", 0, "the longest that a run may take (default 2m, or 10m with a window)")
	flags.IntVar(&f.job.Budget.Calls, "model-calls", advice.DefaultBudget.Calls, "the most calls that one run may make to the model")
	flags.IntVar(&f.job.Budget.Tokens, "model-tokens", advice.DefaultBudget.Tokens, "the tokens after which a run makes no more")
	flags.Float64Var(&f.band, "name-band", 0.20, "how far a name may be from the learned one, from 0 to 1")
}

// addSingle adds the flags that make sense for one run only.
func (f *runFlags) addSingle(cmd *cobra.Command) {
	f.add(cmd)
	cmd.Flags().BoolVar(&f.job.DryRun, "dry-run", false, "stop before the first step that may send something")
	cmd.Flags().BoolVar(&f.job.Paced, "paced", false, "keep the pauses of a recorded script")
	cmd.Flags().BoolVar(&f.keepOpen, "keep-open", false, "show the window, and leave it to you if a code or other input is needed")
}

// open completes the job, and returns a client for it.
func (f *runFlags) open(ctx context.Context, a *app) (_ *client.Client, err error) {
	f.job.Values = map[string]string{}
	for _, pair := range f.values {
		name, text, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, errors.New("a --value has no name; write it as --value NAME=TEXT")
		}
		f.job.Values[name] = text
	}
	if f.job.Identity == "-" {
		if f.job.Identity, err = a.readIdentity(ctx); err != nil {
			return nil, err
		}
	}
	f.headed = f.headed || f.keepOpen
	config, err := f.config(a, client.WhenSiteIs)
	if err != nil {
		return nil, err
	}
	// The gate reads 0 as its default. The least band above it forgives nothing either.
	config.Band = cmp.Or(f.band, 1e-9)
	// The engine reads 0 as its default.
	if f.job.Budget.Calls == 0 || f.job.Budget.Tokens == 0 {
		config.Model = nil
	}
	if config.Remote, err = f.bql.remote(); err != nil {
		return nil, err
	}
	return client.Open(config)
}

// More than any identity, so that a file piped in by mistake is refused as too long.
const longestInput = 4096

func (a *app) readIdentity(ctx context.Context) (string, error) {
	read := func() ([]byte, error) {
		return io.ReadAll(transform.NewReader(io.LimitReader(a.in, longestInput), unicode.BOMOverride(transform.Nop)))
	}
	if file, ok := a.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fmt.Fprint(a.err.w, "Address or user name: ")
		read = func() ([]byte, error) {
			line := make([]byte, longestInput)
			n, err := file.Read(line) // a terminal hands over one line at a time
			return line[:n], err
		}
	}
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return "", fmt.Errorf("reading the identity from standard input: %w", err)
		}
		return string(text), nil
	case <-ctx.Done():
		return "", errors.New("interrupted before an identity was given")
	}
}

// runOne runs the job, shows it, and waits for a window that is left open.
func (f *runFlags) runOne(ctx context.Context, a *app) error {
	c, err := f.open(ctx, a)
	if err != nil {
		return err
	}
	defer c.Close()
	var window <-chan struct{}
	if f.keepOpen {
		f.job.Keep = func(closed <-chan struct{}) { window = closed }
	}
	shown := newProgress(a.err)
	f.job.OnEvent = shown.show
	result, err := c.Run(ctx, f.job)
	shown.stop()
	if err != nil {
		return err
	}
	a.printResult(result, f.job.Mode != engine.Flow, window != nil)
	if window != nil {
		a.err.line("The window is yours. Close it, or press Ctrl-C, when you are done.")
		select {
		case <-window:
		case <-ctx.Done():
		}
	}
	return exitFor(result.Outcome)
}
