package record

import (
	"maps"
	"slices"

	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// masks hide the job's values, and whatever the person typed in the identity's place.
type masks struct {
	job   *mask.Mask
	typed map[string]*mask.Mask
}

func (m masks) has(text string) bool { return m.typed[text] != nil }

func (m masks) add(text string) {
	if !m.has(text) {
		m.typed[text] = mask.New(text, nil, false)
	}
}

func (m masks) clone() masks { return masks{m.job, maps.Clone(m.typed)} }

// addValue hides a text behind its name.
func (m masks) addValue(name, text string) {
	if !m.has(text) {
		m.typed[text] = mask.New("", map[string]string{name: text}, false)
	}
}

// all has the longer text first, or a part of it that was typed earlier would break it up.
func (m masks) all() (all []*mask.Mask) {
	for _, text := range slices.SortedFunc(maps.Keys(m.typed), func(a, b string) int { return len(b) - len(a) }) {
		// Text that is only the start of a word was not meant, and would be found all over a page.
		if len(text) >= 3 {
			all = append(all, m.typed[text])
		}
	}
	return append(all, m.job)
}

func (m masks) text(text string) string {
	for _, one := range m.all() {
		text = one.Text(text)
	}
	return text
}

func (m masks) url(url string) string {
	for _, one := range m.all() {
		url = one.URL(url)
	}
	return site.Stored(url)
}

func (m masks) page(page *snapshot.Snapshot) *snapshot.Snapshot {
	for _, one := range m.all() {
		page = one.Page(page)
	}
	return page
}
