// Package extensiontest builds the extension, loads it in a full Chromium that can reach
// only loopback, and uses it as a person does: through its popup and its options.
//
// It is for tests and benchmarks. It speaks the protocol itself, as internal/browser
// turns extensions off and lets go of every page that it did not open.
package extensiontest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
)

// T is what is needed of a test.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// patience is generous, as the machine may be busy.
const patience = 60 * time.Second

// The browser is left much as a person has it: it reloads error pages, and slows tabs in the background.
var flags = []string{
	"--headless", "--remote-debugging-pipe", "--enable-unsafe-extension-debugging", "--enable-auto-reload",
	"--no-first-run", "--password-store=basic", "--use-mock-keychain", "--disable-gpu", "--disable-dev-shm-usage",
	"--disable-background-networking", "--disable-component-update", "--disable-sync",
	"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", "--window-size=1000,800", "--screen-info={1400x1000}",
	"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost",
}

// A chromium is a browser on the other end of a pipe. It exits when the pipe is closed.
type chromium struct {
	cmd *exec.Cmd
	to  *os.File

	mu      sync.Mutex
	lastID  int
	pending map[int]chan message
}

type message struct {
	ID      int             `json:"id"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *struct {
		Message string `json:"message"`
	} `json:"error,omitempty"`
}

func launch(profile string, more []string) (*chromium, error) {
	// SUREFOOT_BROWSER may name the headless shell, which loads no extensions.
	path, err := browser.Find(os.Getenv("SUREFOOT_BROWSER"), true)
	if err != nil {
		if path, err = browser.Find("", true); err != nil {
			return nil, err
		}
	}
	c := &chromium{cmd: exec.Command(path, append(flags, more...)...), pending: map[int]chan message{}}
	c.cmd.Args = append(c.cmd.Args, "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		c.cmd.Args = append(c.cmd.Args, "--no-sandbox")
	}
	commands, to, err := os.Pipe()
	from, replies, errFrom := os.Pipe()
	if err := errors.Join(err, errFrom); err != nil {
		return nil, err
	}
	defer commands.Close()
	defer replies.Close()
	c.to, c.cmd.ExtraFiles = to, []*os.File{commands, replies}
	go c.listen(from)
	return c, c.cmd.Start()
}

func (c *chromium) listen(from *os.File) {
	defer from.Close()
	for reader := bufio.NewReader(from); ; {
		data, err := reader.ReadBytes(0)
		var m message
		if err != nil || json.Unmarshal(data[:len(data)-1], &m) != nil {
			return
		}
		if m.Method == "Target.detachedFromTarget" {
			_ = json.Unmarshal(m.Params, &m) // for its sessionId
			m.ID = -1
		}
		c.mu.Lock()
		for id, waiting := range c.pending {
			if id == m.ID || m.ID < 0 {
				select {
				case waiting <- m:
				default:
				}
			}
		}
		c.mu.Unlock()
	}
}

// params are those of a command.
type params = map[string]any

// call sends a command, and reads its result into out unless that is nil.
func (c *chromium) call(session, method string, with params, out any) error {
	replies := make(chan message, 16)
	c.mu.Lock()
	c.lastID++
	m := message{ID: c.lastID, Session: session, Method: method}
	c.pending[m.ID] = replies
	if with != nil {
		m.Params, _ = json.Marshal(with)
	}
	data, _ := json.Marshal(m)
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.pending, m.ID)
	}()
	if _, err := c.to.Write(append(data, 0)); err != nil {
		return err
	}
	for late := time.After(patience); ; {
		select {
		case reply := <-replies:
			switch {
			case reply.ID < 0 && reply.Session == session:
				return errClosed
			case reply.ID < 0:
			case reply.Error != nil:
				return fmt.Errorf("%s: %s", method, reply.Error.Message)
			case out == nil:
				return nil
			default:
				return json.Unmarshal(reply.Result, out)
			}
		case <-late:
			return fmt.Errorf("%s got no answer", method)
		}
	}
}

var errClosed = errors.New("the page has closed")

func (c *chromium) close() {
	c.to.Close()
	stuck := time.AfterFunc(10*time.Second, func() { _ = c.cmd.Process.Kill() })
	defer stuck.Stop()
	_ = c.cmd.Wait()
}
