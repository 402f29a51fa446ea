package message

import (
	"regexp"
	"strings"
)

// A Reason is a stable code for why a mail gave nothing. OtherSender may be followed by a colon
// and the sender's domain, so compare the result of Code.
type Reason string

// Reasons for a mail that is not about this reset, as far as can be told.
const (
	TooLarge       Reason = "too_large"
	Unreadable     Reason = "unreadable"
	OtherRecipient Reason = "other_recipient"
	OtherSite      Reason = "other_site"
	OtherTopic     Reason = "other_topic"
	Notice         Reason = "notice"
)

// Reasons for a mail that may be about this reset, and was refused.
const (
	Forged      Reason = "forged"
	OtherSender Reason = "other_sender"
	OffSite     Reason = "off_site"
	Ambiguous   Reason = "ambiguous"
	NoSecret    Reason = "no_secret"
)

var sentences = map[Reason]string{
	TooLarge:       "the mail is too large, or has too many parts or links",
	Unreadable:     "the mail is malformed",
	OtherRecipient: "the mail is for another address",
	OtherSite:      "the mail is not from the site, and does not link to it",
	OtherTopic:     "the mail is not about a password reset",
	Notice:         "the mail only says that a password was changed",
	Forged:         "the mail provider marked the mail as forged",
	OtherSender:    "the mail has a code or password, but is not from the site's domain",
	OffSite:        "the mail's reset link is not on the site",
	Ambiguous:      "the mail has more than one link, code or password that could be meant",
	NoSecret:       "the mail is about a reset, but no link, code or password in it is clearly the one to use",
}

// hostName keeps any other text of the mail out of a reason.
var hostName = regexp.MustCompile(`^[a-z0-9.-]{1,100}$`)

func refusedSender(domain string) Reason {
	if !hostName.MatchString(domain) {
		return OtherSender
	}
	return OtherSender + ":" + Reason(domain)
}

// Code returns the reason as one of the constants.
func (r Reason) Code() Reason {
	code, _, _ := strings.Cut(string(r), ":")
	return Reason(code)
}

// Sender returns the domain of a refused sender, or "".
func (r Reason) Sender() string {
	_, domain, _ := strings.Cut(string(r), ":")
	return domain
}

// Unrelated reports whether the mail is not about this reset at all, so that the user need not hear of it.
func (r Reason) Unrelated() bool {
	switch r {
	case TooLarge, Unreadable, OtherRecipient, OtherSite, OtherTopic, Notice:
		return true
	}
	return false
}

// Sentence explains the reason. It holds no text of the mail but a refused sender's domain.
func (r Reason) Sentence() string {
	if domain := r.Sender(); domain != "" {
		return "the mail has a code or password, but comes from " + domain + ", which is not the site's domain"
	}
	return sentences[r]
}
