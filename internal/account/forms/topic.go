package forms

import "strings"

// topic returns what a frame says that it is for, or else what the top frame says.
func (r *reader) topic(frame int) Purpose {
	topic, ok := r.topics[frame]
	if !ok {
		if topic = r.ownTopic(frame); topic == Unknown && frame != 0 {
			topic = r.topic(0)
		}
		r.topics[frame] = topic
	}
	return topic
}

// ownTopic goes by the title, the address and the headings. A title of "Sign in" is often
// that of a whole group of pages, so the address may say more.
func (r *reader) ownTopic(index int) Purpose {
	frame := r.frame(index)
	byURL := r.purposeOfPlace(wordsOfURL(frame.URL))
	byTitle := Unknown
	for phrase := range strings.FieldsFuncSeq(strings.ReplaceAll(frame.Title, " - ", "|"), func(c rune) bool {
		return strings.ContainsRune("|–—›»•·", c)
	}) {
		if r.onlyMentions(phrase) && length(phrase) > 2 {
			continue
		}
		if said := r.purposeOfLabel(phrase); said == Recovery || byTitle == Unknown {
			byTitle = said
		}
	}
	topic := byTitle
	if byTitle == Unknown || byTitle == SignIn && byURL == Recovery {
		topic = byURL
	}
	if (topic == Unknown || topic == SignIn) && r.headlinesReset(index) {
		return Recovery
	}
	return topic
}

// The page's own heading comes after those of its menus, and before those of its articles.
const mostHeadings = 12

// headlinesReset reports whether a frame has a heading about a reset, which a
// legend or a box of its own may have parted from the form. Beside a sign-in
// form, such a heading only points the way.
func (r *reader) headlinesReset(frame int) bool {
	seen := 0
	for _, text := range r.page.Texts {
		if !text.Heading || text.Control || text.Frame != frame {
			continue
		}
		if r.purposeOfLabel(text.Text) == Recovery && !r.onlyMentions(text.Text) {
			return !r.showsPassword()
		}
		if seen++; seen == mostHeadings {
			break
		}
	}
	return false
}
