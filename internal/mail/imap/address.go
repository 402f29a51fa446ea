package imap

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// An address is a user on a server.
type address struct {
	user, host, port string
	// startTLS is set if the connection begins in the clear, and must be upgraded before the sign-in.
	startTLS bool
}

func (a address) hostPort() string { return net.JoinHostPort(a.host, a.port) }

// errSyntax does not quote the address, as a mistyped one may hold a password.
var errSyntax = fmt.Errorf("%w; write it as imaps://USER@HOST[:PORT], or as your mail address", ErrAddress)

func parseAddress(text string) (address, error) {
	scheme, rest, isURL := strings.Cut(strings.TrimSpace(text), "://")
	if !isURL {
		scheme, rest = "", scheme
	}
	// url.Parse would end the user at a / or # in a password, so the user is cut off first.
	at := strings.LastIndex(rest, "@")
	if at < 1 {
		return address{}, errSyntax
	}
	user := rest[:at]
	if strings.Contains(user, ":") {
		return address{}, fmt.Errorf("%w; give the password separately", ErrPasswordInAddress)
	}
	server, err := url.Parse("//" + strings.TrimSuffix(rest[at+1:], "/"))
	if err == nil && isURL {
		user, err = url.PathUnescape(user)
	}
	if err != nil || server.Hostname() == "" || server.Path+server.RawQuery+server.Fragment != "" || printable(user) != user {
		return address{}, errSyntax
	}
	host, port := strings.ToLower(server.Hostname()), server.Port()
	if number, err := strconv.ParseUint(port, 10, 16); port != "" && (err != nil || number == 0) {
		return address{}, errSyntax
	}

	// imaps://me@gmail.com also means the provider's server, as the domain itself has none.
	provider, known := providerOfDomain(host)
	bare := port == "" && !strings.Contains(user, "@")
	switch scheme = strings.ToLower(scheme); {
	case bare && known && (!isURL || scheme == "imaps"):
		return provider.address(user, host), nil
	case bare && !isURL:
		return address{}, fmt.Errorf("%w for %s; look up your provider's IMAP server, and write imaps://%s@%[2]s@SERVER", ErrUnknownProvider, printable(host), user)
	case scheme == "imaps":
		return address{user: user, host: host, port: cmp.Or(port, "993")}, nil
	case scheme == "imap":
		return address{user: user, host: host, port: cmp.Or(port, "143"), startTLS: true}, nil
	}
	return address{}, errSyntax
}

// Names returns what Host and User would for the mailbox at an address, without connecting.
func Names(text string) (host, user string, _ error) {
	a, err := parseAddress(text)
	return a.host, a.user, err
}
