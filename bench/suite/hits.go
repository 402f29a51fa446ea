package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

const (
	steps = 50
	// target is how many times as long as getByRole the intents may take.
	target = 1.05
)

func race(ctx context.Context, project *suitetest.Project, rows string, repeats int) error {
	if run, err := project.Run(ctx, []string{"ROWS=" + rows, "REPEATS=1"}, "--grep-invert=getByRole"); err != nil || len(run.Failed()) > 0 {
		return errors.Join(err, errors.New(run.Output))
	}
	if err := copyEntries(ctx, project, repeats); err != nil {
		return err
	}
	path := filepath.Join(project.Dir, "times.jsonl")
	if err := os.Remove(path); err != nil {
		return err
	}
	// Frozen fails on any miss, so all that is timed is hits. The first repeat warms Node up, and is not counted.
	run, err := project.Run(ctx, []string{"ROWS=" + rows, fmt.Sprint("REPEATS=", repeats+1), "MODE=frozen"})
	if err != nil || len(run.Failed()) > 0 {
		return errors.Join(err, errors.New(run.Output))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	times := map[int]map[string][]float64{}
	for line := range bytes.Lines(data) {
		var timed struct {
			Rows, Repeat int
			Way          string
			Ms           float64
		}
		if err := json.Unmarshal(line, &timed); err != nil {
			return err
		}
		if times[timed.Rows] == nil {
			times[timed.Rows] = map[string][]float64{}
		}
		if timed.Repeat > 0 {
			times[timed.Rows][timed.Way] = append(times[timed.Rows][timed.Way], timed.Ms)
		}
	}
	return show(times, repeats)
}

func copyEntries(ctx context.Context, project *suitetest.Project, repeats int) error {
	folder, err := suite.OpenFolder(filepath.Join(project.Dir, suite.DefaultDir))
	if err != nil {
		return err
	}
	return folder.Update(ctx, func(cache *cachefile.File) (bool, error) {
		for _, e := range slices.Clone(cache.Entries) {
			name := strings.TrimSuffix(e.Test, "0")
			for repeat := range repeats {
				e.Test = fmt.Sprint(name, repeat+1)
				cache.Put(e)
			}
		}
		return true, nil
	})
}

func show(times map[int]map[string][]float64, repeats int) (err error) {
	fmt.Printf("%d steps, medians of %d\n", steps, repeats)
	for _, rows := range slices.Sorted(maps.Keys(times)) {
		median := func(way string) float64 { return slices.Sorted(slices.Values(times[rows][way]))[repeats/2] }
		fmt.Printf("a page with %d rows\n", rows)
		for _, way := range []string{"getByRole", "intents", "withSurefoot", "report"} {
			fmt.Printf("  %-15s %6.0f ms  %.2f times\n", way, median(way), median(way)/median("getByRole"))
		}
		fmt.Printf("  %-15s %6.1f ms\n", "one validation", median("validations")/steps)
		for _, way := range []string{"intents", "withSurefoot"} {
			if median(way) > target*median("getByRole") {
				err = errors.Join(err, fmt.Errorf("%s took more than %.2f times as long as getByRole", way, target))
			}
		}
	}
	return err
}
