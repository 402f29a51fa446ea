package interchange

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// namedRoles are those on which the probe and Playwright agree.
var namedRoles = []string{"button", "link", "textbox", "searchbox", "checkbox", "radio", "switch", "combobox", "tab", "menuitem"}

// scope returns the expression for the page or frame that a step's element is in.
func scope(step *script.Step) string {
	in := "page"
	for _, frame := range step.Frame {
		in += fmt.Sprintf(".frameLocator(%s)", quote(byPath(frame)))
	}
	return in
}

// locator returns the expression that finds a step's element. Role and name
// come first, so that the test, like the gate, fails on a button that now
// says something else.
func locator(step *script.Step) string {
	in, s := scope(step), step.AllSelectors()
	if f := step.Fingerprint; namedOnPage(step) {
		byRole := byRoleAndName(in, f)
		namesake := func(e snapshot.Element) bool { return e.Role == f.Role && e.Name == f.Name }
		if s.XPath != "" && (f.Twins > 0 || slices.ContainsFunc(step.Rivals, namesake)) {
			return fmt.Sprintf("%s.and(%s.locator(%s))", byRole, in, quote(byPath(s.XPath)))
		}
		return byRole
	}
	css := func(selector string) string {
		return fmt.Sprintf("%s.locator(%s).filter({ visible: true })", in, quote("css="+selector))
	}
	switch {
	case s.TestID != "":
		return css(fmt.Sprintf("[data-testid=%[1]s], [data-test=%[1]s]", cssString(s.TestID)))
	case s.CSS != "" && (s.XPath == "" || strings.Contains(s.CSS, "#") || strings.Contains(s.CSS, "[data-test")):
		return css(s.CSS)
	case s.XPath != "":
		return fmt.Sprintf("%s.locator(%s)", in, quote(byPath(s.XPath)))
	case s.Name != "":
		return css(fmt.Sprintf("[name=%s]", cssString(s.Name)))
	case s.Placeholder != "":
		return fmt.Sprintf("%s.getByPlaceholder(%s, { exact: true })", in, quote(s.Placeholder))
	case s.Text != "":
		return fmt.Sprintf("%s.getByText(%s, { exact: true }).filter({ visible: true })", in, quote(s.Text))
	}
	name := s.AriaLabel
	if name == "" {
		name = step.Fingerprint.Name
	}
	found := fmt.Sprintf("%s.getByLabel(%s, { exact: true })", in, quote(name))
	for _, role := range []string{"button", "link", "textbox"} {
		found += fmt.Sprintf(".or(%s.getByRole(%q, { name: %s, exact: true }))", in, role, quote(name))
	}
	return found
}

// byRoleAndName allows a space before the star of a required field, which Playwright adds to one that a style has drawn.
func byRoleAndName(in string, f *snapshot.Fingerprint) string {
	if label, required := strings.CutSuffix(f.Name, "*"); required {
		return fmt.Sprintf("%s.getByRole(%s, { name: new RegExp(%s) })", in, quote(f.Role), quote("^"+regexp.QuoteMeta(strings.TrimSpace(label))+` ?\*$`))
	}
	return fmt.Sprintf("%s.getByRole(%s, { name: %s, exact: true })", in, quote(f.Role), quote(f.Name))
}

var masked = regexp.MustCompile(script.Placeholder.String() + `|\[(address|phone)\]`)

// The probe cuts a name at a word's end before 200 characters.
const wholeName = 150

// namedOnPage reports whether the fingerprint has the element's whole accessible
// name, and not one that is masked, cut, or taken from the text beside it.
func namedOnPage(step *script.Step) bool {
	f := step.Fingerprint
	return f != nil && slices.Contains(namedRoles, f.Role) && f.Name != "" && len(f.Name) < wholeName &&
		!masked.MatchString(f.Name) && (step.Element == nil || step.Element.Name == f.Name)
}

var (
	ownPath  = regexp.MustCompile(`^/[\w-]+\[\d+\](//?[\w-]+\[\d+\])*$`)
	pathStep = regexp.MustCompile(`/+([\w-]+)\[(\d+)\]`)
)

// byPath returns the selector for a stored XPath. One that enters a shadow root
// is put as CSS, since Playwright's XPath stays outside them and its CSS does not.
func byPath(xpath string) string {
	if !strings.Contains(xpath, "//") || !ownPath.MatchString(xpath) {
		return "xpath=" + xpath
	}
	return "css=" + strings.TrimPrefix(pathStep.ReplaceAllString(xpath, " > ${1}:nth-of-type(${2})"), " > ")
}

var cssEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\a `, "\r", `\d `)

func cssString(text string) string {
	return "'" + cssEscapes.Replace(text) + "'"
}
