//go:build linux

// Command rotation tries `surefoot rotate --vault` on loopback sites.
//
//	go run ./bench/rotation faults [-n 200] [-seed 1]   kills it once in each rotation, and runs it again
//	go run ./bench/rotation scale [-n 1000]             one command for many accounts
//
// It runs bin/surefoot, which `make build` makes, and exits with 1 unless all that it checks holds.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// A plan is the settings of a run.
type plan struct {
	program string
	// count is of kills or of accounts.
	count, parallel int
	seed            uint64
	// keePassXC is the path of keepassxc-cli. If it is empty, surefoot's own reader opens the vault.
	keePassXC string
	scratch   string
	out       io.Writer
}

func main() {
	if err := run(append(os.Args, "")[1], os.Args[min(2, len(os.Args)):]); err != nil {
		fmt.Fprintln(os.Stderr, "rotation:", err)
		os.Exit(1)
	}
}

func run(mode string, args []string) (err error) {
	p := plan{out: os.Stdout}
	flags := flag.NewFlagSet("rotation faults|scale", flag.ExitOnError)
	flags.StringVar(&p.program, "bin", "bin/surefoot", "the `program` to try")
	flags.IntVar(&p.count, "n", 0, "the `number` of kills (default 200) or of accounts (default 1000)")
	flags.IntVar(&p.parallel, "parallel", 4, "the `number` of rotations at once")
	flags.Uint64Var(&p.seed, "seed", 1, "the `number` that chooses the moments of the kills")
	_ = flags.Parse(args) // it exits on an error
	if p.count < 0 || p.parallel < 1 {
		return errors.New("-n and -parallel must be above 0")
	}
	if p.keePassXC, err = exec.LookPath("keepassxc-cli"); err != nil {
		return fmt.Errorf("%w; install KeePassXC", err)
	}
	if p.scratch, err = os.MkdirTemp("", "rotation"); err != nil {
		return err
	}
	defer os.RemoveAll(p.scratch)
	switch mode {
	case "faults":
		p.count = cmp.Or(p.count, 200)
		return p.runFaults()
	case "scale":
		p.count = cmp.Or(p.count, 1000)
		return p.runScale()
	}
	return errors.New("usage: rotation faults|scale [flags]")
}
