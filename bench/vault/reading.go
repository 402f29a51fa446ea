package main

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"github.com/surefoot/surefoot/internal/vault"
)

// slack allows for the processor's caches, which hold the small file. Quadratic growth would give 10.
const slack = 1.3

func reading() (faults error) {
	fmt.Println("format      10,000 rows  100,000 rows   file    CPU  memory allocated")
	for _, f := range []struct{ name, head, row, tail string }{
		{"CSV", "name,url,username,password,note\n", "Site %[1]d,https://site%[1]d.example/in,me%[2]d@x.test,secret,\"two\nlines\"\n", ""},
		{"JSON", `{"items": [`, `{"type": 1, "name": "Site %[1]d", "login": {"uris": [{"uri": "https://site%[1]d.example/in"}], "username": "me%[2]d@x.test", "password": "secret"}},`, "{}]}"},
		{"list", "", "site%d.example me%d@x.test\n", ""},
		{"duplicates", "url,username,note\n", "one.example,me,%d %d\n", ""},
	} {
		var size, took, allocated [2]float64
		var files [2][]byte
		counts := [2]int{10_000, 100_000}
		for i, rows := range counts {
			files[i] = []byte(f.head)
			for row := range rows {
				files[i] = fmt.Appendf(files[i], f.row, 1_000_000+row, row%7)
			}
			files[i] = append(files[i], f.tail...)
			size[i] = float64(len(files[i]))
		}
		// The best of five, in turns. The small file is read ten times, so that both meet as much of the machine's other load.
		for round := range 10 {
			i := round % 2
			seconds, bytes, err := measure(files[i], counts[i], counts[1]/counts[i])
			if err != nil {
				return err
			}
			if allocated[i] = bytes; took[i] == 0 || seconds < took[i] {
				took[i] = seconds
			}
		}
		file, slower, larger := size[1]/size[0], took[1]/took[0], allocated[1]/allocated[0]
		fmt.Printf("%-10s  %8.0f ms  %9.0f ms  %4.1fx  %4.1fx  %4.1fx\n", f.name, took[0]*1000, took[1]*1000, file, slower, larger)
		if max(slower, larger) > file*slack {
			faults = errors.Join(faults, fmt.Errorf("reading %s grows faster than the file", f.name))
		}
	}
	return faults
}

// measure returns the processor seconds and the bytes of one reading.
func measure(file []byte, rows, times int) (seconds, allocated float64, _ error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := processorTime()
	for range times {
		if v, err := vault.Read(bytes.NewReader(file), ""); err != nil || v.Rows < rows || len(v.Skipped) > 1 {
			return 0, 0, errors.Join(err, errors.New("the file was misread"))
		}
	}
	seconds = (processorTime() - began).Seconds()
	runtime.ReadMemStats(&after)
	return seconds / float64(times), float64(after.TotalAlloc-before.TotalAlloc) / float64(times), nil
}

// processorTime leaves out the time that other programs take from this one.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
