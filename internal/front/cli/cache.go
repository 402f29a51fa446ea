package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/front/suite/child"
	"github.com/surefoot/surefoot/internal/match/intent"
)

// cacheFlags name a test suite's cache, and some of its entries.
type cacheFlags struct {
	dir, test string
}

func cacheCommand(a *app) *cobra.Command {
	var f cacheFlags
	cmd := &cobra.Command{
		Use:     "cache",
		Short:   "Show, review and merge the cache of a test suite, and patch its locators",
		Example: "  surefoot cache review\n  surefoot cache patch | git apply\n  surefoot cache merge shard-*/cache.json",
		RunE:    a.group,
	}
	cmd.PersistentFlags().StringVar(&f.dir, "dir", "", "the `folder` of cache.json (SUREFOOT_CACHE_DIR; default "+suite.DefaultDir+")")
	serve := &cobra.Command{
		Use: "serve", Short: "Answer surefoot-playwright on standard input and output", Hidden: true, Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			served := make(chan error, 1)
			go func() { served <- child.Serve(a.in, a.out.w, version(), os.Getenv) }()
			select {
			case err := <-served:
				return err
			case <-cmd.Context().Done():
				return context.Cause(cmd.Context())
			}
		},
	}
	cmd.AddCommand(cacheShowCommand(a, &f), cacheClearCommand(a, &f), cacheReviewCommand(a, &f), cachePatchCommand(a, &f),
		cacheMergeCommand(a, &f), cacheMigrateCommand(a, &f), serve)
	return cmd
}

func (f *cacheFlags) folder() (*suite.Folder, error) {
	return suite.OpenFolder(cmp.Or(f.dir, os.Getenv("SUREFOOT_CACHE_DIR"), suite.DefaultDir))
}

// openCache refuses a cache that is not there, as the folder is then more likely wrong than empty.
func openCache(a *app, f *cacheFlags) (*suite.Folder, *cachefile.File, error) {
	folder, err := f.folder()
	if err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(folder.Path()); errors.Is(err, os.ErrNotExist) {
		return nil, nil, fmt.Errorf("there is no %s; run the tests first, or name its folder with --dir", folder.Path())
	}
	cache, err := folder.Read()
	if err == nil && cache.Lost > 0 {
		a.err.warn("%s", cache.Warning())
	}
	return folder, cache, err
}

// chooser returns a test for the entries that the ids and --test name. With neither, it is all of them.
func (f *cacheFlags) chooser(cache *cachefile.File, ids []string) (func(*cachefile.Entry) bool, error) {
	for _, id := range ids {
		if !slices.ContainsFunc(cache.Entries, func(e cachefile.Entry) bool { return e.ID() == id }) {
			return nil, fmt.Errorf("no entry has the id %q; `surefoot cache show` lists them", id)
		}
	}
	return func(e *cachefile.Entry) bool {
		return (len(ids) == 0 || slices.Contains(ids, e.ID())) && strings.Contains(strings.ToLower(e.Test), strings.ToLower(f.test))
	}, nil
}

// A shownEntry is an entry as --json gives it.
type shownEntry struct {
	ID string `json:"id"`
	cachefile.Entry
}

func entriesWhere(cache *cachefile.File, wanted func(*cachefile.Entry) bool) []shownEntry {
	shown := []shownEntry{}
	for _, e := range cache.Entries {
		if wanted(&e) {
			shown = append(shown, shownEntry{e.ID(), e})
		}
	}
	return shown
}

func cacheShowCommand(a *app, f *cacheFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [ID…]",
		Short: "List the entries, test by test",
		RunE: func(_ *cobra.Command, ids []string) error {
			_, cache, err := openCache(a, f)
			if err != nil {
				return err
			}
			chosen, err := f.chooser(cache, ids)
			if err != nil {
				return err
			}
			showEntries(a, entriesWhere(cache, chosen))
			return nil
		},
	}
	cmd.Flags().StringVar(&f.test, "test", "", "only the tests with this `text` in their name")
	return cmd
}

func showEntries(a *app, entries []shownEntry) {
	if a.json {
		a.out.json(map[string]any{"entries": entries})
		return
	}
	last := ""
	for _, e := range entries {
		if title := testTitle(e.Key); title != last {
			a.out.line("%s", a.out.paint(bold, title))
			last = title
		}
		a.out.line("  %s  %s", a.out.paint(faint, e.ID), intentTitle(e.Key))
		if e.Known() {
			a.out.line("            %s %s", intent.Describe(e.Element), a.out.paint(faint, fmt.Sprintf("(%s, %s)", cmp.Or(e.Model, string(e.By)), ago(e.ResolvedAt))))
		}
		if e.Heal != nil {
			a.out.line("            %s", a.out.paint(yellow, "healed, and not yet reviewed"))
		}
		for _, rejection := range e.Rejected {
			a.out.line("            %s %s", a.out.paint(red, "rejected:"), rejection.Fingerprint)
		}
	}
	a.out.line("%s", counted(len(entries), "entry", "entries"))
}

func testTitle(key cachefile.Key) string {
	return strings.TrimPrefix("["+key.Project+"] ", "[] ") + key.Test
}

func intentTitle(key cachefile.Key) string {
	if key.Occurrence > 1 {
		return fmt.Sprintf("%s (use %d)", key.Intent, key.Occurrence)
	}
	return key.Intent
}

func cacheClearCommand(a *app, f *cacheFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clear [ID…]",
		Short: "Forget entries, or all of them, so that the next run learns them anew",
		RunE: func(cmd *cobra.Command, ids []string) error {
			if cmd.Flags().Changed("test") && f.test == "" {
				return errors.New("--test is empty; leave it out to clear every entry")
			}
			folder, _, err := openCache(a, f)
			if err != nil {
				return err
			}
			cleared := 0
			err = folder.Update(cmd.Context(), func(cache *cachefile.File) (bool, error) {
				chosen, err := f.chooser(cache, ids)
				if err == nil {
					cleared = cache.Delete(chosen)
				}
				return cleared > 0, err
			})
			if err == nil {
				a.print(map[string]int{"cleared": cleared}, "Cleared %s.", counted(cleared, "entry", "entries"))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&f.test, "test", "", "only the tests with this `text` in their name")
	return cmd
}

func cacheMigrateCommand(a *app, f *cacheFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "migrate",
		Short: "Rewrite the cache in the current format, without waiting for a test to change it",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, cache, err := openCache(a, f)
			if err == nil {
				err = folder.Update(cmd.Context(), func(*cachefile.File) (bool, error) { return true, nil })
			}
			if err == nil {
				a.print(map[string]int{"entries": len(cache.Entries)}, "Wrote %s.", counted(len(cache.Entries), "entry", "entries"))
			}
			return err
		},
	}
}
