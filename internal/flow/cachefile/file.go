package cachefile

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// Name is the file's name in its folder.
const Name = "cache.json"

// A File holds its entries in the order of their keys, so that it diffs and merges well.
type File struct {
	// Version is the one that it was read in.
	Version int     `json:"version"`
	Entries []Entry `json:"entries"`
	// Lost counts the steps that were not read, as an element of theirs was missing or changed.
	Lost int `json:"-"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Warning tells of the lost steps, or is "".
func (f *File) Warning() string {
	if f.Lost == 0 {
		return ""
	}
	return fmt.Sprintf("an edit or a merge of %s has changed or dropped the elements of %d of its steps; undo that, or let the tests learn them anew", Name, f.Lost)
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
	e.Learned, e.Heal, e.Replaces, e.Fix = Learned{}, nil, "", nil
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
