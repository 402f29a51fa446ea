package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/annotation"
	"github.com/surefoot/surefoot/internal/site"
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

func (a *app) annotateCommand() *cobra.Command {
	var f annotateFlags
	cmd := &cobra.Command{
		Use:   "annotate [SITE]",
		Short: "Show or change what is noted about a site",
		Long: "Show or change what is noted about a site: flags, login type, notes, diagnoses, and hints for a\n" +
			"form that the rules miss. With no SITE, list all sites that have something noted.",
		Example: "  surefoot annotate example.com --login-type sso_only --note \"Signs in through work\"\n" +
			"  surefoot annotate example.com --identity-field '#who' --success \"on its way\"",
		Args:              takes(0, 1),
		ValidArgsFunction: a.completeSites,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.set, "flag", nil, "a `flag` to set: "+strings.Join(wordsOf(annotation.Flags), ", "))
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
		"flag": wordsOf(annotation.Flags), "clear-flag": wordsOf(annotation.Flags), "login-type": wordsOf(annotation.LoginTypes),
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	}
	f.given = flags.Changed
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 0:
			return a.annotate(cmd.Context(), args[0], &f)
		case f.changes():
			return errors.New("the site is missing; usage: " + cmd.UseLine())
		}
		return a.listAnnotations(cmd.Context())
	}
	return cmd
}

func wordsOf[T ~string](values []T) (words []string) {
	for _, value := range values {
		words = append(words, string(value))
	}
	return words
}

func (a *app) annotate(ctx context.Context, name string, f *annotateFlags) error {
	at, err := site.Parse(name)
	if err != nil {
		return err
	}
	files, err := a.store()
	if err != nil {
		return err
	}
	notes, err := files.Annotation(ctx, at.Key)
	if err == nil && f.changes() {
		if err = f.check(notes); err == nil {
			err = files.Annotate(ctx, at.Key, func(current *annotation.Annotation) {
				f.apply(current)
				notes = *current
			})
		}
	}
	if err == nil {
		a.printAnnotation(siteAnnotation{at.Key, notes})
	}
	return err
}

func (f *annotateFlags) changes() bool {
	return slices.ContainsFunc([]string{
		"flag", "clear-flag", "login-type", "note", "clear-notes", "identity-field", "submit", "forgot-link", "success", "clear-success",
	}, f.given)
}

func (f *annotateFlags) check(current annotation.Annotation) error {
	for i, word := range slices.Concat(f.set, f.clear) {
		// A file from elsewhere may hold flags of its own, which can be cleared.
		if flag := annotation.Flag(word); !slices.Contains(annotation.Flags, flag) && (i < len(f.set) || !current.Has(flag)) {
			return fmt.Errorf("%.40q is not a flag; give one of %s", word, strings.Join(wordsOf(annotation.Flags), ", "))
		}
	}
	if f.given("login-type") && !slices.Contains(annotation.LoginTypes, annotation.LoginType(f.loginType)) {
		return fmt.Errorf("%.40q is not a login type; give one of %s", f.loginType, strings.Join(wordsOf(annotation.LoginTypes), ", "))
	}
	if slices.ContainsFunc(f.success, func(words string) bool { return strings.TrimSpace(words) == "" }) {
		return errors.New("an empty --success would match any page; to remove the words, give --clear-success")
	}
	return checkNote(f.note)
}

func (f *annotateFlags) apply(notes *annotation.Annotation) {
	for _, flag := range f.clear {
		notes.Clear(annotation.Flag(flag))
	}
	for _, flag := range f.set {
		notes.Set(annotation.Flag(flag))
	}
	if f.given("login-type") {
		notes.LoginType = annotation.LoginType(f.loginType)
	}
	if f.clearNotes {
		notes.Notes = nil
	}
	if text := strings.TrimSpace(f.note); text != "" {
		notes.AddNote(text, time.Now())
	}
	if f.given("identity-field") {
		notes.Selectors.IdentityField = f.selectors.IdentityField
	}
	if f.given("submit") {
		notes.Selectors.Submit = f.selectors.Submit
	}
	if f.given("forgot-link") {
		notes.Selectors.ForgotLink = f.selectors.ForgotLink
	}
	if f.clearSuccess {
		notes.SuccessIndicators = nil
	}
	for _, words := range f.success {
		if words = strings.TrimSpace(words); !slices.Contains(notes.SuccessIndicators, words) {
			notes.SuccessIndicators = append(notes.SuccessIndicators, words)
		}
	}
}
