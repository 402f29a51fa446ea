// Package pgtest gives tests and benchmarks a real PostgreSQL on loopback, for root and for any other user.
package pgtest

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// nobody runs the server for root, which it refuses.
const nobody = 65534

// A Server has a cluster of its own, and ends with the process that started it.
type Server struct {
	installation
	dir       string
	port      int
	databases atomic.Int64

	process *exec.Cmd
	tether  io.Closer
}

// Start makes a cluster and serves it.
func Start() (_ *Server, err error) {
	s := new(Server)
	if s.installation, err = find(); err != nil {
		return nil, err
	}
	// TMPDIR may be closed to the server's user.
	if s.dir, err = os.MkdirTemp("/tmp", "surefoot-postgres-"); err == nil && os.Geteuid() == 0 {
		err = os.Chown(s.dir, nobody, nobody)
	}
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	out, err := s.command(filepath.Join(s.bin, "initdb"), "-D", "data", "-U", "surefoot", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync").CombinedOutput()
	if listener.Close(); err != nil {
		err = fmt.Errorf("initdb: %w: %s", err, out)
	} else {
		err = s.Resume()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.dir, append([]string{"PATH=/usr/bin:/bin", "LC_ALL=C"}, s.env...)
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return cmd
}

// Crash stops the server without warning its clients or saving its state.
func (s *Server) Crash() {
	if s.process != nil {
		s.tether.Close()
		_ = s.process.Wait()
		s.process = nil
	}
}

// Resume starts the server, and waits until it answers.
func (s *Server) Resume() (err error) {
	// The shell ends the server when its input closes, as it does if this process is killed.
	cmd := s.command("/bin/sh", "-c", `"$0" -D data -h 127.0.0.1 -p "$1" -k "" -N 200 2>>log & read -r _; kill -QUIT $!; wait`,
		filepath.Join(s.bin, "postgres"), fmt.Sprint(s.port))
	if s.tether, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.process = cmd
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = s.exec("SELECT"); err == nil {
			return nil
		}
	}
	log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
	return fmt.Errorf("PostgreSQL did not start: %w\n%s", err, log)
}

// Close ends the server and removes its cluster.
func (s *Server) Close() {
	s.Crash()
	_ = os.RemoveAll(s.dir)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://surefoot@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

func (s *Server) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase() (string, error) {
	name := fmt.Sprint("test", s.databases.Add(1))
	return s.url(name), s.exec("CREATE DATABASE " + name)
}

// Dump returns what pg_dump writes for a database.
func (s *Server) Dump(url string) ([]byte, error) {
	return s.command(filepath.Join(s.bin, "pg_dump"), url).Output()
}

var shared struct {
	sync.Mutex
	server *Server
	users  int
}

// Shared returns a server that the tests now running share. The last of them closes it. Under -short it skips the test.
func Shared(t testing.TB) *Server {
	t.Helper()
	if testing.Short() {
		t.Skip("needs PostgreSQL")
	}
	shared.Lock()
	defer shared.Unlock()
	if shared.users == 0 {
		var err error
		if shared.server, err = Start(); err != nil {
			t.Fatal(err)
		}
	}
	shared.users++
	t.Cleanup(func() {
		shared.Lock()
		defer shared.Unlock()
		if shared.users--; shared.users == 0 {
			shared.server.Close()
		}
	})
	return shared.server
}

// URL returns the URL of an empty database on the shared server.
func URL(t testing.TB) string {
	t.Helper()
	url, err := Shared(t).NewDatabase()
	if err != nil {
		t.Fatal(err)
	}
	return url
}
