package interchange

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// The functions that a flow's test may need. Only those that it calls are written.
var (
	//go:embed playwright_rows.js
	rowFunctions string
	//go:embed playwright_checks.js
	checkFunctions string
)

// A Flow is a named flow, with what its script has learned.
type Flow struct {
	Book *playbook.Playbook
	// Steps are the script's. The Index of each that is not optional is its position in the playbook.
	Steps  []script.Step
	Locale string
}

// PlaywrightFlow is Playwright for a named flow. Without phrases, its last check or else its own patterns confirm it.
func PlaywrightFlow(f Flow, phrases []string) ([]byte, error) {
	if f.Book.SignIn != "" {
		return nil, errors.New("the flow starts from a saved sign-in, which stays encrypted in surefoot; put the steps that sign in into the flow")
	}
	byCheck := len(phrases) == 0 && f.Book.EndsInCheck()
	if len(phrases) == 0 {
		phrases = f.Book.SuccessPatterns
	}
	if !byCheck && len(phrases) == 0 {
		return nil, ErrNoConfirmation
	}
	w := flowWriter{testWriter: &testWriter{phrases: phrases, chosen: map[*script.Step]string{}}, Flow: f}
	if err := w.write(byCheck); err != nil {
		return nil, err
	}
	return w.test(f.Book.Name, f.Locale), nil
}

// A flowWriter adds to a script's test what only a playbook says: checks, outputs, and the rows that values choose.
type flowWriter struct {
	*testWriter
	Flow
}

func (w flowWriter) write(byCheck bool) error {
	commit, lastCheck := lastCommit(w.Steps), -1
	if byCheck && (commit < 0 || !w.Steps[commit].Commit) {
		commit = -1
	}
	for i := range w.Steps {
		step := &w.Steps[i]
		if step.OnlyLooks() {
			lastCheck = i
		}
		if err := w.declare(step); err != nil {
			return fmt.Errorf("step %d cannot be exported: %w", step.Index+1, err)
		}
	}
	for i := range w.Steps {
		switch step := &w.Steps[i]; {
		case step.OnlyLooks():
			w.check(step)
		case i != commit:
			w.step(step)
		case !byCheck:
			w.commit(step)
		default:
			w.line("const commit = await beforeCommit(page, check%d);", w.Steps[lastCheck].Index+1)
			w.line(`page.once("dialog", (dialog) => dialog.accept());`)
			w.step(step)
			w.line("await commit.answered();")
		}
	}
	if byCheck && commit >= 0 {
		w.line("await commit.stands();")
	}
	if len(w.Book.Outputs()) > 0 {
		w.line(`await test.info().attach("outputs", { body: JSON.stringify(outputs), contentType: "application/json" });`)
	}
	return nil
}

// declare settles how a step finds its element, and writes the function of a check.
func (w flowWriter) declare(step *script.Step) error {
	if step.ActionType != script.ActElement || step.Optional {
		return nil
	}
	said, now := &w.Book.Steps[step.Index], ""
	for _, placeholder := range choosers(said) {
		if !slices.ContainsFunc(step.Places, func(p script.Place) bool { return p.Placeholder == placeholder }) {
			return fmt.Errorf("it goes by %s, which was not seen in its element's row or name", placeholder)
		}
	}
	switch {
	case slices.ContainsFunc(step.Places, func(p script.Place) bool { return p.In != "row" }):
		byName, err := w.byName(step, said)
		if err != nil {
			return err
		}
		w.chosen[step], now = byName, byName
	case len(step.Places) > 0:
		arguments, err := w.row(step)
		if err != nil {
			return err
		}
		w.need(rowFunctions)
		w.chosen[step], now = "(await inRow("+arguments+"))", "await rowNow("+arguments+")"
	}
	if step.OnlyLooks() {
		return w.declareCheck(step, said, now)
	}
	return nil
}

// choosers returns the placeholders by which a step names its element. The identity is the same in every run of a test.
func choosers(said *playbook.Step) []string {
	return slices.DeleteFunc(script.Placeholder.FindAllString(said.Words()+" "+said.Instruction, -1), func(placeholder string) bool {
		return placeholder == script.Identity || !strings.Contains(said.Words(), placeholder) && strings.Contains(said.Input()+said.Value, placeholder)
	})
}

// byName returns the locator of an element whose whole name is the step's target, values and all.
func (w flowWriter) byName(step *script.Step, said *playbook.Step) (string, error) {
	target := strings.Trim(said.Words(), `"“”`)
	if slices.ContainsFunc(step.Places, func(p script.Place) bool { return p.In != "name" || !strings.Contains(target, p.Placeholder) }) {
		return "", errors.New("a value chooses its element by a heading or by a part of its name, and a test can choose only by a row or a whole name")
	}
	if step.OnlyLooks() {
		return fmt.Sprintf("%s.getByText(%s)", scope(step), w.text(target, "%s")), nil
	}
	pattern := regexp.MustCompile("^" + script.Placeholder.ReplaceAllLiteralString(regexp.QuoteMeta(target), ".+") + "$")
	if f := step.Fingerprint; !slices.Contains(namedRoles, f.Role) || !pattern.MatchString(f.Name) {
		return "", errors.New("its target is not the whole name of a link, button or field; write that name, with the value in it")
	}
	return fmt.Sprintf("%s.getByRole(%s, { name: %s, exact: true })", scope(step), quote(step.Fingerprint.Role), w.text(target, "%s")), nil
}

var rowInPath = regexp.MustCompile(`^(.*/(?:tr|li))\[\d+\]`)

// row returns the arguments of inRow and rowNow.
func (w flowWriter) row(step *script.Step) (string, error) {
	path := step.AllSelectors().XPath
	if !rowInPath.MatchString(path) || strings.Contains(path, "//") {
		return "", errors.New("a value chooses its row, which is no tr or li element, and a test could not tell where it ends")
	}
	in := scope(step)
	elements := fmt.Sprintf("%s.locator(%s)", in, quote("xpath="+rowInPath.ReplaceAllString(path, "$1")))
	if f := step.Fingerprint; namedOnPage(step) {
		elements = byRoleAndName(in, f)
	}
	var places []string
	for _, p := range step.Places {
		places = append(places, fmt.Sprintf("{ value: %s, before: %s, ends: %t, numbersBefore: %d }", w.text(p.Placeholder, "%s"), quote(p.Before), p.Ends, p.NumbersBefore))
	}
	return fmt.Sprintf("%s, %s, [%s]", in, elements, strings.Join(places, ", ")), nil
}

// Words such as "the message" describe an element, and are not on the page.
var description = regexp.MustCompile(`(?i)^(the|an?) `)

// declareCheck writes the function that makes a check once. Found, if set, is the expression for its element.
func (w flowWriter) declareCheck(step *script.Step, said *playbook.Step, found string) error {
	el, in, wanted, caption := step.Element, scope(step), said.Value, ""
	byPath := fmt.Sprintf("%s.locator(%s)", in, quote(byPath(step.XPath)))
	switch target := strings.Trim(said.Target, `"“”`); {
	case found != "" && step.Places[0].In == "name" && said.Action == playbook.Read:
		return errors.New("it reads a text that it finds by a value; name the text by its caption or column")
	case found != "" && step.Places[0].In == "name" && wanted == "":
		wanted = target
	case found != "":
	case el.Name != "" && namedOnPage(step):
		found = locator(step)
	case el.Name != "" && !masked.MatchString(el.Name):
		found, caption = byPath, fmt.Sprintf(", %s.getByText(%s).or(%[1]s.getByLabel(%[2]s))", in, quote(el.Name))
	case said.Action == playbook.Read || wanted != "":
		found = byPath
	case description.MatchString(target):
		return fmt.Errorf("%.60q describes its element, and a test needs words that the page shows; give them as its value", target)
	default:
		found, wanted = fmt.Sprintf("%s.getByText(%s)", in, w.text(target, "%s")), target
	}
	w.need(checkFunctions)
	if said.Action == playbook.Read && said.As == w.Book.Outputs()[0] {
		w.line("const outputs = {};")
	}
	w.line("const check%d = async () => shows(%s, %s%s);", step.Index+1, found, w.text(wanted, "%s"), caption)
	return nil
}

func (w flowWriter) check(step *script.Step) {
	said, kept := &w.Book.Steps[step.Index], ""
	if said.Action == playbook.Read {
		kept = fmt.Sprintf("outputs[%s] = ", quote(said.As))
	}
	w.line("%sawait holds(check%d, %s);", kept, step.Index+1, quote(said.String()))
}
