package record

import (
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// visited records an address that the person chose. Going back undoes the steps that had led away.
func (r *recording) visited(t *entry, returned bool) {
	r.announce()
	clear(r.hiddenLinks)
	if !strings.HasPrefix(t.step.Argument(), "http") || r.endsInCode {
		return
	}
	undone := -1
	for i := len(r.entries) - 1; returned && i >= 0 && !r.entries[i].submitted; i-- {
		if earlier := r.entries[i]; earlier.el != nil && earlier.page.URL() == t.step.Argument() {
			undone = i
		} else if undone >= 0 {
			break
		}
	}
	if undone >= 0 {
		// What was cleared out of the way stays so, and a page often keeps what was typed.
		r.entries = append(r.entries[:undone], slices.DeleteFunc(r.entries[undone:], func(later *entry) bool { return !r.clearsOverlay(later) })...)
		r.run.Log.Emit(report.Event{Kind: report.Acted, Text: "go back to " + r.masks.url(t.step.Argument())})
		return
	}
	// A page on which nothing was done was not needed.
	for len(r.entries) > 0 && (r.latest().el == nil || !r.latest().submitted && !r.latest().unmarked && strings.HasPrefix(r.latest().el.Href, "http")) {
		r.entries = r.entries[:len(r.entries)-1]
	}
	r.add(t)
}

// dropDetour takes back the last entry if the next one shows that it led nowhere.
func (r *recording) dropDetour(next *entry) {
	last := r.latest()
	if last.el == nil {
		return
	}
	idle := last.unmarked && last.page.ByRef(next.el.Ref) != nil && !last.confirmed && !r.posted(last, next.requests)
	stayed := last.opened && !last.submitted && last.page.Frames[0].Document == next.page.Frames[0].Document
	if idle || stayed {
		r.entries = r.entries[:len(r.entries)-1]
	}
}

// A menu that a click opens is on show by this time.
const menuDelay = 700 * time.Millisecond

func (r *recording) noteHiddenLinks(page *snapshot.Snapshot) {
	for _, link := range page.HiddenLinks {
		if !slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.Href == link.Href }) {
			r.hiddenLinks[link.Href] = true
		}
	}
}

// hovered reports whether an entry clicks a link that only the pointer brought into sight.
// A replay would not find it, and opens its target, as a build does with a closed menu.
func (r *recording) hovered(t *entry) bool {
	href := t.el.Href
	return t.step.Method == script.Click && r.hiddenLinks[href] && r.hosts.Owns(href) && !site.OneTime(href) && r.identities().fills() == nil
}
