//go:build linux

package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A member is one surefoot process, which can be killed and started again.
type member struct {
	args, env []string
	log       *os.File
	cmd       *exec.Cmd
	gone      chan struct{}
}

func (m *member) start() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd, gone := exec.Command(self, m.args...), make(chan struct{})
	cmd.Env, cmd.Stdout, cmd.Stderr = append(slices.Clip(m.env), asSurefoot+"=1"), m.log, m.log
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return err
	}
	m.cmd, m.gone = cmd, gone
	go func() {
		_ = cmd.Wait()
		close(gone)
	}()
	return nil
}

// revive does what a supervisor would.
func (m *member) revive() error {
	select {
	case <-m.gone:
		return m.start()
	default:
		return nil
	}
}

func (m *member) kill() {
	if m.cmd != nil {
		_ = m.cmd.Process.Kill()
		<-m.gone
	}
}

// killBrowser reports whether the member had one.
func (m *member) killBrowser() (had bool) {
	for _, p := range processes() {
		if p.parent == m.cmd.Process.Pid {
			had = syscall.Kill(-p.id, syscall.SIGKILL) == nil
		}
	}
	return had
}

type process struct {
	id, parent int
	name       string
	// cpu includes that of its children that have ended.
	cpu, own time.Duration
}

func processes() (all []process) {
	const tick = 10 * time.Millisecond
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		data, err := os.ReadFile(path)
		end := bytes.LastIndexByte(data, ')')
		if err != nil || end < 0 {
			continue
		}
		id, name, _ := strings.Cut(string(data[:end]), " (")
		fields := strings.Fields(string(data[end+1:]))
		own := time.Duration(number(fields[11])+number(fields[12])) * tick
		all = append(all, process{number(id), number(fields[1]), name, own + time.Duration(number(fields[13])+number(fields[14]))*tick, own})
	}
	return all
}

// below returns a process's descendants.
func below(all []process, id int) (found []process) {
	for _, p := range all {
		if p.parent == id {
			found = append(append(found, p), below(all, p.id)...)
		}
	}
	return found
}

// memory returns a process's own pages and its share of the shared ones, in bytes. Its
// program's files are left out: their share rises and falls with the other browsers on the machine.
func (p process) memory() (size int) {
	data, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(p.id), "smaps_rollup"))
	for _, kind := range []string{"\nPss_Anon:", "\nPss_Shmem:"} {
		_, rest, _ := strings.Cut(string(data), kind)
		size += number(append(strings.Fields(rest), "")[0]) << 10
	}
	return size
}

// devToolsPort returns the port that a browser has chosen to listen on, or "" for any other process.
func (p process) devToolsPort() string {
	command, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(p.id), "cmdline"))
	profile := regexp.MustCompile(`--user-data-dir=([^\x00 ]+)`).FindSubmatch(command)
	if profile == nil {
		return ""
	}
	data, _ := os.ReadFile(filepath.Join(string(profile[1]), "DevToolsActivePort"))
	port, _, _ := strings.Cut(string(data), "\n")
	return port
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func freeAddress() (*net.TCPAddr, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr), nil
}
