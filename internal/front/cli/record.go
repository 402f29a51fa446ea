package cli

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/page/site"
)

func recordCommand(a *app) *cobra.Command {
	f := &runFlags{clientFlags: clientFlags{browserFlags: browserFlags{headed: true}}}
	var name string
	flow := flowRecorder{app: a, flags: f}
	cmd := &cobra.Command{
		Use:   "record SITE",
		Short: "Do a reset or any task by hand, and keep it",
		Long: "Open a window in which you ask for the reset yourself. Close it, or press Enter here, when the site has answered.\n" +
			"The steps are shown for review, and saved only if you say so. Passwords, codes and challenges are left out.\n" +
			"With --flow you do any task, and it is saved as a named flow. What you type becomes its values.",
		Example: "  surefoot record example.com --identity me@example.com\n  surefoot record office.example.com --flow archive-invoice --value INVOICE=7",
		Args:    takes(1, 1), ValidArgsFunction: completer{a}.sites,
	}
	flags := cmd.Flags()
	flags.StringVar(&name, "name", record.DefaultName, "the script's `name`")
	flags.StringVar(&flow.name, "flow", "", "record any task, and save it as the flow of this `name`")
	flags.StringVar(&flow.signIn, "sign-in", "", "with --flow, start from the saved sign-in of this `name`")
	flags.StringArrayVar(&f.secrets, "secret", nil, "`NAME=SITE` for the flow behind --sign-in, as for run; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("flow", "name")
	flags.StringVar(&f.location, "browser", "", "a browser's `path`, or the ws:// URL of one whose window you can see (SUREFOOT_BROWSER)")
	flags.StringVar(&f.job.Identity, "identity", "", "the `address` or user name that you will type; - reads standard input")
	flags.StringArrayVar(&f.values, "value", nil, "`NAME=TEXT` that you will type or choose a row by, to be held by name; may be repeated")
	flags.BoolVar(&f.allowPrivate, "allow-private", false, "let a public site's pages reach private addresses")
	flags.StringVar(&f.job.Locale, "locale", "", "the browser's `language`, such as de or pt-BR (default en-US)")
	flags.DurationVar(&f.job.Timeout, "timeout", record.DefaultTimeout, "the time after which the recording ends by itself")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := refuseFlows(cmd, a, args[0]); err != nil {
			return err
		}
		if f.job.Site, err = site.Parse(args[0]); err != nil {
			return err
		}
		name = strings.TrimSpace(name)
		if err := health.CheckName(name); err != nil {
			return err
		}
		if flow.signIn != "" && !flags.Changed("flow") || flow.signIn == "" && len(f.secrets) > 0 {
			return errors.New("--sign-in needs --flow, and --secret is only for --sign-in; type a password in the window")
		}
		if !browser.HasScreen() && !browser.IsRemote(f.options().Location) {
			return errors.New("there is no screen for a window; start `surefoot serve`, and record in the console's live view")
		}
		c, err := f.open(cmd.Context(), a)
		if err != nil {
			return err
		}
		if flags.Changed("flow") {
			return flow.record(cmd.Context(), c)
		}
		in := a.listen()
		draft, err := watchPerson(cmd.Context(), in, f.recordJob(), "Ask for the reset in the window.", c.Record)
		if c.Close(); cmd.Context().Err() != nil {
			return printDiscarded(a, f.job.Site.Key, draft == nil || draft.Committed)
		} else if err != nil {
			return err
		}
		return reviewDraft(cmd.Context(), a, in, draft, name)
	}
	return cmd
}

var errNoAnswers = errors.New("standard input has ended, so nobody could confirm the recording; run this in a terminal")

func (f *runFlags) recordJob() record.Job {
	return record.Job{Site: f.job.Site, Identity: f.job.Identity, Values: f.job.Values, Locale: f.job.Locale, Timeout: f.job.Timeout}
}

// watchPerson runs a recording until the window is closed or Enter is pressed.
func watchPerson[R any](ctx context.Context, in *answers, job record.Job, task string, start func(context.Context, record.Job) (*R, error)) (*R, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := make(chan struct{})
	var listening sync.WaitGroup
	defer listening.Wait()
	defer cancel(nil)
	listening.Go(func() {
		select {
		case line, ok := <-in.lines():
			switch {
			case !ok && !in.typed:
				cancel(errNoAnswers)
			case line == "" || in.typed:
				close(stop)
			default:
				in.held = append(in.held, line)
			}
		case <-ctx.Done():
		}
	})
	s := in.screen
	job.Stop, job.OnEvent = stop, func(event report.Event) {
		switch event.Kind {
		case report.Began:
			s.line("%s When the site has answered, close it or press Enter here.", task)
		case report.Acted:
			s.line("  %s %s", s.paint(red, "●"), event.Text)
		default:
			s.line("  %s", s.paint(yellow, event.Text))
		}
	}
	draft, err := start(ctx, job)
	if err != nil && errors.Is(context.Cause(ctx), errNoAnswers) {
		return nil, errNoAnswers
	}
	return draft, err
}
