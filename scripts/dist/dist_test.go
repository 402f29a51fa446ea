package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantTexts(t *testing.T, text string, present map[string]bool) {
	t.Helper()
	for words, want := range present {
		if strings.Contains(text, words) != want {
			t.Errorf("%q is in the notices: %v", words, !want)
		}
	}
}

func TestNoticesFollowWhatIsLinked(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"go.mod":          "module app\ngo 1.26\nrequire (\na.test/a v1.0.0\nb.test/b v1.0.0\n)\nreplace a.test/a => ./a\nreplace b.test/b => ./b\n",
		"main.go":         "package main\nimport _ \"a.test/a/inner/deep\"\nfunc main() {}",
		"main_windows.go": "package main\nimport _ \"b.test/b\"",
		"a/go.mod":        "module a.test/a", "a/COPYING": "A's terms\r\n", "a/NOTICE.md": "A's notice",
		"a/inner/License.txt": "the terms of a part", "a/unused/LICENSE": "the terms of an unused part",
		"a/inner/deep/license.go": "package deep",
		"b/go.mod":                "module b.test/b", "b/b.go": "package b", "b/NOTICE": "no licence", "b/LICENSE": "\n",
	})
	works, err := linkedModules(dir, ".", []target{{"linux", "amd64"}})
	must(t, err)
	text, err := notices(works)
	must(t, err)
	wantTexts(t, text, map[string]bool{
		"The Go Authors": true, "a.test/a@v1.0.0": true, "A's terms\n": true, "A's notice": true, "the terms of a part": true,
		"an unused part": false, "package deep": false, "b.test": false,
	})

	works, err = linkedModules(dir, ".", []target{{"linux", "amd64"}, {"windows", "amd64"}})
	must(t, err)
	if _, err := notices(works); err == nil || !strings.Contains(err.Error(), "b.test/b@v1.0.0 has no licence") {
		t.Errorf("a module with no licence gave %v", err)
	}
}

func TestNoticesFollowWhatIsBundled(t *testing.T) {
	tools, _ := filepath.Abs("../../web/node_modules/.bin")
	if _, err := os.Stat(tools); err != nil {
		t.Skip("needs `npm ci` in web/")
	}
	web := folderOf(t, map[string]string{
		"ui/main.ts": "import '@a/a'", "ui/test/main.ts": "import 'tester'",
		"node_modules/@a/a/package.json": `{"name": "@a/a", "version": "1.2.3"}`,
		"node_modules/@a/a/index.js":     "import 'b'", "node_modules/@a/a/LICENSE": "A's terms",
		"node_modules/b/package.json": `{"name": "b", "version": "2.0.0"}`, "node_modules/b/index.js": "",
	})
	must(t, os.Symlink(tools, filepath.Join(web, "node_modules", ".bin")))
	works, err := bundledPackages(web, t.TempDir())
	must(t, err)
	text, err := notices(works)
	wantTexts(t, text, map[string]bool{"@a/a@1.2.3": true, "A's terms": true, "tester": false})
	if err == nil || !strings.Contains(err.Error(), "b@2.0.0 has no licence") {
		t.Errorf("a package with no licence gave %v", err)
	}
}

func TestArchivesDependOnlyOnContent(t *testing.T) {
	date := time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)
	packed := func(name string) (path string, data []byte) {
		dir := folderOf(t, map[string]string{"a": "program", "b": "terms"})
		path = filepath.Join(dir, name)
		must(t, pack(path, map[string]string{"top/surefoot": filepath.Join(dir, "a"), "top/LICENSE": filepath.Join(dir, "b")}, date))
		data, err := os.ReadFile(path)
		must(t, err)
		return path, data
	}
	for _, name := range []string{"x.tar.gz", "x.zip"} {
		_, first := packed(name)
		if _, second := packed(name); !bytes.Equal(first, second) {
			t.Errorf("two of %s differ", name)
		}
	}
	path, _ := packed("x.tar.gz")
	if listed, err := run("", []string{"TZ=UTC"}, "tar", "-tvzf", path); err != nil || !strings.Contains(listed, "\n-rwxr-xr-x") || !strings.Contains(listed, "2030") {
		t.Errorf("%v\n%s", err, listed)
	}
	path, _ = packed("x.zip")
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	if program := archive.File[1]; program.Name != "top/surefoot" || program.Mode() != 0o755 || !program.Modified.Equal(date) {
		t.Errorf("%+v", program.FileHeader)
	}
}

func TestDeliveryReplacesOnlyItsOwnFiles(t *testing.T) {
	out := folderOf(t, map[string]string{"notes.txt": "mine"})
	must(t, deliver(folderOf(t, map[string]string{"old.zip": "old"}), out))
	must(t, deliver(folderOf(t, map[string]string{"new.zip": "abc"}), out))
	names, _ := filesIn(out)
	sums, _ := os.ReadFile(filepath.Join(out, sumsName))
	if strings.Join(names, " ") != "SHA256SUMS new.zip notes.txt" || string(sums) != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  new.zip\n" {
		t.Errorf("%q\n%s", names, sums)
	}
}

func TestATagMustAgreeWithTheManifests(t *testing.T) {
	manifest := filepath.Join(folderOf(t, map[string]string{"package.json": `{"version": "0.1.0"}`}), "package.json")
	for version, agrees := range map[string]bool{"0.1.0": true, "0.2.0": false, "0.1.1-0.20300131090000-0123456789ab": true, "devel": true} {
		if err := agree(version, manifest); (err == nil) != agrees {
			t.Errorf("%s: %v", version, err)
		}
	}
}

func TestBadArgumentsAreRefusedAtOnce(t *testing.T) {
	for _, c := range []struct{ targets, parts, says string }{
		{"linux", "npm", "no target"}, {"", "npm", "no target"}, {"host", "deb", "name any of"}, {"host", "", "name any of"},
	} {
		if err := build(strings.Fields(c.targets), strings.Fields(c.parts), t.TempDir()); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
