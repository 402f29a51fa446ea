package cachefile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// Name is the file's name in its folder.
const Name = "cache.json"

const version = 1

// A File holds its entries in the order of their keys, so that it diffs and merges well.
type File struct {
	Version int     `json:"version"`
	Entries []Entry `json:"entries"`

	Unknown jsondoc.Unknown `json:"-"`
}

// ErrConflict reports a file that Git could not merge.
var ErrConflict = errors.New("it has merge conflict markers")

// Parse reads a file. Nil stands for one that does not exist yet.
func Parse(data []byte) (*File, error) {
	f := &File{Version: version, Entries: []Entry{}}
	if data == nil {
		return f, nil
	}
	doc, err := jsondoc.Read(data)
	if err != nil {
		if conflicted, _ := regexp.Match(`(?m)^(\x{feff}?<{7}|={7}|>{7})(\s|$)`, data); conflicted {
			return nil, ErrConflict
		}
		return nil, err
	}
	if stated, err := doc.Version("the test cache", version); err != nil {
		return nil, err
	} else if stated == 0 || !doc.Has("entries") {
		return nil, errors.New(`it is no test cache, which has "version" and "entries"`)
	}
	if err := doc.Decode(f); err != nil {
		return nil, err
	}
	seen := map[Key]bool{}
	for i := range f.Entries {
		e, at := &f.Entries[i], fmt.Sprint("/entries/", i)
		switch {
		case e.Test == "" || e.Intent == "" || e.Occurrence < 1:
			return nil, doc.Errorf(at, "an entry needs a test, an intent and an occurrence")
		case (e.Fingerprint == nil) != (e.Element == nil), e.Heal != nil && (!e.Known() || !e.Heal.Was.Known()):
			return nil, doc.Errorf(at, "an entry needs both its fingerprint and its element")
		case seen[e.Key]:
			return nil, doc.Errorf(at, "%q of the test %q is there twice; delete one", e.Intent, e.Test)
		}
		seen[e.Key] = true
	}
	slices.SortFunc(f.Entries, func(a, b Entry) int { return a.compare(b.Key) })
	return f, nil
}

// Marshal returns the file as it is stored.
func (f *File) Marshal() ([]byte, error) {
	return jsondoc.Marshal(f)
}

func (f *File) search(key Key) (int, bool) {
	return slices.BinarySearchFunc(f.Entries, key, func(e Entry, key Key) int { return e.compare(key) })
}

// Get returns a copy of the entry with the key, which is empty if there is none.
func (f *File) Get(key Key) Entry {
	if i, found := f.search(key); found {
		return f.Entries[i]
	}
	return Entry{Key: key}
}

// Put adds an entry, or replaces the one with its key.
func (f *File) Put(e Entry) {
	if i, found := f.search(e.Key); found {
		f.Entries[i] = e
	} else {
		f.Entries = slices.Insert(f.Entries, i, e)
	}
}

// Delete removes the entries that match, and returns their number.
func (f *File) Delete(matches func(*Entry) bool) int {
	before := len(f.Entries)
	f.Entries = slices.DeleteFunc(f.Entries, func(e Entry) bool { return matches(&e) })
	return before - len(f.Entries)
}

// Outdated reports whether another model than this one picked the element.
// Having no model is no change of model: CI often runs without a key.
func (e *Entry) Outdated(model string) bool {
	return e.By == ByModel && model != "" && e.Model != model
}

// Forget drops the element. What a person has rejected stays so.
func (e *Entry) Forget() {
	e.Learned, e.Heal, e.Replaces = Learned{}, nil, ""
}

// DropOutdated forgets what other models have picked in a project, and reports whether there was any.
func (f *File) DropOutdated(project, model string) (dropped bool) {
	for i := range f.Entries {
		if e := &f.Entries[i]; e.Project == project && e.Outdated(model) {
			e.Forget()
			dropped = true
		}
	}
	f.Delete(func(e *Entry) bool { return !e.Known() && len(e.Rejected) == 0 })
	return dropped
}
