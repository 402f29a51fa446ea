package browser

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

var flags = []string{
	"--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check",
	"--password-store=basic", "--use-mock-keychain", "--mute-audio", "--disable-extensions",

	// A container's shared memory is too small. The temporary folder serves in its place.
	"--disable-dev-shm-usage",
	// An error page would otherwise send its request again, and that may be a commit.
	"--disable-auto-reload",

	// The browser makes no request of its own.
	"--disable-background-networking", "--disable-component-update", "--disable-sync",
	"--component-updater=url-source=data:,", "--disable-domain-reliability", "--disable-breakpad", "--no-pings",
	// A full browser would ask Google who is signed in.
	`--gaia-config-contents={"urls":{"list_accounts_url":{"url":"data:,"}}}`,

	// Nothing is drawn or kept that a run does not need, and a window in the background keeps its pace.
	"--allow-pre-commit-input", "--disable-gpu", "--disable-back-forward-cache", "--disable-field-trial-config",
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",

	// Only the last --disable-features counts, so this one lists the features for both purposes above.
	"--disable-features=AutofillServerCommunication,OptimizationHints,NetworkTimeServiceQuerying,Translate,MediaRouter," +
		"RenderDocument,PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup," +
		// A form would wait for the next frame to be sent, and a spare process would die unused with its context.
		"DeferRendererTasksAfterInput,SpareRendererForSitePerProcess",
}

// A process is a browser that was started here, on the other end of a pipe.
type process struct {
	from    *os.File
	reader  *bufio.Reader
	to      *os.File
	profile string
	log     *os.File
	// cleaning removes the profiles of killed runs while the browser starts.
	cleaning sync.WaitGroup
	kill     func()
	once     sync.Once
	// stderr is what the browser wrote to standard error.
	stderr string
}

func launch(_ context.Context, options Options) (_ transport, err error) {
	path, err := Find(options.Location, options.Headed)
	if err != nil {
		return nil, err
	}
	p := &process{kill: func() {}}
	if p.profile, err = os.MkdirTemp(profileFolder(), profilePrefix); err != nil {
		return nil, fmt.Errorf("the browser needs a temporary folder: %w; set TMPDIR to one that can be written", err)
	}
	p.cleaning.Go(func() {
		for _, folder := range profileFolders() {
			removeAbandonedProfiles(folder)
		}
	})
	if err := p.start(path, options); err != nil {
		p.close()
		return nil, fmt.Errorf("the browser did not start: %w; "+advice.CheckBrowser, err)
	}
	return p, nil
}

func (p *process) start(path string, options Options) error {
	args := slices.Concat(flags, []string{"--user-data-dir=" + p.profile}, options.Flags)
	if !options.Headed {
		args = append(args, "--headless")
	}
	// On Linux the network service has no sandbox anyway, so a separate process would only slow it.
	if runtime.GOOS == "linux" {
		args = append(args, "--enable-features=NetworkServiceInProcess2")
	}
	// Chromium will not start as root with its sandbox.
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	commands, to, err := os.Pipe()
	if err != nil {
		return err
	}
	defer commands.Close()
	p.to = to
	from, replies, err := os.Pipe()
	if err != nil {
		return err
	}
	defer replies.Close()
	p.from, p.reader = from, bufio.NewReaderSize(from, 64<<10)
	if p.log, err = createLog(p.profile); err != nil {
		return err
	}

	cmd := exec.Command(path, args...)
	cmd.Stderr = p.log
	// What the browser leaves in its temporary folder then goes with the profile.
	cmd.Env = append(withoutSecrets(os.Environ()), "TMPDIR="+p.profile)
	kill, err := startChild(cmd, commands, replies)
	if err == nil {
		p.kill = kill
	}
	return err
}

func (p *process) read() ([]byte, error) {
	data, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return data[:len(data)-1], nil
}

func (p *process) write(message []byte) error {
	_, err := p.to.Write(append(message, 0))
	return err
}

// close kills the browser, which is much quicker than asking it to leave. It holds nothing worth saving.
func (p *process) close() {
	p.once.Do(func() {
		p.kill()
		p.to.Close()
		p.from.Close()
		if p.log != nil {
			words, _ := io.ReadAll(io.NewSectionReader(p.log, 0, 64<<10))
			p.stderr = strings.TrimSpace(string(words))
			p.log.Close()
		}
		_ = os.RemoveAll(p.profile)
		p.cleaning.Wait()
	})
}

func (p *process) stderrNote() string {
	lines := strings.Split(p.stderr, "\n")
	line := lines[len(lines)-1]
	for _, other := range slices.Backward(lines) {
		if strings.Contains(other, ":FATAL:") || strings.Contains(other, "Missing X server") {
			line = other
		}
	}
	if _, words, ok := strings.Cut(line, "] "); ok {
		line = words
	}
	if line == "" {
		return ""
	}
	return fmt.Sprintf(" (it said %.300q)", line)
}
