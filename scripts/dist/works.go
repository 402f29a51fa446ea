package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A work is somebody else's code in one of our packages.
type work struct {
	name, source string
	// root is its folder. used are the folders in it that we take code from, which may have licences of their own.
	root string
	used []string
}

// linkedModules returns Go itself, and each module that the program has a package of on any of the targets.
func linkedModules(dir, program string, targets []target) ([]work, error) {
	env, err := run(dir, nil, "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(env, "\n")
	// Homebrew moves the licence one folder up.
	if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil && filepath.Base(root) == "libexec" {
		root = filepath.Dir(root)
	}
	const format = "{{if and .Module (not .Module.Main)}}{{.Module.Path}}@{{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	modules := map[string]work{}
	for _, t := range targets {
		listed, err := run(dir, t.env(), "go", "list", "-deps", "-f", format, program)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listed) {
			if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == 3 {
				modules[cells[0]] = work{cells[0], "https://pkg.go.dev/" + cells[0], cells[1], append(modules[cells[0]].used, cells[2])}
			}
		}
	}
	return append([]work{{name: version, source: "https://go.dev/dl/", root: root}}, inOrder(modules)...), nil
}

// bundledPackages has esbuild follow the imports of every source file of the web assets.
func bundledPackages(web, scratch string) ([]work, error) {
	esbuild, err := filepath.Abs(filepath.Join(web, "node_modules", ".bin", "esbuild"))
	if err != nil {
		return nil, err
	}
	meta := filepath.Join(scratch, "bundles.json")
	command := []string{esbuild, "--bundle", "--format=esm", "--external:go-glue",
		"--entry-names=[dir]/[name]-[hash]", "--outdir=" + filepath.Join(scratch, "bundles"), "--metafile=" + meta}
	names, err := filesIn(web)
	// Tests are not shipped, and surefoot-playwright is compiled without bundling.
	source, unbundled := regexp.MustCompile(`\.(tsx?|css)$`), regexp.MustCompile(`^playwright/|(^|/)test/|\.d\.ts$`)
	for _, name := range names {
		if source.MatchString(name) && !unbundled.MatchString(name) {
			command = append(command, name)
		}
	}
	if err == nil {
		_, err = run(web, nil, command...)
	}
	var bundles struct{ Inputs map[string]any }
	if err == nil {
		err = readJSON(meta, &bundles)
	}
	if err != nil {
		return nil, err
	}
	packages, installed := map[string]work{}, regexp.MustCompile(`^.*node_modules/(@[^/]+/)?[^/]+`)
	for input := range bundles.Inputs {
		folder := installed.FindString(input)
		if folder == "" {
			continue
		}
		var p struct{ Name, Version string }
		if err := readJSON(filepath.Join(web, folder, "package.json"), &p); err != nil {
			return nil, err
		}
		name := p.Name + "@" + p.Version
		used := slices.Concat(packages[name].used, []string{filepath.Join(web, filepath.Dir(input))})
		packages[name] = work{name, "https://www.npmjs.com/package/" + p.Name + "/v/" + p.Version, filepath.Join(web, folder), used}
	}
	return inOrder(packages), nil
}

func inOrder(works map[string]work) []work {
	return slices.SortedFunc(maps.Values(works), func(a, b work) int { return strings.Compare(a.name, b.name) })
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
