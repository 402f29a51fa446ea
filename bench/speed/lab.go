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
	"strconv"
	"time"

	"github.com/surefoot/surefoot/bench/speed/lane"
)

var labProgram = filepath.Join("..", "..", "..", "shared", "lab", "lab.py")

// The lab tells of a mail within 200 ms of having it. These apps send theirs before they answer.
const mailLag = 250 * time.Millisecond

func hasLab() bool {
	_, err := os.Stat(labProgram)
	return err == nil
}

// startLabApp returns a site that counts the app's mails. The app must not throttle resets.
func startLabApp(name string) (*site, error) {
	free, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	free.Close()
	cmd := exec.Command(labProgram, "serve", name, "--first-port", strconv.Itoa(free.Addr().(*net.TCPAddr).Port))
	apps, outErr := cmd.StdoutPipe()
	remarks, remarksErr := cmd.StderrPipe()
	if err := errors.Join(outErr, remarksErr, cmd.Start()); err != nil {
		return nil, err
	}
	s, ended := &site{lag: mailLag}, make(chan struct{})
	go func() {
		defer close(ended)
		for lines := bufio.NewScanner(remarks); lines.Scan(); {
			if lines.Text() == "mail for "+lane.Identity {
				s.resets.Add(1)
			} else {
				fmt.Fprintln(os.Stderr, lines.Text())
			}
		}
	}()
	s.close = func() {
		_ = cmd.Process.Signal(os.Interrupt)
		<-ended
		_ = cmd.Wait()
	}
	var started struct{ Reset string }
	if err := json.NewDecoder(apps).Decode(&started); err != nil {
		s.close()
		return nil, fmt.Errorf("the lab did not start the app: %w", err)
	}
	s.url = started.Reset
	return s, nil
}
