package kdbx

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tobischo/gokeepasslib/v3"
)

var two = login(1, "a.example", "ada", "a") + login(2, "b.example", "ada", "b")

func TestUnknownXMLIsKept(t *testing.T) {
	const unknown = `<x:Plug xmlns:x="urn:x" on="a&#xA;b">one&#xD;<!-- why --><Key Protected="True">secret</Key>two</x:Plug>`
	path := holding(t, unknown+strings.Replace(two, "</Entry>", unknown+"</Entry>", 1))
	rotate(t, open(t, path, master), id(1), "new")
	if got := xmlOf(open(t, path, master).doc.root); strings.Count(got, unknown) != 3 || stored(t, path) != "[new[] b[]]" {
		t.Errorf("the group, the entry and its history should each have it: %s", got)
	}
}

func TestARewriteThatWouldLoseSomethingIsRefused(t *testing.T) {
	newer := open(t, write(t, byLibrary(t, func(db *gokeepasslib.Database) {
		signature := *db.Header.Signature
		signature.MinorVersion = 2
		db.Header.Signature = &signature
	})), master)
	unwritable := open(t, holding(t, two), master)
	unwritable.doc.root.SelectElement("Name").SetText("XML cannot hold \x01")
	for _, d := range []*Database{newer, unwritable} {
		before := read(t, d.Path())
		for _, err := range []error{d.CheckWritable(), d.AddPending(t.Context(), id(1), "new")} {
			if !errors.Is(err, ErrWouldLose) || !bytes.Equal(read(t, d.Path()), before) {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestAFailedSaveLeavesNothing(t *testing.T) {
	path := holding(t, two)
	d := open(t, path, master)
	d.file.beforeRename = func() error { return syscall.ENOSPC }
	for range 2 {
		if err := d.AddPending(t.Context(), id(1), "lost"); !errors.Is(err, syscall.ENOSPC) || d.Entries()[0].Pending != nil {
			t.Errorf("got %v, and %v", err, d.Entries()[0])
		}
		d.backedUp = false
	}
	if got := namesBeside(t, path); !slices.Equal(got, []string{"my.kdbx", "my.surefoot-backup-1.kdbx"}) {
		t.Errorf("the folder has %v", got)
	}
	d.file.beforeRename = nil
	check(t, d.AddPending(t.Context(), id(2), "new"))
	if got := stored(t, path); got != "[a[] b[new]]" {
		t.Errorf("got %s", got)
	}
}

func TestAnInterruptDoesNotStopASave(t *testing.T) {
	path := holding(t, two)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := open(t, path, master).AddPending(ctx, id(1), "new"); err != nil || stored(t, path) != "[a[new] b[]]" {
		t.Errorf("got %v", err)
	}
}

func TestCheckWritable(t *testing.T) {
	path := holding(t, two)
	d, before := open(t, path, master), read(t, path)
	// A killed process leaves these.
	check(t, os.WriteFile(d.file.temporary(), []byte("half"), 0o400))
	check(t, os.WriteFile(d.file.hidden("lock"), nil, 0o600))
	check(t, d.CheckWritable())
	if got := namesBeside(t, path); len(got) != 1 || !bytes.Equal(read(t, path), before) {
		t.Errorf("the folder has %v", got)
	}
	refused := func(what string) {
		if a, b := d.CheckWritable(), d.AddPending(t.Context(), id(1), "new"); !errors.Is(a, ErrNotWritable) || !errors.Is(b, ErrNotWritable) {
			t.Errorf("%s: got %v, and %v", what, a, b)
		}
	}
	check(t, os.Chmod(path, 0o400))
	refused("a read-only file")
	check(t, os.Chmod(path, 0o600))
	check(t, os.MkdirAll(filepath.Join(d.file.temporary(), "in the way"), 0o700))
	refused("a folder that takes no new file")
}

func TestLinkAndModeStay(t *testing.T) {
	path, link := holding(t, two), filepath.Join(t.TempDir(), "link.kdbx")
	check(t, os.Symlink(path, link))
	check(t, os.Chmod(path, 0o664))
	rotate(t, open(t, link, master), id(1), "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o664 || stored(t, path) != "[new[] b[]]" || len(namesBeside(t, link)) != 1 {
		t.Errorf("mode %v, entries %s", info.Mode(), stored(t, path))
	}
}

func TestBackups(t *testing.T) {
	path := holding(t, two)
	backup := func(name string) string { return filepath.Join(filepath.Dir(path), "my.surefoot-backup-"+name+".kdbx") }
	check(t, os.WriteFile(backup("2 (mine)"), nil, 0o600))
	for run := 1; run <= 11; run++ {
		rotate(t, open(t, path, master), id(1), fmt.Sprint("run", run))
	}
	for number, password := range map[string]string{"1": "a", "7": "run6", "8": "run7", "9": "run8", "10": "run9", "11": "run10"} {
		if got := stored(t, backup(number)); got != "["+password+"[] b[]]" {
			t.Errorf("backup %s has %s", number, got)
		}
	}
	if got := namesBeside(t, path); len(got) != 8 {
		t.Errorf("the folder has %v", got)
	}
}

func TestAnotherProgramsChange(t *testing.T) {
	setB := func(t *testing.T, path, password string) {
		edit(t, path, func(doc *document) { doc.index().items[1].entry.set(passwordField, password, true) })
	}
	t.Run("before a save, and during it", func(t *testing.T) {
		path := holding(t, two)
		d := open(t, path, master)
		setB(t, path, "first")
		if got, _ := d.Load(t.Context(), id(2)); got.Password != "first" {
			t.Errorf("loaded %v", got)
		}
		setB(t, path, "second")
		check(t, d.AddPending(t.Context(), id(1), "new"))
		if got := stored(t, path); got != "[a[new] second[]]" {
			t.Errorf("got %s", got)
		}
		d.file.beforeRename = sync.OnceValue(func() error { setB(t, path, "third"); return nil })
		check(t, d.Promote(t.Context(), id(1), "new"))
		if got := stored(t, path); got != "[new[] third[]]" {
			t.Errorf("got %s", got)
		}
	})
	t.Run("during every try", func(t *testing.T) {
		path := holding(t, two)
		d := open(t, path, master)
		d.file.beforeRename = func() error { setB(t, path, "theirs"); return nil }
		if err := d.AddPending(t.Context(), id(1), "new"); !errors.Is(err, ErrChanged) || stored(t, path) != "[a[] theirs[]]" {
			t.Errorf("got %v", err)
		}
	})
	t.Run("of the key", func(t *testing.T) {
		path := holding(t, two)
		d := open(t, path, master)
		theirs := byLibrary(t, func(db *gokeepasslib.Database) { db.Credentials = gokeepasslib.NewPasswordCredentials("another") })
		check(t, os.WriteFile(path, theirs, 0o600))
		if err := d.AddPending(t.Context(), id(1), "new"); !errors.Is(err, ErrChanged) || !bytes.Equal(read(t, path), theirs) || d.key.Derivations != 2 {
			t.Errorf("got %v after %d derivations", err, d.key.Derivations)
		}
	})
	t.Run("that saves an older copy", func(t *testing.T) {
		path := holding(t, two)
		d, older := open(t, path, master), read(t, path)
		added, err := d.Ensure("C", "c.example", "ada", "c")
		check(t, err)
		check(t, errors.Join(d.AddPending(t.Context(), id(1), "new"), d.AddPending(t.Context(), added, "newer")))
		check(t, os.WriteFile(path, older, 0o600))
		check(t, errors.Join(d.Promote(t.Context(), id(1), "new"), d.Promote(t.Context(), added, "newer")))
		if got := stored(t, path); got != "[new[] b[] newer[]]" {
			t.Errorf("got %s", got)
		}
	})
}

func TestSeveralWritersLoseNothing(t *testing.T) {
	var xml string
	for number := 1; number <= 12; number++ {
		xml += login(number, "a.example", fmt.Sprint(number), "old")
	}
	path := holding(t, xml)
	writers := []*Database{open(t, path, master), open(t, path, master), open(t, path, master)}
	var all sync.WaitGroup
	for number := 1; number <= 12; number++ {
		all.Go(func() {
			d := writers[number%3]
			if err := errors.Join(d.AddPending(t.Context(), id(number), "new"), d.Promote(t.Context(), id(number), "new")); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got := stored(t, path); strings.Count(got, "new[]") != 12 || writers[0].key.Derivations != 1 {
		t.Errorf("got %s after %d derivations", got, writers[0].key.Derivations)
	}
}

func TestWaitingChangesShareASave(t *testing.T) {
	path := holding(t, two)
	d, saves := open(t, path, master), 0
	d.file.beforeRename = func() error { saves++; return nil }
	var all sync.WaitGroup
	var errs [3]error
	d.mu.Lock()
	for i := range errs {
		all.Go(func() { errs[i] = d.AddPending(t.Context(), id(i+1), "new") })
	}
	for waiting := 0; waiting < len(errs); runtime.Gosched() {
		d.queue.mu.Lock()
		waiting = len(d.queue.waiting)
		d.queue.mu.Unlock()
	}
	d.mu.Unlock()
	all.Wait()
	if saves != 1 || errs[0] != nil || errs[1] != nil || errs[2] == nil || stored(t, path) != "[a[new] b[new]]" {
		t.Errorf("%d saves, errors %v", saves, errs)
	}
}

// Later saves reuse the text of the entries and history items that have not changed.
func TestManySavesKeepEachHistory(t *testing.T) {
	path := holding(t, two)
	d := open(t, path, master)
	check(t, d.CheckWritable())
	for _, password := range []string{"x", "y", "z"} {
		rotate(t, d, id(1), "a"+password)
		rotate(t, d, id(2), "b"+password)
	}
	var got []string
	for _, item := range open(t, path, master).doc.index().items {
		for _, old := range item.entry.FindElements("History/Entry") {
			got = append(got, entry{old}.get(passwordField))
		}
		got = append(got, item.Password)
	}
	if want := strings.Fields("a ax ay az b bx by bz"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
