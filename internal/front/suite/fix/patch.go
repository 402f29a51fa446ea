package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
)

// A Heal is a healed step, and what the patch does about it.
type Heal struct {
	ID string `json:"id"`
	cachefile.Key
	cachefile.Fix
}

// A Patch mends the code of a suite.
type Patch struct {
	// Diff is in the unified format.
	Diff    string `json:"diff"`
	Patched []Heal `json:"patched"`
	// Left are the others, each with its Problem.
	Left []Heal `json:"left"`
}

// An Opener reads a file that a fix names. It returns the path under which the diff is to have it.
type Opener func(file string) (path string, source []byte, err error)

// An edit is a heal's place in the file as it is now.
type edit struct {
	Heal
	start, end int
}

var locatorText = regexp.MustCompile(`^(locator|frameLocator|getBy\w+)\(`)

// NewPatch returns the patch for the heals among the chosen entries.
func NewPatch(cache *cachefile.File, chosen func(*cachefile.Entry) bool, open Opener) Patch {
	patch := Patch{Patched: []Heal{}, Left: []Heal{}}
	sources, edits := map[string][]byte{}, map[string][]edit{}
	for i := range cache.Entries {
		e := &cache.Entries[i]
		if !chosen(e) || e.Fix == nil && e.Heal == nil && (e.By != cachefile.ByHealer || !locatorText.MatchString(e.Intent)) {
			continue
		}
		one, source, err := place(cache, e, open)
		if err != nil {
			one.Problem = err.Error()
			patch.Left = append(patch.Left, one.Heal)
			continue
		}
		sources[one.File], edits[one.File] = source, append(edits[one.File], one)
	}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		patch.addFile(path, sources[path], edits[path])
	}
	return patch
}

func place(cache *cachefile.File, e *cachefile.Entry, open Opener) (one edit, source []byte, err error) {
	one.ID, one.Key = e.ID(), e.Key
	switch {
	case e.Fix == nil && e.By == cachefile.ByLocator:
		return one, nil, errors.New("the locator still finds the element, so the code needs no change")
	case e.Fix == nil && !locatorText.MatchString(e.Intent) && e.Heal.Was.By != cachefile.ByLocator:
		return one, nil, errors.New("it is an intent, which has no locator to replace")
	case e.Fix == nil:
		return one, nil, errors.New("no locator has been tried on its page; if it is still broken, run the test with SUREFOOT_MODE=heal")
	}
	one.Fix = *e.Fix
	if one.Old == "" || one.New == "" || strings.ContainsFunc(one.New, unicode.IsControl) {
		return one, nil, errors.New(cmp.Or(one.Problem, "its entry in the cache is damaged; run the test again with SUREFOOT_MODE=heal"))
	}
	path, source, err := open(one.File)
	if err != nil {
		return one, nil, err
	}
	one.File = path
	if one.start, one.end, err = find(source, e.Fix); err != nil {
		return one, nil, err
	}
	one.Line = 1 + bytes.Count(source[:one.start], []byte("\n"))
	if other := otherUse(cache, e); other != nil && bytes.Count(source, source[one.start:one.end]) == 1 {
		return one, nil, fmt.Errorf("the test %q may use the same code for %s", other.Test, other.Element)
	}
	return one, source, nil
}

// find returns the old code in its place, or wherever it is if it has moved and is there just once.
func find(source []byte, fix *cachefile.Fix) (start, end int, err error) {
	// A checkout on another system has other line endings.
	pattern, err := regexp.Compile(strings.ReplaceAll(regexp.QuoteMeta(strings.ReplaceAll(fix.Old, "\r\n", "\n")), "\n", `\r?\n`))
	if err != nil {
		return 0, 0, err
	}
	// The new code may have the old in it, as when it only adds a scope.
	applied := regexp.MustCompile(regexp.QuoteMeta(strings.ToValidUTF8(fix.New, ""))).FindAllIndex(source, -1)
	found := slices.DeleteFunc(pattern.FindAllIndex(source, -1), func(at []int) bool {
		return slices.ContainsFunc(applied, func(around []int) bool { return around[0] <= at[0] && at[1] <= around[1] })
	})
	for _, at := range found {
		before := bytes.TrimPrefix(source[:at[0]], []byte("\ufeff"))
		line := before[bytes.LastIndexByte(before, '\n')+1:]
		if 1+bytes.Count(before, []byte("\n")) == fix.Line && 1+len(bytes.Runes(line)) == fix.Column {
			return at[0], at[1], nil
		}
	}
	// Once the patch is applied, a copy of the old code in another test is not the one that was healed.
	if bytes.Contains(source, []byte(fix.New)) && (len(found) == 0 || fix.Repeated) {
		return 0, 0, errors.New("the file has the new locator already")
	}
	if len(found) != 1 || fix.Repeated {
		return 0, 0, errors.New("the file has changed since the heal; run the test again with SUREFOOT_MODE=heal")
	}
	return found[0][0], found[0][1], nil
}

// otherUse returns a step for which the same locator still finds an element that the new one may not, as in a page object that two pages share.
func otherUse(cache *cachefile.File, healed *cachefile.Entry) *cachefile.Entry {
	for i := range cache.Entries {
		e := &cache.Entries[i]
		if e.Intent != healed.Intent || e.Fix != nil || !e.Known() || !healed.Known() {
			continue
		}
		like := func(l *cachefile.Learned) bool {
			return e.Fingerprint.Role == l.Fingerprint.Role && e.Fingerprint.Name == l.Fingerprint.Name
		}
		// Code in a file of tests serves only that file's.
		own := strings.HasSuffix("/"+healed.Fix.File, "/"+healed.TestFile())
		if !like(&healed.Learned) && (healed.Heal == nil || !like(&healed.Heal.Was)) && (!own || e.TestFile() == healed.TestFile()) {
			return e
		}
	}
	return nil
}

func (p *Patch) addFile(path string, source []byte, edits []edit) {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var mended []byte
	done := 0
	for _, one := range edits {
		if i := slices.IndexFunc(edits, func(other edit) bool {
			return other.start < one.end && one.start < other.end && (other.start != one.start || other.end != one.end || other.New != one.New)
		}); i >= 0 {
			one.Problem = fmt.Sprintf("a step of %q needs %s in the same place", edits[i].Test, edits[i].New)
			p.Left = append(p.Left, one.Heal)
			continue
		}
		if p.Patched = append(p.Patched, one.Heal); one.start >= done {
			mended, done = append(append(mended, source[done:one.start]...), one.New...), one.end
		}
	}
	// The first line would be a "diff" command. Without it, Git takes the paths from the current folder.
	_, text, _ := bytes.Cut(diff.Diff("a/"+path, source, "b/"+path, append(mended, source[done:]...)), []byte("\n"))
	p.Diff += string(text)
}
