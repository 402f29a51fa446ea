package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// names are the lab's apps that the vault holds. One of them is also served in a newer release, which is left out.
var names = [...]string{"devise", "django", "flask_security", "gitea", "mediawiki", "pocketbase", "wordpress"}

const apps = len(names)

// A lab is the apps, freshly started, and a vault with their accounts, a duplicate, a note and a dead site.
type lab struct {
	bin, dir string
	mails    atomic.Int64
}

func inLab(bin string, try func(*lab) error) (err error) {
	l := &lab{bin: bin}
	if l.dir, err = os.MkdirTemp("", "vault-"); err != nil {
		return err
	}
	defer os.RemoveAll(l.dir)
	serve := exec.Command("../shared/lab/lab.py", append([]string{"serve"}, names[:]...)...)
	served, _ := serve.StdoutPipe()
	said, _ := serve.StderrPipe()
	if err := serve.Start(); err != nil {
		return err
	}
	defer func() {
		_ = serve.Process.Signal(os.Interrupt)
		_ = serve.Wait()
	}()
	go func() {
		for lines := bufio.NewScanner(said); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "mail for") {
				l.mails.Add(1)
			} else {
				fmt.Fprintln(os.Stderr, lines.Text())
			}
		}
	}()

	rows := []string{"type,name,login_uri,login_username,login_password"}
	for lines := json.NewDecoder(served); len(rows) <= apps; {
		var app struct{ Name, Home, Identity string }
		if err := lines.Decode(&app); err != nil {
			return fmt.Errorf("the lab did not start: %w", err)
		}
		if !strings.HasSuffix(app.Name, "-newer") {
			rows = append(rows, fmt.Sprintf("login,%s,%s,%s,secret", app.Name, app.Home, app.Identity))
		}
	}
	dead, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	dead.Close()
	rows = append(rows, rows[1], "note,Safe,,,", fmt.Sprintf("login,Gone,http://%s/,me,secret", dead.Addr()))
	if err := os.WriteFile(filepath.Join(l.dir, "vault.csv"), []byte(strings.Join(rows, "\n")), 0o600); err != nil {
		return err
	}
	return try(l)
}

func (l *lab) command() *exec.Cmd {
	cmd := exec.Command(l.bin, "reset", "--vault", filepath.Join(l.dir, "vault.csv"), "--yes", "--json", "--data", filepath.Join(l.dir, "data"))
	cmd.Env = append(os.Environ(), "SUREFOOT_COOLDOWN=0s", "TMPDIR="+l.dir)
	return cmd
}

// settled returns the number of mails, once those that apps send in the background have come.
func (l *lab) settled() int {
	time.Sleep(8 * time.Second)
	return int(l.mails.Load())
}

// reset counts the outcomes of a run, and checks that it accounts for every row.
func (l *lab) reset() (map[string]int, error) {
	out, _ := l.command().Output() // the dead site makes it exit with 1
	var report struct {
		Results []struct {
			Outcome, Earlier string
			Rows             []int
		}
		Skipped []struct{ Row int }
	}
	err := json.Unmarshal(out, &report)
	counts, rows := map[string]int{}, []int{}
	for _, result := range report.Results {
		if rows = append(rows, result.Rows...); result.Earlier != "" {
			result.Outcome += " earlier"
		}
		counts[result.Outcome]++
	}
	for _, skip := range report.Skipped {
		rows = append(rows, skip.Row)
	}
	if slices.Sort(rows); !slices.Equal(rows, []int{2, 3, 4, 5, 6, 7, 8, 9, 10, 11}) || counts["unreachable"] != 1 {
		err = errors.Join(err, fmt.Errorf("the report does not account for every row: %s", out))
	}
	return counts, err
}

func whole(l *lab) error {
	counts, err := l.reset()
	mails := l.settled()
	fmt.Printf("whole: %d mails; %v\n", mails, counts)
	if mails != apps || counts["success"] != apps {
		err = errors.Join(err, errors.New("not every app sent one mail"))
	}
	return err
}

func killedHalfway(l *lab) error {
	first := l.command()
	if err := first.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(3 * time.Minute); int(l.mails.Load()) < apps/2 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	_ = first.Process.Kill()
	_ = first.Wait()
	before := l.settled()
	counts, err := l.reset()
	after := l.settled() - before
	fmt.Printf("killed halfway: %d mails before, %d after; %v\n", before, after, counts)
	// An app's own throttle could hide a repeat. So each mail from before must be on a receipt, which keeps its app from being asked.
	receipts := counts["success earlier"] + counts["unconfirmed earlier"]
	if before == 0 || before == apps || before > receipts || before < counts["success earlier"] || after != counts["success"] || receipts+after != apps {
		err = errors.Join(err, errors.New("the mails do not match the report, or the kill was not halfway"))
	}
	return err
}
