package lexicon

const (
	carrier = Email | Link | Code | Phone | inbox // what goes out in a reset, or where it lands
	doubt   = Not | Trouble | fail | wrong | Captcha
)

// leastUnderstood is the share of a sentence that must be known words before it
// can confirm. Below it the language is likely a neighbour of one that has a
// file, sharing its "sent" but not its "not".
const leastUnderstood = 0.25

// A context is what the rest of its block says around a sentence.
type context struct {
	earlier Concept // claimed by the sentences before it
	asked   Concept // named by the questions before it
	whole   Concept // named anywhere in the block
}

// sendingIn says how firmly a sentence, which claims c, says that the mail went out.
func sendingIn(s sentence, c Concept, around context) weight {
	switch {
	case s.question, c.Any(doubt | Delete), (c | around.earlier).Any(Newsletter | Buy):
		return nothing
	case !c.Any(carrier|Password|Reset) && !around.whole.Any(Link|inbox|Password):
		return nothing // "Message sent"
	case c.Any(Username) && !c.Any(Password|Reset|Link|Code|anyIf|address):
		return nothing // a reminder of the user name
	case around.earlier.Has(Password|Change) && !around.whole.Any(Link|Reset|Code|inbox|request) && !s.namesIssuedPassword() && !s.sendsTheNewOne(around):
		return nothing // the notice of a password that was changed
	case c.Has(Activate|SignUp) && !around.whole.Any(Password|Reset):
		return nothing // the mail that activates a new account
	case s.understood() < leastUnderstood:
		return nothing
	case c.Any(hours) && !c.Any(valid|aside|check|inbox|anyIf):
		return nothing // "Only one mail is sent in 24 hours."
	}

	// "Enter your address and…" is the form's own prompt, unlike "If you entered…" and "Enter the code that we sent".
	prompt := c.Any(enter) && !c.Any(Code|anyIf) && s.precedes(enter, Send|sent|receive)
	// So is talk of the address after "Forgot your password?", where a past and a future are spelt alike.
	prompt = prompt || around.asked.Any(Forgot) && c.Any(address) && !c.Any(anyIf)
	// A "sent" that may be "will send" is the second half of a prompt in an earlier sentence.
	prompt = prompt || s.onlyTenseless() && around.earlier.Any(enter) && !around.earlier.Any(Code)
	// Many languages use "email" as a verb: "we have email-ed the link".
	past := c.Any(sent) || c.Has(done|Send) || c.Has(done|Email|Link) && !c.Any(aside|valid|check)
	switch {
	case prompt:
		return nothing
	case past && !c.Any(will):
		return confirmation
	case promises(c, around):
		return promise
	}
	return nothing
}

// promises reports whether c announces a mail, or sends the reader to look for one.
func promises(c Concept, around context) bool {
	ifKnown := c.Any(anyIf) && c.Any(found|valid)
	switch said := around.earlier; {
	case ifKnown:
	case said.Any(enter) && !said.Any(Code), (said | around.asked).Any(Forgot), c.Has(Forgot | opensIf):
		return false // the second half of a prompt
	case said.Any(doubt | already | Waiting):
		return false // advice after a refusal that was not understood
	}
	switch {
	case c.Any(will) && c.Any(Send|sent|receive):
		return true
	case c.Any(receive) && c.Any(anyIf|minutes), c.Any(Send) && ifKnown:
		return true // a present tense that stands for the future
	case !c.Any(check) || c.Any(Send) || c.Any(Again|retry|valid) && !c.Any(Link):
		return false // "Check your email and try again."
	}
	return c.Any(inbox) || c.Any(Email) && (c.Any(Link|Code) || !c.Any(address))
}
