package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

const fewestHeals = 3

// A step is what came of one locator: right, healed, failed or wrong.
type step struct{ Locator, Ending, Failure string }

// upgrade learns the suite on the old release, and runs it on the newer one: with surefoot, without it, and patched.
func upgrade(ctx context.Context, project *suitetest.Project, old, newer dashboard) error {
	learned, err := visit(ctx, project, old)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(learned, func(s step) bool { return s.Ending != "right" }); i >= 0 {
		return fmt.Errorf("the suite does not fit the old release: %+v", learned[i])
	}
	gated, err := visit(ctx, project, newer)
	if err != nil {
		return err
	}
	plain, err := visit(ctx, project, newer, "PLAIN=1")
	if err != nil {
		return err
	}
	if err := applyPatch(ctx, project); err != nil {
		return err
	}
	patched, err := visit(ctx, project, newer, "PLAIN=1")
	if err != nil {
		return err
	}
	return compare(plain, gated, patched)
}

func applyPatch(ctx context.Context, project *suitetest.Project) error {
	diff, remarks, err := project.Patch(ctx)
	fmt.Printf("%s%s\n", diff, remarks)
	return err
}

func visit(ctx context.Context, project *suitetest.Project, at dashboard, env ...string) (steps []step, err error) {
	path := filepath.Join(project.Dir, "steps.jsonl")
	_ = os.Remove(path)
	run, err := project.Run(ctx, append(env, at.env()...))
	data, _ := os.ReadFile(path)
	if err != nil || len(run.Failed()) > 0 {
		return nil, errors.Join(err, errors.New(run.Output+string(data)))
	}
	err = json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(string(data)), "\n", ",")+"]"), &steps)
	return steps, err
}

func compare(plain, gated, patched []step) error {
	broken, healed, wrong, mended := 0, 0, 0, 0
	fmt.Printf("%-8s%-10s%-9s%s\n", "PLAIN", "SUREFOOT", "PATCHED", "LOCATOR")
	for i, s := range gated {
		fmt.Printf("%-8s%-10s%-9s%s\n", plain[i].Ending, s.Ending, patched[i].Ending, s.Locator)
		if _, why, ok := strings.Cut(s.Failure, "why:"); ok {
			why, _, _ = strings.Cut(why, "\n")
			fmt.Printf("%29s%s\n", "", strings.TrimSpace(why))
		}
		if plain[i].Ending != "right" {
			if broken++; s.Ending == "healed" {
				if healed++; patched[i].Ending == "right" {
					mended++
				}
			}
		}
		if s.Ending == "wrong" || patched[i].Ending != "right" && plain[i].Ending == "right" {
			wrong++
		}
	}
	fmt.Printf("%d actions; %d break without surefoot, of which %d are healed; %d on a wrong element\n", len(gated), broken, healed, wrong)
	fmt.Printf("after the patch, %d of the %d healed steps pass in plain Playwright\n", mended, healed)
	if wrong > 0 || healed < fewestHeals || mended < healed {
		return fmt.Errorf("wanted no wrong element, at least %d heals, and all of them patched", fewestHeals)
	}
	return nil
}
