package interchange

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/keys"
)

const testHead = `// Exported by surefoot. Each run of this test sends the form for real.
import { expect, test } from "@playwright/test";

// A retry would send it a second time.
test.describe.configure({ retries: 0 });
`

const testEnv = `
function env(name) {
  const value = process.env[name];
  if (!value) throw new Error("Set " + name + " to run this test.");
  return value;
}
`

const optionFunction = `
async function choose(menu, words) {
  const fold = (text) => text.replace(/\s+/g, " ").trim().toLowerCase();
  const label = async () => (await menu.locator("option").allTextContents()).find((text) => fold(text) === fold(words));
  await expect.poll(label, "the menu has the option").toBeDefined();
  await menu.selectOption({ label: (await label()).replace(/\s+/g, " ").trim() });
}
`

// ErrNoConfirmation reports that a test would have nothing to tell success by. Sites refuse with status 200 too.
var ErrNoConfirmation = errors.New("the words with which the site confirms are not known, so a test could not tell whether the flow worked")

// Playwright returns a script as a test for @playwright/test, in JavaScript.
// Placeholders are read from the environment. The test ends by expecting one of
// the phrases on the page or, if there are none, one of the script's own.
func Playwright(s *script.Script, phrases []string) ([]byte, error) {
	if err := s.Runnable(); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.ActionCache.Steps, func(step script.Step) bool { return step.OnlyLooks() || len(step.Places) > 0 }); i >= 0 {
		return nil, fmt.Errorf("step %d checks the page or chooses a row, and its words are in its playbook; store that as a named flow, and export the flow", i+1)
	}
	if len(phrases) == 0 {
		phrases = s.SuccessPatterns
	}
	// A blank phrase is on every page.
	if phrases = slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool { return strings.TrimSpace(phrase) == "" }); len(phrases) == 0 {
		return nil, ErrNoConfirmation
	}
	steps := s.ActionCache.Steps
	if first := slices.IndexFunc(steps, script.Step.Acts); steps[first].ActionType != script.GoToURL {
		steps = append([]script.Step{goTo(s.EntryURL)}, steps...)
	}
	w := &testWriter{phrases: phrases}
	last := lastCommit(steps)
	for i := range steps {
		if i == last {
			w.commit(&steps[i])
		} else {
			w.step(&steps[i])
		}
	}
	return w.test(s.Name, s.Locale), nil
}

// test returns the file around the lines that were written.
func (w *testWriter) test(name, locale string) []byte {
	test := bytes.NewBufferString(testHead)
	if locale != "" {
		fmt.Fprintf(test, "test.use({ locale: %s });\n", quote(locale))
	}
	if len(w.names) > 0 {
		test.WriteString(testEnv)
	}
	fmt.Fprintf(test, "\ntest(%s, async ({ page }) => {\n", quote(name))
	for _, name := range w.names {
		// Read before the first step, so that a missing one stops nothing halfway.
		fmt.Fprintf(test, "  const %s = env(%s);\n", name, quote("SUREFOOT_"+name))
	}
	if len(w.names) > 0 {
		test.WriteString("\n")
	}
	fmt.Fprintf(test, "%s});\n%s", &w.body, strings.Join(w.functions, ""))
	return test.Bytes()
}

// lastCommit returns the last step that is marked as a commit, or else the last that could be one.
func lastCommit(steps []script.Step) int {
	for _, could := range []func(script.Step) bool{
		func(s script.Step) bool { return s.Commit && s.Acts() },
		func(s script.Step) bool { return !s.Optional && (s.Method == script.Click || s.Method == script.Press) },
		func(s script.Step) bool { return s.ActionType == script.GoToURL },
	} {
		for i, step := range slices.Backward(steps) {
			if could(step) {
				return i
			}
		}
	}
	return -1
}

// A testWriter puts text from a script into code through quote alone.
type testWriter struct {
	body    bytes.Buffer
	phrases []string
	// names are the constants that hold the placeholders' values.
	names []string
	// chosen has the expression for the element of each step that a value chooses.
	chosen map[*script.Step]string
	// functions follow the test.
	functions []string
}

func (w *testWriter) need(functions string) {
	if !slices.Contains(w.functions, functions) {
		w.functions = append(w.functions, functions)
	}
}

func (w *testWriter) locator(step *script.Step) string {
	if chosen := w.chosen[step]; chosen != "" {
		return chosen
	}
	return locator(step)
}

func (w *testWriter) line(format string, args ...any) {
	fmt.Fprintf(&w.body, "  "+format+"\n", args...)
}

// Playwright waits for each element by itself, so Wait and Complete need no code.
func (w *testWriter) step(step *script.Step) {
	switch {
	case step.ActionType == script.GoToURL:
		w.line("await page.goto(%s);", w.text(step.Argument(), "encodeURIComponent(%s)"))
	case step.ActionType == script.ActElement && step.Optional && !step.Commit:
		w.line("await page.addLocatorHandler(%s, (overlay) => overlay.%s);", w.locator(step), w.call(step))
	case step.Method == script.Select && step.Element != nil && step.Element.Tag != "select":
		// Playwright's selectOption takes only a native menu.
		w.line("await %s.click();", w.locator(step))
		w.line("await %s.getByText(%s, { exact: true }).filter({ visible: true }).last().click();", scope(step), w.text(step.Argument(), "%s"))
	case step.Method == script.Select && step.Source != "":
		// A playbook names an option in any case.
		w.need(optionFunction)
		w.line("await choose(%s, %s);", w.locator(step), w.text(step.Argument(), "%s"))
	case step.Method == script.Upload && step.Element != nil && step.Element.Tag == "input":
		// Such a field is often hidden behind its label.
		field := cmp.Or(w.chosen[step], fmt.Sprintf("%s.locator(%s)", scope(step), quote(byPath(step.AllSelectors().XPath))))
		w.line("await %s.setInputFiles(%s);", field, w.text(step.Argument(), "%s"))
	case step.Method == script.Upload:
		w.line(`await (await Promise.all([page.waitForEvent("filechooser"), %s.click()]))[0].setFiles(%s);`, w.locator(step), w.text(step.Argument(), "%s"))
	case step.Method == script.Fill && step.KeyByKey:
		w.line("await %s.clear();", w.locator(step))
		w.line("await %s.pressSequentially(%s);", w.locator(step), w.text(step.Argument(), "%s"))
	case step.ActionType == script.ActElement:
		w.line("await %s.%s;", w.locator(step), w.call(step))
	}
}

func (w *testWriter) commit(step *script.Step) {
	if step.ActionType == script.ActElement {
		w.body.WriteString("\n")
		w.line(`page.once("dialog", (dialog) => dialog.accept());`)
	}
	scopes := slices.Compact([]string{"page", scope(step)})
	var places []string
	for _, phrase := range w.phrases {
		for _, in := range scopes {
			places = append(places, fmt.Sprintf("%s.getByText(%s)", in, w.text(phrase, "%s")))
		}
	}
	w.line("const confirmations = [%s];", strings.Join(places, ", "))
	w.line("const shown = () => Promise.all(confirmations.map((c) => c.filter({ visible: true }).count().catch(() => 0)));")
	w.line("// Words that were there before prove nothing.")
	w.line("const before = await shown();")
	w.line("const confirmed = async () => (await shown()).some((n, i) => n > before[i]);")
	w.line("const answers = [];")
	w.line(`page.on("request", (r) => r.method() !== "GET" && ["document", "fetch", "xhr"].includes(r.resourceType()) && answers.push(r.response().catch(() => {})));`)
	w.step(step)
	w.line(`await expect.poll(confirmed, "the site confirms").toBe(true);`)
	w.line("// A page may confirm before its server has answered, and then take that back.")
	w.line("const confirmedAt = page.url();")
	w.line("await Promise.race([Promise.all(answers), new Promise((done) => setTimeout(done, 10000).unref())]);")
	w.line("await page.waitForTimeout(1000);")
	w.line(`expect(page.url() !== confirmedAt || (await confirmed()), "the confirmation stands").toBe(true);`)
}

func (w *testWriter) call(step *script.Step) string {
	switch step.Method {
	case script.Fill:
		return fmt.Sprintf("fill(%s)", w.text(step.Argument(), "%s"))
	case script.Press:
		return fmt.Sprintf("press(%s)", w.text(keyName(step.Argument()), "%s"))
	case script.Select:
		return fmt.Sprintf("selectOption(%s)", w.text(step.Argument(), "%s"))
	}
	if spot := step.Spot; spot != nil {
		return fmt.Sprintf("click({ position: { x: %g, y: %g } })", spot.X, spot.Y)
	}
	return string(step.Method) + "()"
}

// keyName returns a key as Playwright spells it, which knows no "esc" or "ctrl".
func keyName(name string) string {
	key, known := keys.Parse(name)
	if !known {
		return name
	}
	name = key.Name
	for bit, modifier := range []string{"Alt+", "Control+", "Meta+", "Shift+"} {
		if key.Modifiers&(1<<bit) != 0 {
			name = modifier + name
		}
	}
	return name
}

// text returns an expression for text, with each placeholder's constant put through wrap.
func (w *testWriter) text(text, wrap string) string {
	var parts []string
	found := script.Placeholder.FindAllString(text, -1)
	for i, plain := range script.Placeholder.Split(text, -1) {
		if plain != "" || len(found) == 0 {
			parts = append(parts, quote(plain))
		}
		if i < len(found) {
			name := "IDENTITY"
			if found[i] != script.Identity {
				name = "VALUE_" + strings.Trim(found[i], "_")
			}
			if !slices.Contains(w.names, name) {
				w.names = append(w.names, name)
			}
			parts = append(parts, fmt.Sprintf(wrap, name))
		}
	}
	return strings.Join(parts, " + ")
}

// Characters that steer a terminal, or reorder what a reader of the code sees.
var invisible = regexp.MustCompile(`[\x7f-\x9f\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// quote returns a JavaScript string literal.
func quote(text string) string {
	var literal bytes.Buffer
	enc := json.NewEncoder(&literal)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // A string always encodes.
	return invisible.ReplaceAllStringFunc(strings.TrimSpace(literal.String()), func(c string) string {
		return fmt.Sprintf(`\u%04x`, []rune(c)[0])
	})
}
