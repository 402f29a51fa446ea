// Package bql turns a flow into one mutation in BrowserQL, the query language of
// Browserless, and reads the reply. The page's side of it is in web/bql.
//
// It is handed its rules as data, and imports only page and flow.
//
// BQL goes on after a field fails, and a script's memory ends with its page. So each step leaves a note for the next in
// session storage, a cookie and window.name, and a step that finds none does nothing. Text with a line break or "${"
// would be read as Enter or a template, so it is set from script.
//
// The fields are named for their step, counted from 0: step_N_await and step_N_find check and mark its element, and
// step_N_guard wraps the action in an "if" on that mark. The final_ fields give the page and its requests at the end.
// success_check is for other clients: it knows no sign of failure, so surefoot does not go by it.
package bql

import (
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

// A Plan is a flow with the rules for it. The page gets it as JSON (web/bql/plan.ts).
type Plan struct {
	// Run tells this mutation's marks from any other's. It holds only letters, digits and dashes.
	Run string `json:"run"`
	// Steps begin with a goto. Add them with Add.
	Steps []Step `json:"steps"`
	// StopAtConfirmation withholds the remaining steps once a submit has brought up one of the Patterns.
	StopAtConfirmation bool  `json:"stopAtConfirmation,omitempty"`
	Hosts              Hosts `json:"hosts"`
	// DryRun rejects every write, and has the page withhold each click that may send something.
	DryRun bool `json:"dryRun,omitempty"`
	// GuardsConsent keeps a form from being sent with a ticked box that no step has ticked.
	GuardsConsent bool `json:"guardsConsent,omitempty"`
	// Patterns are the phrases of the success check.
	Patterns []string `json:"patterns,omitempty"`
	// Secrets are greyed out in screenshots.
	Secrets []string `json:"secrets,omitempty"`
	// Negations and Asides are terms by language: for "not", and for a newsletter.
	Language  string              `json:"language"`
	Negations map[string][]string `json:"negations"`
	Asides    map[string][]string `json:"asides"`
	// Challenge has the patterns by which one is known.
	Challenge map[string]string `json:"challenge"`
	// CalmMs is how long a page must be still before it counts as at rest.
	CalmMs int64 `json:"calmMs"`
	// StandMs is how long an answer must stay as it is. SettleMs bounds each wait for that.
	StandMs  int64 `json:"standMs"`
	SettleMs int64 `json:"settleMs"`

	// LoadMs bounds a goto.
	LoadMs int64  `json:"-"`
	Locale string `json:"-"`
	// FullWaits sleeps through each fixed wait, which is otherwise an upper bound.
	FullWaits bool `json:"-"`
}

// Hosts are those on which anything may be typed or clicked.
type Hosts struct {
	Domain     string   `json:"domain"`
	Subdomains bool     `json:"subdomains,omitempty"`
	Known      []string `json:"known,omitempty"`
}

// End is the action of a plan's last step, which reads the answer.
const End playbook.Action = "end"

// A Step is one step of a plan.
type Step struct {
	// Name begins the aliases of its fields.
	Name   string          `json:"-"`
	Action playbook.Action `json:"action"`
	// Text is the URL, what is typed, or the words on the element.
	Text string `json:"text"`
	// PatienceMs is how long its element, or the answer, may take to come. For a wait it is the wait.
	PatienceMs int64 `json:"patienceMs"`
	// Submits is set when it may make the site act.
	Submits bool `json:"submits,omitempty"`
	// Withheld is set when it is checked and not taken. No later step is taken either.
	Withheld bool `json:"withheld,omitempty"`
	// Acts is set on a click whose words name an action. Leads is set on one whose words only lead on, even from a button.
	Acts  bool `json:"-"`
	Leads bool `json:"leads,omitempty"`
	// Reach is set on a step that gives the page a text. It is a regular expression for
	// the URLs that may see it and all earlier ones. Requests to any other are rejected from then on.
	Reach string `json:"reach,omitempty"`
	// Rule says which element is meant.
	Rule any `json:"rule,omitempty"`

	// After is the position of the step that must have been taken before it.
	After int `json:"after"`
	// Holds are the positions of the steps whose text must be in its field for this click.
	Holds []int `json:"holds,omitempty"`
	// Scripted is set for a text that is put into its field from script, since BQL would not type it as it is.
	Scripted bool `json:"scripted,omitempty"`
}

// Add appends a step, and ties it to those before it.
func (p *Plan) Add(step Step) {
	waited, typing := false, true
	for i, earlier := range slices.Backward(p.Steps) {
		if earlier.Action == playbook.Wait {
			// The wait is over when the network is. The rest of it goes to the element that it was for.
			if !waited && step.Action != playbook.Wait {
				step.PatienceMs += earlier.PatienceMs
			}
			continue
		}
		if !waited {
			step.After, waited = i, true
		}
		if typing = typing && earlier.Action == playbook.Type; typing && step.Action == playbook.Click {
			step.Holds = append(step.Holds, i)
		}
	}
	// A line break would press Enter, and "${" begins a template.
	step.Scripted = step.Action == playbook.Type && (strings.Contains(step.Text, "${") || strings.ContainsFunc(step.Text, unicode.IsControl))
	p.Steps = append(p.Steps, step)
}

// acts returns how many steps the mutation has fields for.
func (p *Plan) acts() int {
	if i := slices.IndexFunc(p.Steps, func(s Step) bool { return s.Withheld }); i >= 0 {
		return i + 1
	}
	return len(p.Steps) - 1
}

// alias names the field that takes the step.
func (s *Step) alias() string {
	if s.Action == playbook.Goto {
		return s.Name + "_nav"
	}
	return s.Name + "_" + string(s.Action)
}
