package store

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetest"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

const (
	sharedSite = "example.com"
	rounds     = 5
)

// TestMain lets the test binary stand in for another surefoot process.
func TestMain(m *testing.M) {
	job := os.Getenv("STORE_TEST_JOB")
	if job == "" {
		os.Exit(m.Run())
	}
	s := &Files{dir: os.Args[1]}
	work := map[string]func(context.Context, *Files, string) error{"count": count, "churn": churn}[job]
	if err := work(context.Background(), s, os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func process(t *testing.T, s *Files, job, name string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), self, s.Dir(), name)
	cmd.Env, cmd.Stderr = append(os.Environ(), "STORE_TEST_JOB="+job), os.Stderr
	return cmd
}

// count makes each kind of write that a healing run makes.
func count(ctx context.Context, s *Files, name string) error {
	for range rounds {
		_, err := s.RecordCommit(ctx, storetype.Commit{Site: sharedSite, Identity: name, RunID: name, Time: time.Now()})
		if err = errors.Join(err,
			s.Update(ctx, sharedSite, func(f *script.File) error {
				golden := f.Golden()
				golden.SetSteps(append(golden.ActionCache.Steps, script.Step{ActionType: script.Wait, Instruction: name}))
				f.RecordSuccess(golden.ID, time.Now())
				return nil
			}),
			s.Annotate(ctx, sharedSite, func(a *annotation.Annotation) { a.AddNote(name, time.Now()) }),
			s.Log(ctx, report.Decision{Decision: report.Missed}, report.Decision{Decision: report.Resolved}),
		); err != nil {
			return err
		}
	}
	return nil
}

func TestSixteenProcessesLoseNoUpdate(t *testing.T) {
	const processes = 16
	s, ctx := empty(t), t.Context()
	storetest.Save(t, s, sharedSite, "https://example.com/")
	var all []*exec.Cmd
	for i := range processes {
		all = append(all, process(t, s, "count", fmt.Sprint(i)))
		check(t, all[i].Start())
	}
	for i, cmd := range all {
		_, err := s.Get(ctx, sharedSite) // A reader takes no lock, and must never see half a file.
		check(t, errors.Join(err, cmd.Wait()))
		if at, err := s.LastCommit(ctx, sharedSite, fmt.Sprint(i)); err != nil || at.IsZero() {
			t.Errorf("the commit of process %d is lost: %v", i, err)
		}
	}

	f, err := s.Get(ctx, sharedSite)
	check(t, err)
	a, err := s.Annotation(ctx, sharedSite)
	check(t, err)
	logged := 0
	_, err = s.ReadLog(ctx, func(report.Decision) { logged++ })
	check(t, err)
	for what, got := range map[string]int{
		"successes": f.Golden().SuccessCount, "steps": len(f.Golden().ActionCache.Steps) - 1, "notes": len(a.Notes), "heals": logged / 2,
	} {
		if got != processes*rounds {
			t.Errorf("%d %s, want %d", got, what, processes*rounds)
		}
	}
}

// churn writes large files without end, and holds the locks as it does.
func churn(ctx context.Context, s *Files, _ string) error {
	unlock, err := s.LockSite(ctx, sharedSite)
	if err != nil {
		return err
	}
	defer unlock()
	return s.locked(ctx, safeName(sharedSite)+".json", func() error {
		f, path, err := s.open(sharedSite)
		if err != nil {
			return err
		}
		f.Golden().Notes = strings.Repeat("x", 128<<10)
		data, err := f.Marshal()
		for err == nil {
			fmt.Println("writing")
			err = writeFile(path, data)
		}
		return err
	})
}

func TestKilledInMidWrite(t *testing.T) {
	s, ctx := empty(t), t.Context()
	id := storetest.Save(t, s, sharedSite, "https://example.com/")
	for round := range 10 {
		cmd := process(t, s, "churn", "")
		out, err := cmd.StdoutPipe()
		check(t, errors.Join(err, cmd.Start()))
		for lines, n := bufio.NewScanner(out), 0; n <= round%3; n++ {
			if !lines.Scan() {
				t.Fatal("the writer stopped by itself")
			}
		}
		check(t, cmd.Process.Kill())
		_ = cmd.Wait()

		unlock, err := s.LockSite(ctx, sharedSite)
		check(t, err)
		unlock()
		check(t, s.Update(ctx, sharedSite, func(f *script.File) error {
			f.Golden().Notes = ""
			f.RecordSuccess(id, time.Now())
			return nil
		}))
		f, err := s.Get(ctx, sharedSite)
		files, _ := os.ReadDir(s.path(scriptsDir))
		if err != nil || f.Golden().SuccessCount != round+1 || len(files) != 1 {
			t.Fatalf("after kill %d: %v, with %v", round+1, err, files)
		}
	}
}
