package audit

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/script"
)

type changes []Change

func (c *changes) compare(what, from, to string) {
	if from != to {
		*c = append(*c, Change{what, from, to})
	}
}

// compareLists notes the items that only one of two lists has. What is at the same place in both is paired.
func (c *changes) compareLists(what string, from, to []string) {
	only := func(list, other []string) []string {
		return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(other, item) })
	}
	gone, added := only(from, to), only(to, from)
	if len(gone) == 1 && len(added) == 1 && slices.Index(from, gone[0]) == slices.Index(to, added[0]) {
		c.compare(what, gone[0], added[0])
		return
	}
	for _, item := range gone {
		c.compare(what, item, "")
	}
	for _, item := range added {
		c.compare(what, "", item)
	}
}

// WatchScripts returns a function that says how the file's scripts have changed since this call. The file may be nil.
func WatchScripts(f *script.File) func(now *script.File) []Change {
	before := new(script.File)
	if f != nil {
		for _, s := range f.Scripts {
			before.Scripts = append(before.Scripts, new(*s))
		}
	}
	return func(now *script.File) []Change {
		var c changes
		for _, old := range before.Scripts {
			s := now.Script(old.ID)
			if s == nil {
				c.compare("script "+old.Title(), "stored", "in the trash")
				continue
			}
			c.compare("name of script "+script.ShortID(s.ID), old.Name, s.Name)
			c.compare("notes of "+s.Title(), old.Notes, s.Notes)
			c.compare("pin of "+s.Title(), pin(old), pin(s))
		}
		for _, s := range now.Scripts {
			if before.Script(s.ID) == nil {
				c.compare("script", "", s.Title())
			}
		}
		for _, tenant := range slices.Compact(slices.Sorted(slices.Values(append(before.TenantNames(), now.TenantNames()...)))) {
			if old, s := before.GoldenOf(tenant), now.GoldenOf(tenant); old == nil || s == nil || old.ID != s.ID {
				c.compare("golden script", old.Title(), s.Title())
			}
		}
		return c
	}
}

func pin(s *script.Script) string {
	if s.Pinned {
		return "pinned"
	}
	return "not pinned"
}

// WatchAnnotation returns a function that says how the annotation has changed since this call.
func WatchAnnotation(a *annotation.Annotation) func() []Change {
	old := *a
	old.Flags, old.Notes, old.SuccessIndicators = slices.Clone(a.Flags), slices.Clone(a.Notes), slices.Clone(a.SuccessIndicators)
	return func() []Change {
		var c changes
		c.compare("login type", string(cmp.Or(old.LoginType, annotation.Password)), string(cmp.Or(a.LoginType, annotation.Password)))
		c.compareLists("flag", inWords(old.Flags, flagInWords), inWords(a.Flags, flagInWords))
		c.compare("identity field", old.Selectors.IdentityField, a.Selectors.IdentityField)
		c.compare("submit button", old.Selectors.Submit, a.Selectors.Submit)
		c.compare("link to the form", old.Selectors.ForgotLink, a.Selectors.ForgotLink)
		c.compareLists("words of success", old.SuccessIndicators, a.SuccessIndicators)
		c.compareLists("note", inWords(old.Notes, noteInWords), inWords(a.Notes, noteInWords))
		return c
	}
}

func inWords[T any](items []T, say func(T) string) (words []string) {
	for _, item := range items {
		words = append(words, say(item))
	}
	return words
}

func flagInWords(flag annotation.Flag) string { return string(flag) }

func noteInWords(note annotation.Note) string {
	if note.Diagnosis != nil && note.Text == "" {
		return "diagnosis: " + note.Diagnosis.Issue
	}
	return note.Text
}
