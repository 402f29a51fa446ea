package mcp

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// forAgents says how an agent, or the person who set it up, follows a piece of advice.
var forAgents = advice.Wording{
	advice.Identity:     "the value IDENTITY",
	advice.AllowHost:    "ask the user to allow it",
	advice.AllowUpload:  "ask the user to allow its folder when they start this server",
	advice.SaveSignIn:   "teach a flow that signs in and save it as %s, or ask the user to sign in by hand",
	advice.DeleteScript: "teach the flow again",
}

// oneLine keeps a message that quotes a page from passing for several of ours.
func oneLine(message string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, forAgents.Apply(message))
}

func answer(lines ...string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.Join(lines, "\n")}}}
}

func failure(err error) *mcp.CallToolResult {
	result := answer(oneLine(err.Error()))
	result.IsError = true
	return result
}

// next says what an agent can do after a stop for each reason.
var next = map[report.ReasonCode]string{
	report.ElementNotFound: "Use look to find the element, and act on its ref. A text has no ref: give its own words as the target, also to click its row.",
	report.ElementChanged:  "Use look to find the element, and act on its ref.",
	report.ElementCovered:  "Close what covers it first.",
	report.ElementDisabled: "Fill in what the form still wants first.",
	report.ForeignHost:     "Only the user can allow that, when they start this server.",
	report.PrivateAddress:  "Only the user can allow private addresses, when they start this server.",
	report.Challenge:       "Do not try to solve it. Tell the user.",
	report.DialogDeclined:  "If you do mean what it asks, take the step again with those words in its instruction.",
	report.BrowserLost:     "Start again with open.",
}

// explain says why a step or a run stopped, whether it sent anything, and what to do.
func explain(stop *report.Verdict, sent bool) string {
	text := stop.Reason + "."
	if stop.Evidence != "" {
		text += fmt.Sprintf(" The page says %.300q.", stop.Evidence)
	}
	if sent {
		text += " Something was sent, so see whether it took effect before you repeat it."
	} else {
		text += " Nothing was sent."
	}
	return oneLine(strings.TrimSpace(text + " " + next[stop.Code]))
}
