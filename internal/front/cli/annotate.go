package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/jobs/health"
)

// annotateFlags are the changes that a person asks for.
type annotateFlags struct {
	set, clear, success      []string
	loginType, note          string
	selectors                annotation.Selectors
	clearNotes, clearSuccess bool
	// given reports whether a flag was given, as "" clears a selector.
	given func(name string) bool
}

func annotateCommand(a *app) *cobra.Command {
	var f annotateFlags
	cmd := &cobra.Command{
		Use:   "annotate [SITE]",
		Short: "Show or change what is noted about a site",
		Long: "Show or change what is noted about a site: flags, login type, notes, diagnoses, and hints for a\n" +
			"form that the rules miss. With no SITE, list all sites that have something noted.",
		Example: "  surefoot annotate example.com --login-type sso_only --note \"Signs in through work\"\n" +
			"  surefoot annotate example.com --identity-field '#who' --success \"on its way\"",
		Args:              takes(0, 1),
		ValidArgsFunction: completer{a}.sites,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.set, "flag", nil, "a `flag` to set: "+strings.Join(health.Words(annotation.Flags), ", "))
	flags.StringSliceVar(&f.clear, "clear-flag", nil, "a `flag` to clear")
	flags.StringVar(&f.loginType, "login-type", "", "the `type`: password; magic_link asks for the sign-in link; otp and sso_only are skipped")
	flags.StringVar(&f.note, "note", "", "`text` to add to the notes")
	flags.BoolVar(&f.clearNotes, "clear-notes", false, "remove all notes and diagnoses")
	flags.StringVar(&f.selectors.IdentityField, "identity-field", "", "a `CSS` selector for the field that takes the identity")
	flags.StringVar(&f.selectors.Submit, "submit", "", "a `CSS` selector for the button that sends the form")
	flags.StringVar(&f.selectors.ForgotLink, "forgot-link", "", "a `CSS` selector for the link that leads to the form")
	flags.StringArrayVar(&f.success, "success", nil, "`words` that confirm a reset when they newly appear; may be repeated")
	flags.BoolVar(&f.clearSuccess, "clear-success", false, "remove those words")
	for name, words := range map[string][]string{
		"flag": health.Words(annotation.Flags), "clear-flag": health.Words(annotation.Flags), "login-type": health.Words(annotation.LoginTypes),
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	}
	f.given = flags.Changed
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := refuseFlows(cmd, a, args...); err != nil {
			return err
		}
		switch {
		case len(args) > 0:
			return annotateSite(cmd.Context(), a, args[0], &f)
		case f.changes():
			return errors.New("the site is missing; usage: " + cmd.UseLine())
		}
		return listAnnotations(cmd.Context(), a)
	}
	return cmd
}

func annotateSite(ctx context.Context, a *app, name string, f *annotateFlags) error {
	at, files, err := a.siteStore(name)
	if err != nil {
		return err
	}
	notes, err := files.Annotation(ctx, at.Key)
	if err == nil && f.changes() {
		notes, err = health.Annotate(ctx, a.audited(files, "annotate"), at.Key, f.change())
	}
	if err == nil {
		printAnnotation(a, siteAnnotation{at.Key, notes})
	}
	return err
}

func (f *annotateFlags) changes() bool {
	return slices.ContainsFunc([]string{
		"flag", "clear-flag", "login-type", "note", "clear-notes", "identity-field", "submit", "forgot-link", "success", "clear-success",
	}, f.given)
}

func (f *annotateFlags) change() health.Annotating {
	ifGiven := func(name, value string) *string {
		if f.given(name) {
			return &value
		}
		return nil
	}
	return health.Annotating{
		SetFlags: f.set, ClearFlags: f.clear, LoginType: ifGiven("login-type", f.loginType), AddNote: f.note, ClearNotes: f.clearNotes,
		IdentityField: ifGiven("identity-field", f.selectors.IdentityField), Submit: ifGiven("submit", f.selectors.Submit),
		ForgotLink: ifGiven("forgot-link", f.selectors.ForgotLink), AddSuccess: f.success, ClearSuccess: f.clearSuccess,
	}
}
