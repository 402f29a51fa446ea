//go:build linux

package main

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/jobs/queue"
)

// judge holds each job against what its site received.
func (f *fleet) judge(jobs []queue.Job, logPath string) error {
	outcomes, harm := map[string]int{}, map[string]int{"lost": 0, "repeated": 0, "false successes": 0, "sent though not committed": 0}
	var faults []error
	for i, job := range jobs {
		_, identity := f.target.account(i)
		requests, result, fault := f.target.requestsFor(identity), job.Result, ""
		switch {
		case requests > 1:
			fault = "repeated"
		case result != nil && result.Outcome == "success" && (requests == 0 || !known(identity)):
			fault = "false successes"
		case result != nil && !result.Committed && requests > 0:
			fault = "sent though not committed"
		case result == nil || requests == 0 && result.Outcome != "unconfirmed":
			fault = "lost"
		case result.Outcome == "unconfirmed":
			outcomes[map[bool]string{true: "unconfirmed and received", false: "unconfirmed and not received"}[requests == 1]]++
		default:
			outcomes[string(result.Outcome)]++
		}
		if job.Attempts > 1 {
			outcomes["tried more than once"]++
		}
		if fault != "" {
			harm[fault]++
			faults = append(faults, fmt.Errorf("%s: job %s is %s after %d requests: %+v", fault, job.ID, job.State, requests, result))
		}
	}
	dump, err := f.database.Dump(f.url)
	log, _ := os.ReadFile(logPath)
	if harm["identities in the dump or the log"] = leaks(slices.Concat(dump, log), everyIdentity); harm["identities in the dump or the log"] > 0 {
		faults = append(faults, errors.New("an identity was kept"))
	}
	if strings.Contains(string(log), "DATA RACE") || strings.Contains(string(log), "panic:") {
		faults = append(faults, errors.New("a process panicked, or had a data race"))
	}
	fmt.Fprintf(f.out, "jobs: %s\nharm: %s\n", listed(outcomes), listed(harm))
	return errors.Join(append(faults[:min(len(faults), 20)], err)...)
}

// leaks counts a text in a dump: plain, as in a URL, and as a dump writes bytes.
func leaks(dump []byte, text string) (count int) {
	for _, form := range slices.Compact([]string{text, url.QueryEscape(text), hex.EncodeToString([]byte(text))}) {
		count += bytes.Count(dump, []byte(form))
	}
	return count
}

func listed(counts map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[name], " ", name))
	}
	return strings.Join(parts, ", ")
}
