package driver

import (
	"errors"
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Unreachable is the verdict for a site that gave no page.
func Unreachable(why string) *report.Verdict {
	return report.Stop(report.Unreachable, report.NetworkError, "the site could not be reached (%s)", why)
}

// OutOfOrder is the verdict for a notice of maintenance.
func OutOfOrder() *report.Verdict {
	return report.Stop(report.Unreachable, report.ServerError, "the site shows a notice that it is out of order")
}

// Challenged is the verdict for a challenge that did not clear.
func Challenged() *report.Verdict {
	return report.Stop(report.Captcha, report.Challenge, "the site wants a challenge passed by a person")
}

// Foreign is the verdict for a URL on a host that is not the site's.
func Foreign(url string) *report.Verdict {
	host := site.KeyOf(url)
	if host == "" {
		host, _, _ = strings.Cut(url, ":")
		host += ":"
	}
	verdict := report.Stop(report.Failed, report.ForeignHost, "the flow leads to %s, which is not known to belong to this site", host)
	verdict.BlockedHost = host
	return verdict
}

// A ForeignError is the URL of a request that was kept from carrying a secret to another host.
type ForeignError string

func (e ForeignError) Error() string { return Foreign(string(e)).Reason }

// Blocked is the verdict for a request that was kept from being sent.
func Blocked(err error) *report.Verdict {
	if url, ok := errors.AsType[ForeignError](err); ok {
		return Foreign(string(url))
	}
	if errors.Is(err, ErrDryRun) {
		return &report.Verdict{Outcome: report.Ready}
	}
	return report.Stop(report.Failed, report.PrivateAddress, "%v", err)
}

// Wanted is the verdict for a field that needs a value which the run lacks.
func Wanted(el *snapshot.Element) *report.Verdict {
	return report.Stop(report.NeedsInput, report.ValueWanted, "the form also wants %s; "+advice.GiveValue, el, mask.ValueNames(el)[0])
}

// notTaken is the verdict for an element that did not take a step's option, date or file.
func notTaken(step *script.Step, el *snapshot.Element) *report.Verdict {
	switch step.Method {
	case script.Select:
		return report.Stop(report.NeedsInput, report.ValueWanted, "%s has no option %q; it offers %.400s", el, step.Argument(), fmt.Sprintf("%q", el.Options))
	case script.Upload:
		return report.Stop(report.Failed, report.ValueNotKept, "a click on %s asked for no file", el)
	}
	return report.Stop(report.NeedsInput, report.ValueWanted, "%s does not take the value given; a date is written as 1990-12-31", el)
}

// Unfit passes on the browser's objection to a field's value, which quotes what was typed.
func Unfit(field *snapshot.Element, objection string) *report.Verdict {
	objection = strings.ReplaceAll(objection, script.Identity, "…")
	return report.Stop(report.NeedsInput, report.IdentityRejected, "%s does not take what was given: %s", field, objection)
}
