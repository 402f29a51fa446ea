package imap

import (
	"cmp"
	"slices"
	"strings"
)

// A provider is a mail service whose server need not be named.
type provider struct {
	// domains are the endings of its addresses, parted by spaces.
	domains string
	host    string
	// startTLSPort is empty for TLS on port 993.
	startTLSPort string
	// localPart is set if the user is the address without its domain.
	localPart bool
	oauthOnly bool
	// advice is the next step after a refused password.
	advice string
}

var providers = []provider{
	{domains: "gmail.com googlemail.com", host: "imap.gmail.com",
		advice: "Gmail takes only an app password: turn on 2-Step Verification, and make one at https://myaccount.google.com/apppasswords"},
	{domains: "outlook.com outlook.de outlook.es outlook.fr hotmail.com hotmail.co.uk hotmail.de hotmail.es hotmail.fr hotmail.it live.com live.co.uk live.de live.fr msn.com",
		host: "outlook.office365.com", oauthOnly: true},
	{host: "imap-mail.outlook.com", oauthOnly: true},
	{domains: "icloud.com me.com mac.com", host: "imap.mail.me.com", localPart: true,
		advice: "iCloud takes only an app password: make one at https://account.apple.com"},
	{domains: "fastmail.com fastmail.fm", host: "imap.fastmail.com",
		advice: "Fastmail takes only an app password: make one in its settings, with access to IMAP"},
	{domains: "yahoo.com yahoo.ca yahoo.co.uk yahoo.com.au yahoo.com.br yahoo.de yahoo.es yahoo.fr yahoo.it ymail.com rocketmail.com", host: "imap.mail.yahoo.com",
		advice: "Yahoo takes only an app password: make one in your account's security settings"},
	{domains: "aol.com", host: "imap.aol.com",
		advice: "AOL takes only an app password: make one in your account's security settings"},
	{domains: "proton.me protonmail.com protonmail.ch pm.me", host: "127.0.0.1", startTLSPort: "1143",
		advice: "Proton Bridge has a password of its own: copy it from the Bridge's mailbox details"},
	{domains: "gmx.net gmx.de gmx.at gmx.ch", host: "imap.gmx.net", advice: enableIMAP},
	{domains: "gmx.com", host: "imap.gmx.com", advice: enableIMAP},
	{domains: "web.de", host: "imap.web.de", advice: enableIMAP},
	{domains: "yandex.com yandex.ru", host: "imap.yandex.com", advice: enableIMAP},
	{domains: "mailbox.org", host: "imap.mailbox.org"},
	{domains: "posteo.de posteo.net", host: "posteo.de"},
}

const (
	enableIMAP    = "turn on IMAP in the provider's settings, and see whether it needs an app password"
	generalAdvice = "check the user name and the password, and whether your provider needs an app password"
)

func (p provider) address(localPart, domain string) address {
	a := address{user: localPart, host: p.host, port: cmp.Or(p.startTLSPort, "993"), startTLS: p.startTLSPort != ""}
	if !p.localPart {
		a.user += "@" + domain
	}
	return a
}

func providerOfDomain(domain string) (provider, bool) {
	for _, p := range providers {
		if slices.Contains(strings.Fields(p.domains), domain) {
			return p, true
		}
	}
	return provider{}, false
}

// providerOfServer returns the zero provider for a server that is not known.
func providerOfServer(a address) provider {
	for _, p := range providers {
		if p.host == a.host && cmp.Or(p.startTLSPort, "993") == a.port {
			return p
		}
	}
	return provider{}
}
