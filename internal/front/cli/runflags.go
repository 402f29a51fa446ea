package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// runFlags are those of every command that runs a flow.
type runFlags struct {
	clientFlags
	bql                      bqlFlags
	job                      engine.Job
	values, secrets, uploads []string
	keepOpen                 bool
	band                     float64
	// store is set by open.
	store store.Store
}

// addAccount adds the flags that say what is typed, and who may see it.
func (f *runFlags) addAccount(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.job.Identity, "identity", "", "the account's `address` or user name; - reads standard input")
	flags.StringArrayVar(&f.values, "value", nil, "`NAME=TEXT` for a further field; may be repeated")
	f.addPermissions(cmd)
}

// addPermissions adds the flags that say which secrets there are, and where they may go.
func (f *runFlags) addPermissions(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.secrets, "secret", nil, "`NAME=SITE` fills __NAME__ from the variable NAME, on that site only; may be repeated")
	flags.StringSliceVar(&f.job.AllowHosts, "allow-host", nil, "a `host` outside the site's domain that may see the identity; may be repeated")
}

func (f *runFlags) addUploads(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.uploads, "allow-upload", nil, "a `file` that a step may upload, or a folder of such files; may be repeated")
}

func (f *runFlags) add(cmd *cobra.Command) {
	f.addAccount(cmd)
	f.browserFlags.add(cmd)
	f.model.add(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.allowPrivate, "allow-private", false, "let a public site's pages reach private addresses")
	flags.StringVar(&f.job.Locale, "locale", "", "the browser's `language`, such as de or pt-BR (default is the script's, else en-US)")
	flags.DurationVar(&f.job.Timeout, "timeout", 0, "the longest that a run may take (default 2m, or 10m with a window)")
	flags.IntVar(&f.job.Budget.Calls, "model-calls", prompt.DefaultBudget.Calls, "the most calls that one run may make to the model")
	flags.IntVar(&f.job.Budget.Tokens, "model-tokens", prompt.DefaultBudget.Tokens, "the tokens after which a run makes no more")
	flags.Float64Var(&f.band, "name-band", gate.DefaultBand, "how far a name may be from the learned one, from 0 to 1")
}

// addSingle adds the flags that make sense for one run only.
func (f *runFlags) addSingle(cmd *cobra.Command) {
	f.add(cmd)
	// Only these two have a playbook to follow.
	if f.job.Flow == reset.Request || f.job.Flow == (playbookflow.Flow{}) {
		f.bql.add(cmd)
	}
	cmd.Flags().BoolVar(&f.job.DryRun, "dry-run", false, "stop before the first step that may send something")
	cmd.Flags().BoolVar(&f.job.Paced, "paced", false, "keep the pauses of a recorded script")
	cmd.Flags().BoolVar(&f.keepOpen, "keep-open", false, "show the window, and leave it to you if a code or other input is needed")
}

// readJob completes the job with the values, and with an identity from standard input.
func (f *runFlags) readJob(ctx context.Context, a *app) (err error) {
	f.job.Values = map[string]string{}
	for _, pair := range f.values {
		name, text, ok := strings.Cut(pair, "=")
		if !ok {
			return errors.New("a --value has no name; write it as --value NAME=TEXT")
		}
		f.job.Values[name] = text
	}
	if f.job.Secrets, err = readSecrets(f.secrets); err != nil {
		return err
	}
	if f.job.Uploads, err = flows.Uploads(f.uploads); err == nil && f.job.Identity == "-" {
		f.job.Identity, err = a.readIdentity(ctx)
	}
	return err
}

// readSecrets returns what each NAME=SITE stands for.
func readSecrets(pairs []string) (map[string]engine.Secret, error) {
	secrets := map[string]engine.Secret{}
	for _, pair := range pairs {
		name, where, ok := strings.Cut(pair, "=")
		// Neither message repeats the argument, which may be the secret itself.
		if !ok {
			return nil, errors.New("a --secret names no site; write it as --secret NAME=SITE, and put the secret in the variable NAME")
		} else if os.Getenv(name) == "" {
			return nil, errors.New("the variable of a --secret is empty or not set; put the secret in the variable NAME, and give --secret NAME=SITE")
		}
		secrets[name] = engine.Secret{Text: os.Getenv(name), Site: where}
	}
	return secrets, nil
}

// account takes the site of a command that also needs --identity.
func (f *runFlags) account(cmd *cobra.Command, a *app, name string) (err error) {
	if err := refuseFlows(cmd, a, name); err != nil {
		return err
	}
	if f.job.Site, err = site.Parse(name); err == nil && !cmd.Flags().Changed("identity") {
		return errors.New("the identity is missing; give the account's address or user name with --identity")
	}
	return err
}

// open completes the job, and returns a client for it.
func (f *runFlags) open(ctx context.Context, a *app) (*client.Client, error) {
	if err := f.readJob(ctx, a); err != nil {
		return nil, err
	}
	f.headed = f.headed || f.keepOpen
	config, err := f.config(a, client.WhenSiteIs)
	if err != nil {
		return nil, err
	}
	// The gate reads 0 as its default. The smallest band above 0 allows no edit either.
	config.Band = cmp.Or(f.band, 1e-9)
	// The engine reads 0 as its default.
	if f.job.Budget.Calls == 0 || f.job.Budget.Tokens == 0 {
		config.Model = nil
	}
	if config.Remote, err = f.bql.remote(); err != nil {
		return nil, err
	}
	f.store = config.Store
	return client.Open(config)
}

// Each site is a browser context of about 100 MB. More at once only take turns at the processor, and time each other out.
const mostParallel = 32

func checkParallel(sites int) error {
	if sites < 1 || sites > mostParallel {
		return fmt.Errorf("--parallel is %d; give a number from 1 to %d", sites, mostParallel)
	}
	return nil
}

// runOne runs the job, shows it, and waits for a window that is left open.
func (f *runFlags) runOne(ctx context.Context, a *app) error {
	// One run has a small heap, and collections would take the processor from the browser as it starts.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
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
	printResult(a, result, f.job.Flow != (playbookflow.Flow{}), window != nil)
	if window != nil {
		a.err.line("The window is yours. Close it, or press Ctrl-C, when you are done.")
		select {
		case <-window:
		case <-ctx.Done():
		}
	}
	return exitFor(result.Outcome)
}
