package heal

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// tokens returns the distinct words of a text or of names for machines, such
// as "navBar-item_2", in lower case and sorted.
func tokens(text string) []string {
	var found []string
	start, last := -1, ' '
	for i, r := range text + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if start >= 0 && (!inWord || unicode.IsUpper(r) && unicode.IsLower(last)) {
			found, start = append(found, strings.ToLower(text[start:i])), -1
		}
		if inWord && start < 0 {
			start = i
		}
		last = r
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// shared counts what two sorted sets have in common.
func shared(a, b []string) int {
	n := 0
	for _, item := range a {
		if _, ok := slices.BinarySearch(b, item); ok {
			n++
		}
	}
	return n
}

// overlap is the Dice coefficient of two sorted sets.
func overlap(a, b []string) float64 {
	return float64(2*shared(a, b)) / float64(max(1, len(a)+len(b)))
}

// within reports whether all of the sorted set a, which is not empty, is in b.
func within(a, b []string) bool {
	return len(a) > 0 && shared(a, b) == len(a)
}

// pathLikeness compares two XPaths from the element upwards, where a new
// wrapper around the page changes least.
func pathLikeness(a, b string) float64 {
	const depth = 4 // an item, its list, and the two boxes around that
	likeness := 0.0
	for range depth {
		i, j := strings.LastIndexByte(a, '/'), strings.LastIndexByte(b, '/')
		if i < 0 || j < 0 {
			return likeness
		}
		tagA, _, _ := strings.Cut(a[i:], "[")
		tagB, _, _ := strings.Cut(b[j:], "[")
		switch {
		case a[i:] == b[j:]:
			likeness += 1.0 / depth
		case tagA == tagB:
			likeness += 0.5 / depth
		}
		a, b = a[:i], b[:j]
	}
	return likeness
}

// nested reports whether one element lies inside the other.
func nested(a, b *snapshot.Element) bool {
	if len(a.XPath) > len(b.XPath) {
		a, b = b, a
	}
	return a.Frame == b.Frame && a.XPath != "" && strings.HasPrefix(b.XPath, a.XPath+"/")
}

// halfway is about what a banner or a wider column moves things by, in pixels.
const halfway = 200

// sameSpot is the nearness of boxes about 45 pixels apart.
const sameSpot = 0.85

// nearness is 1 for boxes in one place, and halves with every halfway between them.
func nearness(a, b snapshot.Box) float64 {
	apart := math.Hypot(a.X+a.Width/2-b.X-b.Width/2, a.Y+a.Height/2-b.Y-b.Height/2)
	return math.Exp2(-apart / halfway)
}

// sizeLikeness is 1 for boxes of one size.
func sizeLikeness(a, b snapshot.Box) float64 {
	ratio := func(x, y float64) float64 { return min(x, y) / max(x, y, 1) }
	return math.Sqrt(ratio(a.Width, b.Width) * ratio(a.Height, b.Height))
}
