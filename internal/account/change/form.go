// Package change takes a page to the form for a new password, sends that form, and reads the answer.
// It begins at a mail's link, at a field for a mail's code, or on a page that is signed in.
//
// It imports the engine and the pure packages of account.
package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Form sets a new password.
type Form struct {
	forms.Form
	// Current is nil if the old password is not asked for.
	Current *snapshot.Element
	// New is the field for the new password, then any that repeats it.
	New []*snapshot.Element
}

// Find returns the page's form for a new password, or nil if there is none or more than one.
func Find(page *snapshot.Snapshot) *Form { return only(page, (*Form).setsPassword) }

func only(page *snapshot.Snapshot, fits func(*Form) bool) (found *Form) {
	for _, form := range forms.All(page, forms.Hints{}) {
		if read := fieldsOf(page, form); read != nil && fits(read) {
			if found != nil {
				return nil
			}
			found = read
		}
	}
	return found
}

// fieldsOf gives each password field of a form its job. It returns nil if there is none, or too many.
func fieldsOf(page *snapshot.Snapshot, form forms.Form) *Form {
	fields := slices.DeleteFunc(page.Members(form.Number), func(el *snapshot.Element) bool { return !takesPassword(el) })
	if len(fields) == 0 || len(fields) > 3 {
		return nil
	}
	f := &Form{Form: form, New: fields}
	if first := roleOf(fields[0]); len(fields) == 3 || len(fields) == 2 && (first == wording.Current || first == wording.Unknown && roleOf(fields[1]) == wording.New) {
		f.Current, f.New = fields[0], fields[1:]
	}
	// Some forms ask for the old password last.
	if last := fields[len(fields)-1]; len(fields) > 1 && roleOf(last) == wording.Current && roleOf(fields[0]) != wording.Current {
		f.Current, f.New = last, fields[:len(fields)-1]
	}
	isPassword := func(el *snapshot.Element) bool { return slices.Contains(fields, el) }
	f.Identity, f.Wanted = slices.DeleteFunc(slices.Clone(f.Identity), isPassword), slices.DeleteFunc(slices.Clone(f.Wanted), isPassword)
	if isPassword(f.Code) {
		f.Code = nil
	}
	f.Submit = cmp.Or(saveButton(page, fields[len(fields)-1]), f.Submit)
	return f
}

// saveButton returns the first control after a form's last password field that says that it saves, or nil. A page of settings may have many fields between the two.
func saveButton(page *snapshot.Snapshot, last *snapshot.Element) *snapshot.Element {
	members := page.Members(last.Form)
	for _, el := range members[slices.Index(members, last)+1:] {
		if el.Type == "password" {
			break
		}
		words := lexicon.Concepts(el.Label())
		saves := words.Has(lexicon.Save) || el.Submits && words.Any(lexicon.Change|lexicon.Reset|lexicon.Send|lexicon.Confirm|lexicon.Continue)
		if el.IsPressable() && !strings.HasPrefix(el.Href, "http") && saves && !words.Any(lexicon.Harmful|lexicon.Cancel|lexicon.Forgot|lexicon.Again|lexicon.Email|lexicon.Code) {
			return el
		} else if el.Submits {
			break
		}
	}
	return nil
}

// takesPassword also holds for a field whose password is on show.
func takesPassword(el *snapshot.Element) bool {
	if el.Tag != "input" || !el.TakesText() || el.Shunned || el.Disabled {
		return false
	}
	named := lexicon.Concepts(el.Label())
	if named.Has(lexicon.Code) && !named.Has(lexicon.Password) || strings.Contains(el.Autocomplete, "one-time-code") {
		return false
	}
	return el.Type == "password" || el.Type == "text" && named.Has(lexicon.Password) && !named.Any(lexicon.Email|lexicon.Username|lexicon.Code) && roleOf(el) > wording.Current
}

// roleOf trusts a field's words first. Pages also mark the old password as new, to fend off autofill.
func roleOf(el *snapshot.Element) wording.Role {
	role := cmp.Or(wording.PasswordRole(el.Label()), wording.PasswordRole(el.Placeholder))
	if role == wording.Unknown && strings.Contains(el.Autocomplete, "current-password") {
		return wording.Current
	}
	return cmp.Or(role, wording.PasswordRole(el.NameAttr+" "+el.ID))
}

// setsPassword tells the form from others with password fields: a sign-in, a sign-up, and those that close the account or change its address.
func (f *Form) setsPassword() bool {
	field, button := f.New[0], lexicon.Concept(0)
	if f.Submit != nil {
		button = lexicon.Concepts(f.Submit.Label())
	}
	heading := lexicon.Concepts(field.Heading)
	aboutPassword := func(c lexicon.Concept) bool {
		return c.Has(lexicon.Password) && c.Any(lexicon.Reset|lexicon.Change|lexicon.Save) || c.Has(lexicon.Reset|lexicon.Account)
	}
	switch {
	case slices.ContainsFunc(f.New, func(el *snapshot.Element) bool { return roleOf(el) == wording.Current }):
		return false
	case button.Any(lexicon.Harmful) && !aboutPassword(button), heading.Any(lexicon.Harmful) && !heading.Has(lexicon.Password):
		return false
	// Names such as password1 are also found in a sign-in.
	case len(f.New) == 1 && f.Current == nil && f.Purpose == forms.SignIn && !aboutPassword(heading) && wording.PasswordRole(field.Label()) != wording.New:
		return false
	case roleOf(field) == wording.New:
		return true
	case len(f.New) > 1:
		return f.Purpose != forms.SignUp || f.Current != nil || aboutPassword(heading) || aboutPassword(button) || len(f.Identity) == 0
	}
	// One field that only says "Password" needs words around it that speak of setting one.
	return !button.Any(lexicon.SignIn|lexicon.Forgot) && !heading.Any(lexicon.Email|lexicon.Forgot) && roleOf(field) != wording.Repeat &&
		(aboutPassword(heading) || aboutPassword(button) || field.Autocomplete == "new-password" && len(f.Identity) == 0 && !heading.Any(lexicon.Confirm|lexicon.SignIn))
}

// Words returns what the page says in and just above the form.
func (f *Form) Words(page *snapshot.Snapshot) []string {
	words := []string{page.Forms[f.Number-1].Intro, f.New[0].Placeholder}
	for _, text := range page.Texts {
		if text.Form == f.Number {
			words = append(words, text.Text)
		}
	}
	return words
}
