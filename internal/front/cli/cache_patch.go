package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/front/suite/fix"
)

func cachePatchCommand(a *app, f *cacheFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "patch [ID…]",
		Short: "Print a diff of the test files that replaces each healed locator",
		Long: "Print a diff of the test files that replaces each healed locator by one that was seen to find\n" +
			"exactly the healed element. It changes no file. The heals that it leaves are listed on standard error.",
		Example: "  surefoot cache patch | git apply",
		RunE: func(_ *cobra.Command, ids []string) error {
			folder, cache, err := openCache(a, f)
			if err != nil {
				return err
			}
			chosen, err := f.chooser(cache, ids)
			if err != nil {
				return err
			}
			return showPatch(a, fix.NewPatch(cache, chosen, sourceOpener(filepath.Dir(filepath.Dir(folder.Path())))))
		},
	}
	cmd.Flags().StringVar(&f.test, "test", "", "only the tests with this `text` in their name")
	return cmd
}

// sourceOpener reads files by their path from Playwright's configuration, which is beside the cache's folder or else here.
func sourceOpener(beside string) fix.Opener {
	return func(file string) (string, []byte, error) {
		here, err := os.Getwd()
		if err != nil {
			return "", nil, err
		}
		problem := errors.New("the file is not there; run this in the folder of Playwright's configuration")
		for _, root := range []string{beside, here} {
			full, _ := filepath.Abs(filepath.Join(root, filepath.FromSlash(file)))
			if _, err := os.Stat(full); errors.Is(err, fs.ErrNotExist) {
				continue
			}
			path, err := filepath.Rel(here, full)
			if err != nil || !filepath.IsLocal(path) || strings.ContainsFunc(path, unicode.IsControl) {
				problem = errors.New("the file is outside this folder; run this in one that holds it, with --dir")
				continue
			}
			source, err := readFile(path)
			return filepath.ToSlash(path), source, err
		}
		return "", nil, problem
	}
}

func showPatch(a *app, patch fix.Patch) error {
	if a.json {
		a.out.json(patch)
		return nil
	}
	if a.out.terminal {
		looks := map[byte]style{'+': green, '-': red, '@': faint}
		for line := range strings.Lines(patch.Diff) {
			a.out.line("%s", a.out.paint(looks[line[0]], strings.TrimRight(line, "\r\n")))
		}
	} else if _, err := io.WriteString(a.out.w, patch.Diff); err != nil {
		return err
	}
	for _, heal := range patch.Left {
		a.err.line("%s %s  %s", a.err.paint(yellow, "not patched:"), a.err.paint(faint, heal.ID), testTitle(heal.Key))
		a.err.line("  step:  %s", intentTitle(heal.Key))
		if heal.File != "" {
			a.err.line("  at:    %s", fmt.Sprint(heal.File, ":", heal.Line))
		}
		a.err.line("  why:   %s", heal.Problem)
		if heal.Locator != "" {
			a.err.line("  found: %s", heal.Locator)
		}
	}
	if len(patch.Patched)+len(patch.Left) == 0 {
		a.err.line("No locator has been healed.")
	} else {
		a.err.line("%s patched, %d left", counted(len(patch.Patched), "heal", "heals"), len(patch.Left))
	}
	return nil
}
