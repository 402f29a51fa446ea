package report

// A ReasonCode says why a run stopped. docs/outcomes.md explains each, and the list may grow.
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
	NoVerdict        ReasonCode = "no_verdict"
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
