package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetest"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func empty(t testing.TB) *Files {
	t.Helper()
	s, err := Open(filepath.Join(t.TempDir(), "data"))
	check(t, err)
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func drop(t testing.TB, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), dirMode))
	check(t, os.WriteFile(path, []byte(text), fileMode))
}

func markBuilt(f *script.File) error {
	f.Built = true
	return nil
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Store { return empty(t) })
}

func TestReadingCreatesNothing(t *testing.T) {
	s, ctx := empty(t), t.Context()
	_, lookup := s.Lookup(ctx, "example.com")
	_, noted := s.Annotation(ctx, "example.com")
	_, commit := s.LastCommit(ctx, "example.com", "me")
	_, log := s.ReadLog(ctx, nil)
	check(t, errors.Join(lookup, noted, commit, log))
	if _, err := os.Stat(s.Dir()); err == nil {
		t.Error("the data folder was created")
	}
}

func TestFolderIsPrivatePortableAndHoldsNoIdentity(t *testing.T) {
	s, ctx := empty(t), t.Context()
	for _, key := range []string{"[::1]:8080", "aux.example"} {
		id := storetest.Save(t, s, key, "https://example.com/")
		check(t, s.Update(ctx, key, func(f *script.File) error { f.Delete(id); return nil }))
		_, err := s.RecordCommit(ctx, storetype.Commit{Site: key, Identity: "mary@example.test", RunID: "run", Time: time.Now()})
		check(t, err)
	}
	_, err := s.SaveEvidence(ctx, "run", map[string][]byte{"snapshot.json": nil})
	check(t, errors.Join(err, s.Writable(ctx), s.Log(ctx, report.Decision{})))
	check(t, filepath.Walk(s.Dir(), func(path string, info fs.FileInfo, err error) error {
		data, _ := os.ReadFile(path)
		if strings.ContainsAny(info.Name(), `<>:"|?*`) || device.MatchString(info.Name()) || bytes.Contains(data, []byte("mary")) ||
			runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v and holds %q", path, info.Mode(), data)
		}
		return err
	}))
}

func TestEachFolderHasItsOwnSecret(t *testing.T) {
	var names []string
	for range 2 {
		s := empty(t)
		_, err := s.RecordCommit(t.Context(), storetype.Commit{Site: "example.com", Identity: "me", RunID: "run", Time: time.Now()})
		check(t, err)
		found, _ := filepath.Glob(s.path(commitsDir, "*.json"))
		names = append(names, filepath.Base(found[0]))
	}
	if names[0] == names[1] {
		t.Error("the hash is not keyed")
	}
}

func TestDroppedInFilesAreFoundAndUpdatedInPlace(t *testing.T) {
	for name, key := range map[string]string{
		"127.0.0.1:8080": "127.0.0.1:8080", "127.0.0.1_8080": "127.0.0.1:8080", "127.0.0.1-8080": "127.0.0.1:8080",
		"127.0.0.1%3A8080": "127.0.0.1:8080", "127_0_0_1_8080": "127.0.0.1:8080", "example_com": "example.com",
		"www.example.com": "example.com", "bücher.example": "xn--bcher-kva.example", "my_host.example": "my_host.example",
		"[::1]:80": "[::1]:80",
	} {
		if runtime.GOOS == "windows" && strings.Contains(name, ":") {
			continue
		}
		s := empty(t)
		drop(t, s.path(scriptsDir, name+".json"), "\ufeff{\"domain\": \""+key+"\",\r\n\"scripts\": [{}]}")
		check(t, s.Update(t.Context(), key, markBuilt))
		f, err := s.Lookup(t.Context(), key)
		keys, _ := s.Domains(t.Context())
		files, _ := listDir(s.path(scriptsDir))
		if err != nil || f.Golden() == nil || !f.Built || len(files) != 1 || !slices.Equal(keys, []string{key}) {
			t.Errorf("%s: got %+v, %v in %v, listed as %q", name, f, err, files, keys)
		}
	}
}

func TestDamagedFilesAreReportedAndLeftAlone(t *testing.T) {
	for _, text := range []string{"", `{"version": 1, "scri`, `{"version": 9}`, "\x00\x00\x00"} {
		s, ctx := empty(t), t.Context()
		scripts, notes := s.path(scriptsDir, "example.com.json"), s.path(annotationsFile)
		drop(t, scripts, text)
		drop(t, notes, text)
		_, err := s.Lookup(ctx, "example.com")
		for i, err := range []error{
			err, s.Update(ctx, "example.com", markBuilt),
			s.Annotate(ctx, "example.com", func(a *annotation.Annotation) { a.Set(annotation.WorksPerfect) }),
		} {
			path := []string{scripts, scripts, notes}[i]
			damaged, _ := errors.AsType[*DamagedError](err)
			if left, _ := os.ReadFile(path); damaged == nil || damaged.Path != path || string(left) != text {
				t.Errorf("%q: got %v, and left %q", text, err, left)
			}
		}
		if f, err := s.Lookup(ctx, "other.example.com"); f != nil || err != nil {
			t.Errorf("a neighbour got %v, %v", f, err)
		}
	}
}

func TestNoChangeWritesNothing(t *testing.T) {
	s, ctx := empty(t), t.Context()
	files := map[string]string{
		s.path(scriptsDir, "example.com.json"): `{"built": true, "scripts": []}`,
		s.path(annotationsFile):                `{"example.com": {"flags": ["works_perfect"]}}`,
	}
	for path, text := range files {
		drop(t, path, text)
	}
	check(t, s.Update(ctx, "example.com", markBuilt))
	check(t, s.Annotate(ctx, "example.com", func(a *annotation.Annotation) { a.Set(annotation.WorksPerfect) }))
	for path, text := range files {
		if left, _ := os.ReadFile(path); string(left) != text {
			t.Errorf("%s became %s", path, left)
		}
	}
}

func TestReadOnlyFolder(t *testing.T) {
	if runtime.GOOS == "windows" || os.Geteuid() == 0 {
		t.Skip("modes do not stop this user")
	}
	for _, part := range []string{"", commitsDir} {
		s := empty(t)
		check(t, os.MkdirAll(s.path(part), dirMode))
		check(t, os.Chmod(s.path(part), 0o500))
		if err := s.Writable(t.Context()); err == nil || !strings.HasPrefix(err.Error(), "cannot write to "+s.path(part)+": permission denied;") {
			t.Errorf("got %v", err)
		}
		if _, err := s.RecordCommit(t.Context(), storetype.Commit{Site: "example.com", Identity: "me", RunID: "run", Time: time.Now()}); err == nil {
			t.Error("a commit was said to be recorded")
		}
	}
}

func TestFolderThatIsAFile(t *testing.T) {
	s := empty(t)
	drop(t, s.Dir(), "")
	if _, err := Open(s.Dir()); err == nil || s.Writable(t.Context()) == nil {
		t.Error("a file was taken for a folder")
	}
}
