package cachefile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// asVersion1 is the file as the first release wrote it.
func asVersion1(f *cachefile.File) []byte {
	old := *f
	old.Version = 1
	return must(jsondoc.Marshal(&old))
}

func TestMigrationLosesNothing(t *testing.T) {
	// Few values, so that elements often have the same as the row above.
	text := rapid.SampledFrom([]string{"", "", "Save", "É \"x\"\n<", "null", " ^1 "})
	element := rapid.Custom(func(t *rapid.T) snapshot.Element {
		draw := func() string { return text.Draw(t, "text") }
		return snapshot.Element{
			Tag: rapid.SampledFrom([]string{"", "a", "input"}).Draw(t, "tag"), Role: rapid.SampledFrom([]string{"", "link", "text"}).Draw(t, "role"),
			XPath: rapid.SampledFrom([]string{"", "/a[1]", "/a[1]", "/b[1]/a[1]", "/b[1]/a[11]", "/b[1]//input[1]", "/b/a", "^1/a[1]", "/", "/a[1][1]"}).Draw(t, "xpath"),
			Name:  draw(), Text: draw(), Caption: draw(), Row: draw(), Heading: draw(), Action: draw(), CSS: draw(), Placeholder: draw(),
			Submits: rapid.Bool().Draw(t, "submits"), Box: snapshot.Box{X: rapid.SampledFrom([]float64{0, -1.5, 1e30}).Draw(t, "x")},
		}
	})
	learned := rapid.Custom(func(t *rapid.T) cachefile.Learned {
		el := element.Draw(t, "element")
		fingerprint := gate.Fingerprint(&el)
		if rapid.Bool().Draw(t, "foreign") {
			fingerprint = snapshot.Fingerprint{Name: text.Draw(t, "name"), Content: text.Draw(t, "content"), Twins: 1}
		}
		by := rapid.SampledFrom([]cachefile.Source{"", cachefile.ByLocator, cachefile.ByRules}).Draw(t, "by")
		return cachefile.Learned{By: by, Element: &el, Fingerprint: &fingerprint, Rivals: rapid.SliceOfN(element, 0, 6).Draw(t, "rivals")}
	})
	rapid.Check(t, func(t *rapid.T) {
		f := must(cachefile.Parse(nil))
		for i, l := range rapid.SliceOfN(learned, 1, 6).Draw(t, "entries") {
			test := rapid.SampledFrom([]string{"TestGo", "a.ts › b › c", " › ", "a/~.ts › "}).Draw(t, "test")
			e := cachefile.Entry{Key: cachefile.Key{Project: text.Draw(t, "project"), Test: test, Intent: "it", Occurrence: i + 1}, Learned: l}
			if rapid.Bool().Draw(t, "healed") {
				e.Heal = &cachefile.Heal{Reason: "not_found", Was: learned.Draw(t, "was")}
			}
			f.Put(e)
		}
		old := asVersion1(f)
		migrated := must(must(cachefile.Parse(old)).Marshal())
		if back := asVersion1(must(cachefile.Parse(migrated))); !bytes.Equal(back, old) {
			t.Fatalf("%s\nis stored as\n%s\nand read as\n%s", old, migrated, back)
		}
	})
}

const released = "../../compat/testdata/samples/0.1/suite/cache.json"

func TestUnknownFieldsAndAFormatterAreSurvived(t *testing.T) {
	const later = `"later": [{"a": null}],`
	old := strings.ReplaceAll(string(must(os.ReadFile(released))), "{\n", "{"+later+"\n")
	f := must(cachefile.Parse([]byte(old)))
	var formatted bytes.Buffer
	if err := json.Indent(&formatted, must(f.Marshal()), "", "\t"); err != nil {
		t.Fatal(err)
	}
	back := asVersion1(must(cachefile.Parse(bytes.ReplaceAll(formatted.Bytes(), []byte("\n"), []byte("\r\n")))))
	if !bytes.Equal(back, asVersion1(f)) || bytes.Count(back, []byte(`"later"`)) != strings.Count(old, later) {
		t.Errorf("it is read as %s", back)
	}
}

// entry is a step on the nth of ten buttons, whose rivals are its neighbours.
func entry(test string, n int) cachefile.Entry {
	button := func(n int) snapshot.Element {
		return snapshot.Element{Tag: "button", Role: "button", Name: fmt.Sprint("Button ", n), Heading: "Shop", XPath: fmt.Sprintf("/html[1]/p[%d]/button[1]", n+10)}
	}
	return cachefile.Entry{Key: cachefile.Key{Test: test, Intent: "press", Occurrence: 1}, Learned: cachefile.Learned{
		By: cachefile.ByRules, ResolvedAt: time.Unix(2e9, 0).UTC(), Element: new(button(n)), Fingerprint: new(gate.Fingerprint(new(button(n)))),
		Rivals: []snapshot.Element{button(n - 1), button(n + 1)},
	}}
}

func fileOf(entries ...cachefile.Entry) *cachefile.File {
	f := must(cachefile.Parse(nil))
	for _, e := range entries {
		f.Put(e)
	}
	return f
}

func TestGitMergesBranches(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	b, d, f, h := entry("a.ts › b", 0), entry("a.ts › d", 10), entry("a.ts › f", 20), entry("a.ts › h", 30)
	c, g, gLikeD := entry("a.ts › c", 5), entry("a.ts › g", 25), entry("a.ts › g", 10)
	first, last := entry("0.ts › a", 0), entry("z.ts › a", 0)
	for name, branches := range map[string]struct{ ours, theirs, want *cachefile.File }{
		"new tests in one file": {fileOf(b, c, d, f, h), fileOf(b, d, f, g, h), fileOf(b, c, d, f, g, h)},
		"new files":             {fileOf(first, b, d, f, h), fileOf(b, d, f, h, last), fileOf(first, b, d, f, h, last)},
		"an element is lost":    {fileOf(b, f, h), fileOf(b, d, f, gLikeD, h), fileOf(b, f, h)},
	} {
		merge := exec.CommandContext(t.Context(), "git", "merge-file", "--stdout")
		for i, side := range []*cachefile.File{branches.ours, fileOf(b, d, f, h), branches.theirs} {
			path := filepath.Join(t.TempDir(), fmt.Sprint(i))
			if err := os.WriteFile(path, must(side.Marshal()), 0o600); err != nil {
				t.Fatal(err)
			}
			merge.Args = append(merge.Args, path)
		}
		merged, err := merge.Output()
		if err != nil || !reflect.DeepEqual(must(cachefile.Parse(merged)).Entries, branches.want.Entries) {
			t.Errorf("%s: %v\n%s", name, err, merged)
		}
	}
}

func TestARowThatWasChangedIsNotBelieved(t *testing.T) {
	stored := must(fileOf(entry("a.ts › b", 0), entry("c.ts › d", 0)).Marshal())
	f := must(cachefile.Parse(bytes.Replace(stored, []byte("Shop"), []byte("Bank"), 1)))
	if len(f.Entries) != 1 || f.Entries[0].Test != "c.ts › d" || !strings.Contains(f.Warning(), "1 of its steps") {
		t.Errorf("got %+v", f.Entries)
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	stored := string(must(fileOf(entry("a.ts › b", 0)).Marshal()))
	for _, c := range []struct{ old, new, want string }{
		{`"by":"rules"`, `"by":[]`, `line 6, tests`},
		{`"by":"rules"`, `"occurrence":"x"`, `occurrence: expected a whole number`},
		{`"intent":"press",`, ``, `needs a test, an intent`},
		{`"button","Button 0",`, `7,`, `line 12, elements["a.ts"][0]: an element is a list`},
		{`"tests"`, `"entries"`, `it is no test cache`},
		{`"version": 2`, `"version": 3`, `upgrade surefoot`},
	} {
		if _, err := cachefile.Parse([]byte(strings.Replace(stored, c.old, c.new, 1))); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.new, err, c.want)
		}
	}
}
