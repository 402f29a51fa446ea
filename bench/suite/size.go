package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/front/suite"
	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

const largestShare = 0.2

// size learns a suite, and sets its cache beside the same entries in version 1 of the format.
func size(ctx context.Context, project *suitetest.Project, at dashboard) error {
	run, err := project.Run(ctx, at.env())
	if err != nil || len(run.Failed()) > 0 {
		return errors.Join(err, errors.New(run.Output))
	}
	stored, err := os.ReadFile(filepath.Join(project.Dir, suite.DefaultDir, cachefile.Name))
	if err != nil {
		return err
	}
	cache, err := cachefile.Parse(stored)
	if err != nil {
		return err
	}
	cache.Version = 1
	old, err := jsondoc.Marshal(cache)
	if err != nil {
		return err
	}
	lines := func(data []byte) int { return bytes.Count(data, []byte("\n")) }
	ofBytes, ofLines := float64(len(stored))/float64(len(old)), float64(lines(stored))/float64(lines(old))
	fmt.Printf("%d tests, %d entries\n%-10s %9s %7s\n", len(run.Tests), len(cache.Entries), "", "bytes", "lines")
	fmt.Printf("%-10s %9d %7d\n%-10s %9d %7d\n", "version 1", len(old), lines(old), "version 2", len(stored), lines(stored))
	fmt.Printf("%-10s %9.3f %7.3f\n", "ratio", ofBytes, ofLines)
	if max(ofBytes, ofLines) > largestShare {
		return fmt.Errorf("wanted ratios of at most %.1f", largestShare)
	}
	return nil
}
