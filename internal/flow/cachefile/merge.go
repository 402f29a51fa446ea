package cachefile

import (
	"cmp"
	"slices"
)

// A Conflict is a key for which two files learned different elements.
type Conflict struct {
	Key
	Kept  Learned `json:"kept"`
	Other Learned `json:"other"`
}

// Merge takes in the entries of another file, such as a shard's. Where neither
// of two entries came from the other, f keeps its own.
func (f *File) Merge(other *File) (conflicts []Conflict) {
	for _, theirs := range other.Entries {
		ours := f.Get(theirs.Key)
		merged := ours
		switch {
		case ours.Rejects(&theirs.Learned) && theirs.Heal != nil, !theirs.Known():
		case !ours.Known(), theirs.Rejects(&ours.Learned) && ours.Heal != nil:
			merged = theirs
		case theirs.hides(&ours.Learned):
			merged = theirs
		case ours.hides(&theirs.Learned):
		case ours.Identity() == theirs.Identity():
			if theirs.ResolvedAt.After(ours.ResolvedAt) {
				merged = theirs
			} else if theirs.ResolvedAt.Equal(ours.ResolvedAt) && theirs.Heal == nil {
				merged.Accept()
			}
			if merged.Fix == nil && merged.By == ByHealer {
				merged.Fix = cmp.Or(ours.Fix, theirs.Fix)
			}
		case theirs.follows(&ours) && (!ours.follows(&theirs) || theirs.ResolvedAt.After(ours.ResolvedAt)):
			merged = theirs
		case !ours.follows(&theirs):
			conflicts = append(conflicts, Conflict{ours.Key, ours.Learned, theirs.Learned})
		}
		merged.Rejected = slices.Clone(ours.Rejected)
		for _, rejection := range theirs.Rejected {
			if !slices.Contains(merged.Rejected, rejection) {
				merged.Rejected = append(merged.Rejected, rejection)
			}
		}
		f.Put(merged)
	}
	return conflicts
}

func (e *Entry) follows(earlier *Entry) bool {
	return e.Replaces == earlier.Identity() || e.Heal != nil && e.Heal.Was.Identity() == earlier.Identity()
}
