package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/interchange"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/page/site"
)

type importFlags struct {
	site, name string
	golden     bool
}

func scriptImportCommand(a *app) *cobra.Command {
	var f importFlags
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Read scripts from surefoot, HyperAgent or Chrome Recorder",
		Long: "Read scripts from one of surefoot's action caches, from HyperAgent's, or from a Chrome Recorder flow.\n" +
			"No typed text is kept: the address becomes __IDENTITY__, and steps with a password or a code are left out.",
		Example: "  surefoot script import recording.json\n  surefoot script import cache.json --site https://example.com/forgot --golden",
		Args:    takes(1, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return []string{"json"}, cobra.ShellCompDirectiveFilterFileExt
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			in, err := f.read(args[0])
			if err == nil {
				err = saveImport(cmd.Context(), a, in.File, f.golden)
			}
			if err == nil {
				printImport(a, in)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&f.site, "site", "", "the `site` to store it for; as a URL, also where a recording starts that opens no page")
	cmd.Flags().StringVar(&f.name, "name", "", "the script's `name`")
	cmd.Flags().BoolVar(&f.golden, "golden", false, "make it golden, even if the site has a golden script")
	return cmd
}

func (f *importFlags) read(name string) (_ *interchange.Imported, err error) {
	var at site.Site
	if f.site != "" {
		if at, err = site.Parse(f.site); err != nil {
			return nil, err
		}
	}
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	in, err := interchange.Import(data, at.Entry, time.Now())
	if errors.Is(err, interchange.ErrNoPage) {
		return nil, fmt.Errorf("%s: %w; say where it starts, as in --site https://example.com/forgot", name, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	in.File.Domain = cmp.Or(at.Key, in.File.Domain)
	if f.name != "" {
		main := cmp.Or(in.File.Golden(), in.File.Scripts[0])
		main.Name = strings.TrimSpace(f.name)
		return in, health.CheckName(main.Name)
	}
	return in, nil
}

// saveImport adds scripts to their site. It replaces none that is there.
func saveImport(ctx context.Context, a *app, from *script.File, golden bool) error {
	files, err := a.store()
	if err != nil {
		return err
	}
	return a.audited(files, "import").Update(ctx, from.Domain, func(f *script.File) error {
		f.ServiceName = cmp.Or(f.ServiceName, from.ServiceName)
		golden = golden || f.Golden() == nil
		for _, s := range from.Scripts {
			if taken := f.Script(s.ID); taken != nil && taken.ID == s.ID {
				s.ID = uuid.NewString()
			}
			s.IsGolden = s.IsGolden && golden
			f.Assign(s)
			f.Save(s)
		}
		return nil
	})
}

func printImport(a *app, in *interchange.Imported) {
	key := in.File.Domain
	if a.json {
		var all []health.Summary
		for _, s := range in.File.Scripts {
			all = append(all, health.Summarize(key, s))
		}
		a.out.json(map[string]any{"site": key, "format": in.Format, "scripts": all, "changes": append([]string{}, withFlags.ApplyAll(in.Changes)...)})
		return
	}
	for _, change := range in.Changes {
		a.out.line("%s %s", a.out.paint(yellow, "·"), change)
	}
	for _, s := range in.File.Scripts {
		a.out.line("Imported %s, with %s.", s.Title(), counted(len(s.ActionCache.Steps), "step", "steps"))
		a.out.line("%s", goldenHint(key, s))
	}
	if s := in.File.Golden(); s != nil {
		a.out.line("To try it without sending: surefoot replay %s --script %s --identity ID --dry-run", key, script.ShortID(s.ID))
	}
}
