package main

import (
	"errors"
	"time"

	"github.com/prometheus/procfs"
)

// watchMemory samples a process and all that descend from it, until peak is called.
// It sums their proportional set sizes, which count a shared page once.
func watchMemory(pid int) (peak func() (megabytes float64, _ error)) {
	stop, result := make(chan struct{}), make(chan uint64)
	go func() {
		for most := uint64(0); ; most = max(most, familySize(pid)) {
			select {
			case <-stop:
				result <- most
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	return func() (float64, error) {
		close(stop)
		if most := <-result; most > 0 {
			return float64(most) / 1e6, nil
		}
		return 0, errors.New("memory is read from Linux's /proc; leave this race out with -races")
	}
}

func familySize(root int) uint64 {
	all, _ := procfs.AllProcs()
	children := map[int][]procfs.Proc{}
	var family []procfs.Proc
	for _, p := range all {
		if p.PID == root {
			family = append(family, p)
		} else if stat, err := p.Stat(); err == nil {
			children[stat.PPID] = append(children[stat.PPID], p)
		}
	}
	var size uint64
	for i := 0; i < len(family); i++ {
		rollup, _ := family[i].ProcSMapsRollup()
		size += rollup.Pss
		family = append(family, children[family[i].PID]...)
	}
	return size
}
