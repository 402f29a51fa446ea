package guide

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// whatChanged says how a page differs from the one on which a step was learned. What explains the most comes first.
func whatChanged(step *script.Step, page *snapshot.Snapshot, miss gate.Verdict) string {
	sought, learned, found := match.Sought(step), step.Element, miss.Element
	if learned == nil {
		learned = new(snapshot.Element)
	}
	heading, hasOld := "", false
	if i := slices.IndexFunc(page.Texts, func(text snapshot.Text) bool { return text.Heading }); i >= 0 {
		heading = page.Texts[i].Text
		hasOld = slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool { return text.Text == learned.Heading })
	}
	if found != nil {
		heading, hasOld = found.Heading, found.Heading == learned.Heading
	}
	switch status := page.Frames[0].Status; {
	case step.Spot != nil:
		return "what was drawn there has changed"
	case status >= 400 && found == nil:
		return fmt.Sprintf("the page answers with status %d, and has no %s", status, sought)
	case found != nil && found.String() != sought:
		return fmt.Sprintf("%s is now %s", sought, found)
	case learned.Heading != "" && heading != "" && !hasOld && miss.Miss != report.Ambiguous:
		return fmt.Sprintf("the heading that said %.80q now says %.80q", learned.Heading, heading)
	case found != nil && found.Row != learned.Row:
		return fmt.Sprintf("the text beside %s said %.80q, and now says %.80q", sought, learned.Row, found.Row)
	case found != nil:
		return fmt.Sprintf("%s looks the same, but has another purpose", sought)
	case miss.Miss == report.Ambiguous:
		return fmt.Sprintf("the page now has more than one %s", sought)
	}
	return fmt.Sprintf("the page no longer has %s", sought)
}
