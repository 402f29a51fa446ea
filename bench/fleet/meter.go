//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// A meter reads this process, its browser and its database while no job runs.
type meter struct{ database string }

type reading struct {
	replays                             int
	at                                  time.Time
	heap, goroutines, files             int
	targets, browsers, browserMemory    int
	workerCPU, browserCPU, databaseCPU  time.Duration
	databaseSize, walSize, transactions int
	// port is the browser's, and tells one browser from the next.
	port string
}

func (m meter) read(replays int) (reading, error) {
	// The last contexts close in the background.
	time.Sleep(2 * time.Second)
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	files, _ := os.ReadDir("/proc/self/fd")
	r := reading{replays: replays, at: time.Now(), heap: int(stats.HeapAlloc), goroutines: runtime.NumGoroutine(), files: len(files)}

	all := processes()
	for _, p := range all {
		if p.id == os.Getpid() {
			r.workerCPU = p.own
		} else if p.parent == os.Getpid() {
			r.add(append(below(all, p.id), p))
			r.port = cmp.Or(p.devToolsPort(), r.port)
		}
	}
	sizes, err := query(m.database, `SELECT unnest(ARRAY[pg_database_size(datname), pg_current_wal_lsn() - '0/0', xact_commit])::text
		FROM pg_stat_database WHERE datname = current_database()`)
	if err != nil {
		return r, err
	}
	r.databaseSize, r.walSize, r.transactions = number(sizes[0]), number(sizes[1]), number(sizes[2])

	if r.port == "" {
		if r.browsers > 0 {
			err = errors.New("the browser's DevTools port was not found")
		}
		return r, err // one browser has ended, and the next has not begun
	}
	response, err := http.Get("http://127.0.0.1:" + r.port + "/json/list")
	if err != nil {
		return r, err
	}
	defer response.Body.Close()
	var targets []any
	err = json.NewDecoder(response.Body).Decode(&targets)
	r.targets = len(targets)
	return r, err
}

// add counts the processes of the database or of the browser.
func (r *reading) add(family []process) {
	database := slices.ContainsFunc(family, func(p process) bool { return p.name == "postgres" })
	for _, p := range family {
		if database {
			r.databaseCPU += p.cpu
		} else {
			r.browsers, r.browserCPU, r.browserMemory = r.browsers+1, r.browserCPU+p.cpu, r.browserMemory+p.memory()
		}
	}
}

// browserCost leaves out the stretches in which a browser ended, as its account of time goes with it.
func browserCost(taken []reading) time.Duration {
	cpu, replays := time.Duration(0), 0
	for i, r := range taken[1:] {
		if before := taken[i]; r.port == before.port {
			cpu, replays = cpu+r.browserCPU-before.browserCPU, replays+r.replays-before.replays
		}
	}
	return (cpu / time.Duration(max(replays, 1))).Round(time.Millisecond)
}

// judgeLevel allows for a pool's or a cache's breathing. A leak of one in fifty replays is beyond it.
func judgeLevel(out io.Writer, taken []reading) error {
	const mb = 1 << 20
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "replays\theap MB\tgoroutines\topen files\ttargets\tbrowser processes\tbrowser MB\t")
	for _, r := range taken {
		fmt.Fprintf(table, "%d\t%.1f\t%d\t%d\t%d\t%d\t%d\t\n", r.replays, float64(r.heap)/mb, r.goroutines, r.files, r.targets, r.browsers, r.browserMemory/mb)
	}
	table.Flush()
	first, last := taken[0], taken[len(taken)-1]
	each := func(before, after time.Duration) time.Duration {
		return ((after - before) / time.Duration(last.replays)).Round(100 * time.Microsecond)
	}
	fmt.Fprintf(out, "CPU for each reset: browser %s, worker and sites %s, PostgreSQL %s\n",
		browserCost(taken), each(first.workerCPU, last.workerCPU), each(first.databaseCPU, last.databaseCPU))
	fmt.Fprintf(out, "PostgreSQL for each reset: %d bytes of tables, %d bytes of WAL, %d transactions\n", (last.databaseSize-first.databaseSize)/last.replays,
		(last.walSize-first.walSize)/last.replays, (last.transactions-first.transactions)/last.replays)
	fmt.Fprintf(out, "wall time for each reset, four at once on %d cores: %s\n", runtime.NumCPU(), each(0, last.at.Sub(first.at)))

	// The browser is replaced now and then, so its highest reading counts.
	for _, r := range taken {
		last.targets, last.browsers, last.browserMemory = max(last.targets, r.targets), max(last.browsers, r.browsers), max(last.browserMemory, r.browserMemory)
	}
	var faults []error
	for name, grew := range map[string]bool{
		"the heap": last.heap > first.heap+mb/2, "goroutines": last.goroutines > first.goroutines+10, "open files": last.files > first.files+10,
		"targets": last.targets > first.targets, "browser processes": last.browsers > first.browsers+2, "the browser's memory": last.browserMemory > first.browserMemory*5/4,
	} {
		if grew {
			faults = append(faults, errors.New(name+" did not stay level"))
		}
	}
	return errors.Join(faults...)
}
