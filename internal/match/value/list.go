package value

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

var (
	position = regexp.MustCompile(`\[\d+\]`)
	// inItem is a path up to its last row or item.
	inItem = regexp.MustCompile(`^.*/(tr|li|article)\[\d+\]`)
	cell   = regexp.MustCompile(`^/t[dh]\[\d+\]`)
)

// Listed returns the page with only the elements that a value may name in the place of the learned one: those
// of the same list and column. The user "groups" is not the menu's link Groups, and item 7 is not a stock of 7.
func Listed(page *snapshot.Snapshot, learned *snapshot.Element) *snapshot.Snapshot {
	isKin := func(el *snapshot.Element) bool {
		return sameShape(learned, el) && sameColumn(learned, el) || leadsAlike(learned, el)
	}
	if slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return isKin(&el) }) {
		return page.Filter(isKin)
	}
	// The list is empty, or the site draws it in another way.
	return page.Filter(func(el *snapshot.Element) bool {
		return el.Landmark == learned.Landmark && inHead(el) == inHead(learned) && (columnOf(el) == "" || sameColumn(learned, el))
	})
}

// leadsAlike holds for links to two records of one sort, whose addresses differ in one segment. A page may list a record in several places.
func leadsAlike(learned, live *snapshot.Element) bool {
	was, is := strings.Split(learned.Href, "/"), strings.Split(live.Href, "/")
	// The scheme and the host take three, and pages of all sorts have a path of one.
	return len(was) > 4 && len(was) == len(is) && live.Landmark == learned.Landmark && differences(was, is) <= 1
}

func differences(a, b []string) (n int) {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

func inHead(el *snapshot.Element) bool { return strings.Contains(el.XPath, "/thead[") }

func sameShape(learned, live *snapshot.Element) bool {
	if position.ReplaceAllString(learned.XPath, "") != position.ReplaceAllString(live.XPath, "") {
		return false
	} else if learned.Role != "generic" || learned.InList() {
		return true
	}
	// In a grid of plain boxes, a text of another row and another column differs in two positions.
	return differences(position.FindAllString(learned.XPath, -1), position.FindAllString(live.XPath, -1)) <= 1
}

func sameColumn(learned, live *snapshot.Element) bool {
	return columnOf(learned) == "" || columnOf(learned) == columnOf(live)
}

// columnOf returns the step of an element's path that is its cell in a table, or "".
func columnOf(el *snapshot.Element) string {
	return cell.FindString(el.XPath[len(inItem.FindString(el.XPath)):])
}
