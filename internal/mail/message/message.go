// Package message reads one mail, and finds in it the one link, code or password
// that carries a reset on. In doubt it finds nothing, and says why.
//
// It is pure: it has no network and no clock, and imports only page/, language/ and mail.
//
// The words for "lock", "ignore" and "was changed" cover fewer languages than the other lists. Where one is missing, a
// link is told apart only by a negation or "cancel" beside it, or by its URL.
package message

import (
	"slices"
	"strings"

	mailbox "github.com/surefoot/surefoot/internal/mail"
)

// The limits. A mail beyond one of them is passed over.
const (
	MaxSize  = mailbox.MaxSize // bytes of the whole mail
	MaxParts = 100             // MIME parts
	MaxDepth = 10              // levels of nested parts
	MaxText  = 100 << 10       // bytes of visible text, in the HTML or the plain version
	MaxLinks = 300             // links in either version
)

// Want describes the mail that a reset is waiting for.
type Want struct {
	// Addresses are the account's, and the mail must be for one. With none, any address will do.
	Addresses []string
	// OnSite reports whether a URL is on the site's own or learned hosts.
	OnSite func(rawURL string) bool
	// Domain is the site's host name, without a port. Any sender under its registrable domain is the site.
	Domain string
	// Senders are further domains that count as the site's, with their subdomains.
	Senders []string
	// Code says that the page is asking for a code, so a code is preferred to a link.
	Code bool
	// CodeLength is the exact length of that code, or 0 if it is unknown.
	CodeLength int
	// Second says that a link was opened already and the site sent another mail, so a password is preferred.
	Second bool
	// Warns, if set, is shown the text of a mail that has a link or a code, and says whether it warns against going on.
	Warns func(text string) bool
}

// A Kind is what a mail holds.
type Kind int

// The kinds of finding.
const (
	Nothing Kind = iota
	Link
	Code
	Password
)

func (k Kind) String() string { return [...]string{"nothing", "link", "code", "password"}[k] }

// A Finding is what was read from a mail.
type Finding struct {
	Kind Kind
	// Secret is the link, the code or the password. A link is unwrapped as far as it can be without a request.
	Secret string
	// Opaque says that the link is not on the site, and is taken for a click tracker:
	// only a request can tell where it ends. The mail is then from the site.
	Opaque bool
	// Subject is safe to show: it is short, and has no control characters and no secret.
	Subject string
	// Warning is set if Want.Warns has held.
	Warning bool
	// Reason says why the kind is Nothing.
	Reason Reason
}

// Read returns the link, code or password in a raw mail.
func Read(raw []byte, want Want) Finding {
	if want.OnSite == nil {
		want.OnSite = func(string) bool { return false }
	}
	m, reason := parse(raw)
	found := Finding{Reason: reason}
	if reason == "" {
		found = m.find(want)
	}
	if (found.Kind == Link || found.Kind == Code) && want.Warns != nil {
		found.Warning = slices.ContainsFunc(m.bodies, func(b body) bool { return want.Warns(strings.Join(b.lines, "\n")) })
	}
	found.Subject = shownSubject(m.subject, found.Secret)
	return found
}

func (m mail) find(want Want) Finding {
	if !isFor(m.header, want.Addresses) {
		return Finding{Reason: OtherRecipient}
	}
	sender := senderDomain(m.header, want.Addresses)
	fromSite := want.ownsDomain(sender)
	some, all := m.linksOnSite(want)
	if isForged(m.header) {
		if !fromSite && !some {
			return Finding{Reason: OtherSite}
		}
		return Finding{Reason: Forged}
	}

	about := m.topic()
	link, code, password := m.findLink(want, about, fromSite), m.findCode(want, about), m.findPassword(about)
	if !fromSite && !all {
		for _, f := range []*Finding{&code, &password} {
			if f.Kind != Nothing {
				*f = Finding{Reason: refusedSender(sender)}
			}
		}
	}
	order := []Finding{link, password, code}
	switch {
	case want.Code:
		order = []Finding{code, link, password}
		if want.Second {
			order = []Finding{code, password, link}
		}
	case want.Second || link.Opaque:
		order = []Finding{password, link, code}
	}
	for _, f := range order {
		if f.Kind != Nothing {
			return f
		}
	}
	for _, f := range order {
		if f.Reason != "" && (fromSite || some || f.Reason.Code() == OtherSender) {
			return f
		}
	}
	switch {
	case !fromSite && !some:
		return Finding{Reason: OtherSite}
	case about.notice:
		return Finding{Reason: Notice}
	case about.reset:
		return Finding{Reason: NoSecret}
	}
	return Finding{Reason: OtherTopic}
}

// linksOnSite reports whether some of the mail's links are on the site, and whether there are some and all are.
func (m mail) linksOnSite(want Want) (some, all bool) {
	all = true
	for _, b := range m.bodies {
		for _, l := range b.links {
			on := want.OnSite(l.url)
			some, all = some || on, all && on
		}
	}
	return some, some && all
}

// only returns a finding for the one value in a list, which may repeat it.
func only(kind Kind, values []string) Finding {
	if len(values) == 0 {
		return Finding{}
	}
	for _, v := range values {
		if v != values[0] {
			return Finding{Reason: Ambiguous}
		}
	}
	return Finding{Kind: kind, Secret: values[0]}
}
