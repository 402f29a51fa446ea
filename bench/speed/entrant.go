package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/bench/speed/lane"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// The entrants.
const (
	surefoot = "surefoot"
	// newcomer is surefoot on a site that it has never seen.
	newcomer   = "surefoot, first contact"
	floor      = "floor"
	playwright = "Playwright"
	// hasty is Playwright told not to wait for pictures and fonts, which its docs allow.
	hasty = "Playwright, no wait for load"
	// blocking is hasty, and does not fetch pictures, fonts or media at all.
	blocking  = "Playwright, pictures blocked"
	puppeteer = "Puppeteer"
	stagehand = "Stagehand"
	chromedp  = "chromedp"
	rod       = "rod"
)

// An entrant is a program that runs in a lane.
type entrant struct {
	name    string
	command []string
	env     []string
}

var program = filepath.Join("..", "..", "bin", "surefoot")

// No reset takes this long, even on a busy machine.
const stuck = 2 * time.Minute

func allEntrants(browser, scratch string, f flow) []entrant {
	ours := []string{"SUREFOOT_DATA=" + filepath.Join(scratch, "data"), "SUREFOOT_COOLDOWN=0s"}
	built := func(name string) []string { return []string{filepath.Join("dist", name), browser} }
	node := func(name string) []string { return []string{"node", nodeScript(name), browser} }
	script := "FLOW=" + f.name
	return []entrant{
		{surefoot, built("surefoot"), ours},
		{newcomer, built("surefoot"), ours},
		{floor, built("floor"), nil},
		{playwright, node("playwright"), []string{script}},
		{hasty, node("playwright"), []string{script, "WAIT_UNTIL=domcontentloaded"}},
		{blocking, node("playwright"), []string{script, "WAIT_UNTIL=domcontentloaded", "BLOCK=1"}},
		{puppeteer, node("puppeteer"), nil},
		{stagehand, node("stagehand"), []string{"STAGEHAND_CACHE=" + filepath.Join(scratch, "stagehand")}},
		{chromedp, built("chromedp"), nil},
		{rod, built("rod"), nil},
	}
}

func nodeScript(name string) string { return filepath.Join("entrants", "node", "dist", name+".js") }

func (e entrant) browser() string { return e.command[len(e.command)-1] }

func (e entrant) isOurs() bool { return e.name == surefoot || e.name == newcomer }

// once does a reset as a whole process, and calls watch as soon as that has started.
func (e entrant) once(url string, learning bool, watch func(pid int)) error {
	command := append(slices.Clone(e.command), url)
	if e.isOurs() {
		command = []string{program, "reset", url, "--identity", lane.Identity, "--browser", e.browser(), "--json"}
	}
	ctx, cancel := context.WithTimeout(context.Background(), stuck)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	if cmd.Env = append(os.Environ(), e.env...); learning {
		cmd.Env = append(cmd.Env, "LEARNING=1")
	}
	var output, complaints strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &complaints
	if err := cmd.Start(); err != nil {
		return err
	}
	watch(cmd.Process.Pid)
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("%w\n%s%s", err, &output, &complaints)
	}
	if !e.isOurs() || learning {
		return nil
	}
	var result report.Result
	err := json.Unmarshal([]byte(output.String()), &result)
	if err != nil || replayed(result) != (e.name == surefoot) {
		return fmt.Errorf("it ran another phase: %s", &output)
	}
	return nil
}

func replayed(result report.Result) bool {
	return result.Phase == report.Replay && len(result.Cache.Misses) == 0
}

// A resident is an entrant that keeps its browser, and takes orders.
type resident struct {
	cmd     *exec.Cmd
	orders  io.WriteCloser
	answers [abreast]chan string
}

func (e entrant) start() (*resident, error) {
	r := &resident{cmd: exec.Command(e.command[0], e.command[1:]...)}
	r.cmd.Env, r.cmd.Stderr = append(os.Environ(), e.env...), os.Stderr
	orders, inErr := r.cmd.StdinPipe()
	answers, outErr := r.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, r.cmd.Start()); err != nil {
		return nil, err
	}
	r.orders = orders
	for slot := range r.answers {
		r.answers[slot] = make(chan string, 1)
	}
	go func() {
		for lines := bufio.NewScanner(answers); lines.Scan(); {
			first, answer, _ := strings.Cut(lines.Text(), " ")
			if slot, err := strconv.Atoi(first); err == nil {
				r.answers[slot] <- answer
			}
		}
	}()
	return r, nil
}

// order returns how long the order took.
func (r *resident) order(slot int, order string) (time.Duration, error) {
	began := time.Now()
	fmt.Fprintln(r.orders, slot, order)
	select {
	case answer := <-r.answers[slot]:
		rest, ok := strings.CutPrefix(answer, "ok")
		if !ok {
			return 0, errors.New(answer)
		}
		earlier, _ := time.ParseDuration(strings.TrimSpace(rest))
		return time.Since(began) + earlier, nil
	case <-time.After(stuck):
		return 0, fmt.Errorf("no answer to %q", order)
	}
}

// reset opens a page, waits, resets and closes the page. It returns the time of the reset alone.
func (r *resident) reset(slot int, url string, wait time.Duration) (time.Duration, error) {
	if _, err := r.order(slot, "open "+url); err != nil {
		return 0, err
	}
	time.Sleep(wait)
	took, err := r.order(slot, "reset")
	if err == nil {
		_, err = r.order(slot, "close")
	}
	return took, err
}

func (r *resident) stop() {
	r.orders.Close()
	_ = r.cmd.Wait()
}
