// Dist builds what a release consists of: an archive for each target, the npm
// tarball and the extension, each with third-party notices, and their checksums.
//
// It runs in the project's root, after `npm ci` in web/. It imports nothing of ours.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A target is a system and a processor, by Go's names.
type target struct{ os, arch string }

func (t target) env() []string { return []string{"CGO_ENABLED=0", "GOOS=" + t.os, "GOARCH=" + t.arch} }

func main() {
	log.SetFlags(0)
	targets := flag.String("targets", "host", "`OS/ARCH` pairs, or host, with spaces between")
	parts := flag.String("parts", "archives", "any of archives, npm and extension, with spaces between")
	out := flag.String("out", "dist", "the `folder` to write to")
	flag.Parse()
	if err := build(strings.Fields(*targets), strings.Fields(*parts), *out); err != nil {
		log.Fatal("dist: ", err)
	}
}

func build(names, parts []string, out string) (err error) {
	r := &release{}
	if r.targets, err = parseTargets(names); err != nil {
		return err
	}
	makers := map[string]func() error{"archives": r.archives, "npm": r.npm, "extension": r.extension}
	if len(parts) == 0 || slices.ContainsFunc(parts, func(part string) bool { return makers[part] == nil }) {
		return fmt.Errorf("the parts are %q; name any of archives, npm and extension", parts)
	}
	if r.scratch, err = os.MkdirTemp("", "surefoot-dist-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.scratch)
	r.made = filepath.Join(r.scratch, "made")
	if err := os.Mkdir(r.made, 0o755); err != nil {
		return err
	}
	if err := r.prepare(); err != nil {
		return err
	}
	for _, part := range parts {
		if err := makers[part](); err != nil {
			return fmt.Errorf("%s: %w", part, err)
		}
	}
	return deliver(r.made, out)
}

func parseTargets(names []string) (targets []target, err error) {
	for _, name := range names {
		system, arch, ok := strings.Cut(name, "/")
		if name == "host" {
			system, arch = runtime.GOOS, runtime.GOARCH
		} else if !ok || system == "" || arch == "" {
			return nil, fmt.Errorf("%q is no target; write it as linux/amd64, or host", name)
		}
		if t := (target{system, arch}); !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	if len(targets) == 0 {
		return nil, errors.New("there is no target; name one such as linux/amd64, or host")
	}
	return targets, nil
}

// run returns what a command prints. Its complaints are in the error.
func run(dir string, env []string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = cmp.Or(dir, "."), append(os.Environ(), env...)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %s: %w\n%s", command[0], command[1], err, failed.Stderr)
	}
	return strings.TrimSpace(string(out)), err
}
