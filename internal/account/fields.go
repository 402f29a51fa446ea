package account

import (
	"net/url"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// AsksForAddress reports whether a field takes an address and no user name.
func AsksForAddress(field *snapshot.Element) bool {
	named := lexicon.Concepts(field.Label() + " " + field.Placeholder)
	return field.Type == "email" || named.Has(lexicon.Email) && !named.Has(lexicon.Username)
}

// NameFor returns the placeholder for a field that asks whose account it is: the identity, unless the field wants the other of user name and address.
func (p Policy) NameFor(field *snapshot.Element) string {
	named := lexicon.Concepts(field.Label() + " " + field.Placeholder)
	other := ""
	switch address := p.Progress.Hints.Address; {
	case !address && AsksForAddress(field):
		other = forms.EmailValue
	case address && field.Type != "email" && named.Has(lexicon.Username) && !named.Has(lexicon.Email):
		other = forms.UsernameValue
	}
	if slices.Contains(p.Progress.Values, other) {
		return mask.Placeholder(other)
	}
	return script.Identity
}

// Unencrypted returns the stop at an element whose page or form has no TLS, on a site that was entered with it. Otherwise it returns nil.
func Unencrypted(entry string, page *snapshot.Snapshot, el *snapshot.Element) *report.Verdict {
	plain := func(url string) bool { return strings.HasPrefix(url, "http:") }
	if !plain(entry) && el != nil && slices.ContainsFunc([]string{page.URL(), page.Frames[el.Frame].URL, el.Action}, plain) {
		return report.Stop(report.Failed, report.Unencrypted, "the form would send the password over http, where others can read it")
	}
	return nil
}

// Statements returns the texts that are no link, button or label.
func Statements(texts []snapshot.Text) (said []string) {
	for _, text := range texts {
		if !text.Control || text.Live != "" {
			said = append(said, text.Text)
		}
	}
	return said
}

// FirstThat returns the first text that passes a test, or "".
func FirstThat(texts []string, test func(string) bool) string {
	if i := slices.IndexFunc(texts, test); i >= 0 {
		return texts[i]
	}
	return ""
}

// Trouble returns what classify makes of an answer when no words count as a confirmation.
func Trouble(s runner.Situation) report.Verdict {
	return classify.Read(s.Answer.Facts(s.View, nil), func(classify.Answer, classify.Said) report.Verdict { return report.Verdict{} })
}

// SignsOut reports whether a control with this label and target ends the session.
func SignsOut(label, href string) bool {
	return wording.SignsOut(label) || wording.SignsOut(PathOf(href))
}

// PathOf returns what follows the host in a URL, or "" if it is no web address.
func PathOf(address string) string {
	if u, err := url.Parse(address); err == nil && strings.HasPrefix(address, "http") {
		return u.RequestURI()
	}
	return ""
}

// OffersSignOut reports whether the page has a control that signs out, on show and in a closed menu.
func OffersSignOut(page *snapshot.Snapshot) (shown, hidden bool) {
	shown = slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.IsPressable() && SignsOut(el.Label(), el.Href) })
	return shown, slices.ContainsFunc(page.HiddenLinks, func(link snapshot.Link) bool { return SignsOut(link.Text, link.Href) })
}
