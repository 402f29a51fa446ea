package report

// A ReasonCode says why a run stopped. docs/commands.md explains each, and the list may grow.
type ReasonCode string

// No run took place, or none was begun.
const (
	BadInput   ReasonCode = "bad_input"
	Cooldown   ReasonCode = "cooldown"
	LoginType  ReasonCode = "login_type"
	SiteBusy   ReasonCode = "site_busy"
	EndsInCode ReasonCode = "ends_in_code"
)

// The page was not what the run needed.
const (
	FormNotFound    ReasonCode = "form_not_found"
	ElementChanged  ReasonCode = "element_changed"
	ElementNotFound ReasonCode = "element_not_found"
	ElementCovered  ReasonCode = "element_covered"
	ElementDisabled ReasonCode = "element_disabled"
	ElementUnsteady ReasonCode = "element_unsteady"
	ValueNotKept    ReasonCode = "value_not_kept"
	TooManySteps    ReasonCode = "too_many_steps"
	NothingSent     ReasonCode = "nothing_sent"
	// UnexpectedText is an element that does not show what a step expects of it.
	UnexpectedText ReasonCode = "unexpected_text"
	// FurtherStep is a step that the script lacks, in a browser where no run may explore.
	FurtherStep ReasonCode = "further_step"
	// UnwantedChoice is a form that would send a text message or agree to something, and cannot be set otherwise.
	UnwantedChoice ReasonCode = "unwanted_choice"
)

// A guard said no.
const (
	ForeignHost    ReasonCode = "foreign_host"
	PrivateAddress ReasonCode = "private_address"
	DialogDeclined ReasonCode = "dialog_declined"
	JournalFailed  ReasonCode = "journal_failed"
)

// The site said no, or wants a person.
const (
	UnknownAccount   ReasonCode = "unknown_account"
	TooManyRequests  ReasonCode = "too_many_requests"
	IdentityRejected ReasonCode = "identity_rejected"
	SiteError        ReasonCode = "site_error"
	AccessDenied     ReasonCode = "access_denied"
	Challenge        ReasonCode = "challenge"
	ValueWanted      ReasonCode = "value_wanted"
	CodeWanted       ReasonCode = "code_wanted"
	// SignedOut means that the sign-in which a flow starts from is missing, or no longer holds.
	SignedOut ReasonCode = "signed_out"
	NoVerdict ReasonCode = "no_verdict"
)

// A rotation stopped.
const (
	// NoMail means that no mail came that could be used, and MailboxFailed that the mailbox could not be read.
	NoMail        ReasonCode = "no_mail"
	MailboxFailed ReasonCode = "mailbox_failed"
	// LinkRefused means that the site did not take its mail's link or code.
	LinkRefused     ReasonCode = "link_refused"
	PasswordRefused ReasonCode = "password_refused"
	SignInRefused   ReasonCode = "sign_in_refused"
	SecondFactor    ReasonCode = "second_factor"
	// DataAtRisk means that the change might lose data or lock funds, by the site's own warning or by what is known of it.
	DataAtRisk ReasonCode = "data_at_risk"
	// Unencrypted means that a secure site's page would have sent a password without TLS.
	Unencrypted ReasonCode = "unencrypted"
	VaultFailed ReasonCode = "vault_failed"
	// LeftToPerson is an account of a vault that is never rotated by a run, such as the mailbox's own.
	LeftToPerson ReasonCode = "left_to_person"
)

// Something around the run failed.
const (
	NetworkError ReasonCode = "network_error"
	ServerError  ReasonCode = "server_error"
	Timeout      ReasonCode = "timeout"
	Interrupted  ReasonCode = "interrupted"
	BrowserLost  ReasonCode = "browser_lost"
	Internal     ReasonCode = "internal_error"
	// RemoteFailed means that the BQL service refused the request, or that its reply could not be read.
	RemoteFailed ReasonCode = "remote_failed"
)

// A job of the queue, or an account of a vault, ended without a result from a run.
const (
	Cancelled  ReasonCode = "cancelled"
	Expired    ReasonCode = "expired"
	WorkerLost ReasonCode = "worker_lost"
	NotTried   ReasonCode = "not_tried"
)

// FaultOfScript reports whether a stop for this reason counts against the script that ran.
func (c ReasonCode) FaultOfScript() bool {
	switch c {
	case FormNotFound, ElementChanged, ElementCovered, ElementDisabled, ValueNotKept, TooManySteps, NothingSent:
		return true
	}
	return false
}
