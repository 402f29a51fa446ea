//go:build linux

// Command fleet tries a fleet on this machine, with a real PostgreSQL and real browsers.
//
//	go run ./bench/fleet faults     jobs go through workers while things are killed
//	go run ./bench/fleet replays    one worker stays level, and what a reset costs
//	go run ./bench/fleet backlog    the queue alone, short and long
//	go run ./bench/fleet gauntlet   the hostile sites of ../shared, on PostgreSQL
//
// It exits with 1 unless all that it checks holds.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/surefoot/surefoot/internal/front/cli"
)

// With this variable set, the program is surefoot itself. So it needs no other binary.
const asSurefoot = "FLEET_BENCH_AS_SUREFOOT"

func impersonate() {
	if server := os.Getenv(asWrapper); server != "" {
		wrap(server)
	} else if os.Getenv(asSurefoot) == "" {
		return
	}
	os.Exit(cli.Main())
}

func main() {
	impersonate()
	flags := flag.NewFlagSet("fleet faults|replays|backlog|gauntlet", flag.ExitOnError)
	p := plan{workers: 3, lease: 3 * time.Second, out: os.Stdout}
	flags.IntVar(&p.jobs, "jobs", 1000, "the number of resets")
	flags.IntVar(&p.sites, "sites", 20, "the number of sites")
	flags.IntVar(&p.faults, "faults", 100, "the number of faults")
	flags.Uint64Var(&p.seed, "seed", 1, "what decides the faults")
	_ = flags.Parse(os.Args[min(2, len(os.Args)):])

	err := errors.New("usage: fleet faults|replays|backlog|gauntlet [flags]")
	switch append(os.Args, "")[1] {
	case "faults":
		err = onRig(p.runFaults)
	case "replays":
		err = onRig(p.runReplays)
	case "backlog":
		err = onRig(p.runBacklog)
	case "gauntlet":
		err = onRig(func(r rig) error { return r.runGauntlet(flags.Args()) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "fleet:", err)
		os.Exit(1)
	}
}
