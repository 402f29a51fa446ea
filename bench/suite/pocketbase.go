package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

const (
	// labPassword is that of the lab's one user.
	labPassword = "Only-for-the-lab-1"
	fewestHeals = 3
)

// A step is what came of one locator: right, healed, failed or wrong.
type step struct{ Locator, Ending, Failure string }

type dashboard struct{ Home, Identity string }

// upgrade learns the suite on the old release, and runs it on the newer one with and without surefoot.
func upgrade(ctx context.Context, project *suitetest.Project) error {
	lab := exec.CommandContext(ctx, filepath.Join(suitetest.Root(), "..", "shared", "lab", "lab.py"), "serve", "pocketbase")
	lab.Stderr, lab.Cancel = os.Stderr, func() error { return lab.Process.Signal(syscall.SIGTERM) }
	served, err := lab.StdoutPipe()
	if err == nil {
		err = lab.Start()
	}
	if err != nil {
		return err
	}
	defer func() { _, _ = lab.Cancel(), lab.Wait() }()
	var old, newer dashboard
	if lines := json.NewDecoder(served); lines.Decode(&old) != nil || lines.Decode(&newer) != nil {
		return errors.New("the lab did not start; run `../shared/lab/lab.py install pocketbase`")
	}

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
	return compare(plain, gated)
}

func visit(ctx context.Context, project *suitetest.Project, at dashboard, env ...string) (steps []step, err error) {
	path := filepath.Join(project.Dir, "steps.jsonl")
	_ = os.Remove(path)
	run, err := project.Run(ctx, append(env, "DASHBOARD="+at.Home, "IDENTITY="+at.Identity, "PASSWORD="+labPassword))
	data, _ := os.ReadFile(path)
	if err != nil || len(run.Failed()) > 0 {
		return nil, errors.Join(err, errors.New(run.Output+string(data)))
	}
	err = json.Unmarshal([]byte("["+strings.ReplaceAll(strings.TrimSpace(string(data)), "\n", ",")+"]"), &steps)
	return steps, err
}

func compare(plain, gated []step) error {
	broken, healed, wrong := 0, 0, 0
	fmt.Printf("%-8s%-10s%s\n", "PLAIN", "SUREFOOT", "LOCATOR")
	for i, s := range gated {
		fmt.Printf("%-8s%-10s%s\n", plain[i].Ending, s.Ending, s.Locator)
		if _, why, ok := strings.Cut(s.Failure, "why:"); ok {
			why, _, _ = strings.Cut(why, "\n")
			fmt.Printf("%20s%s\n", "", strings.TrimSpace(why))
		}
		if plain[i].Ending != "right" {
			if broken++; s.Ending == "healed" {
				healed++
			}
		}
		if s.Ending == "wrong" {
			wrong++
		}
	}
	fmt.Printf("%d actions; %d break without surefoot, of which %d are healed; %d on a wrong element\n", len(gated), broken, healed, wrong)
	if wrong > 0 || healed < fewestHeals {
		return fmt.Errorf("wanted no wrong element and at least %d heals", fewestHeals)
	}
	return nil
}
