package reset

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A markKind is a kind of thing by which the forms of two tenants may differ.
type markKind int

const (
	// inAddress is a part of the URL that the form is sent to, or a name in that of its page.
	inAddress markKind = iota
	// inForm is a parameter, a hidden field or the heading.
	inForm
	inCookie
)

type mark struct {
	kind markKind
	name string
}

// A sighting is the first form that asks for the identity on the way from an entry. Only its target may be stored.
type sighting struct {
	target string
	// recovery is unset for the first page of a sign-in.
	recovery bool
	marks    map[mark]string
}

func newSighting(page *snapshot.Snapshot, field *snapshot.Element, recovery bool, state tab.State) *sighting {
	frame, action := page.Frames[field.Frame], targetOf(page, field)
	s := &sighting{target: site.Place(action), recovery: recovery, marks: map[mark]string{
		{inAddress, "host"}: site.KeyOf(action), {inForm, "heading"}: field.Heading,
	}}
	segments, _ := site.Parts(action)
	for i, segment := range segments {
		s.marks[mark{inAddress, fmt.Sprint("action ", i)}] = segment
	}
	for i, address := range []string{page.URL(), frame.URL, action} {
		segments, params := site.Parts(address)
		path := url.URL{Path: "/" + strings.Join(segments, "/")}
		for j, name := range site.Names(path.String()) {
			s.marks[mark{inAddress, fmt.Sprint("name ", i, j)}] = name
		}
		for name, values := range params {
			s.marks[mark{inForm, name}] = strings.Join(values, " ")
		}
	}
	for _, hidden := range frame.Hidden {
		if (hidden.Form == field.Form || hidden.Form == 0) && !site.Incidental(hidden.Name) {
			s.marks[mark{inForm, hidden.Name}] += state.Hidden[hidden.Name]
		}
	}
	for name, value := range state.Cookies {
		if !site.Incidental(name) {
			s.marks[mark{inCookie, name}] = value
		}
	}
	return s
}

// targetOf returns where a field's form is sent, or its page if a script sends it.
func targetOf(page *snapshot.Snapshot, field *snapshot.Element) string {
	if strings.HasPrefix(field.Action, "http") {
		return field.Action
	}
	if frame := page.Frames[field.Frame].URL; strings.HasPrefix(frame, "http") {
		return frame
	}
	return page.URL()
}

// sameForm reports whether s, seen from entry, and other, seen for a tenant with otherEntry, are one tenant's form.
// Again looks from entry once more, and may return nil: what changes between two visits is a token, and no tenant's mark.
func (s *sighting) sameForm(entry string, other *sighting, otherEntry string, again func() *sighting) bool {
	// A flag such as "1" would match by chance.
	names := slices.DeleteFunc(slices.Concat(site.Names(entry), site.Names(otherEntry)), func(name string) bool { return len(name) < 2 })
	sameNames := slices.Equal(site.Names(entry), site.Names(otherEntry))
	all := maps.Clone(s.marks)
	maps.Copy(all, other.marks)
	for m := range all {
		mine, theirs := s.marks[m], other.marks[m]
		lone := m.kind == inCookie && (mine == "" || theirs == "")
		switch telling := m.kind == inAddress || site.NamesTenant(m.name); {
		case mine == theirs:
		case sameNames && (!telling || lone):
			// Two ways to one form leave different traces.
		case !telling && lone && !slices.Contains(names, strings.ToLower(mine+theirs)):
			// So does a page that only one of the ways has passed.
		case cmp.Or(again(), s).marks[m] == mine:
			return false
		case site.Apart(entry, otherEntry):
			// The token may stand for a session that holds the tenant.
			return false
		}
	}
	return true
}
