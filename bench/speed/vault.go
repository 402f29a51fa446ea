package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/bench/vaultfile"
	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

// rotations has an entrant change each password of a new vault in each round.
// The round that is not counted has one account at each site, and surefoot learns its scripts there.
func rotations(h *heat) (figures, error) {
	if *accounts < 1 {
		return nil, errors.New("-accounts must be above 0")
	}
	var sites [abreast]*rotatetest.Site
	for i := range sites {
		sites[i] = new(rotatetest.Site).Start()
		defer sites[i].Close()
	}
	return h.inTurns(func(e entrant, counted bool) (float64, error) {
		folder, err := os.MkdirTemp(h.pool.scratch, "")
		if err != nil {
			return 0, err
		}
		logins := make([]vaultfile.Login, abreast)
		if counted {
			logins = make([]vaultfile.Login, *accounts)
		}
		for i := range logins {
			// Both entrants begin at the sign-in form, so that they take the same steps.
			logins[i] = vaultfile.Login{URL: sites[i%abreast].URL + "/enter", Name: fmt.Sprintf("user%d.%s@example.test", i, filepath.Base(folder)), Password: rotatetest.Old}
		}
		var done rotated
		if e.isOurs() {
			done, err = rotateDatabase(e, filepath.Join(folder, "my.kdbx"), logins, !counted)
		} else {
			done, err = rotateJSON(e, filepath.Join(folder, "my.json"), logins)
		}
		if err != nil {
			return 0, err
		}
		for i, login := range logins {
			if s := sites[i%abreast]; s.Changes(login.Name) != 1 || s.Password(login.Name) != done.passwords[login.Name] {
				return 0, fmt.Errorf("%s was changed %d times, or the vault lacks the site's password", login.Name, s.Changes(login.Name))
			}
		}
		return done.took.Seconds(), nil
	})
}

// rotated is how long a process took, and the password that it left in the vault for each name.
type rotated struct {
	took      time.Duration
	passwords map[string]string
}

func rotateDatabase(e entrant, path string, logins []vaultfile.Login, learning bool) (rotated, error) {
	if err := vaultfile.Write(path, logins); err != nil {
		return rotated{}, err
	}
	output, took, err := timed(append(slices.Clone(e.env), "SUREFOOT_VAULT_PASSWORD="+vaultfile.Password),
		program, "rotate", "--vault", path, "--yes", "--via", "sign-in", "--parallel", strconv.Itoa(abreast), "--browser", e.browser(), "--json")
	if err != nil {
		return rotated{}, err
	}
	var run struct{ Results []report.Result }
	if err := json.Unmarshal(output, &run); err != nil {
		return rotated{}, err
	}
	if !learning && (len(run.Results) != len(logins) || slices.ContainsFunc(run.Results, func(r report.Result) bool { return !replayed(r) })) {
		return rotated{}, fmt.Errorf("not all were replays: %s", output)
	}
	db, err := kdbx.Open(path, kdbx.Key{Password: vaultfile.Password})
	if err != nil {
		return rotated{}, err
	}
	done := rotated{took, map[string]string{}}
	for _, item := range db.Entries() {
		done.passwords[item.UserName] = item.Password
	}
	return done, nil
}

func rotateJSON(e entrant, path string, logins []vaultfile.Login) (rotated, error) {
	data, _ := json.Marshal(logins)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return rotated{}, err
	}
	_, took, err := timed(nil, "node", nodeScript("rotation"), e.browser(), path)
	if err != nil {
		return rotated{}, err
	}
	if data, err = os.ReadFile(path); err != nil {
		return rotated{}, err
	}
	var saved []vaultfile.Login
	err = json.Unmarshal(data, &saved)
	done := rotated{took, map[string]string{}}
	for _, login := range saved {
		done.passwords[login.Name] = login.Password
	}
	return done, err
}

// timed runs a command, and returns its output and how long it took.
func timed(env []string, name string, args ...string) ([]byte, time.Duration, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*stuck)
	defer cancel()
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &complaints
	began := time.Now()
	output, err := cmd.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("%w\n%s%s", err, output, &complaints)
	}
	return output, time.Since(began), nil
}
