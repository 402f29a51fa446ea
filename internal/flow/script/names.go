package script

import (
	"fmt"
	"slices"
)

// Title names a script in a sentence. That of nil is empty.
func (s *Script) Title() string {
	if s == nil {
		return ""
	}
	return fmt.Sprintf("%q (%s)", s.Name, ShortID(s.ID))
}

// ShortID is as much of an id as a person needs to name a script.
func ShortID(id string) string {
	// A UUID differs from the next in its first part. An id from elsewhere may not.
	if len(id) == 36 && id[8] == '-' {
		return id[:8]
	}
	return id
}

// freeName returns the name, with a number after it if a script has it already.
func (f *File) freeName(name string) string {
	free := name
	for n := 2; slices.ContainsFunc(f.Scripts, func(s *Script) bool { return s.Name == free }); n++ {
		free = fmt.Sprint(name, " ", n)
	}
	return free
}
