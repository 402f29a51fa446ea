package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/flows"
)

const (
	asActionCache = "surefoot"
	asPlaywright  = "playwright"
)

type exportFlags struct {
	format, output string
	expect         []string
}

func scriptExportCommand(a *app) *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export SITE [ID] | FLOW",
		Short: "Write a site's scripts as an action cache, or one as a Playwright test",
		Long: "Write a site's scripts, or the one with ID, as an action cache. Or write one as a Playwright test,\n" +
			"which reads SUREFOOT_IDENTITY and each SUREFOOT_VALUE_NAME, and sends the form for real.",
		Example: "  surefoot script export example.com > example.json\n" +
			"  surefoot script export example.com -o reset.spec.js --expect \"check your email\"\n" +
			"  surefoot script export archive-invoice -o archive.spec.js",
		Args:              takes(1, 2),
		ValidArgsFunction: completer{a}.scripts,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.resolveFormat(); err != nil {
				return err
			}
			data, err := exportScripts(cmd.Context(), a, f, args)
			if errors.Is(err, interchange.ErrNoConfirmation) {
				return fmt.Errorf(`%w; give them, as in --expect "check your inbox"`, err)
			} else if err != nil {
				return err
			}
			return writeExport(a, f, data)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "", "the `format`: surefoot, or playwright, which is the default for a .js or .ts output")
	flags.StringVarP(&f.output, "output", "o", "", "the `file` to write, in place of standard output")
	flags.StringArrayVar(&f.expect, "expect", nil, "`words` that confirm the flow, for a Playwright test; may be repeated (default is the site's success indicators)")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{asActionCache, asPlaywright}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *exportFlags) resolveFormat() error {
	if slices.Contains([]string{".js", ".mjs", ".ts"}, filepath.Ext(f.output)) {
		f.format = cmp.Or(f.format, asPlaywright)
	}
	switch f.format = cmp.Or(f.format, asActionCache); {
	case f.format != asActionCache && f.format != asPlaywright:
		return fmt.Errorf("%.40q is not a format; give %s or %s", f.format, asActionCache, asPlaywright)
	case f.format != asPlaywright && len(f.expect) > 0:
		return errors.New("--expect is for a Playwright test; add --format playwright")
	case slices.Contains(f.expect, ""):
		return errors.New("an empty --expect would match any page")
	}
	return nil
}

func exportScripts(ctx context.Context, a *app, f exportFlags, args []string) ([]byte, error) {
	named, err := siteFile(ctx, a, args[0])
	if err != nil {
		return nil, err
	}
	files, file, ids := named.store, named.File, named.meant(args[1:])
	if f.format == asActionCache && len(ids) == 0 {
		return file.Marshal()
	}
	s, err := pickScript(file, ids)
	if err != nil {
		return nil, err
	}
	if f.format == asActionCache {
		file.Scripts = []*script.Script{s}
		return file.Marshal()
	}
	if flows.Exists(ctx, files, s.Flow) {
		book, err := flows.Load(ctx, files, s.Flow)
		if err != nil {
			return nil, err
		}
		return flows.Playwright(book, s, f.expect)
	}
	if len(f.expect) == 0 && s.IsReset() {
		notes, err := files.Annotation(ctx, file.Domain)
		if err != nil {
			return nil, err
		}
		f.expect = slices.Concat(notes.SuccessIndicators, s.SuccessPatterns)
	}
	return interchange.Playwright(s, f.expect)
}

func writeExport(a *app, f exportFlags, data []byte) (err error) {
	switch {
	case f.output != "":
		if err := os.WriteFile(f.output, data, 0o666); err != nil {
			return fmt.Errorf("%s cannot be written: %w; check the path", f.output, errors.Unwrap(err))
		}
		a.print(map[string]string{"format": f.format, "path": f.output}, "Wrote %s.", f.output)
	case a.json && f.format == asPlaywright:
		a.out.json(map[string]string{"format": f.format, "code": string(data)})
	case a.out.live:
		a.out.text(string(data))
	default:
		_, err = a.out.w.Write(data)
	}
	return err
}
