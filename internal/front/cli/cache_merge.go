package cli

import (
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite"
)

type mergeConflict struct {
	File string `json:"file"`
	cachefile.Conflict
}

func cacheMergeCommand(a *app, f *cacheFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "merge FILE…",
		Short: "Join the caches of CI shards into this one, and report conflicts",
		Long: "Join the caches of CI shards into this one. Where two files learned different\n" +
			"elements and neither came from the other, the first is kept and the exit status is 1.",
		Args: takes(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, names []string) error {
			folder, err := f.folder()
			if err != nil {
				return err
			}
			entries, conflicts := 0, []mergeConflict{}
			err = folder.Update(cmd.Context(), func(cache *cachefile.File) (bool, error) {
				for _, name := range names {
					shard, err := readShard(name)
					if err != nil {
						return false, err
					}
					for _, conflict := range cache.Merge(shard) {
						conflicts = append(conflicts, mergeConflict{name, conflict})
					}
				}
				entries = len(cache.Entries)
				return true, nil
			})
			if err != nil {
				return err
			}
			return showMerge(a, entries, conflicts)
		},
	}
}

func readShard(name string) (*cachefile.File, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, cachefile.Name)
	}
	data, err := readFile(name)
	if err != nil {
		return nil, err
	}
	return suite.Parse(name, append([]byte{}, data...))
}

func showMerge(a *app, entries int, conflicts []mergeConflict) error {
	if a.json {
		a.out.json(map[string]any{"entries": entries, "conflicts": conflicts})
	} else {
		for _, c := range conflicts {
			a.out.line("%s %s  %s", a.out.paint(red, "conflict:"), a.out.paint(faint, c.ID()), a.out.paint(bold, testTitle(c.Key)))
			a.out.line("  %s, in %s", intentTitle(c.Key), c.File)
			showSideBySide(a, "  |KEPT|LEFT OUT", &c.Kept, &c.Other)
			a.out.line("")
		}
		a.out.line("%s, %s", counted(entries, "entry", "entries"), counted(len(conflicts), "conflict", "conflicts"))
	}
	if len(conflicts) > 0 {
		a.err.line("`surefoot cache clear ID` lets the next run learn an entry anew")
		return exitStatus(1)
	}
	return nil
}
