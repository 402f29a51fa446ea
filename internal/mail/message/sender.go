package message

import (
	"regexp"
	"slices"
	"strings"

	mime "github.com/emersion/go-message"
	mimemail "github.com/emersion/go-message/mail"

	"github.com/surefoot/surefoot/internal/page/site"
)

var (
	recipientHeaders = []string{
		"To", "Cc", "Delivered-To", "X-Original-To", "X-Delivered-To", "Envelope-To",
		"X-SimpleLogin-Envelope-To", "X-AnonAddy-Original-To",
	}
	simpleLoginDomains = []string{"simplelogin.co", "simplelogin.com", "simplelogin.io", "simplelogin.fr", "aleeas.com", "slmail.me", "passmail.net", "passmail.com"}
	addyDomains        = []string{"addy.io", "anonaddy.com", "anonaddy.me"}
	// bareAddress is for a header that is not a well-formed list. It does not look inside a display name.
	bareAddress = regexp.MustCompile(`<([^<>\s]+@[^<>\s]+)>\s*$`)
)

// addressesIn returns the addresses in all headers of a name, in lower case.
func addressesIn(h mime.Header, name string) (addresses []string) {
	for _, value := range h.Values(name) {
		list, err := mimemail.ParseAddressList(value)
		if found := bareAddress.FindStringSubmatch(value); err != nil && found != nil {
			list = []*mimemail.Address{{Address: found[1]}}
		}
		for _, a := range list {
			addresses = append(addresses, strings.ToLower(a.Address))
		}
	}
	return addresses
}

// hideMyEmail returns a field of the header that Apple's alias service adds.
func hideMyEmail(h mime.Header, field string) string {
	for pair := range strings.SplitSeq(h.Get("X-ICLOUD-HME"), ";") {
		if value, ok := strings.CutPrefix(strings.TrimSpace(pair), field+"="); ok {
			return strings.ToLower(value)
		}
	}
	return ""
}

func isFor(h mime.Header, addresses []string) bool {
	recipients := []string{hideMyEmail(h, "p")}
	for _, name := range recipientHeaders {
		recipients = append(recipients, addressesIn(h, name)...)
	}
	// A blind copy names nobody, unless the provider has added the recipient.
	blind := !slices.ContainsFunc(recipients, func(a string) bool { return a != "" })
	return len(addresses) == 0 || blind || slices.ContainsFunc(addresses, func(a string) bool {
		return a != "" && slices.Contains(recipients, strings.ToLower(strings.TrimSpace(a)))
	})
}

// single returns the one address in a header, or "". Of two senders, a provider may have checked the other.
func single(h mime.Header, name string) string {
	if list := addressesIn(h, name); len(list) == 1 {
		return list[0]
	}
	return ""
}

func domainOf(address string) string {
	return site.KeyOf("https://" + address[strings.LastIndex(address, "@")+1:])
}

// senderDomain returns the domain that the mail came from, before any alias service, or "" if that is unknown.
// Anyone can write a service's header, so it counts only in a mail that is from the service.
func senderDomain(h mime.Header, addresses []string) string {
	from := single(h, "From")
	domain := domainOf(from)
	// On a user's own domain, addy.io sends from the alias, with the sender after a plus sign.
	fromAlias := slices.ContainsFunc(addresses, func(a string) bool {
		local, _, _ := strings.Cut(strings.ToLower(a), "@")
		return domain == domainOf(a) && (strings.HasPrefix(from, local+"+") || strings.HasPrefix(from, local+"@"))
	})
	switch {
	case slices.Contains(simpleLoginDomains, domain) && (h.Has("X-SimpleLogin-Type") || h.Has("X-SimpleLogin-Original-From")):
		return domainOf(single(h, "X-SimpleLogin-Original-From"))
	case h.Has("X-AnonAddy-Original-Sender") && (fromAlias || slices.Contains(addyDomains, site.Domain(domain))):
		return domainOf(single(h, "X-AnonAddy-Original-Sender"))
	case h.Has("X-ICLOUD-HME") && domain == "icloud.com":
		return domainOf(hideMyEmail(h, "s"))
	}
	return domain
}

func (w Want) ownsDomain(domain string) bool {
	return domain != "" && (site.Domain(domain) == site.Domain(domainOf(w.Domain)) || slices.ContainsFunc(w.Senders, func(s string) bool {
		return within(domain, domainOf(s))
	}))
}

// within reports whether a host is a domain or one of its subdomains.
func within(host, domain string) bool {
	return domain != "" && strings.HasSuffix("."+host, "."+domain)
}
