package report

// RemoteFailed is the reason when the BQL service refused the request, or its reply could not be read.
const RemoteFailed ReasonCode = "remote_failed"
