//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
)

// With so many accounts at each site, all scripts are learned in the first tenth of the run.
const accountsPerSite = 20

// runScale rotates all accounts by sign-in with one command, and takes a reading as each ends.
func (p plan) runScale() error {
	if p.count < accountsPerSite {
		return fmt.Errorf("-n must be %d or more", accountsPerSite)
	}
	sites := make([]*rotatetest.Site, p.count/accountsPerSite)
	for i := range sites {
		sites[i] = new(rotatetest.Site).Start()
		defer sites[i].Close()
	}
	entries := make([]entry, p.count)
	for i := range entries {
		entries[i] = entry{url: sites[i%len(sites)].URL, name: fmt.Sprintf("user%d@example.test", i), password: rotatetest.Old}
	}
	vault := filepath.Join(p.scratch, "my.kdbx")
	if err := writeVault(vault, entries); err != nil {
		return err
	}
	readings, err := p.watchRun(vault)
	if err != nil {
		return err
	}
	if entries, err = p.readVault(vault); err != nil {
		return err
	}
	right := 0
	for i, e := range entries {
		if site := sites[i%len(sites)]; e.password == site.Password(e.name) && site.Changes(e.name) == 1 && len(e.pending) == 0 {
			right++
		}
	}
	fmt.Fprintf(p.out, "%d of %d accounts at %d sites were changed once, and the vault has their passwords\n", right, p.count, len(sites))
	if right != p.count || len(readings) != p.count+1 {
		return errors.New("not every account was rotated and shown")
	}
	return judgeLevel(p.out, readings)
}

// watchRun returns a reading from the start, and one for each account that the command shows as changed.
func (p plan) watchRun(vault string) ([]reading, error) {
	var output strings.Builder
	cmd := p.rotateCommand(vault, filepath.Join(p.scratch, "data"), "--via", "sign-in", "--parallel", fmt.Sprint(p.parallel))
	cmd.Stdout = &output
	progress, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	readings, last := []reading{read(cmd.Process.Pid)}, ""
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if last = lines.Text(); strings.Contains(last, "✓") {
			if readings = append(readings, read(cmd.Process.Pid)); (len(readings)-1)%(p.count/10) == 0 {
				fmt.Fprintf(os.Stderr, "%d done\n", len(readings)-1)
			}
		}
	}
	if err := cmd.Wait(); err != nil {
		// The report is needed to see why, and the readings still count for the accounts that were changed.
		_ = judgeLevel(p.out, readings)
		return nil, fmt.Errorf("%w: %s\n%s", err, last, &output)
	}
	return readings, nil
}
