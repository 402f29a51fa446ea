package classify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// WaitLonger is the suggested action that gives the next run longer limits.
const WaitLonger = "wait_longer"

// A suggestion's confidence is how directly its reason was seen: high where the
// page or a guard said so, low where it is inferred from an absence.
type suggestion struct {
	action, recommendation string
	confidence             float64
}

var suggestions = map[report.ReasonCode]suggestion{
	report.FormNotFound:     {"give_url", "Give the URL of the reset page as the site, or name the form's field and button " + advice.Annotate + ".", 0.5},
	report.ElementChanged:   {"rebuild", "Look at the evidence. If the change is harmless, delete the script so that it is learned again.", 0.8},
	report.ElementNotFound:  {"edit_playbook", "Compare the step's target and instruction with the page in the evidence.", 0.8},
	report.ElementCovered:   {"use_window", "Something lies over the page that has no harmless way out. " + advice.Watch + " to see it.", 0.8},
	report.ElementDisabled:  {"use_window", "The form wants something more. " + advice.Watch + " to see what.", 0.6},
	report.ElementUnsteady:  {WaitLonger, "The page kept changing. Try again; the next run waits longer.", 0.6},
	report.ValueNotKept:     {WaitLonger, "The field drops or alters what is typed. Check that the identity is of the kind it asks for.", 0.6},
	report.TooManySteps:     {"give_url", "Give the URL of the reset page as the site.", 0.5},
	report.NothingSent:      {WaitLonger, "The button did nothing, perhaps as the page was not ready. {check}, then try again.", 0.5},
	report.ForeignHost:      {"allow_host", "If that host belongs to the site, " + advice.AllowHost + ".", 0.9},
	report.DialogDeclined:   {"by_hand", "Read the question in the evidence, and make the request by hand if it is harmless.", 0.9},
	report.IdentityRejected: {"check_identity", "Check the identity, and whether the site wants an address or a user name.", 0.8},
	report.SiteError:        {"retry_later", "{check}, then try again later.", 0.7},
	report.AccessDenied:     {"use_window", "The site turns this browser away. " + advice.UseWindow + ".", 0.7},
	report.Challenge:        {"use_window", advice.PassChallenge + ".", 0.9},
	report.NoVerdict:        {"add_success_indicator", "{check}. If {worked}, name the site's wording " + advice.Annotate + ".", 0.4},
}

// Actions returns the actions that a diagnosis may suggest.
func Actions() []string {
	var actions []string
	for _, a := range suggestions {
		actions = append(actions, a.action)
	}
	slices.Sort(actions)
	return slices.Compact(actions)
}

// A Request is what advice must know of the run that it is for.
type Request struct {
	// GavePage is set if the run was given the URL of a page, and not only a site.
	GavePage bool
	// Mails is set if the flow ends in a mail.
	Mails bool
}

// Diagnose says why a run stopped on a page, or returns nil if the cause lay outside the flow.
func Diagnose(code report.ReasonCode, reason string, page *snapshot.Snapshot, request Request) *annotation.Diagnosis {
	a, ok := suggestions[code]
	if !ok {
		return nil
	}
	if a.action == "give_url" && request.GavePage {
		a = suggestion{"use_window", advice.Watch + " to see what that page shows, or " + advice.Record + ".", a.confidence}
	}
	words := strings.NewReplacer("{check}", "See on the site whether it took effect", "{worked}", "it did")
	if request.Mails {
		words = strings.NewReplacer("{check}", "Check the inbox", "{worked}", "the mail came")
	}
	if code == report.FormNotFound && page != nil && Holds(page) == Loading {
		a = suggestion{WaitLonger, "The page showed nothing in time. Try again; the next run waits longer.", 0.6}
	}
	return &annotation.Diagnosis{
		Issue: reason, PageState: stateOf(page), Recommendation: words.Replace(a.recommendation),
		SuggestedAction: a.action, Confidence: a.confidence, Source: annotation.LocalRules,
	}
}

func stateOf(page *snapshot.Snapshot) string {
	if page == nil {
		return "no page"
	}
	title, fields := page.Frames[0].Title, 0
	for _, text := range page.Texts {
		if text.Heading {
			title = text.Text
			break
		}
	}
	for i := range page.Elements {
		if page.Elements[i].IsField() {
			fields++
		}
	}
	return fmt.Sprintf("%.80q, status %d, fields: %d, other controls: %d", title, page.Frames[0].Status, fields, len(page.Elements)-fields)
}
