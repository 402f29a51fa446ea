package storetest

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/rules"
)

func testEmpty(t *testing.T, s Store) {
	update(t, s, "example.com", func(f *script.File) { f.RecordFailure("gone") })
	f, err := s.Lookup(t.Context(), "example.com")
	check(t, err)
	keys, err := s.Domains(t.Context())
	check(t, err)
	trash, err := s.Trash(t.Context(), "")
	check(t, err)
	if f != nil || len(keys) > 0 || len(trash) > 0 {
		t.Errorf("got %v, %v, %v", f, keys, trash)
	}
}

func testKeys(t *testing.T, s Store) {
	long := strings.Repeat(strings.Repeat("a", 60)+".", 4)
	keys := []string{
		"example.com", "example.com:443", "127.0.0.1:8080", "[::1]:8080", "[::1]", "xn--bcher-kva.example",
		"con.example", "nul", "host:80", "host_80", "host-80", long + "one:65535", long + "two:65535",
	}
	ids := map[string]string{}
	for _, key := range keys {
		ids[key] = Save(t, s, key, "https://example.com/")
	}
	for _, key := range keys {
		if f := get(t, s, key); f.Domain != key || len(f.Scripts) != 1 || f.Golden().ID != ids[key] {
			t.Errorf("%s: got %+v", key, f)
		}
	}
	listed, err := s.Domains(t.Context())
	check(t, err)
	if slices.Sort(keys); !slices.Equal(listed, keys) {
		t.Errorf("listed %q\nwant   %q", listed, keys)
	}
	for _, key := range []string{"", "..", "../x", `..\x`, "/x", "a/../../x", "a\x00b", "Example.com"} {
		if err := s.Update(t.Context(), key, func(*script.File) error { return nil }); err == nil {
			t.Errorf("the key %q was taken", key)
		}
	}
}

func testLookup(t *testing.T, s Store) {
	Save(t, s, "example.com", "https://www.example.com/", "https://accounts.example.com/forgot")
	Save(t, s, "example.com", "https://spare.example.com/")
	Save(t, s, "wiki.corp.example", "https://wiki.corp.example/", "https://sso.corp.example:8443/", "https://other.example/")
	Save(t, s, "a.github.io", "https://b.github.io/")
	Save(t, s, "127.0.0.1:8080", "http://127.0.0.1:8080/", "http://127.0.0.1:9090/", "http://127.0.0.2:9090/")
	update(t, s, "accounts.example.com", func(f *script.File) { f.Built = true })
	update(t, s, "bare.example.com", func(f *script.File) { f.Built = true })
	for key, want := range map[string]string{
		"example.com":           "example.com",
		"accounts.example.com":  "example.com",
		"bare.example.com":      "bare.example.com",
		"spare.example.com":     "",
		"git.corp.example":      "",
		"sso.corp.example:8443": "wiki.corp.example",
		"sso.corp.example":      "",
		"other.example":         "",
		"b.github.io":           "",
		"127.0.0.1:9090":        "127.0.0.1:8080",
		"127.0.0.1:7070":        "",
		"127.0.0.2:9090":        "",
	} {
		f, err := s.Lookup(t.Context(), key)
		check(t, err)
		if (f == nil) != (want == "") || f != nil && f.Domain != want {
			t.Errorf("%s: got %+v, want %q", key, f, want)
		}
	}
}

func testFailedUpdate(t *testing.T, s Store) {
	id := Save(t, s, "example.com", "https://example.com/")
	mine := errors.New("mine")
	err := s.Update(t.Context(), "example.com", func(f *script.File) error {
		f.Delete(id)
		return mine
	})
	trash, _ := s.Trash(t.Context(), "example.com")
	if !errors.Is(err, mine) || get(t, s, "example.com").Script(id) == nil || len(trash) > 0 {
		t.Errorf("got %v, with %d in the trash", err, len(trash))
	}
}

func testConcurrentUpdates(t *testing.T, s Store) {
	const writers = 16
	id := Save(t, s, "example.com", "https://example.com/")
	var all sync.WaitGroup
	for range writers {
		all.Go(func() {
			if err := s.Update(t.Context(), "example.com", func(f *script.File) error {
				f.RecordSuccess(id, now)
				return nil
			}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got := get(t, s, "example.com").Script(id).SuccessCount; got != writers {
		t.Errorf("%d of %d updates were kept", got, writers)
	}
}

func testTrashAndRestore(t *testing.T, s Store) {
	const key = "example.com:8443"
	first, second := Save(t, s, key, "https://example.com/1"), Save(t, s, key, "https://example.com/2")
	update(t, s, key, func(f *script.File) { f.Hosts = []string{"id.example"} })
	for range script.Strikes {
		update(t, s, key, func(f *script.File) { f.RecordFailure(first) })
	}
	restored, err := s.Restore(t.Context(), key, first)
	check(t, err)
	if f := get(t, s, key); restored.ConsecutiveFailures != 0 || f.Script(first) == nil || f.Golden().ID != second {
		t.Errorf("restored %+v into %+v", restored, f)
	}
	if _, err := s.Restore(t.Context(), key, first); err == nil {
		t.Error("restored twice")
	}

	update(t, s, key, func(f *script.File) { f.Delete(first) })
	update(t, s, key, func(f *script.File) { f.Delete(second) })
	trash, err := s.Trash(t.Context(), "")
	check(t, err)
	if len(trash) != 2 || trash[0].Script.ID != second || trash[0].Site != key || trash[0].DeletedAt.IsZero() {
		t.Errorf("the trash holds %+v", trash)
	}
	if f := get(t, s, key); len(f.Scripts) > 0 || len(f.Hosts) != 1 {
		t.Errorf("learned hosts did not outlive the scripts: %+v", f)
	}
}

func testTrashIsBounded(t *testing.T, s Store) {
	var last string
	for range rules.MaxTrash + 3 {
		last = Save(t, s, "example.com", "https://example.com/")
		update(t, s, "example.com", func(f *script.File) { f.Delete(last) })
	}
	if trash, err := s.Trash(t.Context(), "example.com"); err != nil || len(trash) != rules.MaxTrash || trash[0].Script.ID != last {
		t.Errorf("the trash holds %d scripts, %v", len(trash), err)
	}
}
