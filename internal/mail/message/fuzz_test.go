package message

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzRead(f *testing.F) {
	for i, c := range slices.Concat(linkCases, codeCases, passwordCases) {
		f.Add(compose(c.headers, c.subject, c.body), i%2 == 0)
	}
	headers, body := multipart("alternative", "\nNew password: $R", "Content-Type: text/html\n\n<a href=$T>Reset</a>")
	f.Add(compose(headers, reset, body), false)
	f.Fuzz(func(t *testing.T, raw []byte, code bool) {
		want := shop()
		want.Code = code
		found := Read(raw, want)
		switch nothing := found.Kind == Nothing; {
		case nothing != (found.Secret == ""), nothing != (found.Reason.Sentence() != ""):
			t.Errorf("want a secret or a reason: %+v", found)
		case found.Kind == Link && found.Opaque == want.OnSite(found.Secret), found.Opaque && found.Kind != Link:
			t.Errorf("a link is on the site or opaque: %+v", found)
		case strings.ContainsFunc(found.Subject+found.Secret+found.Reason.Sentence(), func(r rune) bool { return !unicode.IsGraphic(r) }):
			t.Errorf("control character: %+v", found)
		case utf8.RuneCountInString(found.Subject) > subjectLength, !nothing && strings.Contains(found.Subject, found.Secret):
			t.Errorf("the subject is not safe to show: %+v", found)
		}
	})
}
