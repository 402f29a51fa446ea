package browser

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
)

var flags = []string{
	"--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check",
	"--password-store=basic", "--use-mock-keychain", "--mute-audio", "--disable-extensions",

	// A container's shared memory is too small. The temporary folder serves in its place.
	"--disable-dev-shm-usage",
	// An error page would otherwise send its request again, and that may be a commit.
	"--disable-auto-reload",
	// On Windows, Chrome from an administrator's terminal, and Edge, would start again in a process that lacks our pipe.
	"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch",

	// The browser makes no request of its own.
	"--disable-background-networking", "--disable-component-update", "--disable-sync",
	"--component-updater=url-source=data:,", "--disable-domain-reliability", "--disable-breakpad", "--no-pings",
	// A full browser would ask Google who is signed in.
	`--gaia-config-contents={"urls":{"list_accounts_url":{"url":"data:,"}}}`,

	// Nothing is drawn or kept that a run does not need, and a window in the background keeps its pace.
	"--allow-pre-commit-input", "--disable-gpu", "--disable-back-forward-cache", "--disable-field-trial-config",
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",

	// Only the last --disable-features counts, so this one lists the features for all purposes.
	"--disable-features=AutofillServerCommunication,OptimizationHints,NetworkTimeServiceQuerying,Translate,MediaRouter," +
		"RenderDocument,PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup," +
		// A form would wait for the next frame to be sent, and a spare process would die unused with its context.
		"DeferRendererTasksAfterInput,SpareRendererForSitePerProcess," +
		// On macOS, Chrome would copy itself at each start, and a killed one never removes its copy.
		"MacAppCodeSignClone",
}

// A process is a browser that was started here, on the other end of a pipe.
type process struct {
	from    *os.File
	reader  *bufio.Reader
	to      *os.File
	profile string
	// snap is the name of the snap that it runs in, or "".
	snap string
	log  *os.File
	// cleaning removes the profiles of killed runs while the browser starts.
	cleaning sync.WaitGroup
	kill     func()
	once     sync.Once
	// stderr is what the browser wrote to standard error.
	stderr string
}

// launch starts a program. That it is a browser, and stays up, shows only when it answers.
func launch(path string, options Options) (*process, error) {
	p := &process{kill: func() {}, snap: snapName(path)}
	if err := p.makeProfile(); err != nil {
		return nil, err
	}
	if err := p.start(path, options); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

// errNoProfile is a fault of the machine, which another browser would meet too.
var errNoProfile = errors.New("the browser needs a temporary folder")

func (p *process) makeProfile() (err error) {
	used := profileFolders()
	if p.snap == "" {
		if p.profile, err = os.MkdirTemp(profileFolder(), profilePrefix); err != nil {
			return fmt.Errorf("%w: %w; set TMPDIR to one that can be written", errNoProfile, err)
		}
	} else {
		folder, err := snapFolder(p.snap)
		if err == nil {
			p.profile, err = os.MkdirTemp(folder, profilePrefix)
		}
		if err != nil {
			return fmt.Errorf("a snap needs a home folder that can be written: %w", err)
		}
		used = append(used, folder)
	}
	p.cleaning.Go(func() {
		for _, folder := range used {
			removeAbandonedProfiles(folder)
		}
	})
	return nil
}

// Sandboxed reports whether a browser that is started here keeps its sandbox. Chromium will not start
// as root with it. For any other user, a browser that cannot have its sandbox is not used.
func Sandboxed() bool { return os.Geteuid() != 0 }

func (p *process) start(path string, options Options) error {
	args := slices.Concat(flags, []string{"--user-data-dir=" + p.profile}, options.Flags)
	if !options.Headed {
		args = append(args, "--headless")
	}
	// On Linux the network service has no sandbox anyway, so a separate process would only slow it.
	if runtime.GOOS == "linux" {
		args = append(args, "--enable-features=NetworkServiceInProcess2")
	}
	if !Sandboxed() {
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
	temporary := p.profile
	if p.snap != "" {
		// This is the snap's own. A profile in the home folder may have too long a path for the browser's socket.
		temporary = "/tmp"
	}
	cmd.Env = append(withoutSecrets(os.Environ()), "TMPDIR="+temporary)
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

// lacksSandbox reports whether a browser that has been closed said that the system denies it a sandbox.
func (p *process) lacksSandbox() bool {
	return slices.ContainsFunc([]string{"No usable sandbox", "SUID sandbox helper", "Failed to move to new namespace"}, func(words string) bool {
		return strings.Contains(p.stderr, words)
	})
}

// stderrNote returns the last error output of a browser that has been closed, as a remark for an error message, or "".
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
