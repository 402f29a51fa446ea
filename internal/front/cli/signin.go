package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/page/site"
)

func signInCommand(a *app) *cobra.Command {
	f := &clientFlags{browserFlags: browserFlags{headed: true}}
	var list, forget bool
	cmd := &cobra.Command{
		Use:   "sign-in NAME URL",
		Short: "Sign in by hand, and save that for flows to start from",
		Long: "Open a window in which you sign in yourself, with any second factor. Press Enter here when you are signed in.\n" +
			"The site's cookies and storage are saved, encrypted. A flow starts from them with \"signIn\": \"NAME\".",
		Example: "  surefoot sign-in office https://office.example.com\n  surefoot sign-in --list\n  surefoot sign-in --forget office",
		Args: func(cmd *cobra.Command, args []string) error {
			switch {
			case list:
				return takes(0, 0)(cmd, args)
			case forget:
				return takes(1, 1)(cmd, args)
			}
			return takes(2, 2)(cmd, args)
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !list && !forget {
				return signInByHand(cmd.Context(), a, f, args[0], args[1])
			}
			files, err := a.store()
			if err != nil {
				return err
			} else if list {
				return listSignIns(cmd.Context(), a, flows.SignIns{Store: files})
			}
			return forgetSignIn(cmd.Context(), a, flows.SignIns{Store: files}, args[0])
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&list, "list", false, "list the saved sign-ins")
	flags.BoolVar(&forget, "forget", false, "delete the sign-ins saved under NAME")
	flags.StringVar(&f.location, "browser", "", "a browser's `path`, or the ws:// URL of one whose window you can see (SUREFOOT_BROWSER)")
	flags.BoolVar(&f.allowPrivate, "allow-private", false, "let a public site's pages reach private addresses")
	cmd.MarkFlagsMutuallyExclusive("list", "forget")
	return cmd
}

func signInByHand(ctx context.Context, a *app, f *clientFlags, given, url string) error {
	name, err := playbook.FlowName(given)
	if err != nil {
		return err
	}
	at, err := site.Parse(url)
	if err != nil {
		return err
	}
	if !browser.HasScreen() && !browser.IsRemote(f.options().Location) {
		return errors.New("there is no screen for a window; run this on a machine that has one and shares the --database, or store a flow that signs in")
	}
	config, err := f.config(a, client.WhenSiteIs)
	if err != nil {
		return err
	}
	c, err := client.Open(config)
	if err != nil {
		return err
	}
	defer c.Close()
	in := a.listen()
	err = c.SignInByHand(ctx, client.HandSignIn{Name: name, Site: at, Wait: func(ctx context.Context, _ *tab.Tab, notYet string) error {
		if notYet != "" {
			a.err.warn("nothing was saved, as %s", notYet)
		}
		if _, ok := in.ask(ctx, "Sign in in the window, leave it open, and then press Enter here:"); !ok {
			return errors.New("nothing was saved, as Enter was not pressed")
		}
		return nil
	}})
	if err == nil {
		a.print(map[string]any{"name": name, "site": at.Key, "saved": true}, `Saved the sign-in %s. A flow starts from it with "signIn": %[1]q.`, name)
	}
	return err
}

func listSignIns(ctx context.Context, a *app, saved flows.SignIns) error {
	all, err := saved.List(ctx)
	if err != nil {
		return err
	}
	var rows [][]cell
	for _, one := range all {
		made := map[bool]string{true: "by its flow", false: "by hand"}[one.ByFlow]
		rows = append(rows, []cell{{text: one.Name}, {text: made}, {text: fmt.Sprint(one.Accounts)}, {text: one.SavedAt.Local().Format(time.DateTime)}})
	}
	a.printList(map[string]any{"signIns": all}, "NAME|MADE|ACCOUNTS|SAVED", rows, "No sign-in is saved.")
	return nil
}

func forgetSignIn(ctx context.Context, a *app, saved flows.SignIns, given string) error {
	name, err := playbook.FlowName(given)
	if err != nil {
		return err
	}
	if found, err := saved.Forget(ctx, name); err != nil {
		return err
	} else if !found {
		return fmt.Errorf("no sign-in is saved as %s; `surefoot sign-in --list` shows those that are", name)
	}
	a.print(map[string]any{"name": name, "forgotten": true}, "Forgot the sign-in %s. Its session at the site lasts until the site ends it.", name)
	return nil
}
