package cli

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
)

func TestOnlyAResetSpeaksOfTheInbox(t *testing.T) {
	for _, code := range []report.ReasonCode{report.NoVerdict, report.NothingSent, report.SiteError, report.NetworkError, report.Cooldown} {
		for _, reset := range []bool{true, false} {
			result := report.Result{Outcome: report.Unconfirmed, ReasonCode: code, Diagnosis: classify.Diagnose(code, "", nil, classify.Request{Mails: reset})}
			if advice := whatToTry(result, reset); strings.Contains(advice, "inbox") != reset {
				t.Errorf("%s, reset %v: %s", code, reset, advice)
			}
		}
	}
}

func TestAQuoteShowsNoPlaceholder(t *testing.T) {
	if got := readableQuotes(`put __IDENTITY__ in "Mail to __IDENTITY__"`); got != `put __IDENTITY__ in "Mail to [identity]"` {
		t.Error(got)
	}
}
