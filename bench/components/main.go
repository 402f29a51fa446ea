// Components has surefoot learn and then replay a reset form built with each of six component
// libraries. What the server received decides. Run it with `make components`.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
)

var (
	binary  = flag.String("bin", "bin/surefoot", "the command")
	bundles = flag.String("bundles", "bench/components/dist", "the folder with the bundled apps")
	serve   = flag.Bool("serve", false, "only serve the forms, to look at them")
	verbose = flag.Bool("v", false, "print each run's progress")
)

var libraries = []string{"angular", "antd", "ionic", "mui", "shoelace", "vuetify"}

func main() {
	log.SetFlags(0)
	flag.Parse()
	sites, err := choose(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stat(*bundles); err != nil {
		log.Fatalf("%v; run `make components` in the project's root", err)
	}
	if *serve {
		for _, s := range sites {
			fmt.Printf("%-16s %s\n", s.name(), httptest.NewServer(s.handler()).URL)
		}
		select {}
	}
	right := 0
	for _, s := range sites {
		if err := try(s); err != nil {
			fmt.Printf("FAIL %-16s %v\n", s.name(), err)
			continue
		}
		right++
		fmt.Printf("ok   %s\n", s.name())
	}
	fmt.Printf("%d of %d forms learned and replayed\n", right, len(sites))
	if right < len(sites) {
		os.Exit(1)
	}
}

// choose returns the named sites, or all of them.
func choose(names []string) ([]*site, error) {
	var all, chosen []*site
	for _, library := range libraries {
		all = append(all, &site{library: library}, &site{library: library, offersText: true})
	}
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(all, func(s *site) bool { return s.name() == name })
		if i < 0 {
			return nil, fmt.Errorf("no form is named %q; give one of %v, with or without -select", name, libraries)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func try(s *site) error {
	data, err := os.MkdirTemp("", "surefoot-components-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	server := httptest.NewServer(s.handler())
	defer server.Close()

	for _, phase := range []report.Phase{report.Build, report.Replay} {
		// Each run has its own address, because an account has a cooldown.
		want := request{Email: string(phase) + ".user@example.org", Method: "email"}
		result, err := reset(server.URL, want.Email, data)
		if err == nil {
			err = check(result, phase, s.takeRequests(), want)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", phase, err)
		}
	}
	return nil
}

func reset(url, identity, data string) (result report.Result, _ error) {
	var progress bytes.Buffer
	cmd := exec.Command(*binary, "reset", url, "--identity", identity, "--data", data, "--model", "none", "--json")
	cmd.Stderr = &progress
	out, err := cmd.Output()
	if *verbose {
		fmt.Print(progress.String())
	}
	// Any outcome but success exits with an error, and still prints its result.
	if json.Unmarshal(out, &result) != nil {
		return result, fmt.Errorf("no result (%w): %s", err, &progress)
	}
	return result, nil
}

func check(result report.Result, phase report.Phase, got []request, want request) error {
	switch {
	case result.Outcome != report.Success || !slices.Equal(got, []request{want}):
		return fmt.Errorf("%s %s %q, and the server received %v", result.Outcome, result.ReasonCode, result.Reason, got)
	case result.Phase != phase:
		return fmt.Errorf("ended in the phase %s", result.Phase)
	case phase == report.Replay && (len(result.Cache.Misses) > 0 || result.Cache.Healed > 0):
		return fmt.Errorf("not clean: %+v", result.Cache)
	}
	return nil
}
