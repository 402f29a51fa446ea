package lexicon

import (
	"cmp"
	"time"
)

// A Kind is what a site's answer amounts to.
type Kind uint8

// The kinds of answer. All after Sent are refusals.
const (
	None        Kind = iota // nothing that the lexicon is sure of
	Sent                    // the reset mail, or text message, is on its way
	NoAccount               // the site does not know the identity
	RateLimited             // too many requests, or one was made already
	Challenge               // a captcha is wanted, or was failed
	Invalid                 // the site rejected what was typed
	Failure                 // any other error
)

func (k Kind) String() string {
	return [...]string{"none", "sent", "no account", "rate limited", "challenge", "invalid", "failure"}[k]
}

// A Reading is the meaning of the text that appeared after a submit.
type Reading struct {
	Kind     Kind
	Sentence string // the text that decided

	Conditional bool // "if that address is registered…"
	Promised    bool // only a future or an instruction, which could as well stand above an unsent form
	Announced   bool // promised as "we will send", with no word of looking for it: the site may want one more press
	Code        bool // the message holds a code to be typed in
	ByPhone     bool // it went by SMS
	NewPassword bool // it holds a new or temporary password
	Tenseless   bool // its "sent" is spelt like "will send", so above a form it may be a prompt

	RetryAfter time.Duration // the wait that a rate limit names, or 0
}

// A weight ranks the readings of different sentences.
type weight uint8

const (
	nothing      weight = iota
	promise             // "You will receive an email."
	hint                // a refusal when alone, but small print beside a confirmation: "Try again in a minute."
	confirmation        // "We sent you an email."
	vagueRefusal        // "Error."
	refusal             // names its reason
)

// Read returns what the blocks of text that appeared after a submit say.
// A refusal anywhere outranks a confirmation. In doubt the kind is None.
func Read(texts ...string) Reading {
	var (
		best     Reading
		heaviest weight
		delay    time.Duration
		details  Concept
		password bool
	)
	for _, block := range texts {
		var around context
		sentences := parse(block)
		for _, s := range sentences {
			around.whole |= s.named()
		}
		for _, s := range sentences {
			fact, all := s.claims()
			kind, w := refusalIn(fact)
			if kind == None && s.isBareNotFound(fact) {
				kind, w = NoAccount, hint
			}
			old := w <= hint && fact != 0 && s.datesBack()
			if old {
				kind, w = RateLimited, hint
			} else if w <= hint {
				if firmness := sendingIn(s, all, around); firmness != nothing {
					kind, w = Sent, firmness
					details |= all
					password = password || mailsPassword(sentences, s, around)
				}
			}
			// Advice on trying again is as usual after a promise as after a confirmation.
			advice := w == hint && kind == RateLimited && heaviest == promise && !old
			if w > heaviest && !advice {
				best, heaviest = Reading{Kind: kind, Sentence: s.text, Tenseless: kind == Sent && s.onlyTenseless()}, w
			}
			if kind == RateLimited {
				delay = cmp.Or(waitIn(s, fact), delay)
			}
			if all.Has(enter | Code) {
				details |= Code
			}
			around.earlier |= all
			if s.question {
				around.asked |= s.named()
			}
		}
	}
	switch best.Kind {
	case Sent:
		best.Conditional = details.Any(anyIf) && details.Any(found|valid|Account|Username|address|Email)
		best.Promised = heaviest == promise
		best.Announced = best.Promised && !details.Any(check|inbox|receive|anyIf)
		best.NewPassword = password && !details.Any(Link)
		best.Code = details.Any(Code) && !details.Any(Link)
		best.ByPhone = details.Any(Phone) && !details.Any(Email|inbox)
	case RateLimited:
		best.RetryAfter = delay
	}
	return best
}

// MayAnswer reports whether a text names anything that Read, or a sign of waiting, could rest on. It is much quicker than Read.
func MayAnswer(text string) bool {
	const some = tooMany | already | wrong | fail | Not | Trouble | Captcha | valid | required | Waiting | Again | retry |
		Send | sent | receive | request | Email | inbox | message | Link | Code | Password | Phone
	var room [32]hit
	return meaningOf(scan(room[:0], fold(text), 0)).Any(some)
}

// waitIn skips a time that lies in the past: "already sent 5 minutes ago".
func waitIn(s sentence, fact Concept) time.Duration {
	if !fact.Any(Waiting | Again | retry) {
		return 0
	}
	return s.delay()
}

// refusalIn tries the refusals from the most specific to the least.
func refusalIn(c Concept) (Kind, weight) {
	identity := c.Any(Email | Username | Account | address)
	rejected := c.Any(wrong) || c.Has(Not|valid)
	switch {
	case c.Has(tooMany|will) && !c.Any(Not|Again|retry|Waiting|done): // "Too many requests will lock your account."
		return RateLimited, hint
	case c.Any(tooMany),
		c.Any(already) && !c.Any(Not) && (c.Any(sent|request) || c.Has(Send|done) || c.Has(done|Email|Link) || c.Has(receive|Link) && !c.Any(will)):
		return RateLimited, refusal
	case c.Any(aside) && !c.Any(fail), c.Has(Link|valid) && c.Any(timeUnit):
		return None, nothing
	case c.Any(Captcha) && (rejected || c.Any(fail|found|enter|required|Confirm|check|Again)):
		return Challenge, refusal
	case c.Has(Captcha | Not): // also the label "I'm not a robot"
		return Challenge, hint
	case identity && c.Any(Not) && c.Any(found|SignUp) && (c.Any(found) || c.Any(Email|Username)):
		return NoAccount, refusal
	case rejected && (identity || c.Any(Code|Phone)), c.Has(Code | Not | found):
		return Invalid, refusal
	case identity && c.Has(enter|valid) && !c.Any(sent|will|receive), c.Any(required) && c.Any(Email|Username) && !c.Any(sent|Link|Password):
		return Invalid, hint
	case c.Any(Not|Trouble) && c.Any(Send|sent):
		return Failure, refusal
	case c.Any(Not) && (c.Any(Username) || c.Any(Account) && c.Any(Email|address)) && !c.Any(Password|SignIn|Trouble|Change|enter|Link|Cookie):
		return NoAccount, refusal
	case c.Any(fail):
		return Failure, vagueRefusal
	case c.Any(Waiting) && c.Any(Again|retry), c.Any(Waiting|Again|retry) && c.Any(timeUnit) && !c.Any(receive|inbox):
		return RateLimited, hint
	case rejected:
		return Invalid, hint
	}
	return None, nothing
}
