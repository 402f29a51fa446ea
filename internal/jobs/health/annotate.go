package health

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Annotating is a change to a site's annotation. It names only what is to differ, so two concurrent changes both take effect.
type Annotating struct {
	SetFlags   []string `json:"setFlags,omitempty"`
	ClearFlags []string `json:"clearFlags,omitempty"`
	LoginType  *string  `json:"loginType,omitempty"`
	AddNote    string   `json:"addNote,omitempty"`
	ClearNotes bool     `json:"clearNotes,omitempty"`
	// An empty selector clears the one that is there.
	IdentityField *string  `json:"identityField,omitempty"`
	Submit        *string  `json:"submit,omitempty"`
	ForgotLink    *string  `json:"forgotLink,omitempty"`
	AddSuccess    []string `json:"addSuccess,omitempty"`
	RemoveSuccess []string `json:"removeSuccess,omitempty"`
	ClearSuccess  bool     `json:"clearSuccess,omitempty"`
}

// A FieldError is a mistake in one field of an Annotating, which it names as in JSON.
type FieldError struct{ Field, Cause string }

func (e *FieldError) Error() string { return e.Cause }

// Annotate checks a change, makes it, and returns the annotation as it then is.
func Annotate(ctx context.Context, in storetype.Store, key string, change Annotating) (annotation.Annotation, error) {
	notes, err := in.Annotation(ctx, key)
	if err == nil {
		err = change.check(notes)
	}
	if err == nil {
		err = in.Annotate(ctx, key, func(current *annotation.Annotation) {
			change.apply(current)
			notes = *current
		})
	}
	return notes, err
}

func (c *Annotating) check(current annotation.Annotation) error {
	for _, word := range c.SetFlags {
		if !slices.Contains(annotation.Flags, annotation.Flag(word)) {
			return notAmong("setFlags", word, "flag", annotation.Flags)
		}
	}
	for _, word := range c.ClearFlags {
		// A file from elsewhere may hold flags of its own, which can be cleared.
		if flag := annotation.Flag(word); !slices.Contains(annotation.Flags, flag) && !current.Has(flag) {
			return notAmong("clearFlags", word, "flag", annotation.Flags)
		}
	}
	if c.LoginType != nil && !slices.Contains(annotation.LoginTypes, annotation.LoginType(*c.LoginType)) {
		return notAmong("loginType", *c.LoginType, "login type", annotation.LoginTypes)
	}
	if slices.ContainsFunc(c.AddSuccess, func(words string) bool { return strings.TrimSpace(words) == "" }) {
		return &FieldError{"addSuccess", "empty words of success would match any page; give some, or clear them all"}
	}
	if err := checkNote(c.AddNote); err != nil {
		return &FieldError{"addNote", err.Error()}
	}
	return nil
}

func notAmong[T ~string](field, word, kind string, known []T) error {
	return &FieldError{field, fmt.Sprintf("%.40q is not a %s; give one of %s", word, kind, strings.Join(Words(known), ", "))}
}

// Words returns flags or login types as plain strings.
func Words[T ~string](values []T) (words []string) {
	for _, value := range values {
		words = append(words, string(value))
	}
	return words
}

func (c *Annotating) apply(notes *annotation.Annotation) {
	for _, flag := range c.ClearFlags {
		notes.Clear(annotation.Flag(flag))
	}
	for _, flag := range c.SetFlags {
		notes.Set(annotation.Flag(flag))
	}
	if c.LoginType != nil {
		notes.LoginType = annotation.LoginType(*c.LoginType)
	}
	if c.ClearNotes {
		notes.Notes = nil
	}
	if text := strings.TrimSpace(c.AddNote); text != "" {
		notes.AddNote(text, time.Now())
	}
	selectors := &notes.Selectors
	for selector, given := range map[*string]*string{&selectors.IdentityField: c.IdentityField, &selectors.Submit: c.Submit, &selectors.ForgotLink: c.ForgotLink} {
		if given != nil {
			*selector = *given
		}
	}
	notes.SuccessIndicators = slices.DeleteFunc(notes.SuccessIndicators, func(words string) bool {
		return c.ClearSuccess || slices.Contains(c.RemoveSuccess, words)
	})
	for _, words := range c.AddSuccess {
		if words = strings.TrimSpace(words); !slices.Contains(notes.SuccessIndicators, words) {
			notes.SuccessIndicators = append(notes.SuccessIndicators, words)
		}
	}
}
