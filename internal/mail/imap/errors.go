package imap

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/emersion/go-imap/v2"
)

// Each error of this package wraps one of these, or is a context's error. Its message adds the details and the next step.
var (
	ErrAddress           = errors.New("the mailbox's address cannot be read")
	ErrPasswordInAddress = errors.New("the mailbox's address holds a password, where others could read it")
	ErrUnknownProvider   = errors.New("the mail server is not known")
	ErrCertificateFile   = errors.New("the mailbox's certificate file cannot be used")
	ErrNoPassword        = errors.New("the mailbox needs a password")
	ErrNeedsOAuth        = errors.New("the mailbox takes no password")
	ErrNoToken           = errors.New("there is no OAuth token for the mailbox")
	ErrNoOAuth           = errors.New("the mailbox takes no OAuth token")
	ErrUnreachable       = errors.New("the mailbox cannot be reached")
	ErrNoTLS             = errors.New("the mail server offers no encryption")
	ErrUntrusted         = errors.New("the mail server's certificate is not trusted")
	ErrPassword          = errors.New("the mailbox refused the password")
	ErrToken             = errors.New("the mailbox refused the OAuth token")
	ErrFlood             = errors.New("more mail arrived than could be read")
	ErrClosed            = errors.New("the mailbox is closed")
)

// connectionError is for a failure that has no more exact error.
func (a account) connectionError(err error) error {
	if answer, ok := errors.AsType[*imap.Error](err); ok {
		return fmt.Errorf("%w: %s answers “%s”; try again later", ErrUnreachable, a.hostPort(), printable(answer.Text))
	}
	return fmt.Errorf("%w at %s (%s); check the server's name and port, and the network", ErrUnreachable, a.hostPort(), printable(err.Error()))
}

// refusal returns the server's answer if err is one, unless the answer says that a later try may work (RFC 5530).
func refusal(err error) (*imap.Error, bool) {
	temporary := []imap.ResponseCode{imap.ResponseCodeUnavailable, imap.ResponseCodeLimit, imap.ResponseCodeInUse}
	answer, ok := errors.AsType[*imap.Error](err)
	return answer, ok && !slices.Contains(temporary, answer.Code)
}

// printable shortens a server's text, and replaces the characters that could steer a terminal.
func printable(text string) string {
	return fmt.Sprintf("%.200s", strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}
