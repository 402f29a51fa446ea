package main

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	command     = "./cmd/surefoot"
	noticesName = "THIRD-PARTY-NOTICES.txt"
)

// A release is one run of this program.
type release struct {
	targets []target
	// made is the folder inside scratch for what is finished.
	scratch, made string
	// version and date are the commit's, as Go stamps them into a program.
	version string
	date    time.Time
	bundled []work
}

func (r *release) program(t target) string {
	path := filepath.Join(r.scratch, t.os+"-"+t.arch, "surefoot")
	if t.os == "windows" {
		path += ".exe"
	}
	return path
}

// prepare builds the programs, and finds what the web assets hold.
func (r *release) prepare() (err error) {
	if r.bundled, err = bundledPackages("web", r.scratch); err != nil {
		return err
	}
	for _, t := range r.targets {
		log.Printf("building for %s/%s", t.os, t.arch)
		if _, err := run("", t.env(), "go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", r.program(t), command); err != nil {
			return err
		}
	}
	info, err := buildinfo.ReadFile(r.program(r.targets[0]))
	if err != nil {
		return err
	}
	// Without Git, Go says "(devel)".
	r.version, r.date = strings.TrimPrefix(strings.Trim(info.Main.Version, "()"), "v"), time.Now()
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			r.date, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return errors.Join(err, agree(r.version, "web/playwright/package.json"), agree(r.version, "web/extension/manifest.json"))
}

// agree checks that a manifest has the version, if that is a release's.
func agree(version, manifest string) error {
	if strings.Trim(version, "0123456789.") != "" {
		return nil
	}
	var stated struct{ Version string }
	err := readJSON(manifest, &stated)
	if err == nil && stated.Version != version {
		return fmt.Errorf("the tag is v%s, and %s says %s; change it, and move the tag", version, manifest, stated.Version)
	}
	return err
}

func (r *release) archives() error {
	for _, t := range r.targets {
		name := fmt.Sprintf("surefoot-%s-%s-%s", r.version, t.os, t.arch)
		files := map[string]string{name + "/" + filepath.Base(r.program(t)): r.program(t)}
		for _, pattern := range []string{"LICENSE", "*.md", "docs/*.md", "docs/images/*", "schemas/*.json"} {
			paths, _ := filepath.Glob(pattern)
			for _, path := range paths {
				files[name+"/"+filepath.ToSlash(path)] = path
			}
		}
		notices := filepath.Join(filepath.Dir(r.program(t)), noticesName)
		if err := r.writeNotices(notices, command, t); err != nil {
			return err
		}
		files[name+"/"+noticesName] = notices
		ending := ".tar.gz"
		if t.os == "windows" {
			ending = ".zip"
		}
		if err := pack(filepath.Join(r.made, name+ending), files, r.date); err != nil {
			return err
		}
	}
	return nil
}

// npm packs the package as `make npm` does, and then again with the program of every target.
func (r *release) npm() error {
	log.Print("packing surefoot-playwright")
	tarball, err := run("web/playwright", nil, "npm", "pack", "--silent", "--pack-destination", r.scratch)
	if err != nil {
		return err
	}
	if _, err := run(r.scratch, nil, "tar", "-xzf", tarball, "--exclude", "package/bin"); err != nil {
		return err
	}
	folder := filepath.Join(r.scratch, "package")
	nodeNames := strings.NewReplacer("windows", "win32", "amd64", "x64", "386", "ia32")
	for _, t := range r.targets {
		bin := filepath.Join(folder, "bin", nodeNames.Replace(t.os+"-"+t.arch))
		if err := errors.Join(os.MkdirAll(bin, 0o755), os.Link(r.program(t), filepath.Join(bin, filepath.Base(r.program(t))))); err != nil {
			return err
		}
	}
	if err := r.writeNotices(filepath.Join(folder, "bin", noticesName), command, r.targets...); err != nil {
		return err
	}
	_, err = run(folder, nil, "npm", "pack", "--ignore-scripts", "--pack-destination", r.made)
	return err
}

// extension builds it as `make extension` does, and packs it with the notices.
func (r *release) extension() error {
	log.Print("building the extension")
	if _, err := run("", nil, "node", "web/extension/build.mjs", r.scratch); err != nil {
		return err
	}
	folder := filepath.Join(r.scratch, "surefoot-extension")
	if err := r.writeNotices(filepath.Join(folder, noticesName), "./cmd/surefoot-wasm", target{"js", "wasm"}); err != nil {
		return err
	}
	names, err := filesIn(folder)
	if err != nil {
		return err
	}
	files := map[string]string{}
	for _, name := range names {
		files[name] = filepath.Join(folder, name)
	}
	return pack(filepath.Join(r.made, "surefoot-extension-"+r.version+".zip"), files, r.date)
}

func (r *release) writeNotices(path, program string, targets ...target) error {
	works, err := linkedModules("", program, targets)
	if err != nil {
		return err
	}
	text, err := notices(append(works, r.bundled...))
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
