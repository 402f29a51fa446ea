//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// A reading is of the surefoot process, without its browser.
type reading struct {
	at time.Time
	// cpu is in milliseconds, and memory is its own resident pages in MB. Load is the machine's, over a minute.
	cpu, memory, load float64
}

func read(pid int) reading {
	stat, status := fmt.Sprintf("/proc/%d/stat", pid), fmt.Sprintf("/proc/%d/status", pid)
	const tickMs = 10
	return reading{time.Now(), tickMs * (number(stat, ") ", 11) + number(stat, ") ", 12)), number(status, "RssAnon:", 0) / 1024, number("/proc/loadavg", "", 0)}
}

// number returns one of the fields that follow a label in a file, or 0 if there is none.
func number(path, label string, field int) (n float64) {
	data, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(data), label)
	if fields := strings.Fields(rest); field < len(fields) {
		n, _ = strconv.ParseFloat(fields[field], 64)
	}
	return n
}

// A cost is the mean for each account in a stretch of the run. Its times are in milliseconds.
type cost struct{ wall, cpu, memory, load float64 }

func costOf(stretch []reading) (c cost) {
	first, last, accounts := stretch[0], stretch[len(stretch)-1], float64(len(stretch)-1)
	for _, r := range stretch[1:] {
		c.memory, c.load = c.memory+r.memory/accounts, c.load+r.load/accounts
	}
	c.wall, c.cpu = float64(last.at.Sub(first.at).Milliseconds())/accounts, (last.cpu-first.cpu)/accounts
	return c
}

// mostGrowth leaves room for the history item that each entry gains, and for the noise of a tenth of the run.
const mostGrowth = 1.25

// judgeLevel compares the last tenth with the second, as the first also learns the scripts.
func judgeLevel(out io.Writer, readings []reading) error {
	// The process may have ended before the last reading.
	accounts := len(readings) - 2
	if accounts < 10 {
		return errors.New("too few accounts were changed")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "tenth\tms an account\tms of its own CPU\tmemory MB\tload\t")
	var tenths [10]cost
	for i := range tenths {
		c := costOf(readings[accounts*i/10 : accounts*(i+1)/10+1])
		fmt.Fprintf(table, "%d\t%.0f\t%.0f\t%.1f\t%.1f\t\n", i+1, c.wall, c.cpu, c.memory, c.load)
		tenths[i] = c
	}
	table.Flush()
	second, last := tenths[1], tenths[9]
	wall, cpu, memory := last.wall/second.wall, last.cpu/second.cpu, last.memory/second.memory
	fmt.Fprintf(out, "the last tenth against the second: time %.2f, CPU %.2f, memory %.2f\n", wall, cpu, memory)
	if max(wall, cpu, memory) > mostGrowth {
		return fmt.Errorf("a ratio is above %.2f; if only the time is, see whether the load has risen", mostGrowth)
	}
	return nil
}
